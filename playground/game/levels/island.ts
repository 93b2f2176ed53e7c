/** The first level: a grassy island with strong wind. */

import type { Color, Vec3 } from "shaderkiln/runtime";
import { cylinder, group, mesh, type SceneNode, sphere } from "shaderkiln/scene";
import { createEruption } from "../entities/fire.ts";
import { createFlagpole } from "../entities/flagpole.ts";
import { createTree, createTuft } from "../entities/plants.ts";
import type { Level } from "../level.ts";
import land from "../materials/land.material.json";
import lava from "../materials/lava.material.json";
import painted from "../materials/painted.material.json";
import sea from "../materials/sea.material.json";
import { type Circle, getDistance, scatterPoints, type VectorXZ } from "../vector-xz.ts";
import scene from "./island.scene.json";
import { createGround, getHeight, VOLCANO } from "./island-ground.ts";
import { createRadialGrid } from "./radial-grid.ts";

const PORTAL: VectorXZ = { x: 2.8, z: -4.8 };

const FLAGS: readonly VectorXZ[] = [
  { x: -0.6, z: -7.6 },
  { x: 5.2, z: -7 },
];

const TREES: readonly (VectorXZ & { readonly tint: Color })[] = [
  { x: 8.2, z: -2, tint: "#58b847" },
  { x: -8, z: 3.2, tint: "#ff9ec0" },
  { x: 7.8, z: 3, tint: "#ffb838" },
];

const ROCKS: readonly Circle[] = [
  { x: -7.5, z: 8.2, radius: 0.9 },
  { x: -6.2, z: 9.4, radius: 0.5 },
  { x: 12, z: -4, radius: 1.3 },
  { x: 4.5, z: 10.3, radius: 0.7 },
  { x: 8, z: -11.5, radius: 1.8 },
];

const toGroundPosition = (point: VectorXZ): Vec3 => [point.x, getHeight(point), point.z];

/** Scatters grass in patches above the beach, away from the volcano and the portal. */
function createGrass(): SceneNode[] {
  return scatterPoints(400, 9).flatMap((point) => {
    const density = Math.sin(point.x * 0.7 + 2.2) * Math.sin(point.z * 0.6 + 2.6) + 0.35;
    const isClear =
      getDistance(point, VOLCANO) > VOLCANO.radius + 0.5 && getDistance(point, PORTAL) > 2.4;
    const hasGrass = isClear && density > 0.1 && getHeight(point) > 0.62;
    return hasGrass ? createTuft(toGroundPosition(point), 0.35 + density * 0.4) : [];
  });
}

function createScenery(): SceneNode {
  const water = createRadialGrid([9.3, 11, 13, 16, 20, 30, 60, 120], 32, () => 0);
  const boulder = sphere({ radius: 1, segments: 10 });
  return group().add(
    mesh(createGround(), land),
    mesh(water, sea),
    mesh(cylinder({ radius: 2.2, height: 0.1, segments: 12 }), lava, {
      position: [VOLCANO.x, 1.45, VOLCANO.z],
    }),
    createEruption([VOLCANO.x, 1.5, VOLCANO.z]),
    ...createGrass(),
    ...FLAGS.map((point) => createFlagpole(toGroundPosition(point))),
    ...TREES.map((point) => createTree(toGroundPosition(point), point.tint)),
    ...ROCKS.map(({ x, z, radius }) =>
      mesh(boulder, painted, {
        tint: "#a39cab",
        position: [x, 0, z],
        rotation: [x, z, 0],
        scale: [radius, radius * 0.75, radius * 1.1],
      }),
    ),
  );
}

export default {
  scene,
  viewSettings: {
    sun: { direction: [-0.55, 0.75, 0.45], color: "#fff0d8", intensity: 0.95 },
    ambient: { sky: [0.4, 0.48, 0.62], ground: [0.25, 0.24, 0.18] },
    background: "#b4e0f5",
    wind: [1.2, 0, 0.2],
  },
  scenery: createScenery(),
  start: { x: 0, z: 4.5 },
  crystals: [
    { x: -3.8, z: 5 },
    { x: -4.2, z: 0.8 },
    { x: 0.6, z: -0.8 },
    { x: 5.2, z: 0.4 },
    { x: 4, z: 5.4 },
  ],
  portal: PORTAL,
  radius: 9.8,
  obstacles: [
    VOLCANO,
    ...ROCKS,
    ...[...FLAGS, ...TREES].map((point) => ({ ...point, radius: 0.5 })),
  ],
  getHeight,
} satisfies Level;
