/** Reduces a read of a cube to a read of one face. Nothing is filtered across an edge. */

import type { ConstKernel } from "../wgsl/constants/kernels.ts";
import { applyKernel, type TracedScalar } from "./graph.ts";

type FacePoint = readonly [u: number, v: number, face: number];

/** WebGPU's face selection. X is negated, as `pl_cube_axes` does for images. */
function projectToFace(worldX: number, y: number, z: number): FacePoint {
  const x = -worldX;
  const major = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) || 1;
  const toPoint = (right: number, down: number, face: number): FacePoint => [
    (right / major + 1) / 2,
    (down / major + 1) / 2,
    face,
  ];
  if (Math.abs(z) === major) return z > 0 ? toPoint(x, -y, 4) : toPoint(-x, -y, 5);
  if (Math.abs(y) === major) return y > 0 ? toPoint(x, z, 2) : toPoint(x, -z, 3);
  return x > 0 ? toPoint(-z, -y, 0) : toPoint(z, -y, 1);
}

const FACE_POINT_KERNELS = [0, 1, 2].map(
  (index) => ((x: number, y: number, z: number) => projectToFace(x, y, z)[index]) as ConstKernel,
);

/** A face spans 2 units at distance 1. */
const computeFaceScale = ((size: number, x: number, y: number, z: number) =>
  size / 2 / (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) || 1)) as ConstKernel;

/** Returns the `u`, `v` and face index that `direction` points at. */
export function traceFacePoint(direction: readonly TracedScalar[]): TracedScalar[] {
  return FACE_POINT_KERNELS.map((kernel) => applyKernel(kernel, [...direction]));
}

/** Returns the texels per unit of each component of `direction`, for faces of `size` texels. */
export function traceFaceScale(
  direction: readonly TracedScalar[],
  size: TracedScalar,
): TracedScalar[] {
  const scale = applyKernel(computeFaceScale, [size, ...direction]);
  return [scale, scale, scale];
}
