import { expect, test } from "vitest";
import { defineMaterialFile } from "../renderer/material-files.ts";
import { createFamily } from "../renderer/test-materials.ts";
import { createQuad, createTestScene, loggedMessages } from "./harness.ts";

const paint = createFamily(
  ["model: unlit", "param color: color = (0, 0, 0)"],
  "s.baseColor = params.color; s.opacity = 0.5;",
);
const createPaint = (color, keys = {}) => defineMaterialFile(paint, { params: { color }, ...keys });

test.each([
  [{ depthCompare: "greater" }, -1, [1, 0, 0]],
  [{ depthBias: 1000 }, 0, [0, 1, 0]],
  [{ cull: "front" }, 1, [0, 1, 0]],
  [{ colorWrite: false }, 1, [0, 1, 0]],
  [{ alphaMode: "blend" }, 1, [0.5, 0.5, 0]],
])("a red quad with %j at Z = %i is drawn over a green one", async (keys, z, expected) => {
  const quad = createQuad(createPaint([1, 0, 0], keys), { renderOrder: 1 });
  quad.position.z = z;
  const { renderHdr } = await createTestScene([createQuad(createPaint([0, 1, 0])), quad]);
  expect((await renderHdr())()).toEqual(expected);
});

test("a key that the adapter does not support is reported by name", async () => {
  const material = createPaint([1, 0, 0], { nextPass: createPaint([0, 1, 0]) });
  await createTestScene([createQuad(material)]);
  expect(loggedMessages.splice(0).join()).toContain("nextPass");
});
