import type { Matrix } from "../tree/matrix.ts";

/** Each `[w, row, sign]` defines a plane: `w` times the matrix's W row plus `sign` times `row`. */
const PLANE_COEFFICIENTS = [
  [1, 0, 1],
  [1, 0, -1],
  [1, 1, 1],
  [1, 1, -1],
  [0, 2, 1],
  [1, 2, -1],
] as const;

const PLANE_FLOATS = 4;
const FRUSTUM_FLOATS = 6 * PLANE_FLOATS;

/** The view frustum of a camera or a shadow cascade, in world space. */
export class Frustum {
  /** Six planes, each an inward unit normal followed by its offset. */
  readonly #planes = new Float64Array(FRUSTUM_FLOATS);
  readonly #matrix = new Float32Array(16);

  /** Extracts the planes from `viewProjection`. Returns whether the frustum changed. */
  set(viewProjection: Matrix): boolean {
    if (this.#matrix.every((value, index) => value === viewProjection[index])) return false;
    this.#matrix.set(viewProjection);
    PLANE_COEFFICIENTS.forEach(([w, row, sign], planeIndex) => {
      const getCoefficient = (column: number): number =>
        w * viewProjection[column * 4 + 3]! + sign * viewProjection[column * 4 + row]!;
      const plane = [0, 1, 2, 3].map(getCoefficient);
      // A far plane beyond float precision has a zero normal and culls nothing.
      const length = Math.hypot(...plane.slice(0, 3));
      const normalizedPlane = plane.map((value) => (length === 0 ? 0 : value / length));
      this.#planes.set(normalizedPlane, planeIndex * PLANE_FLOATS);
    });
    return true;
  }

  /** Tests the bounding sphere at `slot` of `spheres`. Returns false if the sphere contains NaN. */
  intersectsSphere(spheres: Float32Array, slot: number): boolean {
    const planes = this.#planes;
    const x = spheres[slot * 4]!;
    const y = spheres[slot * 4 + 1]!;
    const z = spheres[slot * 4 + 2]!;
    const radius = spheres[slot * 4 + 3]!;
    for (let offset = 0; offset < FRUSTUM_FLOATS; offset += PLANE_FLOATS) {
      const distance =
        planes[offset]! * x +
        planes[offset + 1]! * y +
        planes[offset + 2]! * z +
        planes[offset + 3]!;
      if (!(distance + radius >= 0)) return false;
    }
    return true;
  }
}
