/** Vector math on the ground plane, in meters: +X is east and +Z is south. Levels supply Y. */

export interface VectorXZ {
  readonly x: number;
  readonly z: number;
}

export interface Circle extends VectorXZ {
  readonly radius: number;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function getDistance(a: VectorXZ, b: VectorXZ): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/** Interpolates linearly: a `fraction` of 0 returns `from`, and 1 returns `to`. */
export function interpolatePoints(from: VectorXZ, to: VectorXZ, fraction: number): VectorXZ {
  return { x: from.x + (to.x - from.x) * fraction, z: from.z + (to.z - from.z) * fraction };
}

export function clampLength({ x, z }: VectorXZ, maxLength: number): VectorXZ {
  const scale = Math.min(maxLength / Math.hypot(x, z), 1);
  return { x: x * scale, z: z * scale };
}

/** Returns the point nearest to `point` that is not inside `circle`. */
export function pushOutOfCircle(point: VectorXZ, circle: Circle): VectorXZ {
  if (getDistance(point, circle) >= circle.radius) return point;
  const { x, z } = convertPolarToXZ(
    circle.radius,
    Math.atan2(point.z - circle.z, point.x - circle.x),
  );
  return { x: circle.x + x, z: circle.z + z };
}

/** `angle` is in radians, from +X toward +Z. */
export function convertPolarToXZ(radius: number, angle: number): VectorXZ {
  return { x: Math.cos(angle) * radius, z: Math.sin(angle) * radius };
}

/** Distributes `count` points evenly over a disc, on a golden-angle spiral. */
export function scatterPoints(count: number, radius: number): VectorXZ[] {
  return Array.from({ length: count }, (_, index) =>
    convertPolarToXZ(Math.sqrt((index + 0.5) / count) * radius, index * GOLDEN_ANGLE),
  );
}
