/** The camera and lighting uniforms of one frame. */

import { CAMERA_BYTES } from "../../format/camera.ts";
import { FRAME_BYTES, packFrame, type Vec2, type Vec3 } from "../../runtime/index.ts";
import { registry } from "../../runtime/registry.ts";
import { hasHostCapabilities } from "../../runtime/support/flags.ts";
import { toLinear } from "../tree/color.ts";
import {
  cross,
  getColumn,
  invertAffine,
  invertProjection,
  MATRIX_FLOATS,
  type Matrix,
  multiplyMatrices,
  normalizeVector,
} from "../tree/matrix.ts";
import type { ViewSettings } from "./settings.ts";

/** In meters. It replaces an infinite far plane in shaders, which cannot represent infinity. */
const MAX_FAR_DISTANCE = 1e9;

export class FrameUniforms {
  readonly floats: Float32Array<ArrayBuffer> = new Float32Array((FRAME_BYTES + CAMERA_BYTES) / 4);
  readonly #view = this.#getCameraMatrix(0);
  readonly #inverseView = this.#getCameraMatrix(1);
  readonly #projection = this.#getCameraMatrix(2);
  readonly #inverseProjection = this.#getCameraMatrix(3);
  readonly viewProjection: Matrix = this.#getCameraMatrix(4);
  position: Vec3 = [0, 0, 0];
  forward: Vec3 = [0, 0, -1];
  /** A unit vector toward the sun. */
  sunDirection: Vec3 = [0, 1, 0];
  /** The target's width divided by its height. */
  aspect = 1;
  /** The application's time in seconds, not wrapped. */
  time = 0;

  /** The number of `floats` to upload, which excludes the camera's matrices if nothing reads them. */
  get uploadLength(): number {
    return hasHostCapabilities && registry.readsCameraMatrices
      ? this.floats.length
      : FRAME_BYTES / 4;
  }

  /** `size` is the scene's resolution in pixels, after the render scale. */
  update(settings: ViewSettings, time: number, aspect: number, size: Vec2): void {
    const { camera, sun, ambient } = settings;
    const world = camera.worldMatrix;
    this.time = time;
    this.aspect = aspect;
    this.position = getColumn(world, 3);
    this.forward = normalizeVector(getColumn(world, 2), -1);
    this.sunDirection = normalizeVector(sun.direction);

    // Orthonormalize the basis, since a parent's scale can shear or mirror the camera's axes.
    const right = normalizeVector(cross(this.forward, getColumn(world, 1)));
    const cameraMatrix = this.#inverseView;
    cameraMatrix.set(right);
    cameraMatrix.set(cross(right, this.forward), 4);
    cameraMatrix.set(normalizeVector(getColumn(world, 2)), 8);
    cameraMatrix.set(this.position, 12);
    multiplyMatrices(
      this.viewProjection,
      camera.project(this.#projection, aspect),
      invertAffine(this.#view, cameraMatrix),
    );
    if (hasHostCapabilities) invertProjection(this.#inverseProjection, this.#projection);

    this.floats.set(
      packFrame({
        ...this,
        parallel: camera.parallel,
        near: camera.near,
        far: Math.min(camera.far, MAX_FAR_DISTANCE),
        sunColor: toLinear(sun.color).map((channel) => channel * sun.intensity),
        sky: toLinear(ambient.sky),
        ground: toLinear(ambient.ground),
        wind: settings.wind,
        resolution: size,
      }),
    );
  }

  /** Returns a view into `floats`. Its last element is 1, as in every affine matrix. */
  #getCameraMatrix(index: number): Matrix {
    const start = FRAME_BYTES / 4 + index * MATRIX_FLOATS;
    return this.floats.subarray(start, start + MATRIX_FLOATS).fill(1, -1) as Matrix;
  }
}
