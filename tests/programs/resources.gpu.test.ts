import { expect, test } from "vitest";
import { program } from "../../renderer/index.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView, device, renderHdrFrame } from "../renderer/test-view.ts";
import { recordCalls } from "../support/gpu.ts";
import { uploadBuffer, uploadTexture } from "../support/uploads.ts";
import { createColorSource } from "./sources.ts";

const STYLE_DECLARATIONS = `struct Stop { at: f32, color: vec3f }
  struct Style { count: i32, rotation: mat3x3f, stops: array<Stop, 2>, gain: f32 }
  @group(2) @binding(1) var<uniform> style: Style;`;

const createStyledProgram = () =>
  program(
    createColorSource(
      "style.rotation * style.stops[1].color * style.gain * f32(style.count)",
      STYLE_DECLARATIONS,
    ),
  ).set({
    style: {
      count: -1,
      rotation: Float32Array.of(0, 1, 0, 0, 0, 1, 1, 0, 0),
      stops: [{}, { color: [1, 2, 3] }],
      gain: -1,
    },
  });

test("objects and arrays use the WGSL memory layout, and a later set() only writes the buffer", async () => {
  const testProgram = createStyledProgram();
  const { hdr, view } = await createTestView([createQuad(testProgram)]);
  expect((await hdr())()).toEqual([3, 1, 2]);
  const calls = recordCalls(
    () => {
      testProgram.set({ style: { gain: -2 } });
      view.render();
    },
    "GPUDevice.createBuffer",
    "GPUDevice.createBindGroup",
    "GPUDevice.createRenderBundleEncoder",
  );
  expect(Object.values(calls).flat()).toEqual([]);
  expect((await hdr())()).toEqual([6, 2, 4]);
});

test("a vec3 uniform takes data, or a buffer of exactly 12 bytes", async () => {
  const source = createColorSource("tint.zyx", "@group(1) @binding(0) var<uniform> tint: vec3f;");
  const testProgram = program(source).set({ tint: [1, 2, 3] });
  const { hdr } = await createTestView([createQuad(testProgram)]);
  expect((await hdr())()).toEqual([3, 2, 1]);
  testProgram.set({ tint: uploadBuffer(device, GPUBufferUsage.UNIFORM, Float32Array.of(4, 5, 6)) });
  expect((await hdr())()).toEqual([6, 5, 4]);
});

test("an invalid value changes nothing and is reported, and NaN throws", async () => {
  const testProgram = createStyledProgram();
  const { hdr, reports } = await createTestView([createQuad(testProgram)]);
  testProgram.set({ style: { gain: 5 }, constructor: 1 });
  for (const style of [{ gian: 5 }, { count: 0.5 }, { stops: [{}, {}, {}] }, true, null]) {
    testProgram.set({ style });
  }
  expect(() => testProgram.set({ style: { gain: Number.NaN } })).toThrow(
    "style.gain must be finite as an f32, got NaN",
  );
  expect(reports.map(({ message }) => message)).toEqual([
    "no such resource: the shader declares style",
    'style has no member "gian"',
  ]);
  expect((await hdr())()).toEqual([3, 1, 2]);
});

test("a storage buffer defaults to 256 zero bytes, and accepts arrays, bytes and buffers", async () => {
  const declaration = "@group(1) @binding(0) var<storage> list: array<f32>;";
  const testProgram = program(
    createColorSource("vec3f(f32(arrayLength(&list)), list[0], list[1])", declaration),
  );
  const { hdr } = await createTestView([createQuad(testProgram)]);
  const externalBuffer = uploadBuffer(device, GPUBufferUsage.STORAGE, Float32Array.of(7, 8, 0, 0));
  expect((await hdr())()).toEqual([64, 0, 0]);
  for (const [list, expected] of [
    [
      [1, 2, 3],
      [3, 1, 2],
    ],
    [new Float32Array(100).fill(4), [100, 4, 4]],
    [externalBuffer, [4, 7, 8]],
    [{ buffer: externalBuffer, size: 8 }, [2, 7, 8]],
    [new Float32Array(100).fill(5), [100, 5, 5]],
  ]) {
    testProgram.set({ list });
    expect((await hdr())()).toEqual(expected);
  }
});

test("a texture defaults to white, and a sampler to repeat addressing", async () => {
  const declarations = `@group(1) @binding(0) var map: texture_2d<f32>;
    @group(1) @binding(1) var lookup: sampler;`;
  const testProgram = program(
    createColorSource("textureSample(map, lookup, vec2f(1.25, 0)).rgb", declarations),
  );
  const { hdr } = await createTestView([createQuad(testProgram)]);
  const map = uploadTexture(device, 2, [255, 0, 0, 0, 0, 255, 0, 0]);
  expect((await hdr())()).toEqual([1, 1, 1]);
  testProgram.set({ map });
  expect((await hdr())()).toEqual([1, 0, 0]);
  testProgram.set({ lookup: { addressModeU: "clamp-to-edge" } });
  expect((await hdr())()).toEqual([0, 1, 0]);
});

test("a mesh is skipped until a texture that has no default is set", async () => {
  const declaration = "@group(1) @binding(0) var volume: texture_3d<u32>;";
  const testProgram = program(createColorSource("vec3f(textureDimensions(volume))", declaration));
  const { hdr, reports } = await createTestView([createQuad(testProgram)]);
  expect((await hdr())()).toEqual([0, 0, 0]);
  expect(reports).toMatchObject([{ subject: "program.volume" }]);
  const usage = GPUTextureUsage.TEXTURE_BINDING;
  testProgram.set({
    volume: device.createTexture({ size: [1, 2, 3], dimension: "3d", format: "r8uint", usage }),
  });
  expect((await hdr())()).toEqual([1, 2, 3]);
});

test("constants set the shader's overrides", async () => {
  const shader = createColorSource("vec3f(level)", "override level = 1.0;");
  expect(
    (await renderHdrFrame([createQuad(program(shader, { constants: { level: 3 } }))]))(),
  ).toEqual([3, 3, 3]);
});
