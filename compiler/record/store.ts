/**
 * Serializes a record to plain JSON for the cache, packs and emitted modules. Shared chunks and
 * features are stored by name.
 */

import type { Chunk, Feature, StoredChunk, StoredFeature } from "../../format/chunk.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { getSharedCodeName } from "./shared.ts";

export type { StoredFeature };

export type WithStoredCode<Record> = Omit<Record, "wrapper" | "code"> & {
  readonly wrapper: readonly StoredFeature[];
  readonly code: readonly StoredFeature[];
};

export type StoredRecord = WithStoredCode<FamilyRecord>;

export function serializeRecord<Record extends Pick<FamilyRecord, "wrapper" | "code">>(
  record: Record,
): WithStoredCode<Record> {
  return {
    ...record,
    wrapper: record.wrapper.map(serializeFeature),
    code: record.code.map(serializeFeature),
  };
}

export function serializeFeature(feature: Feature): StoredFeature {
  return getSharedCodeName(feature) ?? feature.map(serializeChunk);
}

function serializeChunk({ name, code, uses }: Chunk): StoredChunk {
  const imports = uses.flatMap((dependency) =>
    typeof dependency === "string" ? [] : (getSharedCodeName(dependency) ?? []),
  );
  return {
    name,
    code,
    imports,
    siblings: uses.filter((dependency) => typeof dependency === "string"),
  };
}
