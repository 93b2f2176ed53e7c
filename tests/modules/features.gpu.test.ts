import { expect, test } from "vitest";
import { compileModule } from "../../compiler/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { declareComputePipeline } from "../../runtime/modules/index.ts";
import { readBuffer, requestDevice } from "../support/gpu.ts";

const { module } = compileModule(`
  enable subgroups;
  requires immediate_address_space, swizzle_assignment, buffer_view;
  var<immediate> factor: u32;
  @group(0) @binding(0) var<storage, read_write> results: buffer;
  @compute @workgroup_size(4)
  fn scan(@builtin(subgroup_invocation_id) lane: u32) {
    let pair = bufferView<vec2u>(&results, lane * 8);
    pair.yx = vec2(subgroupInclusiveAdd(lane), lane) * factor;
  }`);

test("a declared pipeline runs a kernel with subgroups, immediates and buffer views", async () => {
  const device = await requestDevice({ requiredFeatures: module.features });
  const runtime = createRuntime(device);
  const pipeline = declareComputePipeline(runtime, module);
  await runtime.prewarm();
  expect(pipeline.error).toBeUndefined();

  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
  const results = device.createBuffer({ size: 32, usage });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline.get());
  pass.setBindGroup(0, pipeline.createBindGroup(0, { results }).get());
  pass.setImmediates(0, Uint32Array.of(10));
  pass.dispatchWorkgroups(1);
  pass.end();
  device.queue.submit([encoder.finish()]);

  const values = new Uint32Array(await readBuffer(device, results));
  expect([...values]).toEqual([0, 0, 10, 10, 20, 30, 30, 60]);
  device.destroy();
});
