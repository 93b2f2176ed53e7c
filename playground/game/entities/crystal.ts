/** The collectible. All crystals share one draw call; `progress` is an instance param. */

import {
  emitter,
  type Geometry,
  geometry,
  group,
  mesh,
  type SceneNode,
  sphere,
} from "shaderkiln/scene";
import crystal from "../materials/crystal.material.json";
import halo from "../materials/halo.material.json";
import sparks from "../materials/sparks.material.json";
import { convertPolarToXZ, type VectorXZ } from "../vector-xz.ts";

const DISSOLVE_SECONDS = 1.4;
const PINK = "#ff5ab4";
const GEM = createGem(6, 0.36, 0.6);
const SPHERE = sphere({ radius: 1, segments: 16 });

export class Crystal {
  readonly node: SceneNode;
  readonly position: VectorXZ;

  readonly #gem = mesh(GEM, crystal);
  readonly #halo = mesh(SPHERE, halo, { tint: PINK });
  readonly #sparks = emitter({
    material: sparks,
    rate: 0,
    lifetime: [0.6, DISSOLVE_SECONDS],
    velocity: [0, 3.5, 0],
    speed: [0.4, 1],
    spread: 110,
    gravity: [0, -3, 0],
    size: [0.5, 0.2],
    color: PINK,
  });
  readonly #groundHeight: number;
  #isCollected = false;
  #progress = 0;

  constructor(position: VectorXZ, groundHeight: number) {
    this.position = position;
    this.#groundHeight = groundHeight;
    this.node = group().add(this.#gem, this.#halo, this.#sparks);
  }

  get isCollected(): boolean {
    return this.#isCollected;
  }

  collect(): void {
    if (!this.#isCollected) this.#sparks.burst(40);
    this.#isCollected = true;
  }

  update(time: number, deltaSeconds: number): void {
    if (this.isCollected)
      this.#progress = Math.min(this.#progress + deltaSeconds / DISSOLVE_SECONDS, 1);
    const progress = this.#progress;
    const { x, z } = this.position;
    const hoverHeight = 1.1 + Math.sin(time * 2 + x) * 0.12 + Math.sqrt(progress) * 1.8;
    this.node.setPosition(x, this.#groundHeight + hoverHeight, z).visible = progress < 1;
    this.#gem.set({ progress });
    this.#gem.setRotation(0, time + z, 0.15).setScale(1 + progress);
    this.#halo.setScale(1 - progress);
  }
}

/** Creates a bipyramid. Vertices are not shared, so each face is flat-shaded. */
function createGem(sideCount: number, radius: number, height: number): Geometry {
  const getEquatorVertex = (index: number): number[] => {
    const { x, z } = convertPolarToXZ(radius, (index / sideCount) * 2 * Math.PI);
    return [x, 0, z];
  };
  const faces = Array.from({ length: sideCount }, (_, index) => [
    [getEquatorVertex(index + 1), getEquatorVertex(index), [0, height, 0]],
    [getEquatorVertex(index), getEquatorVertex(index + 1), [0, -height, 0]],
  ]);
  return geometry({ positions: faces.flat(3) });
}
