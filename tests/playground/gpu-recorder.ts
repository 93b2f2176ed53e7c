/** Records a page's WebGPU calls and the page state at each call. */

import type { Page } from "playwright-core";
import { expect } from "vitest";

/** Init script: records GPU objects, errors, progress and frames in `window.recording`. */
export function installGpuRecorder() {
  const recording = { created: [], errors: [], progress: [], frames: 0, device: undefined };
  Object.assign(window, { recording });
  const spyOnMethod = (prototype, name, onResult) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      const result = original.apply(this, args);
      onResult(result);
      return result;
    };
  };
  const names = Object.getOwnPropertyNames(GPUDevice.prototype);
  for (const name of names.filter((name) =>
    /^create(ShaderModule|\w+Pipeline(Async)?)$/.test(name),
  )) {
    spyOnMethod(GPUDevice.prototype, name, () => {
      recording.created.push({ name, state: document.body.dataset.state });
    });
  }
  spyOnMethod(GPUCanvasContext.prototype, "getCurrentTexture", () => recording.frames++);
  spyOnMethod(GPUAdapter.prototype, "requestDevice", async (request) => {
    recording.device = await request;
    recording.device.addEventListener("uncapturederror", ({ error }) =>
      recording.errors.push(error.message),
    );
  });
  new MutationObserver(() => {
    const bar = document.querySelector("progress");
    if (bar) recording.progress.push(bar.value);
  }).observe(document, { subtree: true, attributeFilter: ["value"] });
}

/** Expects over `minCount` modules and pipelines, all created during loading, and no GPU error. */
export async function expectCreatedDuringLoading(page: Page, minCount: number) {
  const [created, errors] = await page.evaluate("[recording.created, recording.errors]");
  expect(created.length).toBeGreaterThan(minCount);
  expect(created.filter(({ state }) => state !== "loading")).toEqual([]);
  expect(errors).toEqual([]);
}
