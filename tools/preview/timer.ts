/** Measures the GPU time of a full-screen surface: the main pass with it, minus without it. */

import { type Extension, orthographicCamera, plane } from "../../renderer/index.ts";
import { GpuUnavailableError, readBackBuffer, withDevice } from "./device.ts";
import type { LoadedMaterial } from "./material.ts";
import { createPreviewScene, type PreviewSceneOptions } from "./preview-scene.ts";

const FRAME_COUNT = 31;
const TIMESTAMP_BYTES = 8;

/**
 * Returns milliseconds, or `null` without a hardware GPU that supports `timestamp-query`. The time
 * on a software adapter is not representative.
 */
export async function measureFullScreenTime(
  loadedMaterial: LoadedMaterial,
): Promise<number | null> {
  try {
    return await withDevice(async (device) => {
      const canTime =
        device.features.has("timestamp-query") && !device.adapterInfo.isFallbackAdapter;
      return canTime ? measureSurfaceTime(device, loadedMaterial, [1920, 1080]) : null;
    });
  } catch (error) {
    if (error instanceof GpuUnavailableError) return null;
    throw error;
  }
}

export async function measureSurfaceTime(
  device: GPUDevice,
  loadedMaterial: LoadedMaterial,
  size: PreviewSceneOptions["size"],
): Promise<number> {
  const querySet = device.createQuerySet({ type: "timestamp", count: 2 });
  const { view, subject } = await createPreviewScene(device, loadedMaterial, {
    size,
    geometry: plane({ width: size[0] / size[1], height: 1 }),
    camera: orthographicCamera({ height: 1, position: [0, 0, 5] }),
    use: [createTimestampExtension(querySet)],
  });
  // A device may reset its timestamp counter. The median ignores an occasional negative interval.
  const measureMedianTime = async (isVisible: boolean): Promise<number> => {
    subject.visible = isVisible;
    const times: number[] = [];
    for (let frame = 0; frame < FRAME_COUNT; frame++) {
      view.render(frame / 60);
      times.push(await readInterval(device, querySet));
    }
    return times.sort((a, b) => a - b)[FRAME_COUNT >> 1] as number;
  };
  return Number(
    Math.max(0, (await measureMedianTime(true)) - (await measureMedianTime(false))).toFixed(3),
  );
}

function createTimestampExtension(querySet: GPUQuerySet): Extension {
  const createTimestampWriter = (index: number) => (encoder: GPUCommandEncoder) =>
    encoder.beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex: index } }).end();
  return {
    name: "timer",
    install: () => ({
      prepare: createTimestampWriter(0),
      steps: [{ at: "bloom", inPlace: true, isReady: () => true, draw: createTimestampWriter(1) }],
    }),
  };
}

async function readInterval(device: GPUDevice, querySet: GPUQuerySet): Promise<number> {
  const size = 2 * TIMESTAMP_BYTES;
  const resolved = device.createBuffer({
    size,
    usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
  });
  const bytes = await readBackBuffer(device, size, (encoder, buffer) => {
    encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
    encoder.copyBufferToBuffer(resolved, 0, buffer, 0, size);
  });
  resolved.destroy();
  const [start = 0n, end = 0n] = new BigUint64Array(bytes);
  return Number(end - start) / 1e6;
}
