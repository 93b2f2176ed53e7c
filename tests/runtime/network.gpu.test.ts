// Texture loads from a real server. The policy for one request is in downloads.test.ts.

import { expect, test } from "vitest";
import { MAX_ATTEMPTS } from "../../runtime/downloads.ts";
import { BLUE, GREEN, RED, WHITE } from "../support/color.ts";
import { stubImageDecoder } from "../support/image-decoder.ts";
import { compileFamily } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { serveImages } from "./support/image-server.ts";
import { openHarness } from "./support/node.ts";

stubImageDecoder();

const family = compileFamily(
  createUnlitShader('texture image: data = "white"', "tex_image(in.uv).rgb"),
);

async function openFixture(...imageNames: string[]) {
  const [harness, server] = await Promise.all([openHarness(), serveImages()]);
  const materials = imageNames.map((name) => family.material({ image: server.getUrl(name) }));
  return { harness, server, materials };
}

test("a connection that drops in the body is retried within the prewarm", async () => {
  const { harness, server, materials } = await openFixture("ff0000");
  server.handlers.set("ff0000", (response) => {
    server.handlers.clear();
    response.writeHead(200, { "content-length": 100 }).write("part", () => response.destroy());
  });
  await harness.prewarm(...materials);
  expect(await harness.renderColors(...materials)).toEqual([RED]);
  expect([server.requests.length, harness.reports]).toEqual([2, []]);
});

test("the next prewarm retries a 503 for every material, and a 404 only after disposal", async () => {
  const { harness, server, materials } = await openFixture("ff0000", "ff0000", "00ff00");
  server.handlers.set("ff0000", (response) => response.writeHead(503).end());
  server.handlers.set("00ff00", (response) => response.writeHead(404).end());
  await harness.prewarm(...materials);
  expect(await harness.renderColors(...materials)).toEqual([WHITE, WHITE, WHITE]);
  expect(server.requests.splice(0)).toHaveLength(MAX_ATTEMPTS + 1);
  expect(harness.reports).toHaveLength(2);

  server.handlers.clear();
  await harness.prewarm(materials[0], materials[2]);
  expect(await harness.renderColors(...materials)).toEqual([RED, RED, WHITE]);
  expect(server.requests).toEqual(["ff0000"]);

  materials[2].dispose();
  await harness.prewarm(materials[2]);
  expect(await harness.renderColors(materials[2])).toEqual([GREEN]);
});

test("a prewarm does not wait for another's images, even if they share one", async () => {
  const { harness, server, materials } = await openFixture("ff0000", "00ff00");
  const held = server.holdResponse("ff0000");
  const slowPrewarm = harness.prewarm(...materials, family);
  const { send } = await held;
  await harness.prewarm(materials[1], family);
  expect(await harness.renderColors(materials[1], family.defaults)).toEqual([GREEN, WHITE]);
  send();
  await slowPrewarm;
  expect(await harness.renderColors(...materials)).toEqual([RED, GREEN]);
  expect(server.requests.sort()).toEqual(["00ff00", "ff0000"]);
});

test("a canceled prewarm stops only the fetches that no draw or other prewarm needs", async () => {
  const names = ["ff0000", "00ff00", "0000ff"];
  const { harness, server, materials } = await openFixture(...names);
  const [unused, drawn, shared] = materials;
  const held = Promise.all(names.map(server.holdResponse));
  const controller = new AbortController();
  const canceled = harness.runtime.prewarm({ materials, signal: controller.signal });
  const [unusedResponse, ...neededResponses] = await held;
  harness.pass.draw(drawn);
  const otherPrewarm = harness.prewarm(shared, drawn.clone());
  controller.abort(new Error("left"));
  await expect(canceled).rejects.toThrow("left");
  await unusedResponse.closed;
  for (const { send } of neededResponses) send();
  await otherPrewarm;
  expect(await harness.renderColors(drawn, shared)).toEqual([GREEN, BLUE]);
  expect(server.requests.splice(0)).toHaveLength(3);

  await harness.prewarm(unused);
  expect(await harness.renderColors(unused)).toEqual([RED]);
  expect([server.requests, harness.reports]).toEqual([["ff0000"], []]);
});

test.each([
  ["disposing the material", (_, material) => material.dispose()],
  ["setting another texture", (_, material) => material.set({ image: "black" })],
  ["disposing the runtime", (runtime) => runtime.dispose()],
])("%s stops a fetch, and the prewarm settles", async (_, interrupt) => {
  const { harness, server, materials } = await openFixture("ff0000");
  const held = server.holdResponse("ff0000");
  const prewarm = Promise.allSettled([harness.prewarm(...materials)]);
  const { closed } = await held;
  interrupt(harness.runtime, materials[0]);
  await Promise.all([closed, prewarm]);
  expect([server.requests.length, harness.reports]).toEqual([1, []]);
});
