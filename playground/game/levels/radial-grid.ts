import { type Geometry, geometry } from "shaderkiln/scene";
import { convertPolarToXZ, type VectorXZ } from "../vector-xz.ts";

/** World distance per UV unit, in meters. */
const METERS_PER_UV = 100;

/**
 * Creates a heightfield of concentric rings around the origin, one per entry of the ascending
 * `radii`. A first radius above 0 leaves a hole, which avoids overdraw under an island.
 */
export function createRadialGrid(
  radii: readonly number[],
  segments: number,
  getHeight: (point: VectorXZ) => number,
): Geometry {
  const points = radii.flatMap((radius) =>
    Array.from({ length: segments }, (_, index) =>
      convertPolarToXZ(radius, (index / segments) * 2 * Math.PI),
    ),
  );
  const indices = points.slice(segments).flatMap((_, current) => {
    const next = current - (current % segments) + ((current + 1) % segments);
    return [current, next, next + segments, current, next + segments, current + segments];
  });
  return geometry({
    positions: points.flatMap((point) => [point.x, getHeight(point), point.z]),
    uvs: points.flatMap(({ x, z }) => [x / METERS_PER_UV, z / METERS_PER_UV]),
    indices,
  });
}
