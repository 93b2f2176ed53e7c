import { describe, expect, test } from "vitest";
import { mesh, msaa, perspectiveCamera, plane } from "../../renderer/index.ts";
import { recordCalls } from "../support/gpu.ts";
import { expectNear } from "../support/vectors.ts";
import { createMaterial, createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createTestView, getWorldPosition, renderHdrFrame } from "./test-view.ts";

const createGlassMaterial = () =>
  createMaterial(["model: unlit", "blend: blend"], "s.baseColor = in.color.rgb; s.opacity = 0.5;");

describe("blend modes", () => {
  test("opaque unlit outputs base color plus emission, and ignores opacity", async () => {
    const body = "s.emission = vec3f(1, 2, 3); s.opacity = 0.1;";
    expectNear(
      (await renderHdrFrame([createQuad(createMaterial(["model: unlit"], body))]))(),
      [1.5, 2.5, 3.5],
    );
  });

  test("mask discards fragments below the material's alphaCutoff", async () => {
    const body = "s.opacity = in.uv.x;";
    const maskMaterial = createMaterial(["model: unlit", "blend: mask"], body, {
      alphaCutoff: 0.25,
    });
    const getPixel = await renderHdrFrame([createQuad(maskMaterial)]);
    expect([getPixel(7)[0], getPixel(8)[0]]).toEqual([0, 0.5]);
  });

  test("under MSAA, a mask edge has partial pixel coverage", async () => {
    const body = "s.opacity = select(in.uv.x, 8.5 / 32, in.uv.y > 0.5);";
    const maskMaterial = createMaterial(["model: unlit", "blend: mask"], body, {
      alphaCutoff: 8.5 / 32,
    });
    const getPixel = await renderHdrFrame([createQuad(maskMaterial)], { use: [msaa()] });
    expect([7, 8, 9].map((column) => getPixel(column, 4)[0])).toEqual([0, 0.25, 0.5]);
    expectNear(getPixel(4, 24), 0.5);
  });

  test("blended meshes draw from back to front, as they move", async () => {
    const [firstMaterial, secondMaterial] = [
      createGlassMaterial(),
      createMaterial(
        ["model: unlit", "blend: blend"],
        "s.baseColor = vec3f(0, 1, 0); s.opacity = 0.5;",
      ),
    ];
    const red = createQuad(firstMaterial, { tint: [1, 0, 0], position: [0, 0, 2] });
    const blue = createQuad(firstMaterial, { tint: [0, 0, 1], position: [0, 0, -2] });
    const { hdr } = await createTestView([red, blue, createQuad(secondMaterial)]);
    expectNear((await hdr())(), [0.5, 0.25, 0.125]);
    red.setPosition(0, 0, -3);
    expectNear((await hdr())(), [0.125, 0.5, 0.25]);
  });

  test("depth-adjacent meshes of one batch share a draw call", async () => {
    const [shape, glassMaterial] = [plane(), createGlassMaterial()];
    const { view } = await createTestView(
      [1, 2, 3].map((z) => mesh(shape, glassMaterial, { position: [0, 0, z] })),
    );
    const { drawIndexed } = recordCalls(view.render, "GPURenderPassEncoder.drawIndexed");
    expect(drawIndexed).toEqual([[6, 3, 0, 0, 0]]);
    expect(view.stats.draws).toBe(1);
  });

  test("add draws after blend, is occluded by opaque meshes, and outputs unlit emission", async () => {
    const body = "s.emission = vec3f(0, 2, 0); s.opacity = 0.5;";
    const glow = createQuad(createMaterial(["model: unlit", "blend: add"], body));
    const wall = createQuad(createUnlitMaterial("vec3f(0, 0, 1)"), { position: [1, 0, 0.5] });
    const pane = createQuad(createGlassMaterial(), { tint: [1, 0, 0], position: [0, 0, 1] });
    const getPixel = await renderHdrFrame([glow, wall, pane]);
    expectNear(getPixel(8), [0.5, 1, 0]);
    expectNear(getPixel(24), [0.5, 0, 0.5]);
  });
});

