/** `farPlane: on`: a sky behind all other surfaces, whatever the size of its mesh. */

import { expect, test } from "vitest";
import { box, fog, mesh, msaa, perspectiveCamera, plane, shadows } from "../../renderer/index.ts";
import { createVertexOutputFunction } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createMatteMaterial, createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createSunOptions, getWorldPosition, renderHdrFrame } from "./test-view.ts";

const FAR = 50;
const GREEN = "vec3f(0, 1, 0)";
const createCamera = () => perspectiveCamera({ position: [0, 0, 0], fov: 90, far: FAR });

test.for([
  ["smaller than the scene", 1, []],
  ["beyond the far plane", 1e4, []],
  ["beyond the far plane, with MSAA", 1e4, [msaa()]],
])("a box that is %s fills the background", async ([, scale, use]) => {
  const material = createUnlitMaterial("abs(in.viewDir)", ["farPlane: on", "cull: front"]);
  const wall = mesh(plane(), createUnlitMaterial("vec3f(1, 0, 0)"), {
    position: [0, 0, 1 - FAR],
    scale: 20,
  });
  const getPixel = await renderHdrFrame([mesh(box(), material, { scale }), wall], {
    camera: createCamera(),
    use,
  });
  expectNear(getPixel(), [1, 0, 0]);
  const ray = [...getWorldPosition(2, 5), 1];
  expectNear(
    getPixel(2, 5),
    ray.map((component) => Math.abs(component) / Math.hypot(...ray)),
  );
  // The channels of both materials sum to at least 1, so a lower sum includes the background.
  expect(getPixel.all().filter(([red, green, blue]) => red + green + blue < 0.99)).toEqual([]);
});

test("a mesh whose bounds are beyond the far plane is neither culled nor fogged", async () => {
  const material = createUnlitMaterial(GREEN, ["farPlane: on"]);
  const moon = mesh(plane(), material, { position: [0, 0, -1000], scale: 200 });
  const getPixel = await renderHdrFrame([moon], {
    camera: createCamera(),
    use: [fog({ color: [1, 0, 0], density: 1 })],
  });
  expectNear(getPixel(), [0, 1, 0]);
});

test("clipOffset applies too", async () => {
  const material = createUnlitMaterial(
    GREEN,
    ["farPlane: on", "bounds: 0"],
    {},
    createVertexOutputFunction("v.clipOffset.x = 1;"),
  );
  const node = createQuad(material, { position: [0, 0, -1e6] });
  const getPixel = await renderHdrFrame([node], { background: [0, 0, 0] });
  expectNear(getPixel(15), [0, 0, 0]);
  expectNear(getPixel(16), [0, 1, 0]);
});

test("it neither hides nor shadows a surface that is behind its mesh", async () => {
  const sky = createQuad(createUnlitMaterial(GREEN, ["farPlane: on"]), { position: [0, 0, 1] });
  const getPixel = await renderHdrFrame([sky, createQuad(createMatteMaterial())], {
    ...createSunOptions([0, 0, 1]),
    use: [shadows({ cascades: 1, size: 256, distance: 8 })],
  });
  expectNear(getPixel(), [1, 1, 1]);
});
