/** Serves generated images to a runtime in Node, with control over each response. */

import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { onTestFinished } from "vitest";
import { createSolidImage } from "../../support/images.ts";

/** The path `/ff0000-any` is an 8x8 image of that color. */
export async function serveImages() {
  const requests: string[] = [];
  /** Replaces the responses for a path. */
  const handlers = new Map<string, (response: ServerResponse) => void>();
  const sendImage = async (name: string, response: ServerResponse) =>
    response.end(await createSolidImage(`#${name.slice(0, 6)}`));
  const server = createServer(({ url }, response) => {
    const name = url.slice(1);
    requests.push(name);
    if (handlers.has(name)) handlers.get(name)(response);
    else sendImage(name, response);
  });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    requests,
    handlers,
    getUrl: (name: string) => `http://127.0.0.1:${server.address().port}/${name}`,
    /** Withholds the response to the next request for `name`. Resolves when that arrives. */
    async holdResponse(name: string) {
      const response = await new Promise<ServerResponse>((resolve) => handlers.set(name, resolve));
      handlers.delete(name);
      return { closed: once(response, "close"), send: () => sendImage(name, response) };
    },
  };
}
