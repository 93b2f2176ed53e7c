/** Tests the production build of the playground's demo pages in Chromium. */

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { getDominantChannel } from "../support/color.ts";
import { installFrameStepper, stepFrame } from "./frames.ts";
import { expectCreatedDuringLoading } from "./gpu-recorder.ts";
import { captureCanvas, waitForState } from "./page-driver.ts";
import { servePlayground } from "./site.ts";

const site = await servePlayground();

/** Normalized canvas coordinates: the center octopus's head, and three points in the gallery. */
const SKIN = [0.5, 0.42] as const;
const DOOR = [0.41, 0.51] as const;
const LIQUID = [0.5, 0.7] as const;
const HILLSIDE = [0.5, 0.25] as const;

/** Opens a page and waits until it has loaded. Its first frame is not yet rendered. */
async function openDemo(
  directory: string,
  { width = 400, height = 270, initScript = () => {} } = {},
) {
  const opened = await site.openPage(`${directory}/`, {
    viewport: { width, height },
    prepare: (page) =>
      Promise.all([installFrameStepper, initScript].map((script) => page.addInitScript(script))),
  });
  await waitForState(opened.page, "playing");
  return opened;
}

/** Renders one frame and returns a color sampler for it. */
async function captureNextFrame(page) {
  await stepFrame(page);
  return captureCanvas(page);
}

async function expectCanvasToResize(page) {
  await page.setViewportSize({ width: 300, height: 240 });
  await stepFrame(page);
  expect(await page.getAttribute("canvas", "width")).toBe("300");
}

async function expectNoCompilationAfterLoad(page) {
  await expectCreatedDuringLoading(page, 6);
  const progress = await page.evaluate("recording.progress");
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.length).toBeGreaterThan(2);
}

test("three.js: set() and unhiding a mesh take effect without creating pipelines", async () => {
  const { page, errors } = await openDemo("three");
  expect(getDominantChannel((await captureNextFrame(page))(...SKIN))).toBe("r");

  await page.fill("#skin", "#20e040");
  await page.fill("#dissolve", "0.8");
  const green = (await captureNextFrame(page))(...SKIN);
  expect(getDominantChannel(green)).toBe("g");

  await page.check("#shield");
  expect((await captureNextFrame(page))(...SKIN)[2]).toBeGreaterThan(green[2]);
  await expectCanvasToResize(page);
  await expectNoCompilationAfterLoad(page);
  expect(errors).toEqual([]);
});

test("three.js on WebGL2: renders fallback materials and reports that once", async () => {
  const { page, errors } = await openDemo("three", {
    initScript: () => {
      navigator.gpu.requestAdapter = async () => null;
    },
  });
  expect(getDominantChannel((await captureNextFrame(page))(...SKIN))).toBe("r");
  expect(errors.filter((line) => !line.includes("GL Driver Message"))).toEqual([
    expect.stringContaining("running under WebGL2"),
    expect.stringContaining("[render.shader.fallback] three.js"),
  ]);
});

test("three.js: shows an error when the device is lost", async () => {
  // three.js ignores loss by `destroy()`, the only kind that a page can cause, so `lost` is mocked.
  const initScript = () => {
    const value = new Promise((loseDevice) => Object.assign(window, { loseDevice }));
    Object.defineProperty(GPUDevice.prototype, "lost", { value });
  };
  const { page } = await openDemo("three", { initScript });
  await page.evaluate("loseDevice({ reason: 'unknown' })");
  expect(await page.getByRole("alert").innerText()).toContain("device was lost");
});

test("plain WebGPU: renders six materials and creates no pipeline after load", async () => {
  const { page, errors } = await openDemo("plain");
  const getColor = await captureNextFrame(page);
  const background = getColor(0.02, 0.5).join();
  const steps = Array.from({ length: 20 }, (_, step) => step / 100 - 0.1);
  for (const x of [0.26, 0.5, 0.74]) {
    for (const y of [0.29, 0.71]) {
      const colors = new Set(steps.map((step) => getColor(x + step, y + step).join()));
      colors.delete(background);
      expect(colors.size).toBeGreaterThan(1);
    }
  }
  await expectCanvasToResize(page);
  await expectNoCompilationAfterLoad(page);
  expect(errors).toEqual([]);
});

test("the plain page is under 150 lines and imports only shaderkiln/runtime", () => {
  const directory = new URL("../../playground/plain/", import.meta.url);
  const text = readdirSync(directory)
    .filter((name) => !name.includes(".d."))
    .map((name) => readFileSync(new URL(name, directory), "utf8"))
    .join("");
  expect(text.match(/\n/g).length).toBeLessThan(150);
  expect(text.match(/"shaderkiln.*"/g)).toEqual(['"shaderkiln/runtime"']);
});

