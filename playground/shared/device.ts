import { requestDevice as requestRuntimeDevice } from "shaderkiln/runtime";
import { showFatalError } from "./overlay.ts";

/** Returns undefined if WebGPU is unavailable or the device request fails. */
export async function tryRequestDevice(): Promise<GPUDevice | undefined> {
  return requestRuntimeDevice().catch(() => undefined);
}

/** Like `tryRequestDevice`, but shows an error if there is no device or if it is lost later. */
export async function requestDevice(): Promise<GPUDevice | undefined> {
  const device = await tryRequestDevice();
  if (!device) {
    showFatalError(
      "unsupported",
      "This page needs WebGPU",
      "WebGPU is unsupported in this browser, or disabled for this GPU. " +
        "Try a current Chrome, Edge, Firefox or Safari, over HTTPS or on localhost.",
    );
  }
  device?.lost.then(showDeviceLost);
  return device;
}

export function showDeviceLost(): void {
  showFatalError(
    "lost",
    "The graphics device was lost",
    "The browser released the GPU device. This can happen after system sleep or a driver reset.",
  );
}

/** Whether `device` is a software rasterizer, on which full-screen passes are expensive. */
export function isSoftwareDevice(device: GPUDevice): boolean {
  return device.adapterInfo?.isFallbackAdapter ?? false;
}
