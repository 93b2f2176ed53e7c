/** Primitive shapes, each centered on the origin and built from parametric grid patches. */

import type { Vec3 } from "../../runtime/index.ts";
import { cross, normalizeVector } from "../tree/matrix.ts";
import { type Geometry, toGeometry, VERTEX_WORDS } from "./geometry.ts";

type PatchVertex = readonly [
  position: Vec3,
  normal: Vec3,
  tangent: Vec3,
  uv?: readonly [number, number],
];

/** Seen from the front, `u` runs from 0 (left) to 1, and `v` from 0 (top) to 1. */
type GridPatch = readonly [
  columns: number,
  rows: number,
  at: (u: number, v: number) => PatchVertex,
];

/** A point of a profile that is revolved about Y: its radius, its height and its 2D normal. */
type ProfilePoint = readonly [
  radius: number,
  y: number,
  outward: number,
  upward: number,
  v?: number,
];

const RIGHT: Vec3 = [1, 0, 0];
const LEFT: Vec3 = [-1, 0, 0];
const UP: Vec3 = [0, 1, 0];
const DOWN: Vec3 = [0, -1, 0];
const FRONT: Vec3 = [0, 0, 1];
const BACK: Vec3 = [0, 0, -1];

/** Each box face's normal and tangent (the direction of increasing U). */
const FACES: readonly (readonly [Vec3, Vec3])[] = [
  [FRONT, RIGHT],
  [UP, RIGHT],
  [DOWN, RIGHT],
  [BACK, LEFT],
  [RIGHT, BACK],
  [LEFT, FRONT],
];

interface BoxOptions {
  readonly width?: number;
  readonly height?: number;
  readonly depth?: number;
  /** The number of subdivisions along each edge, for displacement by `vertex()`. */
  readonly segments?: number;
}

interface RadialOptions {
  readonly radius?: number;
  /** The number of subdivisions around the Y axis. */
  readonly segments?: number;
}

interface CylindricalOptions extends RadialOptions {
  /** The total extent along Y. */
  readonly height?: number;
}

export function box({ width = 1, height = 1, depth = 1, segments = 1 }: BoxOptions = {}): Geometry {
  return buildGeometry(
    FACES.map((faceAxes) => createFacePatch(faceAxes, [width, height, depth], segments)),
  );
}

/** A rectangle in the XY plane, facing +Z. */
export function plane({
  width = 1,
  height = 1,
  segments = 1,
}: Omit<BoxOptions, "depth"> = {}): Geometry {
  return buildGeometry([createFacePatch([FRONT, RIGHT], [width, height, 0], segments)]);
}

/** A rectangle in the XZ plane, facing +Y. */
export function ground({
  width = 1,
  depth = 1,
  segments = 1,
}: Omit<BoxOptions, "height"> = {}): Geometry {
  return buildGeometry([createFacePatch([UP, RIGHT], [width, 0, depth], segments)]);
}

export function sphere({ radius = 0.5, segments = 32 }: RadialOptions = {}): Geometry {
  return buildGeometry([
    createRevolvedPatch(segments, segments / 2, (v) => getCirclePoint(radius, v * Math.PI)),
  ]);
}

export function capsule({
  radius = 0.25,
  height = 1,
  segments = 32,
}: CylindricalOptions = {}): Geometry {
  const cylinderHeight = Math.max(height - 2 * radius, 0);
  const length = cylinderHeight + Math.PI * radius;
  const capRows = Math.ceil(segments / 4);
  const rows = capRows * 2 + 1;
  const getProfilePoint = (v: number): ProfilePoint => {
    const lower = v > 0.5 ? 1 : 0;
    const angle = ((v * rows - lower) / capRows) * (Math.PI / 2);
    const [radialDistance, y, outward, upward] = getCirclePoint(radius, angle);
    const arcLength = angle * radius + lower * cylinderHeight;
    return [
      radialDistance,
      y + (0.5 - lower) * cylinderHeight,
      outward,
      upward,
      arcLength / length,
    ];
  };
  return buildGeometry([createRevolvedPatch(segments, rows, getProfilePoint)]);
}

export function cylinder({
  radius = 0.5,
  height = 1,
  segments = 32,
}: CylindricalOptions = {}): Geometry {
  const side = createRevolvedPatch(segments, 1, (v) => [radius, (0.5 - v) * height, 1, 0]);
  return buildGeometry([
    side,
    createCapPatch(radius, height / 2, segments),
    createCapPatch(radius, -height / 2, segments),
  ]);
}

