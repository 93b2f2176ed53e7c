import { expect, test } from "vitest";
import { createMaterial, createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, NO_LIGHT, renderHdrFrame } from "../renderer/test-view.ts";
import { expectNear } from "../support/vectors.ts";
import { compileValidStock } from "./compile.ts";
import {
  addScalar,
  createStockMaterial,
  createTestTexture,
  DIELECTRIC_F0,
  UNIFORM_LIGHT,
} from "./draw.ts";

test("the factors, the tint and emissiveStrength scale the output", async () => {
  const plain = createStockMaterial(
    compileValidStock({ baseColor: [0.8, 0.4, 0.2], emissive: [0, 0, 0.5], emissiveStrength: 4 }),
  );
  const { hdr } = await createTestView([createQuad(plain, { tint: [0.5, 1, 1] })], UNIFORM_LIGHT);
  expectNear((await hdr())(), addScalar([0.4, 0.4, 2.2], DIELECTRIC_F0));
  plain.set({ metallic: 1, emissiveStrength: 0 });
  expectNear((await hdr())(), [0.4, 0.4, 0.2]);
});

test("each texture follows the glTF semantics", async () => {
  const mapped = createStockMaterial(
    compileValidStock({
      baseColor: [1, 0.5, 1],
      metallic: 0.5,
      roughness: 0.5,
      normalScale: 0.5,
      occlusionStrength: 0.5,
      emissiveTexture: "white",
    }),
  );
  mapped.set({
    baseColorTexture: createTestTexture([[204, 102, 51, 255]]),
    metallicRoughnessTexture: createTestTexture([[0, 204, 102, 255]]),
    normalTexture: createTestTexture([[204, 153, 255, 255]]),
    occlusionTexture: createTestTexture([[51, 255, 255, 255]]),
    emissiveTexture: createTestTexture([[0, 51, 0, 255]]),
  });
  const expected = createMaterial(
    [],
    `s.baseColor = vec3f(0.8, 0.2, 0.2); s.roughness = 0.4; s.metallic = 0.2; s.ao = 0.6;
     s.normal = vec3f(0.3, 0.1, 1); s.emission = vec3f(0, 0.2, 0);`,
  );
  const lights = { sun: { direction: [0.5, 0.3, 1] } };
  expectNear(
    (await renderHdrFrame([createQuad(mapped)], lights))(),
    (await renderHdrFrame([createQuad(expected)], lights))(),
  );
});

test("MASK discards by texture alpha, and uvScale and uvOffset transform the texture", async () => {
  const masked = createStockMaterial(
    compileValidStock({ shading: "unlit", baseColorTexture: "white", alphaMode: "MASK" }),
  );
  masked.set({
    baseColorTexture: createTestTexture([255, 0].map((alpha) => [255, 255, 255, alpha])),
  });
  const { hdr } = await createTestView([createQuad(masked)], NO_LIGHT);
  const readStripes = async () => {
    const getPixel = await hdr();
    return [4, 12, 20, 28].map((column) => getPixel(column, 16)[0]);
  };
  expect(await readStripes()).toEqual([1, 1, 0, 0]);
  masked.set({ uvScale: [2, 1], uvOffset: [0.5, 0] });
  expect(await readStripes()).toEqual([0, 1, 0, 1]);
});

test("BLEND uses the fourth baseColor component as the opacity", async () => {
  const glass = createStockMaterial(
    compileValidStock({ shading: "unlit", baseColor: [1, 0, 0, 0.25], alphaMode: "BLEND" }),
  );
  expectNear(
    (await renderHdrFrame([createQuad(glass)], { background: [0, 0, 1] }))(),
    [0.25, 0, 0.75],
  );
});

test("stock families use anisotropic filtering, and user shaders do not", async () => {
  // One pixel spans 8 noise texels vertically and half a texel horizontally.
  const uvScale = [1 / 8, 2];
  const stock = createStockMaterial(
    compileValidStock({ shading: "unlit", baseColorTexture: "builtin:noise", uvScale }),
  );
  const userMaterial = createUnlitMaterial(`tex_map(in.uv * vec2f(${uvScale})).rgb`, [
    'texture map: color = "builtin:noise"',
  ]);
  const [sharp, blurred] = await Promise.all(
    [stock, userMaterial].map((candidate) => renderHdrFrame([createQuad(candidate)])),
  );
  const measureContrast = (getPixel) =>
    getPixel
      .all()
      .reduce((sum, [red], index, pixels) => sum + Math.abs(red - pixels[index ^ 1][0]), 0);
  expect(measureContrast(sharp)).toBeGreaterThan(measureContrast(blurred) * 1.3);
});
