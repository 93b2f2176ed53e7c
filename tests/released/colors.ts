/** The colors of the images in `fixtures/released/0.2.0/`, and how its shaders display values. */

import { expectNear } from "../support/vectors.ts";

const normalizeBytes = (...bytes: number[]) => bytes.map((byte) => byte / 255);

export const ORANGE = normalizeBytes(255, 128, 64);
export const AZURE = normalizeBytes(64, 128, 255);
export const LIME = normalizeBytes(128, 255, 64);

export const decodeSrgb = (color: number[]) =>
  color.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));

/** Checks the leftmost columns that `get_column()` defines. Each is two pixels wide. */
export function expectColumns(readPixel, colors: number[][]): void {
  expectNear(
    colors.flatMap((_, index) => readPixel(index * 2)),
    colors.flat(),
  );
}
