import type { Page } from "playwright-core";
import { beforeAll, describe, expect, it } from "vitest";
import { waitForFrames } from "./frames.ts";
import {
  captureCanvas,
  followCompass,
  readCounters,
  readQuest,
  waitForState,
} from "./page-driver.ts";
import { servePlayground } from "./site.ts";

const WIDE = { width: 640, height: 382 };
const NARROW = { width: 320, height: 400 };

/** Normalized canvas coordinates of each material in the `WIDE` viewport at the level start. */
const COAT = [0.5, 0.58] as const;
const SEA = [0.02, 0.5] as const;
const TURF = [0.47, 0.76] as const;
const SAND = [0.35, 0.92] as const;

const site = await servePlayground();

/** Returns the hue in degrees. Gray returns NaN, which fails every comparison. */
function getHue([red, green, blue]: number[]) {
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 25) return Number.NaN;
  return (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
}

/** Compares only the hue, because lighting mainly changes a material's brightness. */
function expectHue(actualColor: number[], hex: string) {
  const hueDifference = Math.abs(
    getHue(actualColor) - getHue([...Buffer.from(hex.slice(1), "hex")]),
  );
  expect(
    Math.min(hueDifference, 360 - hueDifference),
    `hue of ${actualColor}, expected ${hex}`,
  ).toBeLessThan(20);
}

describe("one game session, from the loading screen to the second level", () => {
  let page: Page;
  let errors: string[];
  let requestedUrls: string[];
  const readRecording = (name: string) => page.evaluate(`recording.${name}`);
  const hasFetchedKiln = () => requestedUrls.some((url) => /\/kiln-.*\.js$/.test(url));

  beforeAll(async () => {
    ({ page, errors, requestedUrls } = await site.openPage("", {
      viewport: WIDE,
      isShared: true,
    }));
    await waitForState(page, "playing");
    return () => page.close();
  });

  it("advances the progress bar monotonically to 1", async () => {
    const progress = await readRecording("progress");
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(new Set(progress).size).toBeGreaterThan(2);
    expect(progress.at(-1)).toBe(1);
  });

  it("renders the island in its material colors", async () => {
    const getColor = await captureCanvas(page);
    expectHue(getColor(...COAT), "#ff6a3c");
    expectHue(getColor(...SEA), "#0a6fb4");
    expectHue(getColor(...TURF), "#6cb83f");
    expectHue(getColor(...SAND), "#f5dda0");
  });

  it("changes only the materials that the controls set", async () => {
    await page.getByLabel("Coat").fill("#2040ff");
    await page.getByLabel("Sea").fill("#d010c0");
    await waitForFrames(page);
    const getColor = await captureCanvas(page);
    expectHue(getColor(...COAT), "#2040ff");
    expectHue(getColor(...SEA), "#d010c0");
    expectHue(getColor(...TURF), "#6cb83f");
  });

  it("fits a narrow viewport", async () => {
    await page.getByText("Materials").click();
    await page.setViewportSize(NARROW);
    await waitForFrames(page);
    const boxes = await page.$$eval(".panel", (panels) =>
      panels.map((panel) => panel.getBoundingClientRect().toJSON()),
    );
    const isOverlapping = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.filter((a) => boxes.some((b) => isOverlapping(a, b)))).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(NARROW.width);
    expect(await page.getAttribute("canvas", "width")).toBe(`${NARROW.width}`);
  });

  it("moves the player on keyboard input", async () => {
    // The nearest crystal is to the west at first, and to the east after the player moves east.
    expect((await readQuest(page)).bearing).toBeLessThan(0);
    // The bearing is positive for only about a second, so it is polled in the page on each frame.
    const bearingChange = page.waitForFunction(
      () => Number.parseFloat(document.querySelector("#compass").style.rotate) > 0,
    );
    await page.keyboard.down("ArrowRight");
    await bearingChange;
    await page.keyboard.up("ArrowRight");
  });

  it("fetches the second level only after the player enters the portal", async () => {
    expect(hasFetchedKiln()).toBe(false);
    const islandCounters = await readCounters(page);
    expect((await followCompass(page)).at(-1)).toBe("Step through the portal");
    await waitForState(page, "playing");
    expect(hasFetchedKiln()).toBe(true);
    expect(await page.textContent("#level-title")).toBe("The Kiln");
    expect((await readCounters(page)).pipelines).toBeGreaterThan(islandCounters.pipelines);
  }, 300_000);

  it("renders the second level with the coat color set in the first", async () => {
    await page.setViewportSize(WIDE);
    await waitForFrames(page);
    const getColor = await captureCanvas(page);
    expectHue(getColor(0.5, 0.64), "#2040ff");
    const lake = Array.from({ length: 100 }, (_, index) => getColor(index / 100, 0.97));
    expect(lake.filter(([red, , blue]) => red > 200 && blue < 120).length).toBeGreaterThan(3);
  });

  it("compiles only during loading screens, without errors", async () => {
    const created = await readRecording("created");
    const pipelines = created.filter(({ name }) => name !== "createShaderModule");
    expect(created.filter(({ state }) => state !== "loading")).toEqual([]);
    expect(pipelines.filter(({ name }) => !name.endsWith("Async"))).toEqual([]);

    const counters = await readCounters(page);
    expect(counters).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
    expect(counters.pipelines).toBe(pipelines.length);
    expect(counters.draws).toBeGreaterThan(10);
    expect([await readRecording("errors"), errors]).toEqual([[], []]);
  });

  it("shows an error when the device is lost", async () => {
    await page.evaluate("recording.device.destroy()");
    await waitForState(page, "lost");
    expect(await page.getByRole("alert").innerText()).toContain("device was lost");
    expect(errors.filter((message) => !/destroyed/i.test(message))).toEqual([]);
  });
});

it.each([
  ["no navigator.gpu", "delete Navigator.prototype.gpu"],
  ["no adapter", "GPU.prototype.requestAdapter = async () => null"],
])("shows an error in a browser with %s", async (_, script) => {
  const prepare = (page: Page) => page.addInitScript(script);
  const { page, errors } = await site.openPage("", { viewport: NARROW, prepare });
  await waitForState(page, "unsupported");
  expect(await page.getByRole("alert").innerText()).toContain("This page needs WebGPU");
  expect(errors).toEqual([]);
});

it("shows an error when a level cannot be fetched", async () => {
  const prepare = (page: Page) => page.route("**/island-*.js", (route) => route.abort());
  const { page } = await site.openPage("", { viewport: NARROW, prepare });
  await waitForState(page, "failed");
  expect(await page.getByRole("alert").innerText()).toContain("Windward Isle did not load");
});

it("has an icon and no broken links", async () => {
  const html = await (await fetch(site.url)).text();
  const links = [...html.matchAll(/href="([^"]+)"/g)].map(([, href]) => new URL(href, site.url));
  expect(links.some(({ pathname }) => pathname.endsWith(".svg"))).toBe(true);
  for (const link of links) expect((await fetch(link)).status, link.href).toBe(200);
});
