/** The features of each variant for a deferred or ray-tracing host, and when it applies. */

import type { HdVariant, MeshlessVariant } from "../format/hd.ts";
import * as chunks from "./generated/chunks.ts";

/** Opaque families without `vertex()` link no user code for `gshadow`, so they share it. */
export const RASTER_VARIANTS: Readonly<
  Record<"gbuffer" | "gshadow" | "forward" | "oit", HdVariant>
> = {
  gbuffer: { features: [chunks.hdGbuffer], paths: ["g-buffer"] },
  gshadow: {
    features: [chunks.shadowCaster],
    depthOnly: true,
    paths: ["g-buffer", "forward-opaque"],
  },
  forward: { features: [], paths: ["forward-opaque", "forward-blend"] },
  // A weighted average represents only `blend`. The other blended modes use `forward`.
  oit: { features: [chunks.pixelPosition, chunks.hdOit], blend: "blend" },
};

export const MERGE_VARIANT: MeshlessVariant = {
  features: [chunks.hdGbuffer, chunks.hdMerge],
  roots: "entry-points",
  paths: ["g-buffer"],
  excludesDisplacement: true,
};

export const BAKE_VARIANT: MeshlessVariant = {
  features: [chunks.hdFootprint, chunks.noSceneReads, chunks.hdBake],
  roots: "entry-points",
};

export const KERNEL_VARIANTS: Readonly<Record<"hit" | "vertex", MeshlessVariant>> = {
  hit: {
    features: [chunks.hdFootprint, chunks.noSceneReads, chunks.hdHit],
    blendFeatures: {
      opaque: chunks.hdHitOpaque,
      mask: chunks.hdHitMask,
      blend: [],
      add: chunks.hdHitAdditive,
      premultiplied: chunks.hdHitPremultiplied,
      multiply: chunks.hdHitMultiplicative,
    },
    roots: ["pl_shade_hit", "pl_hit_surface"],
    extendedVertexFeature: chunks.hdExtendedVertex,
  },
  vertex: {
    features: [chunks.hdVertex],
    roots: ["pl_moved_vertex"],
    requiresBounds: true,
    extendedVertexFeature: chunks.hdExtendedVertex,
  },
};
