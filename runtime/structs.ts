/**
 * Packs the two structs of group 0 from named values, for a custom renderer.
 * `prelude/wrapper/frame.wgsl` is the WGSL side.
 */

import { decodeDeclarations } from "../format/decode.ts";
import { writeInstanceParams } from "../format/instance-values.ts";
import { BASE_INSTANCE_FLOATS, MAX_INSTANCE_FLOATS } from "../format/limits.ts";
import type { AnyMaterial } from "./materials/types.ts";

type Numbers = ArrayLike<number>;

export interface FrameValues {
  readonly viewProjection: Numbers;
  /** The camera's position, and its unit view direction. */
  readonly position: Numbers;
  readonly forward: Numbers;
  /** Whether the camera is orthographic. */
  readonly parallel?: boolean;
  /** A unit vector toward the sun. */
  readonly sunDirection?: Numbers;
  /** Linear. At 1, a white surface that faces the sun is as bright as unlit white. */
  readonly sunColor?: Numbers;
  readonly sky?: Numbers;
  readonly ground?: Numbers;
  readonly wind?: Numbers;
  /** In seconds. `packFrame` wraps it to `TIME_PERIOD`. */
  readonly time?: number;
  readonly near?: number;
  readonly far?: number;
  /** The size of the render target, in pixels. */
  readonly resolution: Numbers;
}

export interface ModelValues {
  readonly matrix: Numbers;
  /** The inverse transpose of `matrix`. Default: `matrix`, which is correct for uniform scale. */
  readonly normalMatrix?: Numbers;
  readonly tint?: Numbers;
  /** The components of the `instance` params, in declaration order. Default: the header's. */
  readonly floats?: Numbers;
  readonly random?: number;
  readonly firstJoint?: number;
  /** Whether `matrix` has a negative determinant. */
  readonly mirrored?: boolean;
}

export const FRAME_BYTES = 192;
/** A multiple of 256, so that one record can also be bound as a uniform. */
export const MODEL_BYTES = 256;

/** The offsets of the vectors in `pl_Frame`, in words. A scalar member fills a vector's `w`. */
const FRAME_OFFSETS = {
  viewProjection: 0,
  position: 16,
  forward: 20,
  sunDirection: 24,
  sunColor: 28,
  sky: 32,
  ground: 36,
  wind: 40,
  resolution: 44,
} as const;

/** The offsets of the members of `pl_Model` that `packModel` writes, in words. */
const MODEL_OFFSETS = {
  matrix: 0,
  normalMatrix: 16,
  tint: 32,
  floats: 36,
  row: 44,
  random: 45,
  firstJoint: 46,
  handedness: 47,
  moreFloats: 52,
} as const;

/** In seconds. Wrapping at this period keeps an `f32` time precise to half a millisecond. */
export const TIME_PERIOD = 4096;

/** Wraps `time` to [0, `TIME_PERIOD`), as shaders receive it. */
export function wrapTime(time: number): number {
  return time - Math.floor(time / TIME_PERIOD) * TIME_PERIOD;
}

/** Returns the contents of binding 0. */
export function packFrame(values: FrameValues): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(FRAME_BYTES / 4);
  const writeVector = (offset: number, vector: Numbers = [], w = 0): void => {
    floats.set(vector, offset);
    floats[offset + 3] = w;
  };
  floats.set(values.viewProjection, FRAME_OFFSETS.viewProjection);
  writeVector(FRAME_OFFSETS.position, values.position, 1);
  writeVector(FRAME_OFFSETS.forward, values.forward, values.parallel ? 1 : 0);
  writeVector(
    FRAME_OFFSETS.sunDirection,
    values.sunDirection ?? [0, 1, 0],
    wrapTime(values.time ?? 0),
  );
  writeVector(FRAME_OFFSETS.sunColor, values.sunColor);
  writeVector(FRAME_OFFSETS.sky, values.sky, values.near);
  writeVector(FRAME_OFFSETS.ground, values.ground, values.far);
  writeVector(FRAME_OFFSETS.wind, values.wind);
  writeVector(FRAME_OFFSETS.resolution, values.resolution);
  return floats;
}

/** Returns one entity's element of binding 1. `row` comes from the material's `Draw`. */
export function packModel(
  material: AnyMaterial,
  row: number,
  values: ModelValues,
): Float32Array<ArrayBuffer> {
  const { matrix, normalMatrix = matrix, tint = [], random = 0, firstJoint = 0 } = values;
  const { instances } = decodeDeclarations(material.family.record);
  const floats = new Float32Array(MODEL_BYTES / 4);
  const words = new Uint32Array(floats.buffer);
  floats.set(matrix, MODEL_OFFSETS.matrix);
  floats.set(normalMatrix, MODEL_OFFSETS.normalMatrix);
  // A `tint` may omit its alpha.
  floats.set([1, 1, 1, 1], MODEL_OFFSETS.tint);
  floats.set(tint, MODEL_OFFSETS.tint);
  const instanceFloats = new Float32Array(MAX_INSTANCE_FLOATS);
  if (values.floats) instanceFloats.set(values.floats);
  else writeInstanceParams(instanceFloats, 0, instances);
  floats.set(instanceFloats.subarray(0, BASE_INSTANCE_FLOATS), MODEL_OFFSETS.floats);
  floats.set(instanceFloats.subarray(BASE_INSTANCE_FLOATS), MODEL_OFFSETS.moreFloats);
  words[MODEL_OFFSETS.row] = row;
  floats[MODEL_OFFSETS.random] = random;
  words[MODEL_OFFSETS.firstJoint] = firstJoint;
  floats[MODEL_OFFSETS.handedness] = values.mirrored ? -1 : 1;
  return floats;
}
