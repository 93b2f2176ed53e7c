/** Tessellates a parametric surface into the arrays that `geometry()` takes. */

export type Point = readonly [x: number, y: number, z: number];

export interface SurfaceArrays {
  readonly positions: number[];
  readonly normals: number[];
  readonly uvs: number[];
  readonly indices: number[];
}

/** `u` and `v` are in [0, 1]. Viewed from the front, `u` increases rightward and `v` downward. */
export function tessellateSurface(
  columnCount: number,
  rowCount: number,
  getPoint: (u: number, v: number) => Point,
): SurfaceArrays {
  const arrays: SurfaceArrays = { positions: [], normals: [], uvs: [], indices: [] };
  for (let row = 0; row <= rowCount; row++) {
    for (let column = 0; column <= columnCount; column++) {
      const [u, v] = [column / columnCount, row / rowCount];
      // Central differences, also across the edges, so that adjacent surfaces have equal normals.
      const tangentU = getDisplacement(
        getPoint(u - 0.5 / columnCount, v),
        getPoint(u + 0.5 / columnCount, v),
      );
      const tangentV = getDisplacement(
        getPoint(u, v - 0.5 / rowCount),
        getPoint(u, v + 0.5 / rowCount),
      );
      arrays.positions.push(...getPoint(u, v));
      arrays.normals.push(...computeNormal(tangentV, tangentU));
      arrays.uvs.push(u, v);
      const [upper, lower] = [
        row * (columnCount + 1) + column,
        (row + 1) * (columnCount + 1) + column,
      ];
      if (row < rowCount && column < columnCount) {
        arrays.indices.push(upper, lower, upper + 1, upper + 1, lower, lower + 1);
      }
    }
  }
  return arrays;
}

export function getDisplacement(from: Point, to: Point): Point {
  return [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
}

/** Returns the normalized cross product, or +Y where the surface degenerates to a point. */
function computeNormal([ax, ay, az]: Point, [bx, by, bz]: Point): number[] {
  const cross = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
  const length = Math.hypot(...cross);
  return length > 0 ? cross.map((component) => component / length) : [0, 1, 0];
}
