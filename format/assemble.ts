/** Links a family record into the WGSL of one variant. Used by the runtime and the compiler. */

import { type Feature, linkChunks } from "./chunk.ts";
import { DEFAULT_QUALITY, type Quality, type TieredCode } from "./quality.ts";
import type { FamilyRecord } from "./record.ts";
import { type FamilyRenderFields, getBlendMode } from "./render-state.ts";
import type { Extensions } from "./wrapper-extensions.ts";

export const VERTEX_ENTRY = "pl_vertex";
export const FRAGMENT_ENTRY = "pl_fragment";

/**
 * Params are indexed through a flat varying, so the device treats a branch on one as non-uniform.
 * The compiler has already checked uniformity with params treated as uniform.
 */
export const DIRECTIVES = "diagnostic(off,derivative_uniformity);";

export interface ShaderVariant {
  /** The mesh kind's features, then the pass's. */
  readonly features: readonly Feature[];
  readonly depthOnly?: boolean;
  /** Whether `clipOffset` and `depthOffset` apply. Default: unless `depthOnly`, as in a shadow pass. */
  readonly isMainCamera?: boolean | undefined;
  /** Default: `medium`. */
  readonly quality?: Quality | undefined;
}

type VariantTarget = Pick<ShaderVariant, "depthOnly" | "isMainCamera">;

export function hasFragmentStage(
  family: FamilyRenderFields & Extensions,
  { depthOnly, isMainCamera }: VariantTarget,
): boolean {
  const writesDepth = isMainCamera && family.extensions?.includes("depthOffset");
  return !depthOnly || writesDepth || getBlendMode(family).alphaTest;
}

/** A variant that runs no user code has the same WGSL for all families. */
export function runsUserCode(record: FamilyRecord, variant: VariantTarget): boolean {
  return hasFragmentStage(record, variant) || record.bounds !== undefined;
}

/**
 * Returns `code` without the family's own vertex entry point and inter-stage variables, for a variant
 * that has another vertex stage or none.
 */
export function omitVertexStage(code: readonly Feature[]): Feature[] {
  return code.filter((feature) => !declaresVertexEntry(feature));
}

function declaresVertexEntry(feature: Feature): boolean {
  return feature.some(({ name }) => name === VERTEX_ENTRY);
}

/**
 * Entry points are resolved by name, so `record.wrapper` or `variant` must provide them. A record
 * with `extensions` needs `assembleExtendedVariant`, which supplies `additionalRoots`.
 */
export function assembleVariant(
  record: FamilyRecord,
  variant: ShaderVariant,
  additionalRoots: readonly string[] = [],
): string {
  const roots = hasFragmentStage(record, variant) ? [VERTEX_ENTRY, FRAGMENT_ENTRY] : [VERTEX_ENTRY];
  const code = runsUserCode(record, variant) ? getTierCode(record, variant.quality) : [];
  const { features } = variant;
  const linked = linkChunks(
    [...roots, ...additionalRoots],
    [
      ...record.wrapper,
      ...features,
      ...(features.some(declaresVertexEntry) ? omitVertexStage(code) : code),
    ],
  );
  return DIRECTIVES + linked;
}

/** Returns the features of one tier. A fallback's record has an empty `code`, and links none. */
export function getTierCode(
  { code, tiers }: TieredCode,
  quality: Quality = DEFAULT_QUALITY,
): readonly Feature[] {
  return tiers?.[quality].map((index) => code[index] ?? []) ?? code;
}
