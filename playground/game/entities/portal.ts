/** The level exit: a ring inside a force field, which fades out when the portal opens. */

import { group, mesh, type SceneNode, sphere, torus } from "shaderkiln/scene";
import halo from "../materials/halo.material.json";
import inked from "../materials/inked.material.json";
import shield from "../materials/shield.material.json";
import type { Circle, VectorXZ } from "../vector-xz.ts";

const OPENING_SECONDS = 1;
const SHIELD_RADIUS = 2.3;
const RING = torus({ radius: 1.15, tube: 0.2, segments: 24 });
const SPHERE = sphere({ radius: 1, segments: 28 });

export class Portal {
  readonly node: SceneNode;

  readonly #position: VectorXZ;
  readonly #shield = mesh(SPHERE, shield, { position: [0, 0.6, 0], scale: SHIELD_RADIUS });
  readonly #light = mesh(SPHERE, halo, { position: [0, 1.15, 0], tint: "#58d8ff" });
  #openProgress = 0;

  constructor(position: VectorXZ, groundHeight: number) {
    this.#position = position;
    this.node = group({ position: [position.x, groundHeight, position.z] }).add(
      mesh(RING, inked, { tint: "#ffd66b", position: [0, 1.15, 0], rotation: [Math.PI / 2, 0, 0] }),
      this.#shield,
      this.#light,
    );
  }

  /** The force field's collider. Its radius is 0 once the portal starts to open. */
  get collider(): Circle {
    return { ...this.#position, radius: this.#openProgress ? 0 : SHIELD_RADIUS + 0.3 };
  }

  update(deltaSeconds: number, isOpen: boolean): void {
    if (isOpen)
      this.#openProgress = Math.min(this.#openProgress + deltaSeconds / OPENING_SECONDS, 1);
    const openProgress = this.#openProgress;
    // `charge` peaks above 1 before it fades to 0.
    this.#shield.set({ charge: (1 - openProgress) * (1 + openProgress * 6) }).visible =
      openProgress < 1;
    this.#light.setScale(0.9 + openProgress * 1.8);
  }
}
