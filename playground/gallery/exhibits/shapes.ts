/** The meshes of the exhibits' props. Lengths are in meters. */

import { clamp } from "../../shared/math.ts";
import {
  getDisplacement,
  type Point,
  type SurfaceArrays,
  tessellateSurface,
} from "../parametric-surface.ts";

const TAU = 2 * Math.PI;

type ProfilePoint = readonly [radius: number, height: number];

/** Revolves a profile about Y. `getProfile` runs from the top at 0 to the bottom at 1. */
function revolveProfile(getProfile: (v: number) => ProfilePoint, rowCount = 32): SurfaceArrays {
  return tessellateSurface(48, rowCount, (u, v) => {
    const [radius, height] = getProfile(v);
    // A nonzero radius keeps the normal defined at the poles.
    const safeRadius = radius + 1e-6;
    return [safeRadius * Math.sin(u * TAU), height, safeRadius * Math.cos(u * TAU)];
  });
}

/** Revolves the quadratic B-spline of `points`, which rounds their corners. */
function revolveSpline(...points: ProfilePoint[]): SurfaceArrays {
  const getPoint = (index: number): ProfilePoint =>
    points[clamp(index, 0, points.length - 1)] as ProfilePoint;
  return revolveProfile((v) => {
    const position = v * points.length;
    const index = Math.floor(position);
    const t = position - index;
    const blend = (axis: 0 | 1): number =>
      (getPoint(index - 1)[axis] * (1 - t) ** 2 + getPoint(index + 1)[axis] * t ** 2) / 2 +
      getPoint(index)[axis] * (0.5 + t - t ** 2);
    return [blend(0), blend(1)];
  }, points.length * 6);
}

/** Returns a box whose UVs are in meters on every face. */
export function createBox(size: Point, segmentCount = 1): SurfaceArrays {
  const box: SurfaceArrays = { positions: [], normals: [], uvs: [], indices: [] };
  const faces: ((right: number, up: number) => Point)[] = [
    (right, up) => [right, up, 0.5],
    (right, up) => [-right, up, -0.5],
    (right, up) => [0.5, up, -right],
    (right, up) => [-0.5, up, right],
    (right, up) => [right, 0.5, -up],
    (right, up) => [right, -0.5, up],
  ];
  for (const getUnitPoint of faces) {
    const getPoint = (u: number, v: number): Point => {
      const [x, y, z] = getUnitPoint(u - 0.5, 0.5 - v);
      return [x * size[0], y * size[1], z * size[2]];
    };
    const getEdgeLength = (u: number, v: number): number =>
      Math.hypot(...getDisplacement(getPoint(0, 0), getPoint(u, v)));
    const face = tessellateSurface(segmentCount, segmentCount, getPoint);
    box.indices.push(...face.indices.map((index) => index + box.positions.length / 3));
    box.positions.push(...face.positions);
    box.normals.push(...face.normals);
    box.uvs.push(
      ...face.uvs.map((value, index) => value * getEdgeLength(1 - (index % 2), index % 2)),
    );
  }
  return box;
}

/** Its edges are 1 meter long. */
export const CUBE: SurfaceArrays = createBox([1, 1, 1]);

/** Its radius is 1. */
export const SPHERE: SurfaceArrays = revolveProfile((v) => [
  Math.sin(v * Math.PI),
  Math.cos(v * Math.PI),
]);

/** A torus about Y, with a radius of 1. */
export const RING: SurfaceArrays = revolveProfile((v) => [
  1 + 0.38 * Math.sin(v * TAU),
  0.38 * Math.cos(v * TAU),
]);

/** It has rounded edges and a radius of 1, and spans Y from -1 to 1. */
export const CYLINDER: SurfaceArrays = revolveSpline(
  [0, 1],
  [0.8, 1],
  [1, 1],
  [1, 0.9],
  [1, -0.9],
  [1, -1],
  [0.8, -1],
  [0, -1],
);

/** A drooping tier of a fir tree, with its base at Y = 0 and its tip at Y = 1. */
export const FIR_TIER: SurfaceArrays = revolveSpline(
  [0, 1],
  [0.25, 0.55],
  [0.8, 0.25],
  [1, 0.1],
  [1, -0.15],
  [0, 0],
);

/** A round flask, centered on its bulb, whose radius is about 0.5. */
export const FLASK: SurfaceArrays = revolveSpline(
  [0, 0.86],
  [0.18, 0.86],
  [0.18, 0.78],
  [0.12, 0.78],
  [0.12, 0.5],
  [0.27, 0.44],
  [0.46, 0.26],
  [0.53, 0],
  [0.46, -0.27],
  [0.27, -0.46],
  [0, -0.46],
);

/** The unit square in the XY plane, facing +Z. */
export const QUAD: SurfaceArrays = tessellateSurface(1, 1, (u, v) => [u - 0.5, 0.5 - v, 0]);

/** A trefoil knot that faces +Z, with a radius of about 1. */
export const KNOT: SurfaceArrays = tessellateSurface(160, 24, (u, v) => {
  const getCenter = (t: number): Point => [
    (Math.sin(t * TAU) + 2 * Math.sin(2 * t * TAU)) / 3.6,
    (2 * Math.cos(2 * t * TAU) - Math.cos(t * TAU)) / 3.6,
    Math.sin(3 * t * TAU) / 4,
  ];
  const [x, y, z] = getCenter(u);
  const next = getCenter(u + 1e-4);
  const [dx, dy, dz] = [next[0] - x, next[1] - y, next[2] - z];
  // The tube's cross section is spanned by a vector in the XY plane and one orthogonal to it.
  const planarLength = Math.hypot(dx, dy);
  const side = (0.19 * Math.cos(v * TAU)) / planarLength;
  const lift = (0.19 * Math.sin(v * TAU)) / planarLength / Math.hypot(dx, dy, dz);
  return [
    x - dy * side - dz * dx * lift,
    y + dx * side - dz * dy * lift,
    z + planarLength ** 2 * lift,
  ];
});

/** A horizontal grid, 240 meters wide, whose vertices are densest at its center. */
export const SEA: SurfaceArrays = tessellateSurface(160, 160, (u, v) => {
  const spread = (t: number): number => 10 * t + 110 * t ** 5;
  return [spread(u * 2 - 1), 0, spread(v * 2 - 1)];
});
