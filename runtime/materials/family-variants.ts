/**
 * A material's `alphaMode` or stock keys give it a variant of its family, whose record is derived
 * from the family's. So no renderer or adapter needs to know of either.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { FamilyRecord } from "../../format/record.ts";
import type { TextureSupport } from "../textures/types.ts";
import type { AnyFamily } from "./types.ts";

export interface Derivation {
  /** Derivations with the same key must be equivalent. */
  readonly key: unknown;
  /** For a variant that has slots even if its family has none. */
  readonly textures?: TextureSupport | undefined;
  /** May return `record` itself. */
  deriveRecord(record: FamilyRecord): FamilyRecord;
}

const familyVariants = /*#__PURE__*/ new WeakMap<AnyFamily, Map<unknown, AnyFamily>>();
const recordVariants = /*#__PURE__*/ new WeakMap<FamilyRecord, Map<unknown, FamilyRecord>>();
/** The derivations that lead from the imported family to each variant, in order. */
const derivationChains = /*#__PURE__*/ new WeakMap<AnyFamily, readonly Derivation[]>();

/** The result is cached, and follows hot reloads of `parent`, which may be a variant itself. */
export function getFamilyVariant(parent: AnyFamily, derivation: Derivation): AnyFamily {
  const variants = getOrInsertComputed(familyVariants, parent, () => new Map());
  return getOrInsertComputed(variants, derivation.key, () => {
    // Inheritance keeps the other members current when a hot reload assigns them.
    const variant = Object.create(parent, {
      base: { value: parent.base ?? parent },
      record: { get: () => getRecordVariant(parent.record, derivation) },
      textures: { get: () => parent.textures ?? derivation.textures },
    });
    derivationChains.set(variant, [...(derivationChains.get(parent) ?? []), derivation]);
    return variant;
  });
}

/** Returns the variant of `family` that is derived in the same way as `variant`. */
export function rebaseFamilyVariant(variant: AnyFamily, family: AnyFamily): AnyFamily {
  return (derivationChains.get(variant) ?? []).reduce(getFamilyVariant, family);
}

/** Returns `record` and the variants that have been derived from it, directly or not. */
export function listRecordVariants(record: FamilyRecord): FamilyRecord[] {
  const records = new Set([record]);
  for (const parent of records)
    for (const variant of recordVariants.get(parent)?.values() ?? []) records.add(variant);
  return [...records];
}

/** Frames read a family's `record`, so a cache hit does not allocate. */
function getRecordVariant(record: FamilyRecord, derivation: Derivation): FamilyRecord {
  let variant = recordVariants.get(record)?.get(derivation.key);
  if (!variant) {
    variant = derivation.deriveRecord(record);
    const variants = recordVariants.get(record) ?? new Map();
    recordVariants.set(record, variants.set(derivation.key, variant));
  }
  return variant;
}
