/** The state and rules of a running level: collect every crystal, then reach the portal. */

import { group, type SceneNode } from "shaderkiln/scene";
import { Crystal } from "./entities/crystal.ts";
import { Player } from "./entities/player.ts";
import { Portal } from "./entities/portal.ts";
import { FollowCamera } from "./follow-camera.ts";
import type { Level } from "./level.ts";
import { clampLength, getDistance, pushOutOfCircle, type VectorXZ } from "./vector-xz.ts";

/** A longer frame is split into substeps, so that the player cannot tunnel through colliders. */
const MAX_STEP_SECONDS = 1 / 30;
/** Meters per second. */
const WALKING_SPEED = 4.5;
/** The distance at which the player collects a crystal or enters the portal, in meters. */
const TRIGGER_RADIUS = 1.1;

export class LevelState {
  readonly root: SceneNode;
  readonly followCamera: FollowCamera;
  /** Elapsed game time in seconds. */
  time = 0;
  isWon = false;

  readonly #level: Level;
  readonly #player = new Player();
  readonly #portal: Portal;
  readonly #crystals: readonly Crystal[];
  #playerPosition: VectorXZ;

  constructor(level: Level) {
    this.#level = level;
    this.#playerPosition = level.start;
    this.followCamera = new FollowCamera(level.start);
    this.#portal = new Portal(level.portal, level.getHeight(level.portal));
    this.#crystals = level.crystals.map(
      (position) => new Crystal(position, level.getHeight(position)),
    );
    const entities = [this.#player, this.#portal, ...this.#crystals];
    this.root = group().add(level.scenery, ...entities.map(({ node }) => node));
    this.#simulateStep(0, { x: 0, z: 0 });
  }

  get remainingCrystalCount(): number {
    return this.#remainingCrystalPositions.length;
  }

  /** The vector from the player to the nearest crystal, or to the portal if none remains. */
  get goalOffset(): VectorXZ {
    const [nearest] = this.#remainingCrystalPositions.sort(
      (a, b) => getDistance(a, this.#playerPosition) - getDistance(b, this.#playerPosition),
    );
    const { x, z } = nearest ?? this.#level.portal;
    return { x: x - this.#playerPosition.x, z: z - this.#playerPosition.z };
  }

  advanceTime(deltaSeconds: number, movement: VectorXZ): void {
    const stepCount = Math.ceil(deltaSeconds / MAX_STEP_SECONDS);
    for (let step = 0; step < stepCount; step++)
      this.#simulateStep(deltaSeconds / stepCount, movement);
  }

  get #remainingCrystalPositions(): VectorXZ[] {
    return this.#crystals.filter(({ isCollected }) => !isCollected).map(({ position }) => position);
  }

  #simulateStep(deltaSeconds: number, movement: VectorXZ): void {
    this.time += deltaSeconds;
    this.#movePlayer(movement, deltaSeconds * WALKING_SPEED);
    const hazards = this.#level.update?.(this.time) ?? [];
    if (hazards.some((hazard) => this.#isPlayerWithin(hazard.radius, hazard))) {
      this.#playerPosition = this.#level.start;
    }
    for (const crystal of this.#crystals) {
      if (this.#isPlayerWithin(TRIGGER_RADIUS, crystal.position)) crystal.collect();
      crystal.update(this.time, deltaSeconds);
    }
    this.#portal.update(deltaSeconds, this.remainingCrystalCount === 0);
    this.isWon ||= this.#isPlayerWithin(TRIGGER_RADIUS, this.#level.portal);
    this.#player.update(
      this.#playerPosition,
      this.#level.getHeight(this.#playerPosition),
      movement,
      deltaSeconds,
    );
    this.followCamera.updateTarget(this.#playerPosition, deltaSeconds);
  }

  #isPlayerWithin(radius: number, position: VectorXZ): boolean {
    return getDistance(position, this.#playerPosition) < radius;
  }

  /** Collisions push the player out of each obstacle, so that the player slides along it. */
  #movePlayer(movement: VectorXZ, stepLength: number): void {
    const { obstacles, radius } = this.#level;
    const targetPosition = {
      x: this.#playerPosition.x + movement.x * stepLength,
      z: this.#playerPosition.z + movement.z * stepLength,
    };
    this.#playerPosition = clampLength(
      [...obstacles, this.#portal.collider].reduce(pushOutOfCircle, targetPosition),
      radius,
    );
  }
}
