/** WebGPU in Node, from the optional `webgpu` package. */

import { UserError } from "../../project/file-system/user-error.ts";

/** Dawn crashes if this object is garbage-collected while a device exists. */
let dawn: GPU | undefined;

/** Scopes pop in reverse, so `out-of-memory`, which causes the other errors, is reported first. */
const ERROR_FILTERS = ["validation", "internal", "out-of-memory"] as const;

export class GpuUnavailableError extends UserError {}

/** Runs `callback` with a new device, with `timestamp-query` enabled if the adapter has it. */
export async function withDevice<Result>(
  callback: (device: GPUDevice) => Promise<Result>,
): Promise<Result> {
  dawn ??= await loadDawn();
  const adapter = await dawn.requestAdapter();
  if (!adapter) {
    throw new GpuUnavailableError(
      "WebGPU found no adapter: install a Vulkan driver, or point VK_ICD_FILENAMES at SwiftShader's",
    );
  }
  const requiredFeatures = (["timestamp-query"] as const).filter((name) =>
    adapter.features.has(name),
  );
  const device = await adapter.requestDevice({ requiredFeatures });
  try {
    return await Promise.race([rejectOnDeviceLoss(device), runWithErrorScopes(device, callback)]);
  } finally {
    device.destroy();
  }
}

async function rejectOnDeviceLoss(device: GPUDevice): Promise<never> {
  throw new UserError(`the GPU device was lost: ${(await device.lost).message}`);
}

/** An uncaptured GPU error would give a black image, and Dawn would print it into our output. */
async function runWithErrorScopes<Result>(
  device: GPUDevice,
  callback: (device: GPUDevice) => Promise<Result>,
): Promise<Result> {
  for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
  const result = await callback(device);
  const errors = await Promise.all(ERROR_FILTERS.map(() => device.popErrorScope()));
  const error = errors.find(Boolean);
  if (error) throw new UserError(`WebGPU reported an error: ${error.message}`);
  return result;
}

async function loadDawn(): Promise<GPU> {
  const { create, globals } = await import("webgpu").catch((error: NodeJS.ErrnoException) => {
    throw new GpuUnavailableError(
      error.code === "ERR_MODULE_NOT_FOUND"
        ? "drawing needs the `webgpu` package: install it with `npm install --save-dev webgpu`"
        : `the \`webgpu\` package does not load here: ${error.message}`,
    );
  });
  Object.assign(globalThis, globals);
  // Timestamps are otherwise quantized to 0.1 ms.
  return create(["disable-dawn-features=timestamp_quantization"]);
}

/** Reads back a staging buffer of `size` bytes, after the commands that `encodeCopy` records. */
export async function readBackBuffer(
  device: GPUDevice,
  size: number,
  encodeCopy: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const buffer = device.createBuffer({
    size,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const encoder = device.createCommandEncoder();
  encodeCopy(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = buffer.getMappedRange().slice(0);
  buffer.destroy();
  return bytes;
}
