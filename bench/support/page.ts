/** In-page helpers for the measurements that `browser.ts` runs. */

import { getMedian } from "./comparison.ts";

/** Small, to limit the load on a software GPU. CPU time does not depend on it. */
const CANVAS_SIZE = 64;

export interface DeviceContext {
  readonly device: GPUDevice;
  readonly canvas: HTMLCanvasElement;
}

/** Runs `callback` with a new device and canvas. Throws on any WebGPU validation error. */
export async function runWithDevice<Result>(
  callback: (context: DeviceContext) => Promise<Result>,
): Promise<Result> {
  const device = await ((await navigator.gpu.requestAdapter()) as GPUAdapter).requestDevice();
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = CANVAS_SIZE;
  device.pushErrorScope("validation");
  const result = await callback({ device, canvas });
  const error = await device.popErrorScope();
  device.destroy();
  if (error) throw new Error(error.message);
  return result;
}

export async function measureDuration(callback: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await callback();
  return performance.now() - start;
}

/**
 * Returns the median main-thread time of `renderFrame` in milliseconds, over the second half of
 * `frameCount` frames. It waits for the GPU between frames, outside the timed interval.
 */
export async function measureFrameTime(
  device: GPUDevice,
  frameCount: number,
  renderFrame: (time: number) => void,
): Promise<number> {
  const durations: number[] = [];
  for (let index = 0; index < frameCount; index++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    renderFrame(index / 60);
    durations.push(performance.now() - start);
    await device.queue.onSubmittedWorkDone();
  }
  return getMedian(durations.slice(frameCount / 2));
}
