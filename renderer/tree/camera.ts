import { formatMessage } from "../../format/messages.ts";
import type { Matrix } from "./matrix.ts";
import { type NodeOptions, SceneNode } from "./node.ts";

interface CameraOptions extends NodeOptions {
  /** In meters. A perspective camera requires a value above 0. Default: 0.1. */
  readonly near?: number;
  /** In meters. A perspective camera also accepts `Infinity`. Default: 1000. */
  readonly far?: number;
}

/** Faces local -Z, with Y up. The aspect ratio is the target's. Scale has no effect. */
export abstract class Camera extends SceneNode {
  near: number;
  far: number;
  /** Whether the projection is orthographic, with parallel view rays. */
  abstract readonly parallel: boolean;

  constructor(options: CameraOptions) {
    super(options);
    this.near = options.near ?? 0.1;
    this.far = options.far ?? 1000;
  }

  /** Returns half the frustum's height, in meters, at view depth `depth`. */
  abstract getHalfHeight(depth: number): number;

  /** Throws if the projection parameters are invalid. They are mutable, so it runs every frame. */
  protected abstract validateProjection(): void;

  /** Writes the projection matrix to `out`. Clip-space depth runs from 0 to 1. */
  project(out: Matrix, aspect: number): Matrix {
    const { near, far, parallel } = this;
    this.validateProjection();
    out.fill(0);
    out[5] = 1 / this.getHalfHeight(1);
    out[0] = out[5] / aspect;
    // This form stays finite when `far` is `Infinity`.
    out[10] = 1 / (parallel ? near - far : near / far - 1);
    out[14] = out[10] * near;
    if (parallel) out[15] = 1;
    else out[11] = -1;
    return out;
  }
}

export class PerspectiveCamera extends Camera {
  readonly parallel = false;
  /** The vertical field of view, in degrees. */
  fov: number;

  constructor(options: CameraOptions & { readonly fov?: number }) {
    super(options);
    this.fov = options.fov ?? 50;
    this.validateProjection();
  }

  protected validateProjection(): void {
    const { near, far, fov } = this;
    if (near > 0 && near < far && fov > 0 && fov < 180) return;
    throw new RangeError(
      formatMessage`perspectiveCamera() requires 0 < near < far and 0 < fov < 180, got near ${near}, far ${far}, fov ${fov}.`,
    );
  }

  getHalfHeight(depth: number): number {
    return Math.tan((this.fov * Math.PI) / 360) * depth;
  }
}

export class OrthographicCamera extends Camera {
  readonly parallel = true;
  /** The height of the view volume, in meters. */
  height: number;

  constructor(options: CameraOptions & { readonly height?: number }) {
    super(options);
    this.height = options.height ?? 2;
    this.validateProjection();
  }

  protected validateProjection(): void {
    const { near, far, height } = this;
    if (near < far && height > 0 && Number.isFinite(far - near + height)) return;
    throw new RangeError(
      formatMessage`orthographicCamera() requires near < far and height > 0, all finite, got near ${near}, far ${far}, height ${height}.`,
    );
  }

  getHalfHeight(): number {
    return this.height / 2;
  }
}

/** `fov` is 50 degrees by default. */
export function perspectiveCamera(
  options: CameraOptions & { readonly fov?: number } = {},
): PerspectiveCamera {
  return new PerspectiveCamera(options);
}

/** `height` is 2 meters by default. */
export function orthographicCamera(
  options: CameraOptions & { readonly height?: number } = {},
): OrthographicCamera {
  return new OrthographicCamera(options);
}