/** Counts the grid samples between normalized `top` and `bottom` that satisfy `predicate`. */
function countMatchingSamples(getColor, [top, bottom], predicate) {
  const samplePoints = Array.from({ length: 6000 }, (_, index) => [
    index % 150,
    Math.floor(index / 150),
  ]);
  return samplePoints.filter(([x, y]) =>
    predicate(getColor(x / 150, top + ((bottom - top) * y) / 40)),
  ).length;
}

const isOrange = ([red, green, blue]) => red > 110 && red > blue * 2 && red > green * 1.3;
const isGreen = ([red, green, blue]) => green > red * 1.3 && green > blue * 1.15;
const isCyan = ([red, green, blue]) => green > 190 && blue > 210 && red < 150;

test("deferred: renders every path with reflections and creates nothing after load", async () => {
  const { page, errors } = await openDemo("deferred", { width: 320, height: 220 });
  await page.evaluate(() => {
    for (const name of ["createBuffer", "createTexture", "createBindGroup"]) {
      const original = GPUDevice.prototype[name];
      GPUDevice.prototype[name] = function (descriptor) {
        window.recording.created.push({ name, state: "playing" });
        return original.call(this, descriptor);
      };
    }
  });
  const [objectBand, floorBand] = [
    [0.25, 0.58],
    [0.64, 0.9],
  ];
  const traced = await captureNextFrame(page);
  for (const predicate of [isOrange, isGreen, isCyan]) {
    expect(countMatchingSamples(traced, objectBand, predicate)).toBeGreaterThan(10);
  }
  expect(countMatchingSamples(traced, floorBand, isOrange)).toBeGreaterThan(10);

  await page.uncheck("#rays");
  expect(countMatchingSamples(await captureNextFrame(page), floorBand, isOrange)).toBe(0);

  await expectCreatedDuringLoading(page, 20);
  expect(errors).toEqual([]);
});

// The page compiles about 40 pipelines, which is slow on a software adapter.
test("fluid: carries dye along a drag, runs its jets and creates no pipeline after load", async () => {
  const { page, errors } = await openDemo("fluid");
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const isLit = (color) => Math.max(...color) > 50;
  await page.uncheck("#jets");
  await page.fill("#dye", "#00ff00");
  expect(countMatchingSamples(await captureNextFrame(page), [0, 1], isLit)).toBe(0);

  const [dragY, dragEndX] = [0.35, 0.4];
  await page.mouse.move(x + 0.25 * width, y + dragY * height);
  await page.mouse.down();
  for (const dragX of [0.25, 0.28, 0.31, 0.34, 0.37, dragEndX]) {
    await page.mouse.move(x + dragX * width, y + dragY * height);
    await stepFrame(page);
  }
  await page.mouse.up();
  const dragged = await captureCanvas(page);
  expect(isGreen(dragged(0.36, dragY))).toBe(true);

  // The pointer's dye ends 0.05 beyond it, so only the flow can carry dye farther.
  const hasDyeDownstream = (getColor) =>
    Array.from({ length: 50 }, (_, row) => getColor(dragEndX + 0.07, row / 50)).some(isGreen);
  expect(hasDyeDownstream(dragged)).toBe(false);
  await expect
    .poll(async () => hasDyeDownstream(await captureNextFrame(page)), { timeout: 60_000 })
    .toBe(true);

  await page.check("#jets");
  await stepFrame(page);
  expect(countMatchingSamples(await captureNextFrame(page), [0, 1], isOrange)).toBeGreaterThan(0);
  await expectCreatedDuringLoading(page, 7);
  expect(errors).toEqual([]);
});

test("gallery: renders its exhibits, applies edits and creates nothing after load", {
  timeout: 300_000,
}, async () => {
  const { page, errors } = await openDemo("gallery", { width: 360, height: 260 });
  const red = await captureNextFrame(page);
  expect([DOOR, HILLSIDE].map((point) => getDominantChannel(red(...point)))).toEqual(["r", "g"]);
  await page.fill("#paint", "#1030d0");
  expect(getDominantChannel((await captureNextFrame(page))(...DOOR))).toBe("b");
  await page.selectOption("#exhibit", "terrain");
  await stepFrame(page);

  // These use a scene copy, a `nextPass`, a base material and a blend mode. Loading builds them all.
  for (const name of ["refractive-water", "x-ray", "snow", "potion"]) {
    await page.selectOption("#exhibit", name);
    await stepFrame(page);
  }
  expect(getDominantChannel((await captureCanvas(page))(...LIQUID))).toBe("r");

  await expectCreatedDuringLoading(page, 6);
  expect(errors).toEqual([]);
});
