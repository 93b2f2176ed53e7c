import { expect, test } from "vitest";
import { compileLighting, compileShader, diagnose } from "../../compiler/index.ts";
import { queryAtCursor } from "../services/cursor.ts";
import { compileAndValidate, createMemoryFiles } from "../support/compile.ts";
import { createColorShader, createLightingFunctions } from "../support/shaders.ts";

const SNOW = `//! param depth: f32 = 1 // In meters.
//! global level: f32 = 0 [0, 1]
//! texture flakes: data = "./flakes.png"
fn snow(uv: vec2f) -> f32 { return params.depth * globals.level * tex_flakes(uv).r; }`;

const FILES = {
  "lib/snow.wgsl": SNOW,
  "lib/flakes.png": "",
  "ice.wgsl":
    'import { snow } from "./lib/snow.wgsl";\nfn ice() -> f32 { return snow(vec2f()) + params.depth; }',
};

const IMPORT_SNOW = 'import { snow } from "./lib/snow.wgsl";';

const createOptions = (files = {}, file = "a.shader.wgsl") => ({
  file,
  files: createMemoryFiles({ ...FILES, ...files }),
});

test("declarations join the header once, after the shader's own", async () => {
  const source = createColorShader(
    "vec3f(snow(in.uv), ice(), params.depth * params.gain)",
    "//! param gain: f32 = 1",
    "//! global level: f32 = 0.0 [0, 1]",
    'import { ice } from "./ice.wgsl";',
    IMPORT_SNOW,
  );
  expect(await compileAndValidate(source, { ...createOptions(), profile: "hd" })).toMatchObject({
    params: [{ name: "gain" }, { name: "depth", offset: 4, doc: "In meters." }],
    globals: [{ name: "level" }],
    textures: [{ name: "flakes", default: "lib/flakes.png" }],
  });
});

test.each([
  [
    "param depth: f32 = 2",
    "shader-param-invalid",
    1,
    "`param depth: f32 = 2` in a.shader.wgsl:2:11",
  ],
  ["instance depth: f32 = 1", "shader-param-invalid", 1, "lib/snow.wgsl:1:11"],
  ["global level: f32 = 0", "shader-global-conflict", 2, "a.shader.wgsl:2:12"],
  ['texture flakes: data = "white"', "shader-texture-invalid", 3, "two different declarations"],
  ["param full: array<vec4f, 16>", "shader-param-invalid", 1, "when a.shader.wgsl imports"],
  [
    [..."abcdef"].map((name) => `texture ${name}: data = "white"`).join("\n//! "),
    "shader-texture-invalid",
    3,
    "at most 6",
  ],
])("%s is an error at the imported line", (header, code, line, text) => {
  const source = createColorShader("vec3f(snow(in.uv))", `//! ${header}`, IMPORT_SNOW);
  expect(compileShader(source, createOptions()).diagnostics).toMatchObject([
    { file: "lib/snow.wgsl", code, line, message: expect.stringContaining(text) },
  ]);
});

test("an invalid declaration is the only error, also in a file that was valid before", () => {
  const source = createColorShader("vec3f(params.depth)", 'import { ice } from "./ice.wgsl";');
  expect(compileShader(source, createOptions()).diagnostics).toEqual([]);
  const { "lib/flakes.png": _, ...otherFiles } = FILES;
  const options = { file: "a.shader.wgsl", files: createMemoryFiles(otherFiles) };
  expect(compileShader(source, options).diagnostics).toMatchObject([
    { file: "lib/snow.wgsl", code: "shader-texture-invalid", line: 3 },
  ]);
});

test("`//!` comments in an imported file are not declarations", () => {
  const library = `//! Global illumination: helpers
//! global note: color bleeding is approximate
//! cull: nothing is culled here
//! param k is the gain
fn gi() -> f32 { return 1; }
//! varying intensity: see above`;
  const source = createColorShader("vec3f(gi())", 'import { gi } from "./gi.wgsl";');
  expect(compileShader(source, createOptions({ "gi.wgsl": library })).diagnostics).toEqual([]);
});

test("a lighting file cannot import declarations", () => {
  const source = `${IMPORT_SNOW}\n${createLightingFunctions("l.color")}`;
  const { diagnostics } = compileLighting(source, createOptions({}, "a.lighting.wgsl"));
  expect(diagnostics.map(({ file, line }) => `${file}:${line}`)).toEqual(
    [1, 2, 3].map((line) => `lib/snow.wgsl:${line}`),
  );
});

test("an imported file is checked by itself, against its own declarations", () => {
  const options = createOptions({}, "lib/snow.wgsl");
  expect(diagnose(SNOW, options).diagnostics).toEqual([]);
  expect(diagnose(SNOW.replace("params.depth", "params.dept"), options).diagnostics).toMatchObject([
    { line: 4, hint: "did you mean `depth`?" },
  ]);
});

test("the language services find a declaration in the file that has it", () => {
  const query = (color: string) =>
    queryAtCursor(createColorShader(color, IMPORT_SNOW), "a.shader.wgsl", FILES);
  expect(query("params.de‸pth").getDefinition()).toContain("lib/snow.wgsl: //! param ⟦depth⟧");
  expect(query("tex_fla‸kes(in.uv)").getDefinition()).toContain("⟦flakes⟧");
  expect(query("globals.‸").getLabels()).toEqual(["level"]);
  const queryLibrary = (text: string) => queryAtCursor(text, "lib/snow.wgsl", FILES);
  expect(queryLibrary(SNOW.replace("params.", "params.‸")).getLabels()).toEqual(["depth"]);
  expect(queryLibrary("//! ‸").getLabels()).toEqual(["param", "global", "texture"]);
});
