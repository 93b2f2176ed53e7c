import { describe, expect, test } from "vitest";
import { createFallbackEvaluator } from "../../compiler/fallback/fallback.ts";
import { assemble, compileShader } from "../../compiler/index.ts";
import { assembleExtendedVariant } from "../../format/assemble-extended.ts";
import { hdPath } from "../../format/hd.ts";
import {
  compileAndValidate,
  compileValidShader,
  createMemoryFiles,
  expectErrors,
  expectValidWgsl,
  getDiagnosticSnippets,
} from "../support/compile.ts";
import {
  createLightingFunctions,
  createPostLighting,
  createSurfaceShader,
  createVertexFunction,
  createVertexOutputFunction,
  formatHeader,
} from "../support/shaders.ts";

const createShader = (header, body = "", code = "") =>
  createSurfaceShader(body, formatHeader(header) + code);

const listVaryings = (count: number) =>
  Array.from({ length: count }, (_, index) => `varying value${index}: vec4f`);

const ALL_OUTPUTS = `s.clearcoat = in.uv1.x; s.clearcoatRoughness *= 2; s.sheen = 1;
  s.transmission = 1; s.transmissionColor.g = 0; s.depthOffset = 0.1;`;

describe("Tint and naga accept every variant", () => {
  test.each([
    [
      "all extensions, masked",
      createShader(
        "blend: mask; bounds: 1; billboard: y; postLighting: on; varying a: f32; varying light: vec3f flat",
        `${ALL_OUTPUTS} s.opacity = in.a; s.normal = in.light;`,
        createPostLighting("color * in.a") +
          createVertexOutputFunction(`v.a = f32(in.vertexIndex) + in.instanceRandom;
            v.light = in.tangent.xyz; v.clipOffset = in.uv1;`),
      ),
    ],
    ["the outputs of a blended surface", createShader("blend: blend", ALL_OUTPUTS)],
    ["uv1 and lobes in a G-buffer", createShader("", "s.sheen = in.uv1.x;")],
    ["farPlane alone", createShader("farPlane: on")],
    [
      "farPlane with clipOffset, blended",
      createShader(
        "farPlane: on; blend: add; bounds: 0",
        "",
        createVertexOutputFunction("v.clipOffset.x = 1;"),
      ),
    ],
    [
      "light_attenuation()",
      createShader(
        "model: stylized",
        "s.ao = light_attenuation();",
        createLightingFunctions("vec3f(light_attenuation())"),
      ),
    ],
    ["a billboard alone", createShader("billboard: on")],
    [
      "optional inputs of the first form",
      createShader("bounds: 1", "", createVertexFunction("in.tangent.xyz * in.uv1.x")),
    ],
    [
      "the most varyings",
      createShader(
        ["bounds: 0", ...listVaryings(8)],
        "s.emission = in.value7.xyz;",
        createVertexOutputFunction(""),
      ),
    ],
    [
      "constructors, constants and pointers",
      `const ZERO = SurfaceOutput();
      const RED = SurfaceOutput(vec3f(1, 0, 0), 1, vec3f(0, 0, 1), 0.5, 0, 1, 0.5, vec3f(), 0);
      fn increase(value: ptr<function, f32>) { *value += 1; }
      fn surface(in: SurfaceInput) -> SurfaceOutput {
        var all = array(RED, SurfaceOutput(in.normal, 1, in.normal, 0, 0, 1, 0, vec3f(), 0));
        increase(&all[1].sheen);
        all[0].transmissionColor = RED.transmissionColor * ZERO.sheen;
        return all[u32(in.time)];
      }`,
    ],
  ])("%s", (_, source) => compileAndValidate(source, { profile: "hd" }));
});

describe("an optional member of a constant is a const-expression", () => {
  const CONSTANTS = `const ZERO = SurfaceOutput();
    const RED = SurfaceOutput(vec3f(1, 0, 0), 1, vec3f(0, 0, 1), 0.5, 0, 1, 0.5, vec3f(), 0);`;

  test.each([
    "1 / RED.sheen",
    "1 / ZERO.transmissionColor.r",
    "1 / (RED.transmissionColor.g - 1)",
    "sqrt(SurfaceOutput().custom.x - 1)",
    "array(in.time, 1)[i32(array(RED)[0].clearcoat) + 2]",
  ])("`%s` is an error", (expression) => {
    const source = createShader("", `s.roughness = ${expression};`, CONSTANTS);
    expect(compileShader(source).diagnostics).toMatchObject([{ code: "shader-compile-error" }]);
  });

  test("with the value that the constructor sets", () =>
    compileAndValidate(
      createShader(
        "",
        "let copy = RED; s.roughness = 1 / RED.transmissionColor.b + 1 / copy.sheen;",
        `${CONSTANTS} const_assert all(RED.transmissionColor == vec3f(1)) && RED.sheen == 0;`,
      ),
    ));
});

