/** Waits for a page's frames, or steps them one at a time. Both need `installGpuRecorder`. */

import type { Page } from "playwright-core";

/** The default `count` is enough for a change to be rendered and presented. */
export async function waitForFrames(page: Page, count = 4) {
  const startFrame = await page.evaluate("recording.frames");
  await page.waitForFunction(`recording.frames >= ${startFrame} + ${count}`);
}

/**
 * Init script: in the `playing` state, animation frame callbacks run only on `stepFrame`. On a
 * software adapter, frames that no assertion reads would take most of a test's time.
 */
export function installFrameStepper() {
  const requestNativeFrame = requestAnimationFrame;
  const pendingCallbacks = [];
  Object.assign(window, {
    requestAnimationFrame: (callback) =>
      requestNativeFrame((time) =>
        document.body.dataset.state === "playing"
          ? pendingCallbacks.push(callback)
          : callback(time),
      ),
    async stepFrame() {
      do await new Promise(requestNativeFrame);
      while (pendingCallbacks.length === 0);
      for (const callback of pendingCallbacks.splice(0)) callback(performance.now());
      // A callback may only resolve a promise, so rendering can happen after it returns.
      await new Promise(requestNativeFrame);
      await window.recording.device?.queue.onSubmittedWorkDone();
    },
  });
}

/** Renders one frame of a page that uses `installFrameStepper`. */
export const stepFrame = (page: Page) => page.evaluate("stepFrame()");
