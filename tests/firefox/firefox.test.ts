/** Compiles and draws in Firefox. One page runs every case, and the tests check its results. */

import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createSuiteDirectory } from "../support/directory.ts";
import { writePage } from "../support/pages.ts";
import { serveDirectory } from "../support/serve.ts";
import { expectNear } from "../support/vectors.ts";
import { listFixturePipelines } from "./fixture-pipelines.ts";
import { runFirefox } from "./launch.ts";
import { PIXEL_CASES, TEXELS } from "./pixel-cases.ts";

/** Below the hook's timeout, so that Firefox is closed and its output is reported. */
const PAGE_TIMEOUT_MS = 220_000;

const directory = createSuiteDirectory();
const pipelines = await listFixturePipelines();
const posted = Promise.withResolvers<string>();
const { url } = await serveDirectory(directory.root, {
  registerCleanup: afterAll,
  onPost: posted.resolve,
});
let results: { error?: string; pipelines: object; pixels: object };

beforeAll(async () => {
  const raw = { width: TEXELS.length, height: 1, channels: 4 };
  directory.write({
    "pipelines.json": pipelines,
    "texels.png": await sharp(Uint8Array.from(TEXELS.flat()), { raw }).png().toBuffer(),
  });
  await writePage(directory, `${import.meta.dirname}/page.ts`);
  results = JSON.parse(await runFirefox(directory, `${url}/`, posted.promise, PAGE_TIMEOUT_MS));
  expect(results.error).toBeUndefined();
});

test.each(pipelines.map(({ name }) => name))("%s compiles", (name) => {
  expect(results.pipelines[name]).toEqual({});
});

test.each(Object.entries(PIXEL_CASES))("%s", (name, { expected, tolerance }) => {
  const { error, value } = results.pixels[name];
  expect(error).toBeUndefined();
  expect(value.reports).toEqual([]);
  expectNear(value.pixel, expected, tolerance);
});
