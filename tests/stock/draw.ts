/** Test helpers that render stock materials with the scene test fixture. */

import { stockFamily } from "../../compiler/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { device } from "../renderer/test-view.ts";
import { defineFamilyFromRecord } from "../support/records.ts";
import { uploadTexture } from "../support/uploads.ts";

export function createStockMaterial({ shader, record }) {
  return defineMaterial(defineFamilyFromRecord(stockFamily(shader).record), record);
}

/** Creates a texture from rows of RGBA bytes. */
export const createTestTexture = (...rows: number[][][]) =>
  uploadTexture(device, rows[0].length, rows.flat(2));

/** Uniform white ambient light. A fully rough dielectric shows its color plus `DIELECTRIC_F0`. */
export const UNIFORM_LIGHT = {
  sun: { intensity: 0 },
  ambient: { sky: [1, 1, 1], ground: [1, 1, 1] },
};
export const DIELECTRIC_F0 = 0.04;

export const addScalar = (color: number[], scalar: number) =>
  color.map((component) => component + scalar);
