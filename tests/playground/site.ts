/** Builds the playground and serves it from a subdirectory of a static server. */

import { join } from "node:path";
import { build } from "vite";
import { afterAll } from "vitest";
import { createSuiteDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { createPageOpener, type PageOptions } from "../support/pages.ts";
import { serveDirectory } from "../support/serve.ts";
import { installGpuRecorder } from "./gpu-recorder.ts";

const BASE = "/some/directory/";

/** Call at the top level of a test file. Each opened page runs `installGpuRecorder`. */
export async function servePlayground() {
  const openUrl = createPageOpener();
  const outDir = createSuiteDirectory().root;
  await build({ root: join(PACKAGE_ROOT, "playground"), logLevel: "error", build: { outDir } });
  const url = (await serveDirectory(outDir, { base: BASE, registerCleanup: afterAll })).url + BASE;
  const openPage = (path: string, options: PageOptions) =>
    openUrl(url + path, {
      ...options,
      async prepare(page) {
        await page.addInitScript(installGpuRecorder);
        await options.prepare?.(page);
      },
    });
  return { url, openPage };
}
