import { describe, expect, test } from "vitest";
import { createFallbackEvaluator } from "../../compiler/fallback/fallback.ts";
import { assemble, compileShader } from "../../compiler/index.ts";
import { compileLighting } from "../../compiler/lighting/compile-lighting.ts";
import { CAMERA_AND_SUN_HINTS, MODEL_HINTS } from "../../compiler/prelude/frame-value-hints.ts";
import {
  compileAndValidate,
  compileValidShader,
  createMemoryFiles,
  expectErrors,
} from "../support/compile.ts";
import {
  createColorShader,
  createLightingFunctions,
  createPostShader,
  createSurfaceShader,
  createVertexFunction,
} from "../support/shaders.ts";

const MISMATCH = "shader-model-mismatch";
const BLENDED = ["//! blend: blend", "//! reads: color, depth"];

const ALL_VALUES = `fn sum_values() -> vec3f {
  var eye = camera;
  let matrix = eye.view * camera.inverseView * camera.projection * camera.inverseProjection
    * camera.viewProjection * model.matrix * model.inverseMatrix * model.normalMatrix;
  return matrix[0].xyz + camera.position * camera.near * camera.far + camera.resolution.xyx
    + sun.direction * sun.color * time_phase(2);
}`;

const withLibrary = (code: string) => ({
  file: "a.shader.wgsl",
  files: createMemoryFiles({ "library.wgsl": code }),
});

test("every variant is valid when all entries read the values through an import", async () => {
  const preamble = `//! model: stylized
//! blend: mask
//! bounds: 1
import { sum_values } from "./library.wgsl";
${createVertexFunction("sum_values()")}
${createLightingFunctions("sum_values()", "sum_values()")}`;
  const source = createSurfaceShader("s.opacity = sum_values().x;", preamble);
  await compileAndValidate(source, { profile: "hd", ...withLibrary(ALL_VALUES) });
});

test("every variant of a surface that reads the scene is valid", async () => {
  const source = createColorShader("scene_color(in.uv) * scene_depth(in.uv)", ...BLENDED);
  const oit = assemble(await compileAndValidate(source, { profile: "hd" }), "oit");
  // Both the fog removal and the layer's weight depend on the recorded position.
  for (const code of [
    "pl_pixel_position=",
    "pl_fog(pl_pixel_position)",
    "pl_view_depth(pl_pixel_position)",
  ])
    expect(oit).toContain(code);
});

test.each([
  ["camera.position * camera.near * camera.far * camera.resolution.x", undefined],
  ["(model.matrix * model.inverseMatrix * model.normalMatrix)[0].xyz * sun.color", undefined],
  ["vec3f(scene_depth(in.uv) + time_phase(1))", undefined],
  ["camera.viewProjection[0].xyz", ["cameraMatrices"]],
  ["scene_color(camera.view[0].xy)", ["cameraMatrices", "sceneColor"]],
])("%s requires %j", (color, requires) => {
  expect(compileValidShader(createColorShader(color, ...BLENDED)).record.requires).toEqual(
    requires,
  );
});

test("a screen effect needs no capability for the scene's color", () => {
  expect(compileValidShader(createPostShader("scene_color(in.uv)")).record).not.toHaveProperty(
    "requires",
  );
});

test("an author's own names win, and link none of ours", async () => {
  const preamble = `struct Rig { view: vec3f }
const camera = Rig(vec3f(1));
fn model(sun: f32) -> f32 { return sun; }
fn time_phase(x: f32) -> f32 { return x; }`;
  const source = createColorShader("camera.view * model(time_phase(in.time))", preamble);
  const family = await compileAndValidate(source);
  expect(family.record).not.toHaveProperty("requires");
  expect(assemble(family, "main")).not.toMatch(/pl_get_|time_phase/);
});

test("a branch on a value is uniform, and one on the scene at this pixel is not", () => {
  const createSource = (condition: string, call = "aa_step(0, in.uv.x)") =>
    createSurfaceShader(`if ${condition} > 1 { s.ao = ${call}; }`, BLENDED.join("\n"));
  compileValidShader(
    createSource("camera.view[3].z * model.matrix[3].x * sun.color.r * time_phase(1)"),
  );
  for (const condition of [
    "time_phase(in.uv.x)",
    "scene_depth(in.uv)",
    "(camera.view * vec4f(in.worldPos, 1)).z",
  ])
    expectErrors(
      createSource(condition, "«aa_step(0, in.uv.x)»"),
      "shader-compile-error",
      "uniform",
    );
});

