/** Particles whose shader has a `vertex()`, or reads the scene's depth. */

import { expect, test } from "vitest";
import { emitter, msaa, particles } from "../../renderer/index.ts";
import { defineMaterial, particlesMesh } from "../../runtime/internal.ts";
import { createFamily, createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, getWorldPosition, SIZE } from "../renderer/test-view.ts";
import { compileAndValidate } from "../support/compile.ts";
import { recordCalls } from "../support/gpu.ts";
import {
  createSurfaceShader,
  createVertexFunction,
  createVertexOutputFunction,
  formatHeader,
} from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";

const SPRITE = { start: 0, bursts: [{ count: 1 }], velocity: [0, 0, 0], size: 2, opacity: 1 };

function createSpriteMaterial(color: string, header: string[], code = "") {
  const family = createFamily(
    ["model: unlit", "blend: add", ...header],
    `s.emission = ${color};`,
    code,
  );
  return defineMaterial(family, { name: "sprite" }, [particlesMesh]);
}

const createParticleView = (nodes, use = []) =>
  createTestView(nodes, { use: [particles(), ...use] });

test("vertex() rotates a sprite about its center, by its age", async () => {
  const rotation = createVertexFunction(`vec3f(
    in.particleCenter.xy + rotate2((in.worldPos - in.particleCenter).xy, in.particleAge * PI), 0
  ) - in.worldPos`);
  const material = createSpriteMaterial("vec3f(in.uv, 1)", ["bounds: 2"], rotation);
  const node = emitter({ ...SPRITE, material, size: 1, lifetime: 2, velocity: [0.5, 0, 0] });
  const { hdr, reports } = await createParticleView([node]);
  // After 1 second, the center is at X = 0.5, and a quarter turn points U up and V to the right.
  const [x, y] = getWorldPosition(20, 10);
  expectNear((await hdr(1))(20, 10), [y + 0.5, x, 1]);
  expect(reports).toEqual([]);
});

test("eight varyings, the UV, the color and the normal reach surface()", async () => {
  const names = [..."abcdefgh"];
  const material = createSpriteMaterial(
    "vec3f(in.a + in.h + in.uv.x, in.color.g + in.normal.x, abs(in.b - in.particleRandom))",
    ["bounds: 0", ...names.map((name) => `varying ${name}: f32`)],
    createVertexOutputFunction(`v.a = in.uv.x * in.uv.x; v.b = in.particleRandom; v.h = 2;
      v.uv *= 4; v.color.g = 3; v.normal = vec3f(5, 0, 0);`),
  );
  const { hdr } = await createParticleView([emitter({ ...SPRITE, material })]);
  // The square is computed per vertex, so it interpolates to U itself.
  expectNear((await hdr(0.5))(8, 4), [2 + (5 * 8.5) / SIZE, 4, 0]);
});

test.for([
  ["offset", "bounds: 9", "v.offset.x = -8;"],
  ["clipOffset", "bounds: 0", "v.clipOffset.x = -8;"],
])("an emitter that %s moves into view is not culled", async ([, bounds, body]) => {
  const material = createSpriteMaterial("vec3f(1)", [bounds], createVertexOutputFunction(body));
  const { hdr } = await createParticleView([emitter({ ...SPRITE, material, position: [8, 0, 0] })]);
  expectNear((await hdr(0.5))(), [1, 1, 1]);
});

test("an expired sprite stays invisible when vertex() moves its corners apart", async () => {
  const material = createSpriteMaterial(
    "vec3f(1 + in.particleAge)",
    ["bounds: 2"],
    createVertexFunction("in.objectPos"),
  );
  const node = emitter({ ...SPRITE, material, bursts: [{ count: 8 }], lifetime: [0, 4], seed: 1 });
  const reference = createSpriteMaterial("vec3f(1 + in.particleAge)", []);
  const undisplaced = emitter({
    ...SPRITE,
    material: reference,
    bursts: [{ count: 8 }],
    lifetime: [0, 4],
    seed: 1,
  });
  const expected = (await (await createParticleView([undisplaced])).hdr(2))();
  expect(expected[0]).toBeGreaterThan(0);
  expect(expected[0]).toBeLessThan(12);
  expectNear((await (await createParticleView([node])).hdr(2))(), expected);
});

test.for([
  ["by default", () => []],
  ["with MSAA", () => [msaa()]],
])(
  "a sprite reads the scene's depth %s, which is copied only while it is visible",
  async ([, getExtensions]) => {
    const material = createSpriteMaterial(
      "vec3f(scene_depth_behind(in), scene_depth(in.screenUv), 0)",
      ["reads: depth"],
    );
    const node = emitter({ ...SPRITE, material });
    const wall = createQuad(createUnlitMaterial("vec3f(0)"), { position: [0, 0, -0.75] });
    const { hdr, view } = await createParticleView([wall, node], getExtensions());
    expectNear((await hdr(0.5))(), [0.75, 5.75, 0]);
    const calls = recordCalls(() => view.render(3), "GPUCommandEncoder.copyTextureToTexture");
    expect(calls.copyTextureToTexture).toEqual([]);
  },
);

test("the particle variant of a shader with every vertex input passes Tint and naga", async () => {
  const header = formatHeader([
    "blend: blend",
    "bounds: 1",
    "reads: depth",
    "varying a: vec3f flat",
    "varying b: vec2f linear",
  ]);
  const vertex =
    createVertexOutputFunction(`v.a = in.particleCenter + in.tangent.xyz; v.clipOffset = in.uv1;
    v.b = vec2f(in.particleAge + f32(in.vertexIndex), in.particleRandom);`);
  const body = "s.emission = in.a + vec3f(in.b + in.uv1, 0) + scene_normal(in.screenUv);";
  const { variants } = await compileAndValidate(createSurfaceShader(body, header + vertex));
  expect(variants).toContain("main-particles");
});
