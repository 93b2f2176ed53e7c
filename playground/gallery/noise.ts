/** CPU value noise for procedural terrain and textures. */

import { smoothstep } from "../shared/math.ts";

/** Hashes integer coordinates to a value in [0, 1). */
export function hashCoordinates(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Fractal value noise in [0, 1]. For non-negative `x` and `y`, it repeats every `period`. */
export function sampleFractalNoise(x: number, y: number, octaves: number, period = 4096): number {
  let sum = 0;
  for (let scale = 1; scale < 2 ** octaves; scale *= 2) {
    sum += sampleValueNoise(x * scale, y * scale, period * scale) / scale;
  }
  return sum / (2 - 2 ** (1 - octaves));
}

function sampleValueNoise(x: number, y: number, period: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const interpolateRow = (row: number): number => {
    const hashCorner = (column: number): number =>
      hashCoordinates(column % period, row % period, period);
    return (
      hashCorner(left) + (hashCorner(left + 1) - hashCorner(left)) * smoothstep(left, left + 1, x)
    );
  };
  return (
    interpolateRow(top) +
    (interpolateRow(top + 1) - interpolateRow(top)) * smoothstep(top, top + 1, y)
  );
}
