import { expect, it, vi } from "vitest";
import { FrameLoop } from "../../playground/game/frame-loop.ts";
import { DynamicResolution } from "../../playground/game/resolution.ts";

vi.stubGlobal("devicePixelRatio", 2);

const canvas = { clientWidth: 1120, clientHeight: 640 };

function simulateFrameRate(resolution: DynamicResolution, seconds: number, frameRate: number) {
  for (let second = 0; second < seconds; second++) resolution.adaptToFrameRate(frameRate);
  return resolution.scale;
}

it("scales down to a minimum at low frame rates, holds, and recovers at high ones", () => {
  const resolution = new DynamicResolution(canvas, false);
  expect(simulateFrameRate(resolution, 100, 60)).toBe(2);
  expect(simulateFrameRate(resolution, 1, 10)).toBeLessThan(2);
  expect(simulateFrameRate(resolution, 30, 10)).toBe(0.5);
  expect(simulateFrameRate(resolution, 30, 30)).toBe(0.5);
  expect(simulateFrameRate(resolution, 30, 60)).toBe(2);
});

it("starts at the minimum on a software adapter, unless full resolution is selected", () => {
  const resolution = new DynamicResolution(canvas, true);
  expect(resolution.scale).toBe(0.5);
  resolution.isFullResolution = true;
  expect(simulateFrameRate(resolution, 5, 1)).toBe(2);
});

it("excludes time in a hidden tab from the frame rate", async () => {
  let now = 0;
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("requestAnimationFrame", (callback) => {
    now += 125;
    setImmediate(callback, now);
  });
  const device = { lost: new Promise(() => {}), queue: { onSubmittedWorkDone: async () => {} } };
  const rates = [];
  let frameCount = 0;
  for await (const _ of new FrameLoop(device, (frameRate) => rates.push(frameRate))) {
    if (rates.length === 2) break;
    if (++frameCount !== 3) continue;
    now += 60_000;
    document.dispatchEvent(new Event("visibilitychange"));
  }
  expect(rates).toEqual([8, 8]);
});
