import { expect, test } from "vitest";
import { instancedMesh, plane, program } from "../../renderer/index.ts";
import { createBuffer, declareComputePipeline } from "../../runtime/modules/index.ts";
import { createProgramSource } from "../programs/sources.ts";
import { createTestView, device } from "../renderer/test-view.ts";
import { loadModule, submitDispatch } from "./support.ts";

test("a buffer that a kernel writes positions a program's instances", async () => {
  const { module, codecs } = loadModule(`
    @group(0) @binding(0) var<storage, read_write> offsets: array<f32>;
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) index: u32) {
      offsets[index] += 0.5;
    }`);
  const source = createProgramSource(`
    @group(0) @binding(0) var<uniform> camera: SceneCamera;
    @group(0) @binding(1) var<uniform> model: SceneModel;
    @group(1) @binding(0) var<storage> offsets: array<f32>;
    @vertex fn transform(@location(0) position: vec3f, @builtin(instance_index) index: u32) -> SceneVarying {
      return sceneVertex(camera, model, position + vec3f(offsets[index], 0, 0), vec3f(0, 0, 1), vec2f());
    }
    @fragment fn shade(in: SceneVarying) -> @location(0) vec4f { return vec4f(1); }`);
  const offsets = createBuffer(device, codecs.offsets, { length: 2 });
  offsets.write([-0.75, -0.25]);
  const look = program(source);
  look.set({ offsets });
  const { hdr, runtime } = await createTestView([
    instancedMesh(plane({ width: 0.25 }), look, { count: 2 }),
  ]);
  const kernel = declareComputePipeline(runtime, module);
  await runtime.prewarm();
  // The view spans -1 to 1 in 32 pixels, so these are at -0.75, -0.25 and 0.25.
  const readColumns = async () => {
    const readPixel = await hdr();
    return [4, 12, 20].map((x) => readPixel(x)[0]);
  };
  expect(await readColumns()).toEqual([1, 1, 0]);
  submitDispatch(device, kernel, [kernel.createBindGroup(0, { offsets })]);
  expect(await readColumns()).toEqual([0, 1, 1]);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});
