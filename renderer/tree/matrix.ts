/** Matrix and vector math for the scene. Matrices are column-major and written in place. */

import type { Vec3 } from "../../runtime/index.ts";

/** The valid indices of a 4x4 matrix, so that indexing has type `number`, never `undefined`. */
type MatrixIndex = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15;

export type Matrix = Float32Array<ArrayBuffer> & Record<MatrixIndex, number>;

export const MATRIX_FLOATS = 16;

export function createIdentity(): Matrix {
  const matrix = new Float32Array(MATRIX_FLOATS) as Matrix;
  matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
  return matrix;
}

/** Computes `left * right`. `out` may alias `right`, but not `left`. */
export function multiplyMatrices(out: Matrix, left: Matrix, right: Matrix): Matrix {
  for (let column = 0; column < 16; column += 4) {
    const x = right[column]!;
    const y = right[column + 1]!;
    const z = right[column + 2]!;
    const w = right[column + 3]!;
    out[column] = left[0] * x + left[4] * y + left[8] * z + left[12] * w;
    out[column + 1] = left[1] * x + left[5] * y + left[9] * z + left[13] * w;
    out[column + 2] = left[2] * x + left[6] * y + left[10] * z + left[14] * w;
    out[column + 3] = left[3] * x + left[7] * y + left[11] * z + left[15] * w;
  }
  return out;
}

/** Inverts the affine matrix `m`. The last row of `out` is not written. */
export function invertAffine(out: Matrix, m: Matrix): Matrix {
  const scale = 1 / computeDeterminant(m);
  for (let row = 0; row < 3; row++) {
    // Each row is the cross product of the other two axes.
    const a = ((row + 1) % 3) * 4;
    const b = ((row + 2) % 3) * 4;
    const x = (m[a + 1]! * m[b + 2]! - m[a + 2]! * m[b + 1]!) * scale;
    const y = (m[a + 2]! * m[b]! - m[a]! * m[b + 2]!) * scale;
    const z = (m[a]! * m[b + 1]! - m[a + 1]! * m[b]!) * scale;
    out[row] = x;
    out[row + 4] = y;
    out[row + 8] = z;
    out[row + 12] = -(x * m[12] + y * m[13] + z * m[14]);
  }
  return out;
}

/** Inverts a projection that is centered on the Z axis. The elements that are 0 are not written. */
export function invertProjection(out: Matrix, m: Matrix): void {
  const determinant = m[10] * m[15] - m[11] * m[14];
  out[0] = 1 / m[0];
  out[5] = 1 / m[5];
  out[10] = m[15] / determinant;
  out[11] = -m[11] / determinant;
  out[14] = -m[14] / determinant;
  out[15] = m[10] / determinant;
}

/** The determinant of the upper-left 3x3 block. It is negative if `m` mirrors. */
export function computeDeterminant(m: Matrix): number {
  return (
    m[0] * (m[5] * m[10] - m[6] * m[9]) +
    m[1] * (m[6] * m[8] - m[4] * m[10]) +
    m[2] * (m[4] * m[9] - m[5] * m[8])
  );
}

/** An upper bound on the scale of `m` along any direction. It is exact unless `m` shears. */
export function getMaxScale(m: Matrix): number {
  const xy = Math.abs(m[0] * m[4] + m[1] * m[5] + m[2] * m[6]);
  const yz = Math.abs(m[4] * m[8] + m[5] * m[9] + m[6] * m[10]);
  const zx = Math.abs(m[8] * m[0] + m[9] * m[1] + m[10] * m[2]);
  const x = m[0] * m[0] + m[1] * m[1] + m[2] * m[2] + xy + zx;
  const y = m[4] * m[4] + m[5] * m[5] + m[6] * m[6] + xy + yz;
  const z = m[8] * m[8] + m[9] * m[9] + m[10] * m[10] + yz + zx;
  return Math.sqrt(Math.max(x, y, z));
}

/** Writes the center and radius of a sphere that bounds `sphere` transformed by `m`. */
export function transformSphere(
  out: Float32Array,
  offset: number,
  m: Matrix,
  sphere: BoundingSphere,
): void {
  const { x, y, z, radius } = sphere;
  out[offset] = m[0] * x + m[4] * y + m[8] * z + m[12];
  out[offset + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
  out[offset + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  out[offset + 3] = radius * getMaxScale(m);
}

export interface BoundingSphere {
  x: number;
  y: number;
  z: number;
  radius: number;
}

/** Columns 0 to 2 are the axes, and 3 is the translation. */
export function getColumn(matrix: Matrix, column: number): Vec3 {
  return [matrix[column * 4]!, matrix[column * 4 + 1]!, matrix[column * 4 + 2]!];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function subtractVectors(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/** Scales the vector to `length`. The zero vector stays zero. */
export function normalizeVector([x, y, z]: Vec3, length = 1): Vec3 {
  const scale = length / (Math.hypot(x, y, z) || 1);
  return [x * scale, y * scale, z * scale];
}
