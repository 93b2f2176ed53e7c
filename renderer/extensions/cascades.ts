/** Fits the sun's shadow cascades around depth slices of the camera frustum. */

import type { Camera } from "../tree/camera.ts";
import { cross, dot, type Matrix, normalizeVector } from "../tree/matrix.ts";
import type { FrameUniforms } from "../view/frame.ts";

/** How far toward the sun, in meters, an entity outside the frustum still casts a shadow. */
const MAX_CASTER_DISTANCE = 1000;

/** The blend between uniform splits (0) and logarithmic splits (1), which suit perspective. */
const LOGARITHMIC_SPLIT_WEIGHT = 0.8;

/** The border at each edge of a map, in texels, for snapping, filtering and the normal offset. */
const MARGIN_TEXELS = 5;

/** Returns the view depth at which the first `fraction` of the cascades ends. */
export function computeSplitDepth(camera: Camera, distance: number, fraction: number): number {
  const { near, parallel } = camera;
  const far = Math.max(Math.min(camera.far, distance), near);
  const uniformSplit = near + (far - near) * fraction;
  if (parallel) return uniformSplit;
  const logarithmicSplit = near * (far / near) ** fraction;
  return uniformSplit + (logarithmicSplit - uniformSplit) * LOGARITHMIC_SPLIT_WEIGHT;
}

/**
 * Writes to `out` the matrix of a shadow map `size` texels wide that covers view depths `start` to
 * `end`, and returns the texel width in meters. The map bounds a sphere and snaps to whole texels,
 * so shadow edges stay stable as the camera rotates and moves.
 */
export function fitCascade(
  out: Matrix,
  camera: Camera,
  { position, forward, aspect, sunDirection }: FrameUniforms,
  [start, end]: readonly [number, number],
  size: number,
): number {
  const nearCorner = camera.getHalfHeight(start) * Math.hypot(1, aspect);
  const farCorner = camera.getHalfHeight(end) * Math.hypot(1, aspect);
  const centerOffset = (farCorner ** 2 - nearCorner ** 2) / (2 * (end - start) || 1);
  const depth = Math.min((start + end) / 2 + centerOffset, end);
  const texelSize = (2 * Math.hypot(end - depth, farCorner)) / (size - 2 * MARGIN_TEXELS);
  const radius = (texelSize * size) / 2;

  const isSunVertical = Math.abs(sunDirection[1]) >= 0.99;
  const right = normalizeVector(cross(isSunVertical ? [0, 0, -1] : [0, 1, 0], sunDirection));
  const length = 2 * radius + MAX_CASTER_DISTANCE;
  const rows = [
    [right, 1 / radius, 0],
    [cross(sunDirection, right), 1 / radius, 0],
    [sunDirection, -1 / length, 1 - radius / length],
  ] as const;
  for (const [row, [axis, scale, translation]] of rows.entries()) {
    const center = dot(axis, position) + dot(axis, forward) * depth;
    for (const [column, component] of axis.entries()) out[column * 4 + row] = component * scale;
    out[12 + row] = translation - Math.round(center / texelSize) * texelSize * scale;
  }
  return texelSize;
}