/** A cone with its apex toward +Y. */
export function cone({
  radius = 0.5,
  height = 1,
  segments = 32,
}: CylindricalOptions = {}): Geometry {
  const side = createRevolvedPatch(segments, 8, (v) => [
    radius * v,
    (0.5 - v) * height,
    height,
    radius,
  ]);
  return buildGeometry([side, createCapPatch(radius, -height / 2, segments)]);
}

/** A torus about Y. `radius` is the major radius, and `tube` is the minor radius. */
export function torus({
  radius = 0.35,
  tube = 0.15,
  segments = 32,
}: RadialOptions & { readonly tube?: number } = {}): Geometry {
  const getProfilePoint = (v: number): ProfilePoint => {
    const [radialDistance, ...rest] = getCirclePoint(tube, v * 2 * Math.PI);
    return [radius + radialDistance, ...rest];
  };
  return buildGeometry([createRevolvedPatch(segments, segments / 2, getProfilePoint)]);
}

function createFacePatch(
  [normal, right]: readonly [Vec3, Vec3],
  size: Vec3,
  segments: number,
): GridPatch {
  const up = cross(normal, right);
  const getVertex = (u: number, v: number): PatchVertex => {
    const getComponent = (index: 0 | 1 | 2): number =>
      (normal[index] / 2 + right[index] * (u - 0.5) + up[index] * (0.5 - v)) * size[index];
    return [[getComponent(0), getComponent(1), getComponent(2)], normal, right];
  };
  return [segments, segments, getVertex];
}

/** `angle` is the polar angle from +Y, in radians. */
function getCirclePoint(radius: number, angle: number): ProfilePoint {
  const outward = Math.sin(angle);
  const upward = Math.cos(angle);
  return [radius * outward, radius * upward, outward, upward];
}

/** Revolves `getProfilePoint` about Y. The UV seam is at the back, toward -Z. */
function createRevolvedPatch(
  columns: number,
  rows: number,
  getProfilePoint: (v: number) => ProfilePoint,
): GridPatch {
  const getVertex = (u: number, row: number): PatchVertex => {
    const [radius, y, outward, upward, v = row] = getProfilePoint(row);
    const x = -Math.sin(u * 2 * Math.PI);
    const z = -Math.cos(u * 2 * Math.PI);
    const normal = normalizeVector([x * outward, upward, z * outward]);
    return [[x * radius, y, z * radius], normal, [z, 0, -x], [u, v]];
  };
  return [columns, rows, getVertex];
}

/** A cap at height `y` that faces away from the origin, with planar UVs. */
function createCapPatch(radius: number, y: number, segments: number): GridPatch {
  const side = y < 0 ? -1 : 1;
  const [, , getUnitDiscVertex] = createRevolvedPatch(segments, 1, (v) => [
    side < 0 ? 1 - v : v,
    y,
    0,
    side,
  ]);
  const getVertex = (u: number, v: number): PatchVertex => {
    const [[x, , z], normal] = getUnitDiscVertex(u, v);
    return [[x * radius, y, z * radius], normal, RIGHT, [(1 + x) / 2, (1 + z * side) / 2]];
  };
  return [segments, 1, getVertex];
}

function buildGeometry(patches: readonly GridPatch[]): Geometry {
  const words: number[] = [];
  const indices: number[] = [];
  for (const [columnCount, rowCount, getVertex] of patches) {
    const columns = Math.ceil(columnCount);
    const rows = Math.ceil(rowCount);
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const vertexIndex = words.length / VERTEX_WORDS;
        const previousRowIndex = vertexIndex - columns - 1;
        if (row && column)
          indices.push(
            previousRowIndex - 1,
            vertexIndex - 1,
            vertexIndex,
            previousRowIndex - 1,
            vertexIndex,
            previousRowIndex,
          );
        const [u, v] = [column / columns, row / rows];
        const [position, normal, tangent, uv = [u, v]] = getVertex(u, v);
        words.push(...position, ...normal, ...tangent, 1, ...uv, 0);
      }
    }
  }
  return toGeometry(Float32Array.from(words), Uint32Array.from(indices));
}
