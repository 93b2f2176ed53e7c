/** The camera presets of the gallery page. */

import type { Point } from "./parametric-surface.ts";

export interface CameraPreset {
  readonly position: Point;
  readonly lookAt: Point;
  /** Vertical field of view in degrees. */
  readonly fov: number;
}

/** Each `fov` is for an aspect ratio of 1. */
export const CAMERA_PRESETS: Readonly<Record<string, CameraPreset>> = {
  car: { position: [5.6, 1.45, 4.6], lookAt: [0.25, 0.55, 0], fov: 33 },
  wheel: { position: [1.9, 0.95, 2.8], lookAt: [1.28, 0.5, 0.8], fov: 32 },
  terrain: { position: [-26, 7, 14], lookAt: [30, 10, -22], fov: 50 },
};

const RADIANS_PER_DEGREE = Math.PI / 180;

/** For an `aspect` below 1, widens `fov` to preserve the horizontal field of view. */
export function getCameraOptions(preset: CameraPreset, aspect: number): CameraPreset {
  const { position, lookAt, fov } = preset;
  const tanHalfFov = Math.tan((fov / 2) * RADIANS_PER_DEGREE) / Math.min(aspect, 1);
  return { position, lookAt, fov: (2 * Math.atan(tanHalfFov)) / RADIANS_PER_DEGREE };
}
