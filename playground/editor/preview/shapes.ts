/** Preview geometries, each about 1 meter wide and subdivided for `vertex()` displacement. */

import { box, capsule, type Geometry, ground, plane, sphere } from "shaderkiln/scene";

interface PreviewShape {
  readonly geometry: Geometry;
  /** Height of the center above the platform, in meters. */
  readonly height: number;
}

export const SHAPES = {
  sphere: { geometry: sphere({ radius: 0.55, segments: 64 }), height: 0.55 },
  cube: { geometry: box({ width: 0.8, height: 0.8, depth: 0.8, segments: 12 }), height: 0.42 },
  plane: { geometry: plane({ width: 1.35, height: 0.9, segments: 32 }), height: 0.6 },
  capsule: { geometry: capsule({ radius: 0.33, height: 1.2, segments: 48 }), height: 0.6 },
  ground: { geometry: ground({ width: 1.4, depth: 1.4, segments: 32 }), height: 0.35 },
} satisfies Record<string, PreviewShape>;

export type Shape = keyof typeof SHAPES;

export function isShape(name: unknown): name is Shape {
  return typeof name === "string" && Object.hasOwn(SHAPES, name);
}
