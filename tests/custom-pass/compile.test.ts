import { expect, test } from "vitest";
import { assemble, compileShader } from "../../compiler/index.ts";
import { assembleModule } from "../../format/module.ts";
import * as chunks from "../../prelude/generated/chunks.ts";
import { createRawWgsl } from "../programs/sources.ts";
import { expectValidWgsl, getDiagnosticSnippets } from "../support/compile.ts";

const VERTEX = "@vertex fn vertex_main() -> @builtin(position) vec4f { return vec4f(); }";
const FRAGMENT = "@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(1); }";
const COMPUTE = "@compute @workgroup_size(1) fn compute_main() {}";

const createRawSource = (body: string, ...lines: string[]) => createRawWgsl("raw", body, ...lines);
const createPassSource = (body: string, ...lines: string[]) =>
  createRawWgsl("pass", body, "at: overlay", ...lines);
const createSourceWithBinding = (binding: string) =>
  createRawSource(`${binding}\n${VERTEX}\n${FRAGMENT}`);
const getDiagnostics = (text: string, options = {}) =>
  getDiagnosticSnippets(text, compileShader(text, { raw: true, ...options }).diagnostics);

test("raw shaders and custom passes are disabled by default", () => {
  expect(getDiagnostics(createPassSource(FRAGMENT), { raw: false })).toEqual([
    ["shader-raw-disabled", "kind: pass"],
  ]);
});

test("a project target that the file does not declare fails the build", () => {
  expect(getDiagnostics(createPassSource(FRAGMENT), { targets: ["web", "mobile"] })).toEqual([
    ["shader-header-invalid", "targets: web"],
  ]);
});

test.each([
  [
    createSourceWithBinding("@group(0) @binding(9) var<uniform> custom: f32;"),
    "shader-forbidden",
    "custom",
  ],
  [
    createSourceWithBinding("@group(2) @binding(0) var<uniform> custom: f32;"),
    "shader-forbidden",
    "custom",
  ],
  ...[
    "texture_depth_2d",
    "sampler_comparison",
    "texture_cube<f32>",
    "texture_2d_array<f32>",
    "texture_2d<u32>",
    "texture_storage_2d<rgba8unorm, write>",
  ].map((type) => [
    createSourceWithBinding(`@group(1) @binding(0) var map: ${type};`),
    "shader-forbidden",
    "map",
  ]),
  [createRawSource(FRAGMENT), "shader-compile-error", "kind: raw"],
  [
    createRawSource(VERTEX.replace("()", "(@location(4) odd: f32)") + FRAGMENT),
    "shader-compile-error",
    "odd",
  ],
  [createRawSource(VERTEX + FRAGMENT, "param gain: f32 = 1"), "shader-header-invalid", "param"],
  [createPassSource("fn helper() {}"), "shader-compile-error", "kind: pass"],
  [createPassSource(VERTEX + FRAGMENT), "shader-compile-error", "vertex_main"],
  [createPassSource(FRAGMENT + COMPUTE), "shader-compile-error", "compute_main"],
  [createPassSource(COMPUTE, "input: color"), "shader-header-invalid", "input: color"],
  [
    createPassSource(`fn f() { _ = scene_depth; } ${FRAGMENT}`, "input: color"),
    "shader-compile-error",
    "scene_depth",
  ],
])("rejects %s", (text, code, mark) => {
  expect(getDiagnostics(text)).toEqual([[code, mark]]);
});

test.each([
  createRawSource(`@vertex fn vertex_main(@location(0) p: vec3f, @location(7) entity: u32) -> @builtin(position) vec4f {
      let model: Model = models[entity];
      return frame.viewProjection * model.matrix * vec4f(p, 1);
    }
    @fragment fn fragment_main() -> @location(0) vec4f {
      var light = ambient_irradiance(vec3f(0, 1, 0)) * sun_shadow(vec3f(), vec3f(0, 1, 0));
      loop { light *= noise3(light); if light.x < 0.1 { break; } }
      if light.y > frame.time { discard; }
      return vec4f(light, 1);
    }`),
  createPassSource(
    `@fragment fn fragment_main(@location(0) uv: vec2f) -> @location(0) vec4f {
      return textureSample(scene_color, scene_sampler, uv) * linear_depth(textureLoad(scene_depth, vec2i(), 0));
    }`,
    "input: color, depth",
  ),
  createPassSource(`@group(1) @binding(0) var<storage, read_write> count: atomic<u32>;
    var<workgroup> total: u32;
    @compute @workgroup_size(8, 8) fn compute_main() { workgroupBarrier(); atomicAdd(&count, total); }`),
])("code that the sandbox forbids compiles, and passes Tint and naga: %#", async (text) => {
  const { diagnostics, family } = compileShader(text, { raw: true });
  expect(diagnostics).toEqual([]);
  const features = [chunks.sunShadow, chunks.environmentMap, chunks.localLights];
  for (const code of [assemble(family, "main"), assembleModule(family.record, features)]) {
    await expectValidWgsl(code);
  }
});
