/** The variant of a family whose record is what the header would produce with another `blend`. */

import { applyAlphaMode } from "../../format/alpha-mode.ts";
import type { Feature } from "../../format/chunk.ts";
import type { AlphaMode, FamilyRecord } from "../../format/record.ts";
import { alphaBlend, alphaMask } from "../../prelude/generated/chunks.ts";
import { getFamilyVariant } from "./family-variants.ts";
import type { AnyFamily } from "./types.ts";

const FEATURES: Readonly<Record<AlphaMode, readonly Feature[]>> = {
  opaque: [],
  mask: [alphaMask],
  blend: [alphaBlend],
};

/** The result is cached, and follows hot reloads of `family`. */
export function withAlphaMode(family: AnyFamily, alphaMode: AlphaMode | undefined): AnyFamily {
  if (!alphaMode) return family;
  return getFamilyVariant(family, {
    key: alphaMode,
    deriveRecord: (record) => overrideAlphaMode(record, alphaMode),
  });
}

function overrideAlphaMode(record: FamilyRecord, alphaMode: AlphaMode): FamilyRecord {
  const variant = applyAlphaMode(record, alphaMode);
  if (variant === record) return record;
  const otherFeatures = record.wrapper.filter((feature) => !isAlphaFeature(feature));
  return { ...variant, wrapper: [...otherFeatures, ...FEATURES[alphaMode]] };
}

/** Compares names, because a pack has its own copy of each feature. */
function isAlphaFeature(feature: Feature): boolean {
  const alphaChunks = Object.values(FEATURES).flat(2);
  return feature.every(({ name }) => alphaChunks.some((chunk) => chunk.name === name));
}