describe("output sanitization", () => {
  const header = ["param one: f32 = 1"];
  const bits = `fn from_bits(bits: u32) -> f32 { return bitcast<f32>(bits * u32(params.one)); }`;
  const NAN = "from_bits(0x7fc00000)";
  const INFINITY = "from_bits(0x7f800000)";

  test.each([
    [`s.baseColor = vec3f(${NAN}, ${INFINITY}, 0.25);`, [0, 0, 0.25]],
    [`s.emission = vec3f(-${INFINITY}, -3, 1e30);`, [0.5, 0.5, 65504]],
  ])("%s", async (body, expected) => {
    const nonFiniteMaterial = createMaterial(["model: unlit", ...header], body, {}, bits);
    expect((await renderHdrFrame([createQuad(nonFiniteMaterial)]))()).toEqual(expected);
  });

  test.each([
    [NAN, 1],
    ["-2", 1],
    ["7", 0.5],
  ])("an opacity of %s", async (opacity, expected) => {
    const pane = createMaterial(
      ["model: unlit", "blend: blend", ...header],
      `s.opacity = ${opacity};`,
      {},
      bits,
    );
    expectNear((await renderHdrFrame([createQuad(pane)], { background: [1, 1, 1] }))(), expected);
  });

  test.each(["vec3f()", `vec3f(${NAN})`, "vec3f(0, 0, 1e30)"])(
    "a normal of %s falls back to the geometric normal",
    async (normal) => {
      const bumped = createMaterial(header, `s.normal = ${normal};`, {}, bits);
      expectNear(
        (await renderHdrFrame([createQuad(bumped)]))(),
        (await renderHdrFrame([createQuad(createMaterial([], ""))]))(),
      );
    },
  );

  test("the result of light() is sanitized too", async () => {
    const extraCode = `${bits}
      fn light(p: ShadePoint, l: Light) -> vec3f { return vec3f(${NAN}, 1e9, -1); }
      fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f { return vec3f(); }`;
    const toon = createMaterial(["model: stylized", ...header], "", {}, extraCode);
    expect((await renderHdrFrame([createQuad(toon)]))()).toEqual([0, 65504, 0]);
  });
});

describe("reads: depth", () => {
  const header = ["blend: blend", "reads: depth"];
  const createScene = () => [
    createQuad(createUnlitMaterial("vec3f(scene_depth_behind(in))", header)),
    createQuad(createUnlitMaterial("vec3f(0)"), { position: [2, 0, -2], scale: 2 }),
  ];

  test.each([1, 0.5])(
    "returns the distance behind in meters, at a render scale of %d",
    async (renderScale) => {
      const getPixel = await renderHdrFrame(createScene(), { renderScale });
      expectNear(getPixel(24 * renderScale), 2);
      expectNear(getPixel(8 * renderScale), 1000);
    },
  );

  test("measures along the view ray", async () => {
    const camera = perspectiveCamera({ position: [0, 0, 1], fov: 90 });
    expectNear(
      (await renderHdrFrame(createScene(), { camera }))(28, 10),
      2 * Math.hypot(...getWorldPosition(28, 10), 1),
    );
  });

  test("depth is copied only in frames with a visible depth-reading surface", async () => {
    const [water, bed] = createScene();
    const { view } = await createTestView([water, bed]);
    const countDepthCopies = () =>
      recordCalls(view.render, "GPUCommandEncoder.copyTextureToTexture").copyTextureToTexture
        .length;
    expect(countDepthCopies()).toBe(1);
    water.setPosition(9, 0, 0);
    expect(countDepthCopies()).toBe(0);
  });

  test("returns the distance behind under MSAA", async () => {
    const { hdr, reports } = await createTestView(createScene(), { use: [msaa()] });
    expectNear((await hdr())(24), 2);
    expect(reports).toEqual([]);
  });
});
