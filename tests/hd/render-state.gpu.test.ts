import { expect, test } from "vitest";
import { plane } from "../../renderer/index.ts";
import { createTestHost } from "./host.ts";
import { createShaderSource, createTestFamily, SIZE } from "./shaders.ts";

const CENTER_INDEX = (SIZE / 2) * SIZE + SIZE / 2;
const BODY = "s.baseColor = vec3f(0.75, 0.75, 0); s.opacity = 0.5;";

const createEntity = (header: string) => ({
  material: createTestFamily(createShaderSource(`model: unlit; ${header}`, BODY)).material(),
});

test.each([
  ["premultiplied", [0.75, 0.75, 0, 0.5]],
  // The channels absorb a mean of 0.5, at an opacity of 0.5.
  ["multiply", [0, 0, 0, 0.25]],
])("a ray through `blend: %s` gets its radiance and occlusion", async (mode, expected) => {
  const host = await createTestHost(plane(), [`${mode}Blend`]);
  const pixels = await host.traceRays(createEntity(`blend: ${mode}`));
  expect(pixels[CENTER_INDEX]).toEqual(expected.map((value) => expect.closeTo(value, 3)));
  expect(host.reports).toEqual([]);
});

test("the G-buffer applies the cull mode, and a variant that cannot is reported", async () => {
  const host = await createTestHost(plane());
  const entity = createEntity("cull: front");
  expect(await host.renderDeferred([entity])).toEqual(await host.renderDeferred([]));
  expect(host.reports).toEqual([]);
  await host.renderVisibilityBuffer([entity]);
  expect(host.reports).toMatchObject([
    { code: "render.hd.user-shader-partial", message: expect.stringContaining("`merge`") },
  ]);
});
