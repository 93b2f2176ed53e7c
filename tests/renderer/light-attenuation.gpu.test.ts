/** `light_attenuation()`: a local light's falloff, separate from its color. */

import { test } from "vitest";
import { localLights, pointLight, spotLight } from "../../renderer/index.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createStylizedMaterial } from "./test-materials.ts";
import { getWorldPosition, NO_LIGHT, renderHdrFrame } from "./test-view.ts";

const RANGE = 4;
const [X, Y] = getWorldPosition(16, 16);
const getAttenuation = (distance: number) => (1 - (distance / RANGE) ** 4) ** 2 / distance ** 2;

/** Red sums the attenuations, green sums the unattenuated colors, and blue is from `ambient()`. */
const createProbe = () =>
  createQuad(
    createStylizedMaterial(
      "vec3f(light_attenuation(), l.color.g / max(light_attenuation(), 1e-9), 0)",
      "vec3f(0, 0, light_attenuation())",
    ),
  );

test("is the falloff of each local light, and 1 for the sun and in ambient()", async () => {
  const lights = [
    pointLight({ position: [X, Y, 2], intensity: 8, range: RANGE }),
    spotLight({ position: [X, Y, 0.5], intensity: 3, range: RANGE, angle: 40 }),
  ];
  const getPixel = await renderHdrFrame([createProbe(), ...lights], {
    ...NO_LIGHT,
    use: [localLights()],
  });
  expectNear(getPixel(), [1 + getAttenuation(2) + getAttenuation(0.5), 8 + 3, 1]);
  // This pixel is outside the spot light's cone.
  const [cornerX, cornerY] = getWorldPosition(0, 0);
  expectNear(getPixel(0, 0), [1 + getAttenuation(Math.hypot(cornerX - X, cornerY - Y, 2)), 8, 1]);
});

test("is 1 in a view without local lights", async () => {
  expectNear((await renderHdrFrame([createProbe()], NO_LIGHT))(), [1, 0, 1]);
});
