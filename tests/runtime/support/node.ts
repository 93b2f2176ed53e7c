import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished } from "vitest";
import { requestDevice } from "../../support/gpu.ts";
import { createHarness } from "./harness.ts";

/** Creates a harness on a new device. The test fails on any uncaptured device error. */
export async function openHarness(descriptor?: GPUDeviceDescriptor) {
  const harness = createHarness(await requestDevice(descriptor));
  onTestFinished(() => {
    harness.runtime.dispose();
    harness.device.destroy();
    expect(harness.errors).toEqual([]);
  });
  return harness;
}

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

const sentinels = new FinalizationRegistry((onFinalized: () => void) => onFinalized());

/**
 * Collects garbage, and waits for its finalizers. Registries are cleaned up in the order in which
 * they became dirty, so a sentinel's finalizer runs after those of every earlier collection.
 */
export async function collectGarbage() {
  for (let iteration = 0; iteration < 3; iteration++) {
    let isFinalized = false;
    sentinels.register({}, () => {
      isFinalized = true;
    });
    while (!isFinalized) {
      await setImmediate();
      gc();
    }
  }
}
