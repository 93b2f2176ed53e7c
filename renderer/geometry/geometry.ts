/** Immutable indexed triangles, packed once into the bytes that every view uploads. */

import type { BoundingSphere } from "../tree/matrix.ts";

export interface Geometry {
  /** Laid out like `staticMesh`'s first buffer. A pipeline may map the offsets to any locations. */
  readonly vertices: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
  /** The second UV set, with two floats per vertex. */
  readonly uvs1?: Float32Array<ArrayBuffer>;
  /** Additional vertex buffers, for slots 2 and up. */
  readonly streams?: readonly ArrayBufferView<ArrayBuffer>[];
  /** The bounding sphere of all vertices. */
  readonly sphere: BoundingSphere;
}

/** Each attribute's offset in a vertex, in words. The color is four bytes, the rest are floats. */
export const ATTRIBUTE_OFFSETS = { position: 0, normal: 3, tangent: 6, uv: 10, color: 12 } as const;
export const VERTEX_WORDS = 13;

/** Opaque white, as `unorm8x4`. */
const WHITE = 0xffffffff;

/** Overwrites the color of all `vertices` with white and computes their bounding sphere. */
export function toGeometry(
  vertices: Float32Array<ArrayBuffer>,
  indices: Uint32Array<ArrayBuffer>,
): Geometry {
  const words = new Uint32Array(vertices.buffer);
  for (let offset = ATTRIBUTE_OFFSETS.color; offset < words.length; offset += VERTEX_WORDS) {
    words[offset] = WHITE;
  }
  return { vertices, indices, sphere: computeBoundingSphere(vertices) };
}

/** The sphere is centered on the axis-aligned bounding box of `vertices`. */
function computeBoundingSphere(vertices: Float32Array): BoundingSphere {
  const [x = 0, y = 0, z = 0] = [0, 1, 2].map((component) => {
    let min = Infinity;
    let max = -Infinity;
    for (let offset = component; offset < vertices.length; offset += VERTEX_WORDS) {
      min = Math.min(min, vertices[offset]!);
      max = Math.max(max, vertices[offset]!);
    }
    return (min + max) / 2;
  });
  let maxDistanceSquared = 0;
  for (let offset = 0; offset < vertices.length; offset += VERTEX_WORDS) {
    const planarDistanceSquared = (vertices[offset]! - x) ** 2 + (vertices[offset + 1]! - y) ** 2;
    maxDistanceSquared = Math.max(
      maxDistanceSquared,
      planarDistanceSquared + (vertices[offset + 2]! - z) ** 2,
    );
  }
  return { x, y, z, radius: Math.sqrt(maxDistanceSquared) };
}
