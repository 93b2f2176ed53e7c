/** `camera`, `model`, `sun` and `time_phase()`, read back as pixels. */

import { describe, expect, test } from "vitest";
import {
  group,
  mesh,
  orthographicCamera,
  perspectiveCamera,
  plane,
  screenEffects,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import { compileFamily } from "../support/records.ts";
import {
  createLightingFunctions,
  createPostShader,
  createVertexFunction,
} from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { SQUARE } from "./tangent-cases.ts";
import {
  createMaterial,
  createMatteMaterial,
  createQuad,
  createUnlitMaterial,
} from "./test-materials.ts";
import { createSunOptions, createTestView, renderHdrFrame, SIZE } from "./test-view.ts";

/** Added to each value, because the wrapper clamps negative colors. */
const BIAS = 8;

/** Returns a `vec3f` expression that has the value of `expressions[i]` in pixel column `i`. */
const selectByColumn = (expressions: string[], uv = "in.screenUv") =>
  `array(${expressions.map((value) => `vec3f(${value})`)})[u32(${uv}.x * ${SIZE})] + ${BIAS}`;

function expectColumns(getPixel, cases: [expression: string, expected: number[]][]) {
  const actual = cases.map((_, column) => getPixel(column).map((channel) => channel - BIAS));
  expect(Object.fromEntries(cases.map(([name], index) => [name, actual[index]]))).toEqual(
    Object.fromEntries(
      cases.map(([name, values]) => [name, values.map((v) => expect.closeTo(v, 1))]),
    ),
  );
}

const createProbe = (cases) => createUnlitMaterial(selectByColumn(cases.map(([value]) => value)));

const divideByW = (clip: string) => `(${clip}).xyz / (${clip}).w`;

describe("camera", () => {
  // At (4, 1, 0) and facing -X, the camera's right is -Z. The world point (2, 2, -1) is therefore at
  // (1, 1, -2) in view space.
  const pose = { position: [4, 1, 0], lookAt: [0, 1, 0], near: 1, far: 5 };
  const createCases = (ndc: number[]) => [
    ["(camera.view * vec4f(2, 2, -1, 1)).xyz", [1, 1, -2]],
    ["(camera.inverseView * vec4f(1, 1, -2, 1)).xyz", [2, 2, -1]],
    [divideByW("camera.projection * vec4f(1, 1, -2, 1)"), ndc],
    [divideByW(`camera.inverseProjection * vec4f(${ndc}, 1)`), [1, 1, -2]],
    [divideByW("camera.viewProjection * vec4f(2, 2, -1, 1)"), ndc],
    ["camera.position", [4, 1, 0]],
    ["camera.near, camera.far, 0", [1, 5, 0]],
    ["camera.resolution / 8, 0", [SIZE / 8, SIZE / 8, 0]],
  ];
  const perspective = [perspectiveCamera({ ...pose, fov: 90 }), [0.5, 0.5, 0.625]];

  test.for([
    ["a perspective", ...perspective],
    ["an orthographic", orthographicCamera({ ...pose, height: 8 }), [0.25, 0.25, 0.25]],
  ])("a surface reads every member of %s camera", async ([, camera, ndc]) => {
    const cases = createCases(ndc);
    const wall = createQuad(createProbe(cases), { scale: 20 });
    wall.setRotation(0, Math.PI / 2, 0);
    expectColumns(await renderHdrFrame([wall], { camera }), cases);
  });

  test("a screen effect reads every member, and the sun", async () => {
    const [camera, ndc] = perspective;
    const cases = [...createCases(ndc), ["sun.direction", [0.6, 0.8, 0]]];
    const color = selectByColumn(
      cases.map(([value]) => value),
      "in.uv",
    );
    const effect = compileFamily(
      createPostShader(`(${color}) / 16`, "slot: afterTonemap"),
    ).defaults;
    const { display } = await createTestView([], {
      camera,
      sun: { direction: [3, 4, 0] },
      use: [screenEffects([effect])],
    });
    const getBytes = await display();
    expectColumns((column) => getBytes(column).map((byte) => (byte / 255) * 16), cases);
  });

  test("a shadow pass has the main camera's matrices", async () => {
    // The main camera maps the origin to X = 0.5, and the light's matrix does not.
    const offset = "vec3f((camera.viewProjection * vec4f(0, 0, 0, 1)).x, 0, 0)";
    const material = createMaterial(["bounds: 2"], "", {}, createVertexFunction(offset));
    const caster = mesh(plane({ width: 0.6, height: 0.6 }), material, { position: [-1, 0.5, 0.5] });
    const floor = createQuad(createMatteMaterial(), { scale: 2 });
    const getPixel = await renderHdrFrame([caster, floor], {
      ...createSunOptions([0, 1, 1]),
      camera: orthographicCamera({ position: [-0.5, 0, 5] }),
      use: [shadows({ size: 256, cascades: 1, distance: 8 })],
    });
    expectNear(getPixel(16, 16), 0);
    expectNear(getPixel(8, 16), Math.SQRT1_2);
  });
});

test("each instance of a draw has its own `model`, with nonuniform scale", async () => {
  const material = createUnlitMaterial(
    `array(
      (model.matrix * vec4f(1, 1, 1, 1)).xyz,
      (model.inverseMatrix * vec4f(1, 1, 1, 1)).xyz,
      (model.normalMatrix * vec4f(1, 1, 1, 0)).xyz,
    )[u32(in.screenUv.x * ${SIZE}) % 3] + ${BIAS}`,
  );
  const geometry = plane({ width: 1, height: 1 });
  const upper = mesh(geometry, material, { position: [0, 0.5, 1], scale: [2, 1, 4] });
  // A quarter turn about Z takes X to Y, and Y to -X.
  const lower = mesh(geometry, material, { position: [0, -0.5, 0], scale: [1, 2, 0.5] });
  lower.setRotation(0, 0, Math.PI / 2);
  const { hdr, view } = await createTestView([upper, lower]);
  const getPixel = await hdr();
  expect(view.stats.draws).toBe(1);
  expectColumns(
    (column) => getPixel(column, 8),
    [
      ["matrix", [2, 1.5, 5]],
      ["inverseMatrix", [0.5, 0.5, 0]],
      ["normalMatrix", [0.5, 1, 0.25]],
    ],
  );
  expectColumns(
    (column) => getPixel(column, 24),
    [
      ["matrix", [-2, 0.5, 0.5]],
      ["inverseMatrix", [1.5, -0.5, 2]],
      ["normalMatrix", [-0.5, 1, 2]],
    ],
  );
});

test("`model` of a skinned mesh does not include its joints", async () => {
  const shape = skinnedGeometry({
    ...SQUARE,
    joints: Array(16).fill(0),
    weights: Array(16).fill(1),
  });
  const joint = group();
  const material = createUnlitMaterial(
    "vec3f(model.matrix[3].z, in.worldPos.z, -camera.view[3].z)",
  );
  const node = skinnedMesh(shape, material, { joints: [joint], position: [0, 0, 1] }).add(joint);
  joint.setPosition(0, 0, 2);
  expectNear((await renderHdrFrame([node], { use: [skinning()] }))(), [1, 3, 5]);
});

test("`light()` and `ambient()` read the values, also through a copy", async () => {
  const lighting = `fn get_height() -> f32 { let eye = camera; return eye.view[3].z; }
    ${createLightingFunctions("sun.color * sun.direction.z", "vec3f(0, -get_height(), model.matrix[3].z)")}`;
  const material = createMaterial(["model: stylized"], "", {}, lighting);
  const sun = { direction: [0, 3, 4], color: [1, 0.5, 0], intensity: 2 };
  const getPixel = await renderHdrFrame([createQuad(material, { position: [0, 0, 1] })], { sun });
  expectNear(getPixel(), [1.6, 0.8 + 5, 1]);
});

test("time_phase() matches a double-precision phase, up to the wrap and across it", async () => {
  const frequencies = [0, 1 / 4096, 0.0003, 0.3, 1, -0.3, -7.77, 59.94, 1000.123, -5000.7];
  const phases = frequencies.map((hertz) => `time_phase(${hertz})`);
  // Three digits in base 64, because a half float has only 11 bits.
  const digits = `floor(fract(array(${phases})[u32(in.screenUv.x * ${SIZE})] * vec3f(1, 64, 4096)) * 64)`;
  const { hdr } = await createTestView([createQuad(createUnlitMaterial(digits))]);
  for (const time of [0, 0.25, 17.3, 2048.7, 4095.9, 4095.9997, 4095.99999, 4096.125]) {
    const getPixel = await hdr(time);
    frequencies.forEach((hertz, column) => {
      const actual = getPixel(column).reduceRight((sum, digit) => (sum + digit) / 64, 0);
      const cycles = (Math.round(Math.fround(hertz) * 4096) / 4096) * Math.fround(time);
      const error = actual - cycles;
      expect(Math.abs(error - Math.round(error)), `${hertz} Hz at ${time} s`).toBeLessThan(1e-5);
    });
  }
});
