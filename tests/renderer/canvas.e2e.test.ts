import { join } from "node:path";
import { expect, test } from "vitest";
import { BLUE } from "../support/color.ts";
import { createSuiteDirectory } from "../support/directory.ts";
import { createPageOpener, writePage } from "../support/pages.ts";
import { compileRecord } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createUnlitShader } from "../support/shaders.ts";

const record = compileRecord(createUnlitShader("tonemap: off", "srgb_to_linear(in.color.rgb)"));

const openPage = createPageOpener();
const site = createSuiteDirectory();
await writePage(site, join(import.meta.dirname, "canvas-page.ts"));

const ORANGE = [255, 102, 0];

test.each(["drawOnCanvas", "drawInWorker"])(
  "%s: draws, handles a resize, and compiles no pipeline after load",
  async (functionName) => {
    const { page } = await openPage((await serveDirectory(site.root)).url);
    const result = await page.evaluate(
      ([functionName, record]) => globalThis[functionName](record),
      [functionName, record],
    );
    expect(result.error).toBeUndefined();
    expect(result.createdAfterLoad).toBe(0);
    expect(result.shrunk).toEqual([8192, 1]);
    // The square is half as tall as the view, and keeps its aspect ratio.
    expect(result.frames.map(({ size, covered }) => [size, covered])).toEqual([
      [[32, 32], 16 * 16],
      [[96, 48], 24 * 24],
      [[16, 8], 4 * 4],
    ]);
    for (const { middle, corner } of result.frames) {
      expect(middle).toEqual(ORANGE);
      expect(corner.map((channel) => Math.round(channel / 255) * 255)).toEqual(BLUE);
    }
  },
);
