/** Renders small scenes on Node's WebGPU and reads them back. A validation error fails the test. */

import { afterAll, afterEach, beforeEach, expect, onTestFinished } from "vitest";
import { group, orthographicCamera, renderTree, type Stage } from "../../renderer/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { registry } from "../../runtime/registry.ts";
import { readTexture, requestDevice } from "../support/gpu.ts";

export const SIZE = 32;

export const device = await requestDevice();

beforeEach(() => device.pushErrorScope("validation"));
afterEach(async () => {
  registry.imported.materials.clear();
  expect((await device.popErrorScope())?.message).toBeUndefined();
});
afterAll(() => device.destroy());

export const NO_LIGHT = { sun: { intensity: 0 }, ambient: { sky: [0, 0, 0], ground: [0, 0, 0] } };

/** Returns view options with a white sun of intensity 1 and no ambient light. */
export const createSunOptions = (direction: number[]) => ({ ...NO_LIGHT, sun: { direction } });

/** Returns the world XY of a pixel's center under the default camera. */
export const getWorldPosition = (column: number, row: number) => [
  ((column + 0.5) / SIZE) * 2 - 1,
  1 - ((row + 0.5) / SIZE) * 2,
];

/** Creates a prewarmed view. The default camera is at Z = 5 and covers X and Y from -1 to 1. */
export async function createTestView(
  nodes,
  { use = [], format = "rgba8unorm", on = device, quality = undefined, ...options } = {},
) {
  const reports = [];
  const runtime = createRuntime(on, { quality, onReport: (report) => reports.push(report) });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = on.createTexture({ size: [SIZE, SIZE], format, usage });
  let stage: Stage;
  const probe = {
    name: "probe",
    install(installedStage) {
      stage = installedStage;
      return {};
    },
  };
  const view = renderTree(runtime, target, {
    root: group().add(...nodes),
    camera: orthographicCamera({ position: [0, 0, 5] }),
    use: [...use, probe],
    ...options,
  });
  onTestFinished(() => {
    view.dispose();
    runtime.dispose();
  });
  await runtime.prewarm();
  expect(runtime.stats.failedPipelines, reports[0]?.message.slice(0, 200)).toBe(0);
  const createFrameReader = (texture: () => GPUTexture) => (time?: number) => {
    view.render(time);
    return readPixels(texture());
  };
  return {
    view,
    runtime,
    reports,
    stage,
    /** Renders a frame and reads back the linear scene, before the tonemap. */
    hdr: createFrameReader(() => stage.targets.color.texture),
    /** Renders a frame and reads back the target's bytes. */
    display: createFrameReader(() => target),
  };
}

/** Renders one frame of `nodes` in a new view and reads back the linear scene. */
export async function renderHdrFrame(nodes, options = {}) {
  return (await createTestView(nodes, options)).hdr();
}

/** Returns a getter for a pixel's RGB, by default the center's. `.all()` returns every pixel. */
export async function readPixels(texture: GPUTexture, owner = device) {
  const { width, height } = texture;
  const bytesPerRow = Math.ceil(width / 32) * 256;
  const data = new DataView(await readTexture(owner, texture, bytesPerRow));
  const getChannel = (column: number, row: number, component: number) =>
    texture.format === "rgba16float"
      ? data.getFloat16(row * bytesPerRow + (column * 4 + component) * 2, true)
      : data.getUint8(row * bytesPerRow + column * 4 + component);
  const getPixel = (column = width / 2, row = height / 2) =>
    [0, 1, 2].map((component) => getChannel(column, row, component));
  const getAllPixels = () =>
    Array.from({ length: width * height }, (_, index) =>
      getPixel(index % width, Math.floor(index / width)),
    );
  return Object.assign(getPixel, { all: getAllPixels, width });
}
