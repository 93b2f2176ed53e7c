/** Packs all objects into one vertex and one index buffer, and builds a BVH for ray casting. */

import { vec3 } from "wgpu-matrix";
import type { SceneObject } from "./scene.ts";

const VERTEX_WORDS = 13;
const NODE_WORDS = 12;

export interface PackedMeshes {
  readonly vertices: Float32Array<ArrayBuffer>;
  /** Absolute indices into `vertices`. */
  readonly indices: Uint32Array<ArrayBuffer>;
  /** The range of `indices` for each object. */
  readonly ranges: readonly (readonly [first: number, count: number])[];
  /** The bounding volume hierarchy: an array of `BvhNode`, as declared in `passes/trace.wgsl`. */
  readonly bvh: Float32Array<ArrayBuffer>;
}

interface BvhLeaf {
  /** The triangle's vertex positions in world space. */
  readonly positions: readonly Float32Array[];
  readonly model: number;
  readonly triangle: number;
}

export function packMeshes(objects: readonly SceneObject[]): PackedMeshes {
  const sizes = objects.map(({ geometry }) => geometry.vertices.length);
  const vertices = new Float32Array(sizes.reduce((sum, size) => sum + size));
  const indices: number[] = [];
  const leaves: BvhLeaf[] = [];
  let vertexOffset = 0;
  const ranges = objects.map(({ geometry, matrix }, model) => {
    const firstIndex = indices.length;
    vertices.set(geometry.vertices, vertexOffset);
    for (const index of geometry.indices) indices.push(index + vertexOffset / VERTEX_WORDS);
    vertexOffset += geometry.vertices.length;
    for (let start = firstIndex; start < indices.length; start += 3) {
      const positions = indices
        .slice(start, start + 3)
        .map((index) => vec3.transformMat4(vertices.subarray(index * VERTEX_WORDS), matrix));
      leaves.push({ positions, model, triangle: start / 3 });
    }
    return [firstIndex, geometry.indices.length] as const;
  });
  return { vertices, indices: Uint32Array.from(indices), ranges, bvh: buildBvh(leaves) };
}

/** Nodes are in depth-first order with skip indices, so traversal needs no stack. */
function buildBvh(allLeaves: readonly BvhLeaf[]): Float32Array<ArrayBuffer> {
  const floats = new Float32Array((allLeaves.length * 2 - 1) * NODE_WORDS);
  const words = new Uint32Array(floats.buffer);
  const writeNode = (
    nodeIndex: number,
    points: readonly Float32Array[],
    integerFields: number[],
  ): void => {
    for (const [row, point] of points.entries()) {
      floats.set(point, nodeIndex * NODE_WORDS + row * 4);
      words[nodeIndex * NODE_WORDS + row * 4 + 3] = integerFields[row] ?? 0;
    }
  };
  const buildSubtree = (leaves: readonly BvhLeaf[], nodeIndex: number): void => {
    const [firstLeaf] = leaves;
    if (firstLeaf && leaves.length === 1) {
      writeNode(nodeIndex, firstLeaf.positions, [0, firstLeaf.model, firstLeaf.triangle]);
      return;
    }
    const points = leaves.flatMap(({ positions }) => positions);
    const boundsMin = points.reduce((a, b) => vec3.min(a, b));
    const boundsMax = points.reduce((a, b) => vec3.max(a, b));
    writeNode(nodeIndex, [boundsMin, boundsMax], [nodeIndex + leaves.length * 2 - 1]);
    const [left, right] = splitLeaves(leaves, vec3.subtract(boundsMax, boundsMin));
    buildSubtree(left, nodeIndex + 1);
    buildSubtree(right, nodeIndex + left.length * 2);
  };
  buildSubtree(allLeaves, 0);
  return floats;
}

/** Splits off the first model's leaves or, within one model, at the median of the longest axis. */
function splitLeaves(leaves: readonly BvhLeaf[], extent: Float32Array): [BvhLeaf[], BvhLeaf[]] {
  const nextModelStart = leaves.findIndex(({ model }) => model !== leaves[0]?.model);
  if (nextModelStart > 0) return [leaves.slice(0, nextModelStart), leaves.slice(nextModelStart)];
  const axis = extent.indexOf(Math.max(...extent));
  const sumAxisCoordinates = ({ positions }: BvhLeaf): number =>
    positions.reduce((sum, position) => sum + (position[axis] ?? 0), 0);
  const sorted = leaves.toSorted((a, b) => sumAxisCoordinates(a) - sumAxisCoordinates(b));
  return [sorted.slice(0, leaves.length >> 1), sorted.slice(leaves.length >> 1)];
}
