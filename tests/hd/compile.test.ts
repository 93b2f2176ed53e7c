import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { assemble, compileShader } from "../../compiler/index.ts";
import { listPipelines } from "../../compiler/scene/pipelines.ts";
import { assembleStockSource } from "../../compiler/stock/modules.ts";
import { assembleVariant as assembleRecord } from "../../format/assemble.ts";
import { RASTER_VARIANTS } from "../../prelude/hd-variants.ts";
import { particlesMesh } from "../../runtime/meshes/particles.ts";
import { expectValidWgsl } from "../support/compile.ts";
import { createScaledLighting, createVertexFunction } from "../support/shaders.ts";
import { compileTestShader, createShaderSource } from "./shaders.ts";

const FIXTURES = new URL("../../fixtures/shaders/", import.meta.url);
const NAMES = readdirSync(FIXTURES).filter((name) => name.endsWith(".shader.wgsl"));

const EVERY_DERIVATIVE = createShaderSource(
  "",
  ["dpdx", "dpdy", "fwidth"]
    .flatMap((name) => [name, `${name}Coarse`, `${name}Fine`])
    .map(
      (name) =>
        `s.emission += ${name}(1) + ${name}(in.uv).x + ${name}(in.normal) + ${name}(in.color).w;`,
    )
    .join("\n"),
);

const STOCK = [
  "stock:pbr:maps+mask",
  "stock:car:maps+flakes+peel+flip+radial",
  "stock:terrain:normal+orm+index",
];

const SOURCES = [
  ...NAMES.map((name) => [name, readFileSync(new URL(name, FIXTURES), "utf8")]),
  ["every derivative", EVERY_DERIVATIVE],
  ...STOCK.map((name) => [name, assembleStockSource(name).text]),
];

/** Host entry points that call the variant's code from a compute stage. */
const KERNELS = {
  hit: "@compute @workgroup_size(1) fn main() { _ = pl_shade_hit(pl_Hit()); _ = pl_hit_surface(pl_Hit()); }",
  vertex: "@compute @workgroup_size(1) fn main() { _ = pl_moved_vertex(0, 0); }",
};

const getDiagnostics = (source: string, profile?: string) =>
  compileTestShader(source, profile)
    .diagnostics.filter(({ code }) => code !== "shader-cost-high")
    .map(({ code, line, col, message }) => `${code} ${line}:${col} ${message}`);

describe.each(SOURCES)("%s", (file, source) => {
  const compileForProfile = (profile?) =>
    compileShader(source, { file, targets: ["desktop"], profile });
  const { family } = compileForProfile("hd");
  const standard = compileForProfile("standard").family;

  test("has HD variants that Tint and naga accept", async () => {
    const added = family.variants.filter((variant) => !standard.variants.includes(variant));
    expect(added).toEqual(expect.arrayContaining(["hit", "bake"]));
    for (const variant of family.variants) {
      const code = assemble(family, variant) + (KERNELS[variant] ?? "");
      await expectValidWgsl(code, variant);
    }
  });

  test("lists the pipelines of its HD variants, and none of the standard variants", () => {
    const variants = listPipelines([{ family: family.record }]).map(({ variant }) => variant);
    expect(variants).toEqual(expect.arrayContaining(["hit", "bake"]));
    expect(variants.filter((variant) => standard.variants.includes(variant))).toEqual([]);
  });

  test("emits no HD output in the standard profile, which is the default", () => {
    const defaultResult = compileForProfile();
    expect(defaultResult).toEqual(compileForProfile("standard"));
    expect(JSON.stringify(defaultResult)).not.toMatch(
      /"profile"|"frozen"|downgraded|vertex-cracks/,
    );
    // Only a stock module can reference `pl_derive` directly.
    expect(assemble(standard, "main").includes("pl_derive")).toBe(source.includes("pl_derive"));
    expect(standard.variants.join()).not.toMatch(
      /gbuffer|gshadow|forward|oit|merge|hit|bake|vertex/,
    );
    expect(family.variants.slice(0, standard.variants.length)).toEqual(standard.variants);
  });
});