describe("a shader that names nothing new", () => {
  const getCode = (source: string) => assemble(compileValidShader(source), "main");

  test("links no optional member, even if its own names are the same", () => {
    const source = createShader(
      "param sheen: f32 = 1; bounds: 1",
      `let own = VertexOutput(params.sheen, SurfaceInput().time);
      s = SurfaceOutput(post_lighting(in, s.baseColor), own.clearcoat, s.normal, 0, 0, 1, 0, vec3f(), 0);`,
      `struct VertexOutput { clearcoat: f32, tangent: f32 }
      fn vertex_default(in: VertexInput) -> vec3f { return in.normal; }
      ${createPostLighting("color")} ${createVertexFunction("vertex_default(in)")}`,
    );
    expect(compileShader(source).diagnostics).toEqual([]);
    expect(compileValidShader(source).record).not.toHaveProperty("extensions");
    expect(getCode(source)).not.toMatch(/sheen|clearcoat|VertexOutput|post_lighting|pl_inner/);
  });

  test("links the sprite vertex hooks only if it has vertex()", async () => {
    const hookPattern =
      /pl_(ExtendedSprite|apply_vertex_output|offset_clip|sprite_center|vertex_uv1)/;
    const [plain, displaced] = [
      createShader("blend: add"),
      createShader("blend: add; bounds: 1", "", createVertexFunction("in.normal")),
    ].map((source) => assemble(compileValidShader(source), "main-particles"));
    expect(plain).not.toMatch(hookPattern);
    expect(plain).not.toContain("pl_displace");
    expect(displaced).toMatch(hookPattern);
    await expectValidWgsl(plain);
    await expectValidWgsl(displaced);
  });

  test("differs from one that names a member, which links only that one", () => {
    const code = getCode(createShader("", "s.sheen = 1;"));
    expect(code).toContain("struct SurfaceOutput{sheen:f32,baseColor:");
    expect(code).not.toContain("frag_depth");
  });
});

test("an imported function can name an optional member", async () => {
  const files = createMemoryFiles({
    "coat.wgsl":
      "fn coat(s: SurfaceOutput) -> SurfaceOutput { var c = s; c.clearcoat = 1; return c; }",
  });
  const source = createSurfaceShader("s = coat(s);", 'import { coat } from "./coat.wgsl";');
  const family = await compileAndValidate(source, { file: "a.shader.wgsl", files });
  expect(family.record.extensions).toEqual(["surfaceLobes"]);
});

test("only the main camera's passes apply clipOffset and depthOffset", async () => {
  const { record } = compileValidShader(
    createShader(
      "bounds: 0",
      "s.depthOffset = 1;",
      createVertexOutputFunction("v.clipOffset.x = 1;"),
    ),
  );
  const shadow = assembleExtendedVariant(record, { features: [], depthOnly: true });
  const prepass = assembleExtendedVariant(record, {
    features: [],
    depthOnly: true,
    isMainCamera: true,
  });
  expect(shadow).not.toMatch(/@fragment|pl_vertex_output\.clipOffset/);
  expect(prepass).toContain("@builtin(frag_depth)");
  expect(prepass).toContain("pl_vertex_output.clipOffset");
  await expectValidWgsl(prepass);
});

test.each([
  ["s.sheen = 1;", "g-buffer"],
  ["s.transmissionColor = vec3f();", "forward-opaque"],
  ["s.depthOffset = 1;", "forward-opaque"],
])("the HD path of `%s` is %s", (body, path) => {
  expect(hdPath(compileValidShader(createShader("", body)).record)).toBe(path);
});

test("post_lighting() counts toward the pixel cost, and its cap", () => {
  const getUnits = (color: string) =>
    compileValidShader(createShader("postLighting: on", "", createPostLighting(color))).cost.units;
  expect(getUnits("sin(color) + color") - getUnits("color")).toBe(5);
  const costly = Array(40).fill("noise3(color)").join(" + ");
  const { diagnostics } = compileShader(
    createShader("postLighting: on", "", createPostLighting(`vec3f(${costly})`)),
  );
  expect(diagnostics.map(({ code }) => code)).toContain("shader-cost-over-cap");
});

