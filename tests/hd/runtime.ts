/** Shared setup for the test hosts. */

import { expect, onTestFinished } from "vitest";
import { createRuntime } from "../../runtime/index.ts";
import { requestDevice } from "../support/gpu.ts";

/** Creates a runtime on a new device. The test fails on any uncaptured device error. */
export async function createTestRuntime(options = {}) {
  const device = await requestDevice();
  const [errors, reports] = [[], []];
  device.addEventListener("uncapturederror", (event) => errors.push(event.error.message));
  const runtime = createRuntime(device, { ...options, onReport: (report) => reports.push(report) });
  onTestFinished(() => {
    runtime.dispose();
    device.destroy();
    expect(errors).toEqual([]);
  });
  return { device, runtime, reports };
}

/** Each of `bindings` is `[binding, resource, layoutEntry, visibility = stages]`. */
export function createBindings(runtime, stages: number, bindings) {
  const layout = runtime.layout(
    bindings.map(([binding, , layoutEntry, visibility = stages]) => ({
      binding,
      visibility,
      ...layoutEntry,
    })),
  );
  const entries = bindings.map(([binding, resource]) => ({ binding, resource }));
  const group = runtime.device.createBindGroup({ layout, entries });
  return { layout, bindGroup: () => group };
}
