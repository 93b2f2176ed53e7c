/** Opens pages in Chromium and records their errors and requests. */

import { build } from "esbuild";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import { launchBrowser } from "./browser.ts";
import type { TestDirectory } from "./directory.ts";

export interface PageOptions extends BrowserContextOptions {
  /** Runs before the page loads. */
  readonly prepare?: (page: Page) => unknown;
  /** Whether several tests use the page. If not, it closes when the current test finishes. */
  readonly isShared?: boolean;
}

/** Returns a function that opens pages in one browser. Call it at the top level of a test file. */
export function createPageOpener() {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (url: string, { prepare, isShared, ...options }: PageOptions = {}) => {
    browser ??= launchBrowser();
    const page = await (await browser).newPage(options);
    if (!isShared) onTestFinished(() => page.close());
    page.setDefaultTimeout(100_000);
    const activity = monitorPage(page);
    await prepare?.(page);
    await page.goto(url);
    return { page, ...activity };
  };
}

/** Records the activity of `page`. `errors` collects warnings, errors and failed requests. */
function monitorPage(page: Page) {
  const errors: string[] = [];
  const requestedUrls: string[] = [];
  let loadCount = 0;
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (line) => /error|warning/.test(line.type()) && errors.push(line.text()));
  page.on("request", (request) => requestedUrls.push(request.url()));
  page.on("response", (response) => response.status() >= 400 && errors.push(response.url()));
  page.on("domcontentloaded", () => loadCount++);
  return { errors, requestedUrls, getLoadCount: () => loadCount };
}

/** Bundles `script` into `directory` as `page.js`, and writes an `index.html` that loads it. */
export async function writePage(directory: TestDirectory, script: string): Promise<void> {
  directory.write({ "index.html": '<script type="module" src="page.js"></script>' });
  await build({
    entryPoints: { page: script },
    outdir: directory.root,
    bundle: true,
    splitting: true,
    format: "esm",
    mainFields: ["module", "main"],
  });
}
