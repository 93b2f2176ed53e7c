/** The crowd in shaderkiln/scene, and a baseline that creates its pipelines with raw WebGPU. */

import { defineFamily, registerFamily } from "shaderkiln/internal";
import { createRuntime, type Family, type FamilyRecord, type Material } from "shaderkiln/runtime";
import {
  box,
  type Geometry,
  type Mesh,
  mesh,
  perspectiveCamera,
  renderTree,
} from "shaderkiln/scene";
import {
  type DeviceContext,
  measureDuration,
  measureFrameTime,
  runWithDevice,
} from "../support/page.ts";
import { recordPipelines } from "../support/pipeline-recording.ts";
import { CAMERA_DISTANCE, type Crowd, MOVING_STRIDE, SALT } from "../workloads/crowd.ts";

interface CrowdInput {
  readonly crowd: Crowd;
  readonly records: readonly FamilyRecord[];
}

/** In milliseconds. */
export interface CrowdTimes {
  readonly prewarm: number;
  readonly baseline: number;
  readonly baselineWithDraws: number;
  readonly load: number;
  readonly frame: number;
  readonly frameWithCamera: number;
}

const FRAME_COUNT = 80;

export function measureCrowd(input: CrowdInput): Promise<CrowdTimes> {
  return runWithDevice(async (context) => {
    const { device } = context;
    const recording = recordPipelines(device, (code) => code.replace(SALT, `${SALT}5`));
    const start = performance.now();
    const { runtime, view, nodes } = createScene(context, input);
    const prewarm = await measureDuration(() => runtime.prewarm());
    view.render();
    await device.queue.onSubmittedWorkDone();
    const load = performance.now() - start;
    recording.stop();

    const renderFrame = (time: number): void => {
      for (let index = 0; index < nodes.length; index += MOVING_STRIDE) {
        const { position } = input.crowd.boxes[index] as Crowd["boxes"][number];
        (nodes[index] as Mesh).setPosition(position[0], position[1], Math.sin(time + index));
      }
      view.render(time);
    };
    const frame = await measureFrameTime(device, FRAME_COUNT, renderFrame);
    const frameWithCamera = await measureFrameTime(device, FRAME_COUNT / 2, (time) => {
      view.camera.setRotation(0, time / 2, 0);
      renderFrame(time);
    });
    const { createdAfterLoad, fallbackDraws, failedPipelines } = runtime.stats;
    if (createdAfterLoad + fallbackDraws + failedPipelines)
      throw new Error(
        `Prewarm was incomplete: createdAfterLoad ${createdAfterLoad}, fallbackDraws ${fallbackDraws}, failedPipelines ${failedPipelines}; expected 0 for each.`,
      );
    const baseline = await measureDuration(recording.recreatePipelines);
    const baselineWithDraws = baseline + (await measureDuration(recording.drawPipelines));
    return { prewarm, baseline, baselineWithDraws, load, frame, frameWithCamera };
  });
}

function createScene({ device, canvas }: DeviceContext, { crowd, records }: CrowdInput) {
  const runtime = createRuntime(device);
  const families = records.map((record) => registerFamily(defineFamily(record)));
  const geometries = records.map(() => box());
  const meshArguments = crowd.materials.map(
    ({ shaderIndex, tint, scale }): [Geometry, Material] => [
      geometries[shaderIndex] as Geometry,
      (families[shaderIndex] as Family).material({ tint, scale }),
    ],
  );
  const nodes = crowd.boxes.map(({ material, position }) =>
    mesh(...(meshArguments[material] as [Geometry, Material]), { position }),
  );
  const camera = perspectiveCamera({ position: [0, 0, CAMERA_DISTANCE] });
  const view = renderTree(runtime, canvas, { camera });
  view.root.add(...nodes);
  return { runtime, view, nodes };
}
