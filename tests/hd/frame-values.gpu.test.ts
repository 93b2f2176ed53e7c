/** `camera`, `model` and the scene reads, in a host that packs group 0 with the public functions. */

import { expect, test } from "vitest";
import { mat4, vec3 } from "wgpu-matrix";
import { createBaker } from "../../adapters/hd/index.ts";
import { plane } from "../../renderer/index.ts";
import { packCamera } from "../../runtime/camera.ts";
import { expectNear } from "../support/vectors.ts";
import { createTestHost, PROJECTION, VIEW } from "./host.ts";
import { createShaderSource, createTestFamily, SIZE } from "./shaders.ts";

const CENTER_INDEX = (SIZE / 2) * SIZE + SIZE / 2;
const QUAD = plane({ width: 2, height: 2 });

const createMaterial = (color: string, header = "") =>
  createTestFamily(
    createShaderSource(`model: unlit; ${header}`, `s.baseColor = ${color};`),
  ).material();

test("packCamera() inverts an off-center projection and a rotated view", () => {
  const projection = mat4.frustum(-0.2, 0.5, -0.1, 0.3, 0.5, 20);
  const matrices = [VIEW, mat4.inverse(VIEW), projection, mat4.inverse(projection)];
  const expected = [...matrices, mat4.multiply(projection, VIEW)].flatMap((matrix) => [...matrix]);
  expectNear([...packCamera({ view: VIEW, projection })], expected, 1e-5);
});

test("every path of a host that supplies the matrices reads them", async () => {
  const host = await createTestHost(QUAD, ["cameraMatrices"]);
  const material = createMaterial("abs((camera.viewProjection * vec4f(1, 2, 1, 1)).xyz)");
  const clip = mat4.multiply(mat4.multiply(PROJECTION, VIEW), mat4.translation([1, 2, 1]));
  const expected = [...mat4.getTranslation(clip)].map(Math.abs);
  const images = [
    await host.renderStandard([{ material }]),
    await host.renderDeferred([{ material }]),
    await host.traceRays({ material }),
  ];
  for (const image of images) expectNear(image[CENTER_INDEX].slice(0, 3), expected);
  expect(host.reports).toEqual([]);
});

test("a host that supplies nothing draws `model`, and reports what it lacks", async () => {
  const host = await createTestHost(QUAD);
  // `packModel` sets the record's `normalMatrix` to `matrix`, which is wrong under this scale.
  const matrix = mat4.scaling(vec3.create(2, 4, 0.5));
  const material = createMaterial("(model.normalMatrix * vec4f(sun.color, 0)).xyz");
  const image = await host.renderStandard([{ material, matrix }]);
  expectNear(image[CENTER_INDEX].slice(0, 3), [0.9 / 2, 0.8 / 4, 0.7 / 0.5]);
  expect(host.reports).toEqual([]);

  await host.traceRays({ material: createMaterial("camera.view[0].xyz") });
  expect(host.reports).toMatchObject([
    { code: "render.shader.fallback", message: expect.stringMatching(/: cameraMatrices$/) },
  ]);
});

test("a bake holds the camera and the scene constant, and reports them", async () => {
  const { runtime, reports } = await createTestHost(QUAD);
  const baker = createBaker(runtime, { size: SIZE });
  const depth = "-(camera.view * vec4f(in.worldPos, 1)).z";
  const color = `vec3f(${depth} / 4, scene_color(in.uv).g, scene_depth(in.uv) / camera.far)`;
  const material = createMaterial(color, "blend: blend; reads: color, depth");
  await runtime.prewarm({ materials: [material] });
  expectNear((await baker.bake(material)).baseColor.factor, [0.25, 0.5, 1, 1]);
  expect(reports).toMatchObject([
    {
      code: "render.hd.user-rt-static",
      message: expect.stringMatching(/camera.*depth.*sceneColor/),
    },
  ]);
});
