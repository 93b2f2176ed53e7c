/** Runs measurements in Chromium. A suite calls the exports of a file in `pages/` by name. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { launchBrowser } from "../../tests/support/browser.ts";

/** `performance.now()` has sub-frame resolution only in a cross-origin isolated page. */
const ISOLATION_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

export interface BenchBrowser {
  /** Calls an export of `pages/<page>.ts` in a new tab. `input` and the result must be JSON. */
  call<Result>(page: string, name: string, input: unknown): Promise<Result>;
  close(): Promise<void>;
}

/** With `BENCH_HOST=dawn` in the environment, the pages run in Node instead. */
export async function openBrowser(): Promise<BenchBrowser> {
  if (process.env.BENCH_HOST === "dawn") return (await import("./dawn.ts")).openDawn();
  let script = "";
  const server = createServer(({ url }, response) => {
    const isScript = url === "/page.js";
    response.writeHead(200, {
      ...ISOLATION_HEADERS,
      "content-type": isScript ? "text/javascript" : "text/html",
    });
    response.end(isScript ? script : "<!doctype html>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const browser = await launchBrowser();
  return {
    async call(page, name, input) {
      script = await bundlePage(page);
      const tab = await browser.newPage();
      try {
        await tab.goto(origin);
        const argument = JSON.stringify(input);
        return await tab.evaluate(
          `import("/page.js").then((page) => page[${JSON.stringify(name)}](${argument}))`,
        );
      } finally {
        await tab.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

async function bundlePage(page: string): Promise<string> {
  const entryPoints = [fileURLToPath(new URL(`../pages/${page}.ts`, import.meta.url))];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    logLevel: "error",
    format: "esm",
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}
