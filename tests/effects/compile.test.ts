import { expect, test } from "vitest";
import { assemble, compileMaterial, compileShader, complete } from "../../compiler/index.ts";
import {
  compileAndValidate,
  compileValidShader,
  createMemoryFiles,
  expectErrors,
} from "../support/compile.ts";
import { createPostShader, createSurfaceShader } from "../support/shaders.ts";

const createEffectSource = (color, prefix = "") => createPostShader(color, [], prefix);

test("an effect with every input has one variant, which Tint and naga accept", async () => {
  const family = await compileAndValidate(
    createEffectSource(
      `scene_color(in.uv + in.pixel / in.resolution) * (in.depth + scene_depth(in.uv)) * params.gain
        + tex_grain(in.uv).rgb * fwidth(noise2(in.uv)) + ambient_irradiance(in.color) * in.time`,
      '//! slot: afterTonemap\n//! param gain: f32 = 1\n//! texture grain: data = "builtin:noise"',
    ),
  );
  expect(family).toMatchObject({ kind: "post", variants: ["main"], cost: { fetches: 3 } });
  expect(family.record).toMatchObject({ kind: "post", slot: "afterTonemap", readsDepth: true });
});

test("only an effect that reads depth binds the depth texture", () => {
  const hasDepthBinding = (color) =>
    assemble(compileValidShader(createEffectSource(color)), "main").includes("texture_depth");
  expect(["in.color", "vec3f(in.depth)", "vec3f(scene_depth(in.uv))"].map(hasDepthBinding)).toEqual(
    [false, true, true],
  );
});

test("the slot is part of the hash", () => {
  const after = compileValidShader(createEffectSource("in.color", "//! slot: afterTonemap"));
  expect(compileValidShader(createEffectSource("in.color")).hash).not.toBe(after.hash);
});

test("a branch on time is uniform, and a branch on a scene input is not", () => {
  const createBranchSource = (condition, call) =>
    createEffectSource(
      "pick(in)",
      `fn pick(in: ScreenInput) -> vec3f { if ${condition} > 1 { return ${call}; } return in.color; }`,
    );
  compileValidShader(createBranchSource("in.time", "dpdx(in.color)"));
  compileValidShader(createBranchSource("in.resolution.x", "dpdx(in.color)"));
  compileValidShader(createBranchSource("in.depth", "scene_color(in.uv)"));
  expectErrors(
    createBranchSource("in.depth", "«dpdx(in.color)»"),
    "shader-compile-error",
    "before the branch",
  );
});

test.each([
  [createEffectSource("«surface_default»().baseColor"), "is for surface shaders"],
  [createEffectSource("in.color", "fn «light»() {}"), "an entry of surface shaders"],
  ["//! kind: post\nfn «main»(in: ScreenInput) -> vec4f { return vec4f(); }", "no `fn screen`"],
  ["fn «screen»(in: ScreenInput) -> vec4f { return vec4f(); }", "add `//! kind: post`"],
  [createSurfaceShader("s.emission = «scene_color»(in.screenUv);"), "needs `//! reads: color`"],
])("mixing surface and post code is a model mismatch: %#", (source, expectedText) => {
  expectErrors(source, "shader-model-mismatch", expectedText);
});

test("a surface shader may declare a helper named screen", async () => {
  await compileAndValidate(
    createSurfaceShader("s.ao = screen(in.uv.x);", "fn screen(a: f32) -> f32 { return 1 - a; }"),
  );
});

test("an imported helper may call scene_color only from an effect", () => {
  const files = createMemoryFiles({
    "tap.wgsl": "fn tap(uv: vec2f) -> vec3f { return scene_color(uv); }",
  });
  const line = 'import { tap } from "./tap.wgsl";';
  compileValidShader(createEffectSource("tap(in.uv)", line), { files });
  const { diagnostics } = compileShader(createSurfaceShader("s.emission = tap(in.uv);", line), {
    files,
  });
  expect(diagnostics).toMatchObject([{ file: "tap.wgsl", code: "shader-model-mismatch" }]);
});

test("the sandbox and the cost limits apply to effects", () => {
  const taps = Array.from({ length: 9 }, (_, index) => `scene_color(in.uv + ${index})`).join("+");
  expectErrors(
    createEffectSource(taps).replace("screen", "«screen»"),
    "shader-cost-over-cap",
    "9 texture fetches",
  );
  expectErrors(
    createEffectSource("«pl_screen_color»(in.uv).rgb"),
    "shader-forbidden",
    "belongs to the wrapper",
  );
});

test("a material cannot reference an effect", () => {
  const getFamily = () => compileValidShader(createEffectSource("in.color")).record;
  const marked = '{ "shader": «"./tint.shader.wgsl"» }';
  expectErrors(marked, "shader-model-mismatch", "is a screen effect", (text) =>
    compileMaterial(text, { family: getFamily }),
  );
});

test("completion offers the builtins of the shader's kind", () => {
  const getCompletions = (source) => {
    const labels = complete(source, source.indexOf("HERE")).items.map(({ label }) => label);
    return ["scene_color", "tangent_view", "noise2"].filter((name) => labels.includes(name));
  };
  expect(getCompletions(createEffectSource("HERE"))).toEqual(["scene_color", "noise2"]);
  expect(getCompletions(createSurfaceShader("s.ao = HERE;"))).toEqual(["tangent_view", "noise2"]);
});

test("scene_depth() costs 18 units and one fetch", () => {
  const { cost } = compileValidShader(createPostShader("vec3f(scene_depth(in.uv))"));
  expect(cost).toMatchObject({ units: 18, fetches: 1 });
});
