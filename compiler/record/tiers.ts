/** Stores the code of a family's quality tiers, so that a feature that they share ships once. */

import type { Feature } from "../../format/chunk.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { ByQuality, TieredCode } from "../../format/quality.ts";
import { serializeFeature } from "./store.ts";

export function mergeTierCode(codeByTier: ByQuality<readonly Feature[]>): TieredCode {
  const code: Feature[] = [];
  const indicesByText = new Map<string, number>();
  const addFeature = (feature: Feature): number =>
    getOrInsertComputed(
      indicesByText,
      JSON.stringify(serializeFeature(feature)),
      () => code.push(feature) - 1,
    );
  const low = codeByTier.low.map(addFeature);
  const medium = codeByTier.medium.map(addFeature);
  const high = codeByTier.high.map(addFeature);
  const areEqual = low.join() === medium.join() && medium.join() === high.join();
  return areEqual ? { code: codeByTier.medium } : { code, tiers: { low, medium, high } };
}
