import { formatMessage } from "../../format/messages.ts";
import { forEachComponent, type GeometryData, geometry } from "./from-arrays.ts";
import type { Geometry } from "./geometry.ts";

export interface SkinData extends GeometryData {
  /** Four per vertex: indices into the mesh's `joints`. */
  readonly joints: ArrayLike<number>;
  /** Four per vertex. Each vertex's weights are normalized to sum to 1. */
  readonly weights: ArrayLike<number>;
}

export interface SkinnedGeometry extends Geometry {
  /** The highest joint index that a vertex references, plus 1. */
  readonly jointCount: number;
  /** The sum of each joint's weights over all vertices. Unreferenced joints have no element. */
  readonly jointWeightSums: readonly number[];
}

/** The words per vertex: four 16-bit joint indices, then four float weights. */
const SKIN_WORDS = 6;
const WEIGHTS_OFFSET = 2;
const MAX_JOINT_INDEX = 0xffff;

export function skinnedGeometry(data: SkinData): SkinnedGeometry {
  const baseGeometry = geometry(data);
  const vertexCount = data.positions.length / 3;
  const floats = new Float32Array(vertexCount * SKIN_WORDS);
  const jointIndices = new Uint16Array(floats.buffer);
  const weightSums = new Float64Array(vertexCount);
  const jointWeightSums = [0];
  forEachComponent("weights", data.weights, vertexCount, 4, (weight, vertex) => {
    if (weight < 0) {
      throw new RangeError(
        formatMessage`skinnedGeometry(): the weights of vertex ${vertex} must not be negative, got ${weight}.`,
      );
    }
    weightSums[vertex]! += weight;
  });
  forEachComponent("joints", data.joints, vertexCount, 4, (joint, vertex, component) => {
    const weightSum = weightSums[vertex]!;
    // A vertex whose weights are all zero is bound to its first joint.
    const weight = weightSum
      ? data.weights[vertex * 4 + component]! / weightSum
      : Number(component === 0);
    if (!weight) return;
    if (!Number.isInteger(joint) || joint < 0 || joint > MAX_JOINT_INDEX) {
      throw new RangeError(
        formatMessage`skinnedGeometry(): the joint index of vertex ${vertex} must be an integer in [0, ${MAX_JOINT_INDEX}], got ${joint}.`,
      );
    }
    jointIndices[vertex * SKIN_WORDS * 2 + component] = joint;
    floats[vertex * SKIN_WORDS + WEIGHTS_OFFSET + component] = weight;
    jointWeightSums[joint] = (jointWeightSums[joint] ?? 0) + weight;
  });
  return {
    ...baseGeometry,
    streams: [floats],
    jointCount: jointWeightSums.length,
    jointWeightSums,
  };
}
