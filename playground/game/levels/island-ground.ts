/** The island's heightfield: a low plateau that slopes into the sea at Y = 0, and a volcano. */

import type { Geometry } from "shaderkiln/scene";
import { smoothstep } from "../../shared/math.ts";
import { type Circle, getDistance, type VectorXZ } from "../vector-xz.ts";
import { createRadialGrid } from "./radial-grid.ts";

export const VOLCANO: Circle = { x: -4.6, z: -4.6, radius: 3.8 };

/** Mesh radius in meters. Beyond it, the seabed is too deep to be visible. */
const RADIUS = 15;
const RING_COUNT = 32;

export function getHeight(position: VectorXZ): number {
  const { x, z } = position;
  const angle = Math.atan2(z, x);
  const radialDistance =
    Math.hypot(x, z) + Math.sin(angle * 3 + 1) * 0.6 + Math.sin(angle * 5) * 0.35;
  const hills = Math.sin(x * 0.55 + 1) * Math.cos(z * 0.5) * 0.16;
  const plateau = (0.55 + hills) * (1 - smoothstep(6.5, 10, radialDistance));
  const shelf = 0.35 - smoothstep(9, 15.5, radialDistance) * 3.4;
  const volcanoDistance = getDistance(position, VOLCANO);
  const cone = (1 - smoothstep(2, VOLCANO.radius + 0.2, volcanoDistance)) * 1.15;
  const crater = 1 - smoothstep(1.5, 2.5, volcanoDistance);
  return plateau + shelf + cone - crater;
}

export function createGround(): Geometry {
  const radii = Array.from(
    { length: RING_COUNT },
    (_, index) => (index / (RING_COUNT - 1)) * RADIUS,
  );
  return createRadialGrid(radii, 72, getHeight);
}
