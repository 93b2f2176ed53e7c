/** Checks that fixtures compute bit-identical results on a device before and after printing. */

import { expect, test } from "vitest";
import { printModule } from "../../../compiler/wgsl/print/print.ts";
import { readBuffer, requestDevice } from "../../support/gpu.ts";
import { getNagaError } from "../../support/oracles.ts";
import { parseAndCheck, readFixtures } from "../../support/wgsl.ts";

const device = await requestDevice();
const OUTPUT_BYTES = 256;
const INPUTS = [
  [0.7, 2.3, -1.9, 0.4, 1.2, 5],
  [-3.25, 1.1, 0.6, 2.5, -0.8, 0.01],
];

/** Fixtures with a compute entry point `main`, which reads binding 0 and writes binding 1. */
const computeFixtures = [...readFixtures("wgsl")].filter(([, text]) => text.includes("fn main("));

async function runComputeShader(code: string, input: number[]): Promise<number[]> {
  const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const module = device.createShaderModule({ code });
  const pipeline = await device.createComputePipelineAsync({
    layout: "auto",
    compute: { module, entryPoint: "main" },
  });
  const buffers = [
    device.createBuffer({ size: input.length * 4, usage: STORAGE | COPY_DST }),
    device.createBuffer({ size: OUTPUT_BYTES, usage: STORAGE | COPY_SRC }),
  ];
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  device.queue.writeBuffer(buffers[0], 0, new Float32Array(input));

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return [...new Uint32Array(await readBuffer(device, buffers[1]))];
}

test.each(computeFixtures)("%s computes the same result after printing", async (_, text) => {
  const printed = printModule(parseAndCheck(text));
  for (const input of INPUTS) {
    const expected = await runComputeShader(text, input);
    expect(expected.filter((word) => word !== 0).length).toBeGreaterThan(3);
    expect(await runComputeShader(printed, input)).toEqual(expected);
  }
});

test("an uninitialized variable is zero in each loop iteration", async () => {
  const text = `
    @group(0) @binding(0) var<storage> steps: array<f32>;
    @group(0) @binding(1) var<storage, read_write> output: array<u32>;
    @compute @workgroup_size(1) fn main() {
      for (var i = 0; i < 3; i++) {
        var total: f32;
        var counts: array<u32, 2>;
        total += steps[i];
        counts[i % 2] += 10;
        output[i] = u32(total) + counts[0];
      }
    }`;
  const output = await runComputeShader(printModule(parseAndCheck(text)), [1, 2, 3]);
  expect(output.slice(0, 3)).toEqual([11, 2, 13]);
});

test("bitcasts of `f16` vectors keep their bits", async () => {
  const text = `enable f16;
    @group(0) @binding(0) var<storage> input: array<f32>;
    @group(0) @binding(1) var<storage, read_write> output: array<u32>;
    @compute @workgroup_size(1) fn main() {
      let halves = vec4h(vec4(input[0], input[1], input[2], input[3]));
      let words = bitcast<vec2u>(halves);
      output[0] = bitcast<u32>(halves.xy);
      output[1] = words.y;
      output[2] = u32(bitcast<vec2h>(words.x).y);
      output[3] = u32(dot(bitcast<vec4h>(words), vec4h(1, 2, 4, 8)));
    }`;
  // The test device lacks `shader-f16`. The values are exact in both types, so `f32` can replace it.
  const code = printModule(parseAndCheck(text)).replace(
    "enable f16;",
    "alias vec2h = vec2f; alias vec4h = vec4f;",
  );
  const output = await runComputeShader(code, [1, 2, 3, 4]);
  expect(output.slice(0, 4)).toEqual([0x4000_3c00, 0x4400_4200, 2, 49]);
});

// naga does not support workgroup pointer parameters, which a surface shader cannot contain.
test.each(computeFixtures.filter(([name]) => name !== "workgroups.wgsl"))(
  "%s passes naga when printed",
  (_, text) => {
    expect(getNagaError(printModule(parseAndCheck(text)))).toBeUndefined();
  },
);
