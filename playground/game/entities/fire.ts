/** Lava particle emitters. They start at a negative time, so the first frame has particles. */

import type { Vec3 } from "shaderkiln/runtime";
import { emitter, type SceneNode } from "shaderkiln/scene";
import smoke from "../materials/smoke.material.json";
import sparks from "../materials/sparks.material.json";

const START_TIME = -10;
const EMBER_OPTIONS = {
  material: sparks,
  start: START_TIME,
  color: ["#ffa030", "#ff4a10"],
} as const;

/** Ballistic sparks under a smoke plume that drifts with the wind. */
export function createEruption(position: Vec3): SceneNode {
  return emitter({
    material: smoke,
    position,
    start: START_TIME,
    rate: 5,
    lifetime: [3, 4],
    area: [1, 0, 1],
    velocity: [0, 1, 0],
    spread: 12,
    gravity: [0.3, 0, 0],
    size: [1.3, 2.2, 2.8],
    color: ["#2c2226", "#585058", "#a8a4ac"],
    opacity: [0, 0.9, 0.55, 0],
    // Depth sorting uses centers, and the sea's center can be nearer than the plume in front of it.
    sort: false,
  }).add(
    emitter({
      ...EMBER_OPTIONS,
      rate: 28,
      lifetime: [0.9, 1.5],
      area: [1.2, 0, 1.2],
      velocity: [0, 4.5, 0],
      speed: [0.6, 1],
      spread: 22,
      gravity: [0, -5, 0],
      size: [0.32, 0.18],
      opacity: [1, 1, 0],
    }),
  );
}

/** Embers that rise from a square of side `width`, centered at the origin. */
export function createEmbers(width: number): SceneNode {
  return emitter({
    ...EMBER_OPTIONS,
    position: [0, -0.3, 0],
    rate: 45,
    lifetime: [2.5, 4.5],
    area: [width, 0, width],
    velocity: [0.3, 1, 0],
    speed: [0.5, 1.2],
    spread: 25,
    size: [0.34, 0.16],
    opacity: [0, 1, 0.8, 0],
  });
}
