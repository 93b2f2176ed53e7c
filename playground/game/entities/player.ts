/** The player model, built from primitives. Its parts share two materials and differ by `tint`. */

import { cone, cylinder, group, mesh, type SceneNode, sphere } from "shaderkiln/scene";
import coat from "../materials/coat.material.json";
import inked from "../materials/inked.material.json";
import type { VectorXZ } from "../vector-xz.ts";

const SPHERE = sphere({ segments: 16 });
const CONE = cone({ segments: 14 });
const DISC = cylinder({ segments: 14 });
const SIDES = [-1, 1];
const SKIN_COLOR = "#ffe2c4";
/** Exponential decay rate of the heading error at full speed, per second. */
const TURN_RATE = 14;
/** Walk cycle frequency in radians per second: `idle + speed * perSpeed`. */
const WALK_FREQUENCY = { idle: 2, perSpeed: 11 };

export class Player {
  readonly node: SceneNode;

  readonly #body = createBody();
  readonly #feet = SIDES.map((side) => ({
    side,
    node: mesh(SPHERE, inked, { tint: "#5a3a2e", scale: [0.26, 0.2, 0.36] }),
  }));
  /** Rotation around Y in radians. At 0 the player faces the camera. */
  #heading = 0;
  /** Phase of the walk cycle in radians. */
  #walkPhase = 0;

  constructor() {
    this.node = group().add(this.#body, ...this.#feet.map(({ node }) => node));
  }

  update({ x, z }: VectorXZ, height: number, movement: VectorXZ, deltaSeconds: number): void {
    const speed = Math.hypot(movement.x, movement.z);
    const headingError = Math.atan2(movement.x, movement.z) - this.#heading;
    const wrappedError = Math.atan2(Math.sin(headingError), Math.cos(headingError));
    this.#heading += wrappedError * (1 - Math.exp(-TURN_RATE * speed * deltaSeconds));
    this.#walkPhase += (WALK_FREQUENCY.idle + speed * WALK_FREQUENCY.perSpeed) * deltaSeconds;

    const swing = Math.sin(this.#walkPhase);
    this.node.setPosition(x, height, z).setRotation(0, this.#heading, 0);
    this.#body.setPosition(0, Math.abs(swing) * (0.02 + speed * 0.1), 0);
    this.#body.setRotation(speed * 0.15, 0, swing * speed * 0.08);
    for (const { side, node } of this.#feet) {
      node.setPosition(side * 0.19, 0.09, 0.08 + side * swing * speed * 0.3);
    }
  }
}

function createBody(): SceneNode {
  const hat = group({ position: [0, 1.45, -0.06], rotation: [-0.35, 0, 0.1] }).add(
    mesh(DISC, coat, { scale: [1.05, 0.05, 1.05] }),
    mesh(DISC, inked, { tint: "#ffd66b", position: [0, 0.08, 0], scale: [0.62, 0.12, 0.62] }),
    mesh(CONE, coat, { position: [0, 0.42, 0], scale: [0.64, 0.8, 0.64] }),
  );
  return group().add(
    hat,
    mesh(SPHERE, coat, { position: [0, 0.55, 0], scale: [0.85, 0.9, 0.8] }),
    mesh(SPHERE, inked, { tint: SKIN_COLOR, position: [0, 1.17, 0.03], scale: 0.7 }),
    ...SIDES.flatMap((side) => [
      mesh(SPHERE, inked, { tint: SKIN_COLOR, position: [side * 0.48, 0.58, 0.08], scale: 0.22 }),
      mesh(SPHERE, inked, {
        tint: "#241c30",
        position: [side * 0.13, 1.22, 0.34],
        scale: [0.09, 0.15, 0.07],
      }),
    ]),
  );
}
