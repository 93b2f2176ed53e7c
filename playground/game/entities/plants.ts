/** Trees and grass. Meshes with the same geometry and shader are instanced in one draw call. */

import type { Color, Vec3 } from "shaderkiln/runtime";
import {
  cylinder,
  type Geometry,
  geometry,
  group,
  mesh,
  type SceneNode,
  sphere,
} from "shaderkiln/scene";
import grass from "../materials/grass.material.json";
import painted from "../materials/painted.material.json";
import { convertPolarToXZ, scatterPoints } from "../vector-xz.ts";

const TRUNK = cylinder({ radius: 0.16, height: 2, segments: 7 });
const CROWN = sphere({ radius: 1, segments: 14 });
const TUFT = createTuftGeometry(9, 0.42);

/** The position and scale of each foliage sphere. */
const FOLIAGE: readonly (readonly [Vec3, number])[] = [
  [[0, 2.5, 0], 1],
  [[0.75, 1.95, 0.25], 0.68],
  [[-0.7, 2.05, 0.3], 0.62],
];

export function createTree(position: Vec3, tint: Color): SceneNode {
  const variation = Math.sin(position[0] * 12.9);
  return group({ position, rotation: [0, variation, 0], scale: 1 + variation * 0.15 }).add(
    mesh(TRUNK, painted, { tint: "#8a5a3c", position: [0, 0.8, 0] }),
    ...FOLIAGE.map(([position, scale]) => mesh(CROWN, painted, { tint, position, scale })),
  );
}

export function createTuft(position: Vec3, height: number): SceneNode {
  return mesh(TUFT, grass, { position, rotation: [0, position[0] * 40, 0], scale: [1, height, 1] });
}

/** Each blade has base, middle and tip vertices, so that it can bend. V is 0 at the tip. */
function createTuftGeometry(bladeCount: number, radius: number): Geometry {
  const blades = scatterPoints(bladeCount, radius).map(({ x, z }, index) => {
    const halfWidth = convertPolarToXZ(0.055, index * 1.3);
    const bladeHeight = 0.8 + 0.2 * Math.sin(index * 5);
    const getVertex = (side: number, heightFraction: number): number[] => {
      const spread = 1 + heightFraction * heightFraction * 0.4;
      return [
        x * spread + halfWidth.x * side,
        heightFraction * bladeHeight,
        z * spread + halfWidth.z * side,
      ];
    };
    return {
      positions: [
        getVertex(-1, 0),
        getVertex(1, 0),
        getVertex(-0.8, 0.55),
        getVertex(0.8, 0.55),
        getVertex(0, 1),
      ],
      uvs: [0, 1, 1, 1, 0, 0.45, 1, 0.45, 0.5, 0],
      indices: [0, 1, 2, 2, 1, 3, 2, 3, 4].map((vertex) => index * 5 + vertex),
    };
  });
  return geometry({
    positions: blades.flatMap(({ positions }) => positions.flat()),
    uvs: blades.flatMap(({ uvs }) => uvs),
    indices: blades.flatMap(({ indices }) => indices),
  });
}
