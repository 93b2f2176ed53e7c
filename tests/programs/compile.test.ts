import { describe, expect, test } from "vitest";
import { assembleProgram, compileProgram, compileShader } from "../../compiler/index.ts";
import { lambertRecord, unlitRecord } from "../../prelude/generated/programs.ts";
import { linkProgram } from "../../renderer/programs/vertex-stage.ts";
import { expectValidWgsl, getDiagnosticSnippets } from "../support/compile.ts";
import {
  compileProgramRecord,
  createFragmentWgsl,
  createStorageBuffersWgsl,
  createVertexWgsl,
  INSTANCED_VERTEX,
  SKINNED_VERTEX,
} from "./sources.ts";

const FRAGMENT = "@fragment fn shade() -> @location(0) vec4f { return vec4f(1); }";

const createModuleSource = (
  declarations: string,
  inputs = "@location(0) p: vec3f",
) => `${declarations}
@vertex fn transformVertex(${inputs}) -> @builtin(position) vec4f { return vec4f(0); }
${FRAGMENT}`;

const getDiagnosticSpans = (text: string) =>
  getDiagnosticSnippets(text, compileProgram(text).diagnostics);

const declareUniform = (type: string) => `@group(0) @binding(0) var<uniform> globals: ${type};`;

/** With eight storage buffers a program cannot be batched, so its record keeps its own group 0. */
const reflectViewBindings = (text: string) =>
  compileProgramRecord(
    text.replace("{ return", "{ _ = sumBuffers(); return") + createStorageBuffersWgsl(8),
  ).view;

describe("group 0", () => {
  test("the ABI is 80 bytes of camera at binding 0, and 128 of model at binding 1", () => {
    expect(reflectViewBindings(createFragmentWgsl("model.matrix[3].xyz"))).toEqual([
      { binding: 0, size: 80, cameras: [0], models: [] },
      { binding: 1, size: 128, cameras: [], models: [0] },
    ]);
  });

  test.each([
    ["struct G { a: mat4x4f, b: vec4f }", [0], []],
    ["struct G { a: mat4x4f, b: mat4x4<f32> }", [], [0]],
    ["struct G { eye: SceneCamera, transform: SceneModel }", [0], [80]],
    ["struct G { transform: SceneModel, @align(256) eye: SceneCamera }", [256], [0]],
    ["struct G { a: mat4x4f, b: vec4f, c: mat4x4f, d: mat4x4f }", [0], [80]],
  ])("is recognized by its layout: %s", (struct, cameras, models) => {
    expect(
      reflectViewBindings(createModuleSource(`${struct} ${declareUniform("G")}`)),
    ).toMatchObject([{ cameras, models }]);
  });

  test.each([
    [`struct G { eye: SceneCamera, extra: vec4f } ${declareUniform("G")}`, "extra"],
    [`struct G { a: mat4x4f, time: f32 } ${declareUniform("G")}`, "time"],
    [`struct G { @size(80) a: mat4x4f, late: vec4f } ${declareUniform("G")}`, "late"],
    [`struct SceneCamera { fov: f32 } ${declareUniform("SceneCamera")}`, "fov"],
    [declareUniform("mat4x4f"), "globals"],
    ["@group(0) @binding(2) var map: texture_2d<f32>;", "map"],
    ["@group(0) @binding(0) var<storage> stored: SceneCamera;", "stored"],
    [
      `import { SceneLights } from "shaderkiln/shading"; ${declareUniform("SceneLights")}`,
      "globals",
    ],
  ])("rejects any other layout, at the member: %s", (declarations, member) => {
    expect(getDiagnosticSpans(createModuleSource(declarations))).toEqual([
      ["program-group0-unrecognized", member],
    ]);
  });

  test("rejects a helper that reads the surface shaders' frame uniform", () => {
    expect(getDiagnosticSpans(createFragmentWgsl("ambient_irradiance(in.normal)"))).toEqual([
      ["program-group0-unrecognized", "shade"],
    ]);
  });
});

describe("vertex inputs", () => {
  test("bind position, normal and uv by location, and other attributes by name", () => {
    const inputs = "@location(0) a: vec3f, @location(2) b: vec2f, @location(3) heat: f32";
    expect(compileProgramRecord(createModuleSource("", inputs)).inputs).toEqual([
      [0, "position"],
      [2, "uv"],
      [3, "heat"],
      [1, "@entity"],
    ]);
  });

  test.each([8, 9, 10, 11])("reserve location %i for instanceMatrix", (location) => {
    expect(
      getDiagnosticSpans(createModuleSource("", `@location(${location}) heat: vec4f`)),
    ).toEqual([["program-location-reserved", "heat"]]);
    expect(
      getDiagnosticSpans(
        createModuleSource("", `@location(${location}) instanceMatrixColumn: vec4f`),
      ),
    ).toEqual([]);
  });
});

test("the core declarations and the lighting are imported from separate modules", () => {
  const compileImport = (name: string, from: string) =>
    getDiagnosticSpans(`import { ${name} } from "shaderkiln/${from}";\n${FRAGMENT}`);
  expect(compileImport("SceneCamera, SceneModel, SceneVarying", "scene")).toEqual([]);
  expect(compileImport("SceneLights, sceneLighting", "shading")).toEqual([]);
  expect(compileImport("SceneLights", "scene")).toEqual([["shader-compile-error", "SceneLights"]]);
  expect(compileProgram(`alias L = SceneLights; ${FRAGMENT}`).diagnostics[0].hint).toContain(
    '"shaderkiln/shading"',
  );
  expect(lambertRecord.resources[0]).toMatchObject({
    group: 1,
    entry: { buffer: { minBindingSize: 672 } },
  });
});

