import { expect, onTestFinished, test } from "vitest";
import * as scene from "../../renderer/index.ts";
import { lambert } from "../../renderer/shading/index.ts";
import { registry } from "../../runtime/registry.ts";
import { createEffect } from "../effects/effects.ts";
import { createColorSource, createPassSource, createRawSource } from "../programs/sources.ts";
import { recordCalls } from "../support/gpu.ts";
import { expectNear } from "../support/vectors.ts";
import { createMatteMaterial } from "./test-materials.ts";
import { createTestView, device } from "./test-view.ts";

const { customPass, mesh, plane, program } = scene;

/** The device methods that a steady-state frame must not call. */
const CREATE_METHODS = [
  "createShaderModule",
  "createRenderPipeline",
  "createRenderPipelineAsync",
  "createComputePipeline",
  "createComputePipelineAsync",
  "createBuffer",
  "createTexture",
  "createBindGroup",
  "createRenderBundleEncoder",
].map((name) => `GPUDevice.${name}`);

const RAW = `@group(1) @binding(0) var<storage> level: f32;
  @vertex fn vertex_main(@location(0) at: vec3f, @location(7) entity: u32) -> @builtin(position) vec4f {
    return frame.viewProjection * models[entity].matrix * vec4f(at, 1);
  }
  @fragment fn fragment_main() -> @location(0) vec4f {
    return vec4f(level * sun_shadow(vec3f(0, 0, 1), vec3f(0, 0, 1)), 0, 0, 1);
  }`;

const CLOCK = `@group(1) @binding(0) var<storage, read_write> level: f32;
  @compute @workgroup_size(1) fn compute_main() { level = frame.time; }`;

const MARK = `@fragment fn fragment_main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return vec4f(0, 1, 0, 1) * step(0.9, uv.y);
}`;

test("one view draws surfaces, programs, particles, an effect and custom passes, with no late allocation", async () => {
  onTestFinished(() => registry.imported.rawMaterials.clear());
  const level = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE });
  const tinted = program(
    createColorSource(
      "tint * model.matrix[0].x",
      "@group(1) @binding(0) var<uniform> tint: vec3f;",
    ),
  ).set({ tint: [0, 0, 0] });
  const materials = [
    createMatteMaterial(),
    lambert(),
    tinted,
    program(createRawSource(RAW)).set({ level }),
  ];
  const tile = plane({ width: 0.5, height: 0.5 });
  const tiles = materials.map((material, index) =>
    mesh(tile, material, { position: [index / 2 - 0.75, 0.5, 0] }),
  );
  const sparks = scene.emitter({ position: [0, -0.4, 0], velocity: [0, 0, 0], size: 0.5 });
  const { view, runtime, reports, display } = await createTestView([...tiles, sparks], {
    sun: { direction: [0, 0, 1], intensity: 0.2158605 },
    ambient: { sky: [0, 0, 0], ground: [0, 0, 0] },
    use: [
      scene.shadows({ size: 16, cascades: 1 }),
      scene.particles(),
      scene.screenEffects([createEffect("in.color.bgr")]),
      customPass(createPassSource(CLOCK, "at: afterOpaque"), { level }).setDispatch(1),
      customPass(createPassSource(MARK, "at: overlay")),
    ],
  });
  // The first frames upload the geometry, allocate the targets and record the render bundles.
  for (const time of [0, 0.05]) view.render(time);
  const calls = recordCalls(
    () => {
      tinted.set({ tint: [0, 0, 0.2158605] });
      tiles[2].setPosition(0.25, 0.5, 1);
      for (const time of [0.1, 0.2158605]) view.render(time);
    },
    ...CREATE_METHODS,
  );
  expect(Object.keys(calls).filter((name) => calls[name].length)).toEqual([]);

  // 0.2158605 is 128 in sRGB, and the effect swaps red and blue.
  const getPixel = await display(0.3);
  const row = [4, 12, 20, 28].flatMap((column) => getPixel(column, 8));
  expectNear(row, [128, 128, 128, 128, 128, 128, 128, 0, 0, 0, 0, 128], 0.03);
  expect(getPixel(16, 22)[0]).toBeGreaterThan(100);
  expect([getPixel(2, 22), getPixel(2, 31)]).toEqual([
    [0, 0, 0],
    [0, 255, 0],
  ]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  expect(reports).toEqual([]);
});
