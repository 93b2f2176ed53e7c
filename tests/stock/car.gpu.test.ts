import { expect, test } from "vitest";
import { createQuad } from "../renderer/test-materials.ts";
import {
  createSunOptions,
  createTestView,
  getWorldPosition,
  renderHdrFrame,
  SIZE,
} from "../renderer/test-view.ts";
import { expectNear, normalizeVector, scaleVector } from "../support/vectors.ts";
import { compileValidStock } from "./compile.ts";
import { addScalar, createStockMaterial, DIELECTRIC_F0, UNIFORM_LIGHT } from "./draw.ts";

const NORMAL_INCIDENCE = createSunOptions([0, 0, 1]);

/** The GGX peak, where light, view and normal align: pi * D / 4, with D = 1 / (pi * alpha^2). */
const computeGgxPeak = (roughness: number) => 1 / (4 * roughness ** 4);

const getRedChannel = (getPixel) => getPixel.all().map(([red]) => red);
const computeMean = (values: number[]) =>
  values.reduce((sum, value) => sum + value) / values.length;
const computeRange = (values: number[]) => Math.max(...values) - Math.min(...values);

test("the clearcoat reflects 4% at normal incidence, over a base with a separate roughness", async () => {
  const json = { baseColor: [0.2, 0, 0], roughness: 0.8, clearcoatRoughness: 0.4 };
  const coated = createStockMaterial(compileValidStock({ preset: "wheelGlossBlack", ...json }));
  const base = addScalar([0.2, 0, 0], 0.04 * computeGgxPeak(0.8));
  expectNear(
    (await renderHdrFrame([createQuad(coated)], NORMAL_INCIDENCE))(),
    addScalar(scaleVector(base, 0.96), 0.04 * computeGgxPeak(0.4)),
  );
});

test("the presets have the expected colors in uniform ambient light", async () => {
  const expected = {
    tyreRubber: addScalar([0.018, 0.018, 0.019], DIELECTRIC_F0),
    wheelGlossBlack: addScalar(
      scaleVector(addScalar([0.006, 0.006, 0.007], DIELECTRIC_F0), 0.96),
      0.04,
    ),
    wheelAluminium: [0.91, 0.92, 0.92],
  };
  for (const [preset, color] of Object.entries(expected)) {
    expectNear(
      (
        await renderHdrFrame(
          [createQuad(createStockMaterial(compileValidStock({ preset })))],
          UNIFORM_LIGHT,
        )
      )(),
      color,
    );
  }
});

test("the color blends to flipColor as the view angle increases", async () => {
  const pearl = createStockMaterial(
    compileValidStock({ baseColor: [1, 0, 0], flipColor: [0, 0, 1], flipStrength: 0.8 }),
  );
  const panel = createQuad(pearl);
  const { hdr } = await createTestView([panel], UNIFORM_LIGHT);
  expectNear((await hdr())(), addScalar([1, 0, 0], DIELECTRIC_F0));
  // At 60 degrees, the blend factor is half of `flipStrength`.
  panel.setRotation(0, Math.PI / 3, 0);
  expectNear((await hdr())(), addScalar([0.6, 0, 0.4], DIELECTRIC_F0));
});

test("flakeColor, flakeDensity, flakeSize and flakeSparkle control the flakes", async () => {
  const keys = { flakeColor: [1, 0.5, 0], flakeDensity: 0.25, flakeSparkle: 0, flakeSize: 1 / 16 };
  const paint = createStockMaterial(compileValidStock({ baseColor: [0, 0, 0], ...keys }));
  const { hdr } = await createTestView([createQuad(paint)], NORMAL_INCIDENCE);
  const baseSpecular = 0.04 * computeGgxPeak(1);
  const uniformFlakes = await hdr();
  expectNear(
    uniformFlakes(),
    addScalar(scaleVector([1, 0.5, 0], 0.16 * 0.25 * computeGgxPeak(0.5)), baseSpecular),
  );
  expect(computeRange(getRedChannel(uniformFlakes))).toBe(0);

  // A `flakeSize` of 1 / 16 is one flake per pixel.
  paint.set({ flakeSparkle: 1 });
  const glinting = getRedChannel(await hdr()).map((red) => Number(red > baseSpecular * 1.02));
  expect(Math.abs(computeMean(glinting) - 0.25)).toBeLessThan(0.04);

  // Flake cells are 8 pixels wide, so the quad intersects at most 5 per axis.
  paint.set({ flakeSize: 0.5, flakeDensity: 1 });
  const distinctValueCount = new Set(getRedChannel(await hdr())).size;
  expect([distinctValueCount > 12, distinctValueCount <= 25]).toEqual([true, true]);

  // Flakes much smaller than a pixel average out.
  paint.set({ flakeSize: 0.00001, flakeDensity: 0.25 });
  expect(computeRange(getRedChannel(await hdr()))).toBeLessThan(uniformFlakes()[0] * 1.5);
});

