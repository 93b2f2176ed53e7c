/** A static file server on the loopback interface. */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const MIME_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/**
 * Serves the directory `root` under the URL path `base`, and records each path in `requests`. The
 * server closes in the `registerCleanup` hook: by default, when the test ends. `url` is the origin.
 * `onPost` receives the body of each POST request.
 */
export async function serveDirectory(
  root: string,
  { base = "/", registerCleanup = onTestFinished, onPost = (_body: string) => {} } = {},
) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const { method, url } = request;
    if (method === "POST") {
      onPost(await text(request));
      return response.end();
    }
    const name = decodeURIComponent(url.split("?")[0]).replace(/\/$/, "/index.html");
    requests.push(name);
    const path = join(root, name.slice(base.length));
    const bytes = name.startsWith(base) && (await readFile(path).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    const type = MIME_TYPES[extname(name)] ?? "application/octet-stream";
    return response.writeHead(200, { "content-type": type }).end(bytes);
  });
  registerCleanup(() => void server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