test("a surface shader can call the lighting function too", () => {
  const { diagnostics } = compileShader(
    `import { SceneLights, sceneLighting } from "shaderkiln/shading";
    fn surface(in: SurfaceInput) -> SurfaceOutput {
      var s = surface_default();
      s.emission = sceneLighting(SceneLights(), in.worldPos, in.normal);
      return s;
    }`,
    { targets: ["desktop"] },
  );
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
});

test.each([
  ["fn helper() {}", ""],
  [`${FRAGMENT} @fragment fn again() {}`, "again"],
  [`${FRAGMENT} @compute @workgroup_size(1) fn work() {}`, "work"],
  ["@fragment fn shade() -> @location(0) vec3f { return vec3f(); }", "vec3f"],
  ["@fragment fn f(@location(2) uv: vec3f) -> @location(0) vec4f { return vec4f(); }", "uv"],
  ["@fragment fn f(@location(5) odd: f32) -> @location(0) vec4f { return vec4f(); }", "odd"],
  [createModuleSource("", "@location(1) normal: vec3u"), "normal"],
  [`override gain: f32; ${FRAGMENT}`, "gain"],
  [`@group(4) @binding(0) var<uniform> far: f32; ${FRAGMENT}`, "far"],
  [`@group(1) @binding(0) var a: sampler; @group(1) @binding(0) var b: sampler; ${FRAGMENT}`, "b"],
])("code that would fail pipeline creation is a compile error: %s", (text, expectedSpan) => {
  expect(getDiagnosticSpans(text)).toEqual([["shader-compile-error", expectedSpan]]);
});

test("the record stays small for a struct whose size doubles at every nesting level", () => {
  const levels = Array.from({ length: 14 }, (_, n) => `struct S${n + 1} { a: S${n}, b: S${n} }`);
  const declarations = `struct S0 { a: f32 } ${levels.join(" ")}
    @group(1) @binding(0) var<storage> tree: S14;`;
  expect(JSON.stringify(compileProgramRecord(declarations + FRAGMENT)).length).toBeLessThan(2000);
});

test("a header is rejected, because it would have no effect", () => {
  expect(getDiagnosticSpans(`//! Stripes.\n//! blend: add\n${FRAGMENT}`)).toEqual([
    ["shader-header-invalid", " blend: add"],
  ]);
});

test("comments, whitespace and local names do not change the hash", () => {
  const other = FRAGMENT.replace("shade", "/* a colour */  paint");
  expect(compileProgramRecord(other).hash).toBe(compileProgramRecord(FRAGMENT).hash);
});

test("every form passes Tint and naga", async () => {
  const records = [
    createFragmentWgsl("vec3f(noise3(in.worldPosition) * camera.position.w)"),
    createFragmentWgsl("model.matrix[0].xyz * gain", "override gain = 2.0;"),
    createFragmentWgsl(
      "globals.eye.position.xyz",
      `struct G { eye: SceneCamera } ${declareUniform("G")}`,
    ),
    `diagnostic(off, derivative_uniformity);\n${createModuleSource("")}`,
    createFragmentWgsl("model.matrix[0].xyz", INSTANCED_VERTEX),
    createFragmentWgsl("camera.position.xyz", SKINNED_VERTEX),
    `diagnostic(warning, derivative_uniformity);
    const LOCATION = 2;
    struct In { @location(0) p: vec3f, @builtin(vertex_index) index: u32 }
    struct Out { @builtin(position) at: vec4f, @location(LOCATION) @interpolate(flat, either) id: u32 }
    struct Pixel { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    @group(0) @binding(0) var<uniform> transform: SceneModel;
    @vertex fn entity(in: In) -> Out { let m = &transform.matrix; return Out(*m * vec4f(in.p, 1), in.index); }
    @fragment fn result(in: Out, @builtin(front_facing) isFront: bool) -> Pixel {
      if !isFront { discard; }
      if transform.matrix[0].x > 0 { return Pixel(dpdx(in.at), 0); }
      return Pixel();
    }`,
  ].map(compileProgramRecord);
  for (const record of [...records, unlitRecord, lambertRecord]) {
    await expectValidWgsl(assembleProgram(record));
  }
});

test.each(["instanced", "skinned"])(
  "the standard vertex stage for %s meshes passes Tint and naga",
  async (meshType) => {
    const readsModel = compileProgramRecord(createFragmentWgsl("model.matrix[0].xyz"));
    const readsCamera = compileProgramRecord(createFragmentWgsl("camera.position.xyz"));
    for (const record of [lambertRecord, readsModel, readsCamera])
      await expectValidWgsl(linkProgram(record, [], meshType, true).code);
  },
);

describe("joint matrices", () => {
  test("are an error in the fragment stage", () => {
    expect(getDiagnosticSpans(createFragmentWgsl("sceneJointMatrix(0)[0].xyz"))).toEqual([
      ["shader-compile-error", "shade"],
    ]);
  });

  test("are an error if no location is free for the entity index", () => {
    const inputs = Array.from(
      { length: 14 },
      (_, index) => `@location(${index + 2}) instanceMatrix${index}: vec4f`,
    );
    const vertex = createVertexWgsl("sceneTransform(model, sceneJointMatrix(0))", inputs.join());
    expect(compileProgram(vertex + FRAGMENT).diagnostics).toMatchObject([
      { message: expect.stringContaining("uses all 16 input locations") },
    ]);
  });
});