test("an inverse costs more than a load", () => {
  const getUnits = (member: string) =>
    compileValidShader(createColorShader(`model.${member}[0].xyz`)).cost.units;
  expect(getUnits("matrix")).toBe(compileValidShader(createColorShader("in.normal")).cost.units);
  expect(getUnits("inverseMatrix")).toBeGreaterThan(getUnits("matrix") + 10);
});

test("a bake holds the values, the phase and the scene constant", () => {
  const color =
    "camera.position * model.matrix[0].x * sun.color * time_phase(1) * scene_color(in.normal.xy)";
  const { record } = compileValidShader(createColorShader(color, ...BLENDED), { profile: "hd" });
  expect(record.frozen).toEqual(["camera", "model", "normal", "sceneColor", "sun", "time"]);
});

test("the fallback is evaluated with a camera 1 meter from the quad", () => {
  const depth = "-(camera.view * model.matrix * vec4f(in.objectPos, 1)).z";
  const color = `vec3f(${depth}, sun.color.r * camera.near + time_phase(3), scene_color(in.uv).b)`;
  const family = compileValidShader(createColorShader(color, ...BLENDED));
  expect(createFallbackEvaluator(family)().slice(0, 3)).toEqual([1, 0.1, 0.5]);
});

describe("errors", () => {
  test.each([
    [createPostShader("«model».matrix[0].xyz"), MISMATCH, "draws no entity"],
    [
      createColorShader("camera.«postion»"),
      "shader-compile-error",
      "`camera` has no `postion`\ndid you mean `position`?",
    ],
    [createColorShader("«scene_color»(in.uv)", "//! blend: add"), MISMATCH, "`//! reads: color`"],
    [
      createColorShader("vec3f(«scene_depth»(in.uv))", "//! blend: add", "//! reads: color"),
      MISMATCH,
      "`//! reads: color, depth`",
    ],
    [createColorShader("in.normal", "//! «reads: color»"), MISMATCH, "blended"],
    [
      createColorShader(
        "in.normal",
        ...BLENDED,
        "//! bounds: 1",
        createVertexFunction("«scene_color»(in.uv)"),
      ),
      "shader-forbidden",
      "requires the fragment stage",
    ],
  ])("case %#", (source, code, text) => expectErrors(source, code, text));

  test("`model` in a file that an effect imports is reported in that file", () => {
    const source = createPostShader("origin()", [], 'import { origin } from "./library.wgsl";');
    const library = withLibrary("fn origin() -> vec3f {\n  return model.matrix[3].xyz;\n}");
    expect(compileShader(source, library).diagnostics).toMatchObject([
      { code: MISMATCH, file: "library.wgsl", line: 2, col: 10 },
    ]);
  });

  test("an imported file gets the hints for other engines' names", () => {
    const source = createColorShader("eye()", 'import { eye } from "./library.wgsl";');
    const library = withLibrary("fn eye() -> vec3f { return cameraPosition; }");
    expect(compileShader(source, library).diagnostics).toMatchObject([
      { file: "library.wgsl", hint: "read `camera.position`" },
    ]);
  });

  test("every expression that a hint suggests compiles", () => {
    const expressions = Object.values({ ...CAMERA_AND_SUN_HINTS, ...MODEL_HINTS }).flatMap(
      (hint) => hint.match(/(?<=`)[^`]*\b(?:camera|model|sun)\.[^`]*(?=`)/g) ?? [],
    );
    expect(expressions.length).toBeGreaterThan(25);
    const statements = expressions.map((expression) => `_ = ${expression};`).join("\n");
    const locals = "let worldPos = in.worldPos; let objectPos = in.objectPos;";
    compileValidShader(createSurfaceShader(locals + statements));
  });

  test("a lighting file reads the sun, but no matrix", () => {
    const compile = (color: string) => compileLighting(createLightingFunctions(color));
    expect(compile("sun.color * camera.position").diagnostics).toEqual([]);
    for (const color of ["«camera.view»[0].xyz", "«model».matrix[0].xyz"])
      expectErrors(createLightingFunctions(color), MISMATCH, "cannot read", compileLighting);
  });
});
