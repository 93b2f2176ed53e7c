/** The quad that a fallback is averaged over: 32x32 pixels, one meter wide, facing the camera. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { LaneBuffer, TracedScalar, TracedValue } from "./graph.ts";
import { LANE_COUNT } from "./schedule.ts";

const QUAD_SIZE_BITS = 5;
export const QUAD_SIZE: number = 2 ** QUAD_SIZE_BITS;

export const BATCH_COUNT: number = (QUAD_SIZE * QUAD_SIZE) / LANE_COUNT;

/** Returns the fields of `SurfaceInput` at time 0, for the pixel at `u`, `v`. */
export function createSurfaceInput(
  u: TracedScalar,
  v: TracedScalar,
): Readonly<Record<string, TracedValue>> {
  return {
    uv: [u, v],
    uv1: [u, v],
    worldPos: [u, v, 0],
    objectPos: [u, v, 0],
    normal: [0, 0, 1],
    tangent: [1, 0, 0, 1],
    viewDir: [0, 0, 1],
    color: [1, 1, 1, 1],
    screenUv: [u, v],
    time: 0,
    frontFacing: 1,
    instanceRandom: 0.5,
    wind: [0, 0, 0],
    particleAge: 0,
    particleRandom: 0.5,
    particleColor: [1, 1, 1, 1],
    worldDdx: [1 / QUAD_SIZE, 0, 0],
    worldDdy: [0, 1 / QUAD_SIZE, 0],
  };
}

const batchCache = new Map<number, readonly LaneBuffer[]>();

/**
 * Returns the `u` and `v` lanes of `batch`. The batches together visit each pixel once, and the
 * first few already cover the area evenly. With `inQuads`, every four lanes form a 2x2 pixel block.
 */
export function getBatchCoordinates(batch: number, inQuads: boolean): readonly LaneBuffer[] {
  return getOrInsertComputed(batchCache, inQuads ? batch + BATCH_COUNT : batch, () =>
    [0, 1].map((axis) =>
      new Float64Array(LANE_COUNT).map((_, lane) => {
        const index = batch * LANE_COUNT + lane;
        const pixel = inQuads
          ? computeSobolCoordinate(index >> 2, axis, QUAD_SIZE_BITS - 1) * 2 + ((index >> axis) & 1)
          : computeSobolCoordinate(index, axis, QUAD_SIZE_BITS);
        return (pixel + 0.5) / QUAD_SIZE;
      }),
    ),
  );
}

/** Returns one coordinate of Sobol point `index`, Owen-scrambled to avoid aliasing. */
function computeSobolCoordinate(index: number, axis: number, bits: number): number {
  let sobol = 0;
  for (let remainingBits = index, direction = 1 << 31; remainingBits > 0; remainingBits >>= 1) {
    if (remainingBits & 1) sobol ^= direction;
    direction = (direction >>> 1) ^ (axis === 0 ? 0 : direction);
  }
  let scrambled = 0;
  for (let bit = 1; bit <= bits; bit++) {
    const seed = Math.imul(scrambled + (1 << bit) + axis * 64, 0x9e3779b1);
    const flip = Math.imul(seed ^ (seed >>> 15), 0x85ebca6b) >>> 31;
    scrambled = scrambled * 2 + (((sobol >>> (32 - bit)) & 1) ^ flip);
  }
  return scrambled;
}