test("orange peel perturbs only the clearcoat, and fades out at subpixel scale", async () => {
  const keys = { clearcoatOrangePeel: 1, clearcoatOrangePeelScale: 4, clearcoatRoughness: 0.3 };
  const paint = createStockMaterial(compileValidStock({ baseColor: [0.5, 0, 0], ...keys }));
  const { hdr } = await createTestView([createQuad(paint)], NORMAL_INCIDENCE);
  const smooth = 0.96 * (0.5 + 0.04 * computeGgxPeak(1)) + 0.04 * computeGgxPeak(0.3);
  const rippled = await hdr();
  expect(computeRange(getRedChannel(rippled))).toBeGreaterThan(0.5);
  expect(Math.max(...getRedChannel(rippled))).toBeLessThan(smooth * 1.003);
  expectNear(
    rippled.all().map(([red, green]) => red - green),
    0.48,
  );
  paint.set({ clearcoatOrangePeelScale: 100 });
  expectNear(getRedChannel(await hdr()), smooth);
});

/** The half vector tilts 20 degrees to +X. `alignment` is its squared cosine to the wide axis. */
function computeAnisotropicSpecular(alignment: number) {
  const [narrow, wide] = [0.25, 0.25 + 0.75 * 0.8 ** 2];
  const [tiltAngle, lightCosine] = [Math.PI / 9, Math.cos((2 * Math.PI) / 9)];
  const slopes = Math.sin(tiltAngle) ** 2 * (alignment / wide ** 2 + (1 - alignment) / narrow ** 2);
  const distribution = 1 / (narrow * wide * (slopes + Math.cos(tiltAngle) ** 2) ** 2);
  const alpha = (narrow + wide) / 2;
  return (
    (distribution * lightCosine) / (2 * (2 * lightCosine * (1 - alpha) + (lightCosine + 1) * alpha))
  );
}

test.each([
  ["uv", () => 1],
  ["circular", ([x]) => x * x],
  ["radial", ([, y]) => y * y],
])(
  "the %s pattern stretches the highlight perpendicular to its grooves",
  async (anisotropyPattern, getAlignment) => {
    const axis = anisotropyPattern === "uv" ? {} : { anisotropyAxis: "z" };
    const keys = { metallic: 1, roughness: 0.5, anisotropy: 0.8, anisotropyPattern, ...axis };
    const sun = createSunOptions([Math.tan((2 * Math.PI) / 9), 0, 1]);
    // The circular and radial patterns are invariant under rotation about the axis.
    const rotation = [0, 0, anisotropyPattern === "uv" ? 0 : 1];
    const getPixel = await renderHdrFrame(
      [createQuad(createStockMaterial(compileValidStock(keys)), { rotation })],
      sun,
    );
    for (const [column, row] of [
      [26, SIZE / 2],
      [SIZE / 2, 5],
      [9, 22],
    ]) {
      expectNear(
        getPixel(column, row),
        computeAnisotropicSpecular(getAlignment(normalizeVector(getWorldPosition(column, row)))),
        0.01,
      );
    }
  },
);

test("the lite module has one lobe with the clearcoat roughness, uniform glint and static speckle", async () => {
  const json = { preset: "carPaint", baseColor: [0.5, 0, 0], clearcoatRoughness: 0.4 };
  const paint = createStockMaterial(compileValidStock(json, {}, { targets: ["web"] }));
  const { hdr } = await createTestView([createQuad(paint)], NORMAL_INCIDENCE);
  const gloss = 0.04 * computeGgxPeak(0.4) + 0.16 * 0.5 * computeGgxPeak(0.5);
  expectNear((await hdr())(), addScalar([0.5, 0, 0], gloss));
  paint.set({ flakeSize: 1 / 16, flakeSparkle: 1 });
  const speckled = await hdr();
  expectNear(
    speckled.all().map(([, green]) => green),
    gloss,
  );
  expectNear(
    [computeRange(getRedChannel(speckled)), computeMean(getRedChannel(speckled))],
    [0.25, 0.5 + gloss],
    0.01,
  );
});
