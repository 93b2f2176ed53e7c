/** Selects and assembles the variants for a deferred or ray-tracing host, which the prelude lists. */

import {
  DIRECTIVES,
  FRAGMENT_ENTRY,
  getTierCode,
  omitVertexStage,
  type ShaderVariant,
  VERTEX_ENTRY,
} from "./assemble.ts";
import { type Feature, linkChunks } from "./chunk.ts";
import type { FamilyRecord } from "./record.ts";
import { type BlendMode, isBlended } from "./render-state.ts";
import { hasExtensionTrait } from "./wrapper-extensions.ts";

export type HdPath = "g-buffer" | "forward-opaque" | "forward-blend";

export type HdTraits = Pick<FamilyRecord, "model" | "blend" | "bounds" | "extensions">;

/** Returns the render path of a family. */
export function hdPath(family: HdTraits): HdPath {
  if (isBlended(family)) return "forward-blend";
  const isForward = family.model === "stylized" || hasExtensionTrait(family, "needsForwardPass");
  return isForward ? "forward-opaque" : "g-buffer";
}

/** A variant applies to the families that meet all of the conditions that it sets. */
export interface HdVariant extends ShaderVariant {
  readonly paths?: readonly HdPath[];
  readonly blend?: BlendMode;
  /** The family's `bounds` must be absent. */
  readonly excludesDisplacement?: true;
  /** The family must have `bounds`, even if it is 0. */
  readonly requiresBounds?: true;
}

/** A variant that draws no mesh, so one pipeline serves every mesh kind and cull mode. */
export interface MeshlessVariant extends HdVariant {
  /** The functions that a host's compute shader calls, or the vertex and fragment entry points. */
  readonly roots: readonly string[] | "entry-points";
  /** Added to `features` for a family that has the extended vertex stage. */
  readonly extendedVertexFeature?: Feature;
  /** Added to `features` by the family's blend mode. */
  readonly blendFeatures?: Readonly<Record<BlendMode, Feature>>;
}

export function isVariantApplicable(variant: HdVariant, family: HdTraits): boolean {
  const { paths, blend, excludesDisplacement, requiresBounds } = variant;
  if (paths && !paths.includes(hdPath(family))) return false;
  if (blend && blend !== family.blend) return false;
  if (excludesDisplacement && family.bounds !== undefined) return false;
  return !requiresBounds || family.bounds !== undefined;
}

/** The variant's features are linked last, because they override some chunks in `code`. */
export function assembleMeshless(
  record: FamilyRecord,
  { roots, features, blendFeatures, quality, extendedVertexFeature = [] }: MeshlessVariant,
  hostFeatures: readonly Feature[] = [],
): string {
  const { wrapper, blend = "opaque" } = record;
  const code = omitVertexStage(getTierCode(record, quality));
  const vertexFeature = hasExtensionTrait(record, "extendsVertex") ? extendedVertexFeature : [];
  const rootNames = roots === "entry-points" ? [VERTEX_ENTRY, FRAGMENT_ENTRY] : roots;
  return (
    DIRECTIVES +
    linkChunks(rootNames, [
      ...wrapper,
      ...hostFeatures,
      ...code,
      ...features,
      vertexFeature,
      blendFeatures?.[blend] ?? [],
    ])
  );
}
