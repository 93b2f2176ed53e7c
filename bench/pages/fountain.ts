/** The fountain in shaderkiln/scene. The emitter moves, so its sprites form a trail. */

import { createRuntime } from "shaderkiln/runtime";
import { emitter, particles, perspectiveCamera, renderTree } from "shaderkiln/scene";
import { measureDuration, measureFrameTime, runWithDevice } from "../support/page.ts";
import * as workload from "../workloads/fountain.ts";

/** In milliseconds. */
export interface FountainTimes {
  readonly load: number;
  readonly frame: number;
}

export function measureFountain({
  spriteCount: sprites,
  seed,
}: workload.Fountain): Promise<FountainTimes> {
  return runWithDevice(async ({ device, canvas }) => {
    const runtime = createRuntime(device);
    const camera = perspectiveCamera({ position: [0, 0, workload.CAMERA_DISTANCE] });
    const view = renderTree(runtime, canvas, { camera, use: [particles()] });
    const fountain = emitter({
      seed,
      start: -workload.LIFETIME,
      rate: sprites / workload.LIFETIME,
      lifetime: workload.LIFETIME,
      velocity: [0, workload.SPEED, 0],
      spread: workload.SPREAD,
      gravity: [0, workload.GRAVITY, 0],
      size: workload.SIZE,
    });
    const load = await measureDuration(async () => {
      view.root.add(fountain);
      await runtime.prewarm();
      view.render();
      await device.queue.onSubmittedWorkDone();
    });
    const frame = await measureFrameTime(device, workload.FRAME_COUNT, (time) => {
      fountain.setPosition(Math.sin(time), 0, 0);
      view.render(time);
    });
    if (!view.stats.draws || runtime.stats.createdAfterLoad)
      throw new Error(
        `Expected draws > 0 and createdAfterLoad = 0, got ${view.stats.draws} and ${runtime.stats.createdAfterLoad}.`,
      );
    return { load, frame };
  });
}
