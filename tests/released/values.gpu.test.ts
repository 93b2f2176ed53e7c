/** The params, instance params and texture slots that 0.2.0 stored. */

import { expect, test } from "vitest";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView, renderHdrFrame } from "../renderer/test-view.ts";
import { expectNear } from "../support/vectors.ts";
import * as three from "../three/harness.ts";
import { AZURE, decodeSrgb, expectColumns, LIME, ORANGE } from "./colors.ts";
import { describePacks } from "./packs.ts";

/** In the order of the columns that `params.shader.wgsl` draws. */
const DEFAULT_PARAMS = {
  scalar: 0.25,
  triple: [0.5, 0.75, 1],
  integer: -3,
  pair: [1.25, 1.5],
  flag: true,
  quad: [1.75, 2, 2.25, 2.5],
  tint: decodeSrgb([1, 128 / 255, 0]),
  rangedScalar: 0.5,
  rangedInteger: 2,
  rangedPair: [-1, 1],
  rangedTriple: [1, 2, 3],
  rangedQuad: [0.25, 0.5, 0.75, 1],
  rangedTint: [0.125, 0.25, 0.5],
  heat: 1.5,
  wear: 0.75,
};

const MATERIAL_PARAMS = {
  scalar: -1.5,
  triple: [3, 2, 1],
  integer: 2,
  pair: [0.5, -0.5],
  flag: false,
  quad: [-1, -2, -3, 1],
  tint: [0.75, 0.5, 0.25],
  rangedInteger: -2,
  rangedTint: decodeSrgb([0, 128 / 255, 1]),
};

/** Each ranged value includes a bound of its range. */
const UPDATED_PARAMS = {
  scalar: 3,
  triple: [-1, -2, -3],
  integer: -1,
  pair: [2, 3],
  flag: true,
  quad: [0.5, 1, 1.5, 2],
  tint: [2, 1, 0],
  rangedScalar: 1,
  rangedInteger: 3,
  rangedPair: [2, -1],
  rangedTriple: [3, 0, 1],
  rangedQuad: [2, 1.5, 1, 0],
  rangedTint: [1, 0, 0.75],
};

const OUT_OF_RANGE_PARAMS = {
  rangedScalar: 1.5,
  rangedInteger: -3,
  rangedPair: [0, 2.5],
  rangedTriple: [1, -0.5, 1],
  rangedQuad: [1, 1, 1, 2.5],
  rangedTint: [0, 0, 1.5],
};

/** The shader adds this, so that negative values are visible. */
const PARAM_BIAS = 4;

const [BLACK, WHITE, FLAT] = [
  [0, 0, 0],
  [1, 1, 1],
  [128 / 255, 128 / 255, 1],
];

/** Texel (5, 9) of `builtin:noise`, as 0.2.0 generates it. */
const NOISE_TEXEL = [141, 149, 115].map((byte) => byte / 255);

function expectParams(readPixel, overrides = {}) {
  for (const [index, value] of Object.values({ ...DEFAULT_PARAMS, ...overrides }).entries()) {
    const expected = [value].flat().map((component) => Number(component) + PARAM_BIAS);
    const actual = [...readPixel(index * 2, 8), readPixel(index * 2, 24)[0]];
    expectNear(actual.slice(0, expected.length), expected, 0.001);
  }
}

describePacks("0.2.0", (load) => {
  test("params have the header's defaults, or the material's values", async () => {
    const pack = await load();
    const quad = createQuad(pack.family("shaders/params.shader.wgsl").material());
    const { hdr } = await createTestView([quad]);
    expectParams(await hdr());
    quad.material = pack.material("materials/params.material.json");
    expectParams(await hdr(), MATERIAL_PARAMS);
  });

  test("set() writes each param type, and leaves the other params unchanged", async () => {
    const material = (await load()).material("materials/params.material.json");
    const quad = createQuad(material);
    const { hdr, reports } = await createTestView([quad]);
    const expected = { ...MATERIAL_PARAMS };
    for (const [name, value] of Object.entries(UPDATED_PARAMS)) {
      material.set({ [name]: value });
      expectParams(await hdr(), Object.assign(expected, { [name]: value }));
    }
    quad.set({ heat: -2, wear: 1 });
    expectParams(await hdr(), { ...expected, heat: -2, wear: 1 });
    expect(reports).toEqual([]);
  });

  test("set() rejects values outside the stored ranges", async () => {
    const material = (await load()).material("materials/params.material.json");
    const quad = createQuad(material);
    const { hdr, reports } = await createTestView([quad]);
    for (const [name, value] of Object.entries(OUT_OF_RANGE_PARAMS))
      material.set({ [name]: value });
    quad.set({ wear: 1.5 });
    expectParams(await hdr(), MATERIAL_PARAMS);
    expect(reports.map(({ code, subject }) => `${code} ${subject}`)).toEqual(
      [...Object.keys(OUT_OF_RANGE_PARAMS), "wear"].map(
        (name) => `render.param.refused params.${name}`,
      ),
    );
  });

  test("texture slots have the header's defaults", async () => {
    const material = (await load()).family("shaders/textures.shader.wgsl").material();
    expectColumns(await renderHdrFrame([createQuad(material)]), [
      decodeSrgb(ORANGE),
      BLACK,
      FLAT,
      NOISE_TEXEL,
      WHITE,
      WHITE,
      ORANGE,
      WHITE,
      AZURE,
      [128, 128, 1],
    ]);
  });

  test("texture slots have the material's images, and accept other sources", async () => {
    const material = (await load()).material("materials/textures.material.json");
    const quad = createQuad(material);
    const { hdr, reports } = await createTestView([quad]);
    const gray = decodeSrgb(Array(3).fill(128 / 255));
    const layers = [decodeSrgb(AZURE), decodeSrgb(ORANGE)];
    expectColumns(await hdr(), [
      ...[gray, LIME, AZURE, ORANGE],
      ...[...layers, FLAT],
      ...[decodeSrgb(AZURE), BLACK],
      [4, 4, 2],
    ]);

    material.set({ albedo: "flat", colors: ["white", "black", "flat"] });
    quad.material = material.withDrawTextures({ scuffs: "white" });
    expectColumns(await hdr(), [
      ...[decodeSrgb(FLAT), LIME, AZURE, ORANGE],
      ...[WHITE, BLACK, FLAT],
      ...[decodeSrgb(AZURE), WHITE],
      [4, 4, 3],
    ]);
    expect(reports).toEqual([]);
  });

  test("the three.js adapter draws params and textures", async () => {
    const pack = await load();
    const material = pack.material("materials/params.material.json");
    const { renderHdr } = await three.createTestScene([three.createQuad(material)]);
    expectParams(await renderHdr(), MATERIAL_PARAMS);
    material.set(UPDATED_PARAMS);
    expectParams(await renderHdr(), UPDATED_PARAMS);

    const textured = pack.family("shaders/textures.shader.wgsl").material();
    const readPixel = await three.renderObjects([three.createQuad(textured)]);
    expectColumns(readPixel, [decodeSrgb(ORANGE), BLACK, FLAT, NOISE_TEXEL]);
  });
});
