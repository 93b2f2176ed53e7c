/** Compiles WGSL as the plugin would, for tests that draw with it. */

import { expect } from "vitest";
import { compileProgram, compileShader } from "../../compiler/index.ts";
import { definePass, defineProgram } from "../../runtime/internal.ts";
import { formatHeader } from "../support/shaders.ts";

export function compileProgramRecord(text: string) {
  const { diagnostics, program } = compileProgram(text);
  expect(diagnostics).toEqual([]);
  return program;
}

export const createProgramSource = (text: string) => defineProgram(compileProgramRecord(text));

/** Returns `declarations` followed by a fragment stage that outputs the `vec3f` `color`. */
export const createFragmentWgsl = (color: string, declarations = "") =>
  `${declarations}\n@fragment fn shade(in: SceneVarying) -> @location(0) vec4f { return vec4f(${color}, 1); }`;

export const createColorSource = (color: string, declarations = "") =>
  createProgramSource(createFragmentWgsl(color, declarations));

export const createRawWgsl = (kind: string, body: string, ...headerLines: string[]) =>
  formatHeader([`kind: ${kind}`, "renderers: standard", "targets: web", ...headerLines]) + body;

export function compileRawRecord(kind: string, body: string, ...headerLines: string[]) {
  const { diagnostics, family } = compileShader(createRawWgsl(kind, body, ...headerLines), {
    raw: true,
  });
  expect(diagnostics).toEqual([]);
  return family.record;
}

export const createRawSource = (body: string) => defineProgram(compileRawRecord("raw", body));

export const createPassSource = (body: string, ...headerLines: string[]) =>
  definePass(compileRawRecord("pass", body, ...headerLines));

const VIEW_UNIFORMS = `@group(0) @binding(0) var<uniform> camera: SceneCamera;
  @group(0) @binding(1) var<uniform> model: SceneModel;`;

/** Returns group 0 and a vertex stage that transforms by the `SceneModel` expression `model`. */
export const createVertexWgsl = (model = "model", extraInputs = "", position = "p") => `
  ${VIEW_UNIFORMS}
  @vertex fn transformVertex(@location(0) p: vec3f, @location(1) n: vec3f, ${extraInputs}) -> SceneVarying {
    return sceneVertex(camera, ${model}, ${position}, n, vec2f());
  }`;

const INSTANCE_MATRIX_INPUTS = [0, 1, 2, 3]
  .map((column) => `@location(${8 + column}) instanceMatrix${column}: vec4f`)
  .join();

export const INSTANCED_VERTEX = createVertexWgsl(
  "sceneTransform(model, mat4x4f(instanceMatrix0, instanceMatrix1, instanceMatrix2, instanceMatrix3))",
  INSTANCE_MATRIX_INPUTS,
);

export const SKINNED_VERTEX = createVertexWgsl(
  "sceneTransform(model, sceneSkinMatrix(joints, weights))",
  "@location(3) joints: vec4u, @location(4) weights: vec4f",
);

/** Declares `count` storage buffers, and `sumBuffers()`, which reads them all. */
export function createStorageBuffersWgsl(count: number) {
  const names = Array.from({ length: count }, (_, index) => `buffer${index}`);
  return `${names.map((name, index) => `@group(1) @binding(${index}) var<storage> ${name}: f32;`).join("\n")}
    fn sumBuffers() -> f32 { return ${names.join(" + ")}; }`;
}
