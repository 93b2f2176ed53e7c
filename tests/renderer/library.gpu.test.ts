import { describe, expect, test } from "vitest";
import { perspectiveCamera } from "../../renderer/index.ts";
import { expectNear, normalizeVector } from "../support/vectors.ts";
import { createQuad, createUnlitMaterial } from "./test-materials.ts";
import { getWorldPosition, renderHdrFrame, SIZE } from "./test-view.ts";

function hashPcg(seed: number) {
  const state = (Math.imul(seed, 747796405) + 2891336453) >>> 0;
  const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737) >>> 0;
  return ((word >>> 22) ^ word) >>> 0;
}

const getFloatBits = (value: number) => new Uint32Array(Float32Array.of(value + 0).buffer)[0];
const toUnitFloat = (bits: number) => (bits >>> 8) / 2 ** 24;
const computeSeed = ([x, y, z = 0]: number[]) =>
  x + Math.imul(y, 0x9e3779b1) + Math.imul(z, 0x85ebca77);

/** Value noise: interpolates the hashes at the corners of `point`'s cell, one axis at a time. */
function computeNoise(point: number[], axis = 0): number {
  if (axis === point.length) return toUnitFloat(hashPcg(computeSeed(point)));
  const cell = Math.floor(point[axis]);
  const t = point[axis] - cell;
  const [low, high] = [cell, cell + 1].map((corner) =>
    computeNoise(point.with(axis, corner), axis + 1),
  );
  return low + (high - low) * t * t * (3 - 2 * t);
}

function computeFbm(start: number[], octaves: number) {
  let point = start;
  let total = 0;
  for (let octave = 0; octave < octaves; octave++) {
    total += computeNoise(point) / 2 ** octave;
    point = point.map((component) => component * 2 + 17.3);
  }
  return total / (2 - 2 ** (1 - octaves));
}

function computeVoronoi([x, y]: number[]) {
  const sites = [-1, 0, 1].flatMap((offsetX) =>
    [-1, 0, 1].map((offsetY) => {
      const cell = [Math.floor(x) + offsetX, Math.floor(y) + offsetY];
      const bits = hashPcg(computeSeed(cell));
      const distance = Math.hypot(
        cell[0] + toUnitFloat(bits) - x,
        cell[1] + toUnitFloat(bits << 16) - y,
      );
      return [distance, toUnitFloat(hashPcg(bits))];
    }),
  );
  const [nearest, second] = sites.sort((a, b) => a[0] - b[0]);
  return [nearest[0], second[0], nearest[1]];
}

/** Renders `expression` of `p`, an exact function of the pixel. Returns pixels and each `p`. */
async function renderExpression(expression: string) {
  const extraCode = `fn shown(p: vec3f) -> vec3f { return ${expression}; }`;
  const pixel = `(floor(in.uv * ${SIZE}) - 16)`;
  const getPixel = await renderHdrFrame([
    createQuad(
      createUnlitMaterial(`shown(${pixel}.xyx * vec3f(0.375, -0.625, 0.125))`, [], {}, extraCode),
    ),
  ]);
  const points = getPixel.all().map((_, index) => {
    const [column, row] = [(index % SIZE) - 16, Math.floor(index / SIZE) - 16];
    return [column * 0.375, row * -0.625, column * 0.125];
  });
  return [getPixel.all(), points];
}

describe("hashes match PCG bit for bit, with -0 treated as 0", () => {
  const hashPoint = (point: number[]) =>
    point.reduceRight((seed, component) => hashPcg(getFloatBits(component) + seed), 0);

  test.each([
    ["hash11(p.y)", ([, y]) => hashPoint([y])],
    ["hash21(p.xy)", ([x, y]) => hashPoint([x, y])],
    ...[0, 1, 2].map((lane) => [`hash33(p)[${lane}]`, (point) => hashPcg(hashPoint(point) + lane)]),
  ])("%s", async (call, reference) => {
    const bytes = `vec3f((vec3u(u32(${call} * 16777216)) >> vec3u(16, 8, 0)) & vec3u(255))`;
    const [pixels, points] = await renderExpression(bytes);
    const actual = pixels.map(([high, middle, low]) => (high << 16) | (middle << 8) | low);
    expect(actual).toEqual(points.map((point) => reference(point) >>> 8));
  });
});