test("the fallback surface uses the varyings, the color and the optional members", () => {
  const family = compileValidShader(
    createShader(
      "bounds: 0; varying level: vec2f; param gain: f32 = 0.5",
      "s.sheen = in.level.y; s.baseColor = vec3f(in.level.x, s.sheen, in.color.b);",
      createVertexOutputFunction("v.level = vec2f(in.uv1.x, params.gain); v.color.b = 0.25;"),
    ),
  );
  expect(createFallbackEvaluator(family)({ gain: 0.75 }).slice(0, 3)).toEqual([0.5, 0.75, 0.25]);
});

describe("misuse", () => {
  const OUTPUT = createVertexOutputFunction("");
  const OFFSET = createVertexFunction("vec3f()");
  const HEADER = "shader-header-invalid";
  const MISMATCH = "shader-model-mismatch";
  const COMPILE = "shader-compile-error";

  test.each([
    [createShader("bounds: «0»", "", OFFSET), HEADER, "unless `vertex()` returns"],
    [createShader("bounds: «-1»", "", OUTPUT), HEADER, "got -1"],
    [createShader("", "", OUTPUT.replace("vertex", "«vertex»")), MISMATCH, "bounds"],
    [createShader("varying «a»: f32"), MISMATCH, "set `v.a`"],
    [createShader("bounds: 1; varying «a»: f32", "", OFFSET), MISMATCH, "-> VertexOutput"],
    [createShader("bounds: 0; varying «uv»: vec2f", "", OUTPUT), HEADER, "`VertexOutput` has"],
    [createShader("bounds: 0; varying «time»: f32", "", OUTPUT), HEADER, "`SurfaceInput` has"],
    [
      createShader("bounds: 0; varying a: «u32»", "s.ao = in.a;", OUTPUT),
      HEADER,
      "cannot be `u32`",
    ],
    [createShader("bounds: 0; varying a: f32 «smooth»", "", OUTPUT), HEADER, "flat"],
    [
      createShader("bounds: 0; varying a: f32; param «a»: f32 = 1", "", OUTPUT),
      "shader-param-invalid",
      "`a`",
    ],
    [
      createShader(["bounds: 0", ...listVaryings(8), "varying «last»: f32"], "", OUTPUT),
      HEADER,
      "at most 8 varyings, got 9",
    ],
    [
      createShader(
        ["bounds: 0", ...listVaryings(7), "varying «last»: f32"],
        "s.ao = in.uv1.x;",
        OUTPUT,
      ),
      HEADER,
      "`uv1` in a pixel can have at most 7",
    ],
    [
      createShader("bounds: 0; varying crest: f32", "s.ao = in.«crst»;", OUTPUT),
      COMPILE,
      "`crest`",
    ],
    [createShader("", "s.«clearCoat» = 1;"), COMPILE, "`clearcoat`"],
    [createShader("", "s.ao = f32(in.«vertexIndex»);"), COMPILE, "has no `vertexIndex`"],
    [createShader("billboard: «x»"), HEADER, "`y`"],
    [
      createShader(["«postLighting: on»"]),
      MISMATCH,
      "fn post_lighting(in: SurfaceInput, color: vec3f)",
    ],
    [
      createShader("postLighting: on", "", "fn «post_lighting»(c: vec3f) -> vec3f { return c; }"),
      COMPILE,
      "in: SurfaceInput",
    ],
    [
      createShader(
        "bounds: 1",
        "",
        "struct VertexOutput { a: f32 }\nfn «vertex»(in: VertexInput) -> VertexOutput { return VertexOutput(); }",
      ),
      COMPILE,
      "defines its own",
    ],
    [
      "//! kind: post\n//! «billboard»: on\nfn screen(in: ScreenInput) -> vec4f { return vec4f(); }",
      HEADER,
      "billboard",
    ],
  ])("error %#", (source, code, text) => expectErrors(source, code, text));

  test.each([
    [createShader("", "", createPostLighting("color")), "post_lighting"],
    [createShader("bounds: 0", "", createVertexOutputFunction("v.offset.y = 1;")), "offset"],
    [createShader("model: stylized", "s.sheen = 1;", createLightingFunctions("l.color")), "sheen"],
  ])("warning %#", (source, snippet) => {
    expect(getDiagnosticSnippets(source, compileShader(source).diagnostics)).toEqual([
      ["shader-code-ignored", snippet],
    ]);
  });
});
