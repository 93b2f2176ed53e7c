/** The second level: a paved court on a lava lake, where sentries orbit a hologram. */

import { box, cylinder, group, mesh, type SceneNode, sphere, torus } from "shaderkiln/scene";
import { createEmbers } from "../entities/fire.ts";
import { createFlagpole } from "../entities/flagpole.ts";
import type { Level } from "../level.ts";
import beacon from "../materials/beacon.material.json";
import halo from "../materials/halo.material.json";
import lake from "../materials/lake.material.json";
import marble from "../materials/marble.material.json";
import paving from "../materials/paving.material.json";
import sentry from "../materials/sentry.material.json";
import { type Circle, convertPolarToXZ, type VectorXZ } from "../vector-xz.ts";
import scene from "./kiln.scene.json";
import { createRadialGrid } from "./radial-grid.ts";

const COURT_RADIUS = 9;
const PEDESTAL: Circle = { x: 0, z: 0, radius: 1.6 };

/** No column is on the south side, where it would occlude the player. */
const COLUMNS = [0.1, 0.9, 1.1, 1.3, 1.7, 1.9].map((halfTurns) =>
  convertPolarToXZ(8, halfTurns * Math.PI),
);

/** `orbitRadius` is in meters and `speed` in radians per second. */
const PATROLS = [
  { orbitRadius: 3, speed: 0.9 },
  { orbitRadius: 4.6, speed: -0.6 },
];

const SHAFT = cylinder({ radius: 0.42, height: 3, segments: 14 });
const SLAB = box({ width: 1.15, height: 0.3, depth: 1.15 });
const SPHERE = sphere({ radius: 0.55, segments: 20 });
const HOOP = torus({ radius: 1.15, tube: 0.09, segments: 24 });

const sentries = PATROLS.map((patrol) => ({ ...patrol, node: mesh(SPHERE, sentry) }));
const hoops = [1, 0.78].map((scale) => mesh(HOOP, beacon, { position: [0, 2.1, 0], scale }));

function createColumn({ x, z }: VectorXZ): SceneNode {
  return group({ position: [x, 0, z] }).add(
    mesh(SLAB, marble, { position: [0, 0.15, 0] }),
    mesh(SHAFT, marble, { position: [0, 1.6, 0] }),
    mesh(SLAB, marble, { position: [0, 3.2, 0] }),
    mesh(SPHERE, halo, { position: [0, 3.9, 0], scale: 2, tint: "#ff9a3c" }),
  );
}

function createScenery(): SceneNode {
  const lava = createRadialGrid([COURT_RADIUS - 0.2, 20, 120], 24, () => -0.3);
  return group().add(
    mesh(cylinder({ radius: COURT_RADIUS, height: 1, segments: 40 }), paving, {
      position: [0, -0.5, 0],
    }),
    mesh(torus({ radius: COURT_RADIUS, tube: 0.32, segments: 40 }), marble),
    mesh(cylinder({ radius: PEDESTAL.radius - 0.3, height: 1, segments: 24 }), marble),
    mesh(lava, lake),
    mesh(SPHERE, beacon, { position: [0, 2.1, 0] }),
    createEmbers(COURT_RADIUS * 3.4),
    ...hoops,
    ...COLUMNS.map(createColumn),
    ...sentries.map(({ node }) => node),
    createFlagpole([-3.6, 0, -7.6]),
    createFlagpole([2.6, 0, -8]),
  );
}

function updateEntities(time: number): Circle[] {
  for (const [index, hoop] of hoops.entries()) hoop.setRotation(1 + index, time * (index - 0.6), 0);
  return sentries.map(({ orbitRadius, speed, node }) => {
    const { x, z } = convertPolarToXZ(orbitRadius, time * speed);
    node.setPosition(x, 0.85 + Math.sin(time * 3 + orbitRadius) * 0.1, z);
    return { x, z, radius: 0.85 };
  });
}

export default {
  scene,
  viewSettings: {
    sun: { direction: [0.6, 0.65, 0.3], color: "#dcdcff", intensity: 0.85 },
    ambient: { sky: [0.3, 0.27, 0.4], ground: [0.95, 0.36, 0.14] },
    background: "#3c1c2c",
    wind: [0.6, 0, 0],
  },
  scenery: createScenery(),
  start: { x: 0, z: 6.5 },
  crystals: [0.25, 0.75, 1, 1.25, 1.75, 0].map((halfTurns) =>
    convertPolarToXZ(5.8, halfTurns * Math.PI),
  ),
  portal: { x: 0, z: -6.2 },
  radius: COURT_RADIUS - 0.6,
  obstacles: [PEDESTAL, ...COLUMNS.map((point) => ({ ...point, radius: 1 }))],
  getHeight: () => 0,
  update: updateEntities,
} satisfies Level;
