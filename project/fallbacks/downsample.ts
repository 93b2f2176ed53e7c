/**
 * Box-filters an image to a thumbnail like GPU mipmap generation: color in linear space, without
 * alpha premultiplication. An image library does neither, and its output can differ between CPUs.
 */

import { getChannelDecodeTable } from "../../compiler/fallback/textures.ts";

export const THUMBNAIL_SIZE = 32;

export interface RgbaImage {
  /** RGBA, in row-major order. */
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly height: number;
}

export function downsampleImage(image: RgbaImage, isSrgb: boolean): Uint8Array {
  return Uint8Array.from({ length: THUMBNAIL_SIZE ** 2 * 4 }, (_, index) => {
    const channel = index % 4;
    const column = (index >> 2) % THUMBNAIL_SIZE;
    const row = Math.floor((index >> 2) / THUMBNAIL_SIZE);
    const levels = getChannelDecodeTable(channel, isSrgb);
    return findNearestByte(levels, computeCellAverage(image, column, row, channel, levels));
  });
}

function computeCellAverage(
  { bytes, width, height }: RgbaImage,
  column: number,
  row: number,
  channel: number,
  levels: Float64Array,
): number {
  const [left, right] = getCellRange(column, width);
  const [top, bottom] = getCellRange(row, height);
  let sum = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      sum += levels[bytes[(y * width + x) * 4 + channel] as number] as number;
    }
  }
  return sum / ((right - left) * (bottom - top));
}

/** The range has at least one pixel, so an image smaller than the thumbnail is upscaled. */
function getCellRange(cell: number, length: number): [start: number, end: number] {
  const start = Math.floor((cell * length) / THUMBNAIL_SIZE);
  return [start, Math.max(start + 1, Math.floor(((cell + 1) * length) / THUMBNAIL_SIZE))];
}

function findNearestByte(levels: Float64Array, value: number): number {
  let byte = 0;
  for (let step = 128; step >= 1; step /= 2) {
    const midpoint = ((levels[byte + step - 1] as number) + (levels[byte + step] as number)) / 2;
    if (value >= midpoint) byte += step;
  }
  return byte;
}
