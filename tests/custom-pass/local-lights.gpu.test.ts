/** The point and spot lights of raw materials and custom passes. */

import { afterEach, expect, test } from "vitest";
import { customPass, localLights, pointLight, program, spotLight } from "../../renderer/index.ts";
import { registry } from "../../runtime/registry.ts";
import { createPassSource, createRawSource } from "../programs/sources.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView, renderHdrFrame } from "../renderer/test-view.ts";
import { expectNear } from "../support/vectors.ts";

afterEach(() => registry.imported.rawMaterials.clear());

/** Red is the light at the origin, green is the light count, and blue is past the end of the list. */
const createLightSum = (count: string, getLight: (index: string) => string) => `
  var total = 0.0;
  for (var index = 0u; index < ${count}; index++) {
    let light = ${getLight("index")};
    total += light.color.r * light.direction.z;
  }
  return vec4f(total, f32(${count}), ${getLight(count)}.color.r, 1);`;

const createRawQuad = () =>
  createQuad(
    program(
      createRawSource(`
  struct Out { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) entity: u32 }
  @vertex fn transformVertex(@location(0) p: vec3f, @location(7) entity: u32) -> Out {
    return Out(frame.viewProjection * models[entity].matrix * vec4f(p, 1), entity);
  }
  @fragment fn shade(in: Out) -> @location(0) vec4f {
    ${createLightSum("entity_light_count(in.entity)", (index) => `entity_light(in.entity, ${index}, vec3f())`)}
  }`),
    ),
  );

/** Two lights reach the origin, and the third is out of range. */
const createLights = () => [
  pointLight({ position: [0, 0, 2], intensity: 8, range: 4 }),
  spotLight({ position: [0, 0, 1], intensity: 3, range: 4, angle: 40 }),
  pointLight({ position: [50, 0, 0], range: 4 }),
];

const getAttenuation = (distance: number) => (1 - (distance / 4) ** 4) ** 2 / distance ** 2;
const EXPECTED_TOTAL = 8 * getAttenuation(2) + 3 * getAttenuation(1);

test("a raw material reads the lights that reach its entity", async () => {
  const readPixel = await renderHdrFrame([createRawQuad(), ...createLights()], {
    use: [localLights()],
  });
  expectNear(readPixel(), [EXPECTED_TOTAL, 2, 0]);
});

test("a view without localLights() has no lights", async () => {
  const readPixel = await renderHdrFrame([createRawQuad()], { background: [1, 1, 1] });
  expect(readPixel()).toEqual([0, 0, 0]);
});

test("a pass reads all the lights of the view", async () => {
  const source = createPassSource(
    `@fragment fn shade() -> @location(0) vec4f {
      ${createLightSum("view_light_count()", (index) => `view_light(${index}, vec3f())`)}
    }`,
    "at: afterOpaque",
  );
  const lights = createLights();
  const { hdr } = await createTestView(lights, { use: [localLights(), customPass(source)] });
  expectNear((await hdr())(), [EXPECTED_TOTAL, 3, 0]);
  lights[1].remove();
  expectNear((await hdr())(), [8 * getAttenuation(2), 2, 0]);
});