test.each([
  [createShaderSource(""), "gbuffer gshadow merge bake hit"],
  [createShaderSource("model: unlit; blend: mask"), "gbuffer gshadow merge bake hit"],
  [
    createShaderSource("bounds: 1", "", createVertexFunction("in.wind")),
    "gbuffer gshadow bake hit vertex",
  ],
  [
    createShaderSource("model: stylized", "", createScaledLighting("1")),
    "gshadow forward bake hit",
  ],
  [createShaderSource("blend: blend; reads: depth"), "forward oit bake hit"],
  [createShaderSource("blend: add"), "forward bake hit"],
])("the header selects the render path: case %#", (source, expected) => {
  const { variants } = compileTestShader(source).family;
  const hdVariants = variants.filter((name) => !/^(main|shadow|coverage)|-skinned$/.test(name));
  expect(hdVariants.join(" ")).toBe(expected);
});

test("a raw derivative is reported at its line, with the variants in which it is 0", () => {
  const source = createShaderSource(
    "model: stylized",
    "\ns.ao = fwidth(in.uv.x) + aa_step(0, 1);",
    createScaledLighting("dpdx(l.shadow)"),
  );
  expect(getDiagnostics(source)).toEqual([
    expect.stringMatching(/^render.shader.downgraded 2:63 `dpdx` reads 0 in the `hit` variant,/),
    expect.stringMatching(/^render.shader.downgraded 7:8 `fwidth` .* `hit` and `bake` variants/),
  ]);
  expect(getDiagnostics(createShaderSource("", "s.ao = aa_step(0.5, in.worldDdx.x);"))).toEqual([]);
});

test("particles support weighted OIT and keep their inputs", async () => {
  const { record } = compileTestShader(
    createShaderSource("blend: blend", "s.opacity = in.particleAge;"),
  ).family;
  const features = [...particlesMesh.features, ...RASTER_VARIANTS.oit.features];
  const code = assembleRecord(record, { features });
  expect(code).toMatch(/\.particleAge=/);
  expect(code).toContain("weighted");
  await expectValidWgsl(code);
});

test("moving a derivative to another line does not change the hash", () => {
  const getHash = (padding) =>
    compileTestShader(createShaderSource("", `${padding}s.ao = dpdx(in.uv.x);`)).family.hash;
  expect(getHash("\n\n")).toBe(getHash(""));
});

test.each([
  ["in.normal * 0.1", "`normal`"],
  ["select(vec3f(), in.wind, in.uv.x > in.color.r)", "`color`, `uv`"],
  ["lift(in)", "`uv`"],
  ["sin(in.worldPos + in.objectPos + in.time)", undefined],
  ["first(in.worldOrigin, in.normal)", undefined],
])("a `vertex()` of %s is linted for cracks", (offset, fields) => {
  const helpers = `fn lift(input: VertexInput) -> vec3f { return input.uv.xyx; }
    fn first(left: vec3f, right: vec3f) -> vec3f { return left; }`;
  const expected = fields
    ? [expect.stringContaining(`cracks 2:4 \`vertex\` depends on ${fields},`)]
    : [];
  expect(
    getDiagnostics(createShaderSource("bounds: 1", "", createVertexFunction(offset) + helpers)),
  ).toEqual(expected);
});

test("a record lists only the inputs that a bake holds constant", () => {
  const getFrozenInputs = (body) =>
    compileTestShader(createShaderSource("param gain: f32 = 1", body)).family.record.frozen;
  expect(getFrozenInputs("let unused = in.time; s.ao = in.uv.x * params.gain;")).toBeUndefined();
  expect(getFrozenInputs("s.emission = env_specular(in.normal, in.time);")).toContain(
    "env_specular",
  );
});
