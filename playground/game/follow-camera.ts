/** A follow camera, behind and above a target that smoothly tracks the player. */

import type { SceneNode } from "shaderkiln/scene";
import { interpolatePoints, type VectorXZ } from "./vector-xz.ts";

/** Offsets of the camera and of its look-at point from the target, in meters. */
const CAMERA_OFFSET = { up: 9, back: 13 };
const LOOK_AT_OFFSET = { up: 1, ahead: 2.5 };
/** Distance multiplier for portrait viewports, whose horizontal field of view is narrower. */
const PORTRAIT_DISTANCE_SCALE = 1.35;
/** Exponential decay rate of the distance from the target to the player, per second. */
const FOLLOW_RATE = 4;

export class FollowCamera {
  #target: VectorXZ;

  constructor(start: VectorXZ) {
    this.#target = start;
  }

  updateTarget(playerPosition: VectorXZ, deltaSeconds: number): void {
    this.#target = interpolatePoints(
      this.#target,
      playerPosition,
      1 - Math.exp(-FOLLOW_RATE * deltaSeconds),
    );
  }

  applyToCamera(camera: SceneNode, aspect: number): void {
    const { x, z } = this.#target;
    const distanceScale = aspect < 1 ? PORTRAIT_DISTANCE_SCALE : 1;
    camera.setPosition(x, CAMERA_OFFSET.up * distanceScale, z + CAMERA_OFFSET.back * distanceScale);
    camera.lookAt(x, LOOK_AT_OFFSET.up, z - LOOK_AT_OFFSET.ahead);
  }
}
