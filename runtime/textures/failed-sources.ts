/** Tracks the sources that failed on one device, so that slots can use their defaults instead. */

import { formatMessage } from "../../format/messages.ts";
import { TransientDownloadError } from "../downloads.ts";
import type { TextureSource } from "../materials/types.ts";
import { getSourceKey } from "./sources.ts";
import type { TextureHost } from "./types.ts";

export interface FailedSourceSet {
  has(source: TextureSource): boolean;
  /** Marks `source` as failed, and reports `cause`. */
  add(source: TextureSource, cause: { readonly message: string }): undefined;
  delete(source: TextureSource): void;
  /** Deletes the sources whose download may succeed if it is tried again. */
  deleteTransient(): void;
}

export function createFailedSourceSet(host: TextureHost): FailedSourceSet {
  const failedKeys = new Set<string>();
  const transientKeys = new Set<string>();
  return {
    has: (source) => failedKeys.has(getSourceKey(source)),
    add(source, cause) {
      if (host.abortController.signal.aborted) return;
      failedKeys.add(getSourceKey(source));
      if (cause instanceof TransientDownloadError) transientKeys.add(getSourceKey(source));
      const name = typeof source === "string" ? source : source.constructor.name;
      host.report(
        "render.texture.load-failed",
        name,
        formatMessage`its slot uses the default: ${cause.message}`,
      );
    },
    delete: (source) => failedKeys.delete(getSourceKey(source)),
    deleteTransient() {
      for (const key of transientKeys) failedKeys.delete(key);
      transientKeys.clear();
    },
  };
}

/**
 * Resolves to the first device error that `callback` raises. `callback` must be synchronous,
 * because the device's error scope stack is shared with the application.
 */
export async function captureDeviceError(
  device: GPUDevice,
  callback: () => void,
): Promise<GPUError | undefined> {
  // Using a failed allocation also raises a validation error, so out-of-memory is popped first.
  const filters = ["validation", "out-of-memory"] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  let scopeResults: Promise<GPUError | null>[];
  try {
    callback();
  } finally {
    // Some browsers reject once the device is lost.
    scopeResults = filters.map(() => device.popErrorScope().catch(() => null));
  }
  return (await Promise.all(scopeResults)).find((error) => error !== null);
}
