/** The header keys, material keys, stock materials and scene file that 0.2.0 stored. */

import { expect, onTestFinished, test, vi } from "vitest";
import {
  emitter,
  fog,
  group,
  localLights,
  msaa,
  particles,
  pointLight,
  screenEffects,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import {
  createMaterial,
  createMatteMaterial,
  createQuad,
  createUnlitMaterial,
} from "../renderer/test-materials.ts";
import {
  createSunOptions,
  createTestView,
  device,
  NO_LIGHT,
  renderHdrFrame,
} from "../renderer/test-view.ts";
import { toSrgbByte } from "../support/color.ts";
import { expectNear, scaleVector } from "../support/vectors.ts";
import { decodeSrgb, ORANGE } from "./colors.ts";
import { describePacks } from "./packs.ts";

const FRONTAL_SUN = createSunOptions([0, 0, 1]);
const OBLIQUE_LIGHT = {
  sun: { direction: [0.6, 0, 0.8] },
  ambient: { sky: [0.25, 0.25, 0.5], ground: [0.125, 0, 0] },
};
const BACKGROUND = [0.25, 0.25, 0.25];

/** The default `albedo` of `lit.shader.wgsl` times `irradiance`, plus its default `glow`. */
const getLitColor = (irradiance: number) => [
  0.5 * irradiance,
  0.25 * irradiance + 0.125,
  0.125 * irradiance + 0.25,
];

/** Mean colors under `OBLIQUE_LIGHT`, as the runtime of 0.2.0 draws them. */
const RECORDED_COLORS = {
  "materials/metal": [0.2263, 0.5376, 0.9595],
  "materials/coated": [0.5034, 0.3716, 0.4033],
  "stock/maps": [0.4945, 0.1064, 0.0513],
  "stock/aliases": [0.4945, 0.1064, 0.0513],
  "stock/car": [0.1, 0.24, 0.2836],
  "stock/terrain": [0.1002, 0.101, 0.2382],
};

const createShaderQuad = (pack, name: string, options = {}) =>
  createQuad(pack.family(`shaders/${name}.shader.wgsl`).material(), options);

function getMeanColor(readPixel) {
  const pixels = readPixel.all();
  return [0, 1, 2].map(
    (channel) => pixels.reduce((sum, pixel) => sum + pixel[channel], 0) / pixels.length,
  );
}

/** Renders `getMaterial()` in a view that was prewarmed only for another shader with `header`. */
async function renderFallback(getMaterial, header: string[], options) {
  const quad = createQuad(createMaterial(header, ""));
  const { hdr, runtime } = await createTestView([quad], options);
  quad.material = getMaterial();
  const readPixel = await hdr();
  expect(runtime.stats.fallbackDraws).toBeGreaterThan(0);
  return readPixel;
}

describePacks("0.2.0", (load) => {
  test.each([
    ["lit", getLitColor(1)],
    ["stylized", [0.5, 0.25, 0.75]],
    // 0.25 of (1, 0.5, 0) and 0.75 of the background.
    ["blend", [0.4375, 0.3125, 0.1875]],
    // 0.5 of (0.5, 0.25, 1) and all of the background.
    ["add", [0.5, 0.375, 0.75]],
  ])("the %s shader draws its color", async (name, expected) => {
    const quad = createShaderQuad(await load(), name);
    const readPixel = await renderHdrFrame([quad], { ...FRONTAL_SUN, background: BACKGROUND });
    expectNear(readPixel(), expected);
  });

  test("a lit surface receives local lights and fog, under MSAA", async () => {
    const pack = await load();
    const renderColor = async (material) => {
      const nodes = [createQuad(material), pointLight({ position: [0, 0, 1], range: 100 })];
      const use = [localLights(), fog({ color: [0, 0, 0], density: 0.1 }), msaa()];
      return (await renderHdrFrame(nodes, { ...NO_LIGHT, use }))();
    };
    const material = pack.family("shaders/lit.shader.wgsl").material({ glow: [0, 0, 0] });
    const [irradiance] = await renderColor(createMatteMaterial());
    expect(irradiance).toBeGreaterThan(0.5);
    expectNear(await renderColor(material), scaleVector([0.5, 0.25, 0.125], irradiance));
  });

  test("a mask is cut at the material's `alphaCutoff`, by default 0.5", async () => {
    const pack = await load();
    const quad = createShaderQuad(pack, "mask");
    const { hdr } = await createTestView([quad]);
    const findFirstColumn = async () => (await hdr()).all().findIndex(([, green]) => green === 0.5);
    expect(await findFirstColumn()).toBe(16);
    quad.material = pack.material("materials/mask.material.json");
    expect(await findFirstColumn()).toBe(8);
  });

  test("`bounds` limits a vertex offset, and keeps the mesh from being culled", async () => {
    // The quad's right edge is at -1.75, and moves to -0.25, which is 12 pixels into the view.
    const quad = createShaderQuad(await load(), "displaced", { position: [-2.75, 0, 0] });
    const readPixel = await renderHdrFrame([quad]);
    expectNear([...readPixel(11), ...readPixel(12)], [0.5, 0, 0.5, 0, 0, 0]);
  });

  test("`reads: depth` gives the distance to the opaque surface behind", async () => {
    const pack = await load();
    const wall = createShaderQuad(pack, "lit", { position: [0, 0, -3] });
    expectNear((await renderHdrFrame([wall, createShaderQuad(pack, "depth")]))(), 3 / 4);
  });

  test("`tonemap: off` skips the curve and the exposure", async () => {
    const quad = createShaderQuad(await load(), "untonemapped");
    const { display } = await createTestView([quad], { exposure: 0.25 });
    expectNear((await display())(), [1, 0.5, 0.25].map(toSrgbByte), 0.008);
  });

  test.each([
    ["coated", { isBackVisible: false, irradiance: 0 }],
    ["skinned", { isBackVisible: true, irradiance: 0.8 }],
  ])("`doubleSided` and `castShadows` of the %s material apply", async (name, expected) => {
    const material = (await load()).material(`materials/${name}.material.json`);
    const back = await renderHdrFrame([createQuad(material, { rotation: [0, Math.PI, 0] })]);
    expect(back()[2] > 0).toBe(expected.isBackVisible);

    // The caster is outside the view, between the sun and the receiver.
    const nodes = [
      createQuad(createMatteMaterial()),
      createQuad(material, { position: [3, 0, 4] }),
    ];
    const options = { ...createSunOptions([0.6, 0, 0.8]), use: [shadows({ size: 256 })] };
    expectNear((await renderHdrFrame(nodes, options))(), expected.irradiance);
  });

  test.each(Object.entries(RECORDED_COLORS))("%s draws as in 0.2.0", async (name, expected) => {
    const quad = createQuad((await load()).material(`${name}.material.json`));
    const color = getMeanColor(await renderHdrFrame([quad], OBLIQUE_LIGHT));
    expectNear(color, expected, 0.001);
  });

  test("car paint has its flip color at a grazing angle, as in 0.2.0", async () => {
    const material = (await load()).material("stock/car.material.json");
    const quad = createQuad(material, { rotation: [0, 1.25, 0], scale: [4, 1, 1] });
    const color = getMeanColor(await renderHdrFrame([quad], OBLIQUE_LIGHT));
    expectNear(color, [0.1113, 0.098, 0.3239], 0.001);
  });

  test("a stock material multiplies its map by its factor, with 8x anisotropy", async () => {
    const createSampler = vi.spyOn(device, "createSampler");
    onTestFinished(() => createSampler.mockRestore());
    const material = (await load()).material("stock/unlit.material.json");
    const { hdr } = await createTestView([createQuad(material)]);
    const [red, green, blue] = decodeSrgb(ORANGE);
    expectNear((await hdr())(), scaleVector([red * 0.5, green, blue], 0.5));
    material.set({ baseColor: [1, 0, 1], opacity: 1 });
    expectNear((await hdr())(), [red, 0, blue]);
    expect(createSampler).toHaveBeenCalledWith(expect.objectContaining({ maxAnisotropy: 8 }));
  });

  test("a family's fallback surface has the stored color, emission and opacity", async () => {
    const pack = await load();
    const options = { ...FRONTAL_SUN, background: BACKGROUND };
    for (const [name, expected] of [
      ["blend", [0.4375, 0.3125, 0.1875]],
      ["add", [0.5, 0.375, 0.75]],
    ]) {
      const getMaterial = () => pack.family(`shaders/${name}.shader.wgsl`).material();
      expectNear(
        (await renderFallback(getMaterial, ["model: unlit", `blend: ${name}`], options))(),
        expected,
      );
    }
  });

  test("a material's fallback surface has the stored roughness and metalness", async () => {
    const material = (await load()).material("materials/metal.material.json");
    // The shader is constant, so its fallback surface differs only by rounding to two decimals.
    const readPixel = await renderFallback(() => material, [], OBLIQUE_LIGHT);
    expectNear(getMeanColor(readPixel), RECORDED_COLORS["materials/metal"], 0.01);
  });

  test("a scene's prewarm covers its shader, skinned material and particle material", async () => {
    const pack = await load("prewarm/level.json");
    const options = { ...FRONTAL_SUN, use: [skinning(), particles()] };
    const { view, runtime, hdr } = await createTestView([], options);
    await runtime.prewarm({ scenes: [pack.scene] });

    const triangle = skinnedGeometry({
      positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0, 0.5, 0],
      joints: Array(12).fill(0),
      weights: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0],
    });
    const joint = group();
    const skinned = pack.material("materials/skinned.material.json");
    view.root.add(
      skinnedMesh(triangle, skinned, { joints: [joint] }).add(joint),
      createShaderQuad(pack, "stylized", { position: [1.5, 0, 0] }),
      emitter({
        material: pack.material("materials/sprite.material.json"),
        bursts: [{ time: 0, count: 1 }],
        start: 0,
        velocity: [0, 0, 0],
        size: 0.25,
        color: [1, 1, 0.5],
      }),
    );
    joint.setPosition(-0.75, 0, 0);
    const readPixel = await hdr(0.5);
    expectNear(readPixel(4), getLitColor(1));
    expectNear(readPixel(16), [0.25, 0.125, 0.25]);
    expectNear(readPixel(28), [0.5, 0.25, 0.75]);
    expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  });

  test("a scene's screen effects run in their slots, with the scene's values", async () => {
    const { scene } = await load("prewarm/level.json");
    const { display } = await createTestView([createQuad(createUnlitMaterial("vec3f(0.5)"))], {
      use: [screenEffects(scene.screenEffects)],
    });
    const getExpectedBytes = (gain: number) =>
      ORANGE.map((filter) => 255 - toSrgbByte(0.5 * gain * filter));
    expectNear((await display())(), getExpectedBytes(0.5), 0.01);
    scene.screenEffects[1].set({ gain: 0.125 });
    expectNear((await display())(), getExpectedBytes(0.125), 0.01);
  });
});
