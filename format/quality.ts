/** Quality tiers. A shader that names `QUALITY` is compiled for each, and a runtime builds one. */

import type { Feature } from "./chunk.ts";

/** A tier's index is the value of `QUALITY`. */
export const QUALITY_TIERS = ["low", "medium", "high"] as const;
export type Quality = (typeof QUALITY_TIERS)[number];

export const DEFAULT_QUALITY = "medium";

export type ByQuality<Value> = Readonly<Record<Quality, Value>>;

export interface TieredCode {
  /** The user's code, and the features that only it depends on. Read it with `getTierCode`. */
  readonly code: readonly Feature[];
  /** The indices in `code` that each tier links, in order. Omitted if all tiers are equal. */
  readonly tiers?: ByQuality<readonly number[]>;
}
