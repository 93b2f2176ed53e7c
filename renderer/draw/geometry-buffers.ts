/** The GPU buffers of each geometry, reference-counted by the batches that use it. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { hasWrapperExtensions } from "../../runtime/support/flags.ts";
import { ATTRIBUTE_OFFSETS, type Geometry, VERTEX_WORDS } from "../geometry/geometry.ts";
import type { DrawEncoder } from "../view/extension.ts";
import type { ResourceTracker } from "../view/resources.ts";

/** The instance buffer's slot. Slot 0 holds the vertices, and extra streams start at slot 2. */
export const INSTANCE_SLOT = 1;

interface UploadedGeometry {
  readonly streams: GPUBuffer[];
  /** The index buffers with the original and the reversed winding. Each is created on demand. */
  readonly indices: [plain?: GPUBuffer, mirrored?: GPUBuffer];
  /** Created when a shader first reads it. */
  uv1?: GPUBuffer;
  referenceCount: number;
}

export class GeometryBuffers {
  readonly #resources: ResourceTracker;
  readonly #uploaded = new Map<Geometry, UploadedGeometry>();

  constructor(resources: ResourceTracker) {
    this.#resources = resources;
  }

  retain(geometry: Geometry): void {
    const uploaded = getOrInsertComputed(
      this.#uploaded,
      geometry,
      (): UploadedGeometry => ({
        streams: [geometry.vertices, ...(geometry.streams ?? [])].map((stream) =>
          this.#resources.buffer(GPUBufferUsage.VERTEX, stream),
        ),
        indices: [],
        referenceCount: 0,
      }),
    );
    uploaded.referenceCount++;
  }

  release(geometry: Geometry): void {
    const uploaded = this.#uploaded.get(geometry)!;
    if (--uploaded.referenceCount) return;
    for (const buffer of [...uploaded.streams, ...uploaded.indices, uploaded.uv1])
      this.#resources.free(buffer);
    this.#uploaded.delete(geometry);
  }

  /** With `mirrored`, binds indices with reversed winding, which avoids a separate pipeline. */
  bind(encoder: DrawEncoder, geometry: Geometry, mirrored: boolean, uv1Slot?: number): void {
    const uploaded = this.#uploaded.get(geometry)!;
    const { streams, indices } = uploaded;
    const winding = mirrored ? 1 : 0;
    indices[winding] ??= this.#resources.buffer(
      GPUBufferUsage.INDEX,
      mirrored ? reverseWinding(geometry.indices) : geometry.indices,
    );
    encoder.setIndexBuffer(indices[winding], "uint32");
    for (let index = 0; index < streams.length; index++) {
      const slot = index === 0 ? 0 : INSTANCE_SLOT + index;
      encoder.setVertexBuffer(slot, streams[index]!);
    }
    if (!hasWrapperExtensions || !uv1Slot) return;
    uploaded.uv1 ??= this.#resources.buffer(
      GPUBufferUsage.VERTEX,
      geometry.uvs1 ?? copyUvs(geometry),
    );
    encoder.setVertexBuffer(uv1Slot, uploaded.uv1);
  }
}

/** A pipeline has one stride for `uv1`, so it cannot read the interleaved UVs in their place. */
function copyUvs({ vertices }: Geometry): Float32Array<ArrayBuffer> {
  return vertices.filter((_, index) => {
    const component = (index % VERTEX_WORDS) - ATTRIBUTE_OFFSETS.uv;
    return component === 0 || component === 1;
  });
}

/** Swaps the last two vertices of each triangle. The first stays, because it sets flat varyings. */
function reverseWinding(indices: Uint32Array<ArrayBuffer>): Uint32Array<ArrayBuffer> {
  return indices.map((_, position) => {
    const corner = position % 3;
    const triangleStart = position - corner;
    return indices[triangleStart + ((3 - corner) % 3)]!;
  });
}