test.each([
  [
    "vec3f(noise1(p.x), noise2(p.xy), noise3(p))",
    ([x, y, z]) => [computeNoise([x, 0]), computeNoise([x, y]), computeNoise([x, y, z])],
  ],
  [
    "vec3f(fbm2(p.xy, 3), fbm3(p, 4), fbm2(p.xy, 99))",
    ([x, y, z]) => [computeFbm([x, y], 3), computeFbm([x, y, z], 4), computeFbm([x, y], 8)],
  ],
  ["voronoi2(p.xy)", computeVoronoi],
])("%s", async (expression, reference) => {
  const [pixels, points] = await renderExpression(expression);
  expectNear(pixels.flat(), points.flatMap(reference));
});

test.each([
  ["vec3f(PI, TAU, remap(5, 1, 3, 10, 14))", [Math.PI, 2 * Math.PI, 18]],
  [
    "vec3f(fresnel(in.normal, vec3f(0.6, 0, 0.8), 2), fresnel(in.normal, -in.normal, 3), fresnel(in.normal, in.normal, 0))",
    [0.04, 1, 1],
  ],
  ["vec3f(rotate2(vec2f(2, 1), PI / 6), 0)", [Math.sqrt(3) - 0.5, 1 + Math.sqrt(0.75), 0]],
  [
    "vec3f(luminance(vec3f(1, 0, 0)), luminance(vec3f(0, 1, 0)), luminance(vec3f(0, 0, 1)))",
    [0.2126, 0.7152, 0.0722],
  ],
  ["srgb_to_linear(vec3f(0.02, 0.5, 1)) * 10", [0.01548, 2.1404, 10]],
  ["linear_to_srgb(vec3f(0.002, 0.214, 1))", [0.02584, 0.5, 1]],
  ["triplanar_weights(vec3f(0.6, 0, -0.8), 2)", [0.36, 0, 0.64]],
  ["triplanar_weights(vec3f(0.1, 0.1, 0), 500)", [0.5, 0.5, 0]],
  ["triplanar(vec4f(1), vec4f(2), vec4f(4, 0, 0, 0), vec3f(0.5, 0.25, 0.25)).rgb", [2, 1, 1]],
  ["vec3f(parallax_uv(vec2f(0.5), vec3f(0.6, 0.3, 0.6), 0.5, 0.2), 0)", [0.4, 0.55, 0]],
  ["vec3f(parallax_uv(vec2f(0.5), vec3f(0.6, 0.3, 0.6), 1, 0.2), 0)", [0.5, 0.5, 0]],
  ["unpack_normal(vec4f(0.8, 0.5, 0.9, 1))", [0.6, 0, 0.8]],
  [
    "vec3f(aa_step(0.25, in.uv.x), aa_step(0.75, in.uv.x), aa_step(16.25 / 32, in.uv.x))",
    [1, 0, 0.75],
  ],
  ["vec3f(aa_step(0, in.time + 1), aa_step(1, in.time), 0)", [1, 0, 0]],
  ["ambient_irradiance(vec3f(0, 0.6, 0.8))", [0.8, 0.2, 0]],
  ["env_specular(vec3f(0, -1, 5), 0)", [0, 1, 0]],
  [
    "vec3f(s.roughness, s.specular + s.metallic + s.transmission, s.opacity * s.ao * s.normal.z)",
    [0.5, 0.5, 1],
  ],
])("%s", async (expression, expected) => {
  const ambient = { sky: [1, 0, 0], ground: [0, 1, 0] };
  expectNear(
    (await renderHdrFrame([createQuad(createUnlitMaterial(expression))], { ambient }))(),
    expected,
  );
});

test("tangent_view and world_to_tangent use the surface's tangent frame", async () => {
  const rolled = { rotation: [0, 0, Math.PI / 2] };
  const camera = perspectiveCamera({ position: [0, 0, 1], fov: 90 });
  const [x, y] = getWorldPosition(28, 24);
  const viewed = await renderHdrFrame(
    [createQuad(createUnlitMaterial("tangent_view(in)"), rolled)],
    { camera },
  );
  expectNear(viewed(28, 24), normalizeVector([-y, x, 1]));
  const transformed = await renderHdrFrame([
    createQuad(createUnlitMaterial("world_to_tangent(in, vec3f(-1, 2, 3))"), rolled),
  ]);
  expectNear(transformed(), [2, 1, 3]);
});
