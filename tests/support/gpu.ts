/** WebGPU in Node: Dawn, on the Vulkan driver that `chromium.ts` selects in the environment. */

import { create, globals } from "webgpu";
import { readBackBuffer } from "../../tools/preview/device.ts";

Object.assign(globalThis, globals);

// Dawn crashes if this object is garbage-collected while a device exists.
export const gpu = create([]);

/** Creates a device, with WebGPU's default limits unless `descriptor` raises them. */
export async function requestDevice(descriptor?: GPUDeviceDescriptor): Promise<GPUDevice> {
  const adapter = await gpu.requestAdapter();
  return adapter.requestDevice(descriptor);
}

/** Creates a device that enforces the stricter rules of compatibility mode. */
export async function requestCompatibilityDevice(): Promise<GPUDevice> {
  const adapter = await gpu.requestAdapter({ featureLevel: "compatibility" });
  return adapter.requestDevice();
}

/** Reads back the bytes of `source` after all submitted work has completed. */
export function readBuffer(device: GPUDevice, source: GPUBuffer): Promise<ArrayBuffer> {
  return readBackBuffer(device, source.size, (encoder, copy) =>
    encoder.copyBufferToBuffer(source, 0, copy, 0, source.size),
  );
}

/** Reads back the bytes of `texture`. `bytesPerRow` must be a multiple of 256. */
export function readTexture(
  device: GPUDevice,
  texture: GPUTexture,
  bytesPerRow = texture.width * 4,
): Promise<ArrayBuffer> {
  const { width, height } = texture;
  return readBackBuffer(device, bytesPerRow * height, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
  );
}

/** Records the arguments of each call to the WebGPU methods in `paths` while `action` runs. */
export function recordCalls(action: () => void, ...paths: string[]) {
  const calls = {};
  const restorers = paths.map((path) => {
    const [type, name] = path.split(".");
    const { prototype } = globalThis[type];
    const original = prototype[name];
    calls[name] ??= [];
    prototype[name] = function (...args) {
      calls[name].push(args);
      return original.apply(this, args);
    };
    return () => Object.assign(prototype, { [name]: original });
  });
  try {
    action();
  } finally {
    for (const restore of restorers) restore();
  }
  return calls;
}
