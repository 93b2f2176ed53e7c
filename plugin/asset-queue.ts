/**
 * Bounds the image bytes that are in transit to a bundler. A bundler loads all modules at once, and
 * one that is written in Rust or Go copies each asset, so every image would be in memory twice.
 */

import { statSync } from "node:fs";
import { waitForDecodes } from "../project/file-system/decode-queue.ts";

/** A batch closes when it reaches this size, so a project with fewer image bytes never waits. */
export const BATCH_BYTES: number = 4 * 2 ** 20;

interface Batch {
  /** Resolves when the previous batch has settled and its buffers are freed. */
  readonly ready: Promise<void>;
  /** Each resolves when its load has succeeded or failed. */
  readonly loads: Promise<void>[];
  byteCount: number;
}

let batch: Batch = { ready: Promise.resolve(), loads: [], byteCount: 0 };
let runGarbageCollector: NodeJS.GCFunction | undefined;

/** Schedules `load`, which reads the file at `path` and passes its bytes to the bundler. */
export function enqueueAssetLoad<Result>(
  path: string,
  load: () => Promise<Result>,
): Promise<Result> {
  if (batch.byteCount >= BATCH_BYTES) {
    // Assets accumulate after the decodes, so that the two peaks do not add up.
    const ready = Promise.all(batch.loads).then(waitForDecodes).then(collectYoungGeneration);
    batch = { ready, loads: [], byteCount: 0 };
  }
  // `load` reports a missing file.
  batch.byteCount += statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const result = batch.ready.then(load);
  // The batch must not retain the result, which can contain the bytes.
  batch.loads.push(Promise.allSettled([result]).then(() => {}));
  return result;
}

/**
 * V8 would let about 70 MB of unreachable buffers accumulate. `releaseBytes` is unsafe for them,
 * because only the bundler knows whether it still references one. The cost of a minor collection
 * does not depend on the size of the heap.
 */
async function collectYoungGeneration(): Promise<void> {
  // The bundler receives the last result of the batch in a later microtask.
  await new Promise(setImmediate);
  runGarbageCollector ??= globalThis.gc ?? exposeGarbageCollector();
  runGarbageCollector({ type: "minor" });
}

/** The flag only affects the contexts that are created while it is set. */
function exposeGarbageCollector(): NodeJS.GCFunction {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--expose-gc");
  const collector = process.getBuiltinModule("node:vm").runInNewContext("gc");
  setFlagsFromString("--no-expose-gc");
  return collector;
}
