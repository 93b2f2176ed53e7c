/** Detects a module's writable resources, and bindings that alias them. */

import type { ModuleRecord, ModuleResource } from "../../format/module.ts";
import { getBufferRange } from "./resource-validation.ts";

export interface BoundResource {
  readonly resource: ModuleResource;
  readonly value: unknown;
}

/** If so, prewarm must skip the warm-up draw, which would modify the application's data. */
export function hasWritableResources({ resources }: ModuleRecord): boolean {
  return resources.some(isWritable);
}

/**
 * WebGPU rejects a draw or dispatch whose writable buffer or texture is also bound elsewhere,
 * unless both are writable, disjoint ranges. Returns the names of the first such pair.
 */
export function findAlias(
  bindings: readonly BoundResource[],
): { writableName: string; otherName: string } | undefined {
  for (const writable of bindings.filter(({ resource }) => isWritable(resource))) {
    const other = bindings.find(
      (candidate) => candidate !== writable && isAliased(writable, candidate),
    );
    if (other) return { writableName: writable.resource.name, otherName: other.resource.name };
  }
  return undefined;
}

function isWritable({ entry }: ModuleResource): boolean {
  const { buffer, storageTexture } = entry;
  return storageTexture ? storageTexture.access !== "read-only" : buffer?.type === "storage";
}

function isAliased({ resource, value }: BoundResource, other: BoundResource): boolean {
  if (resource.entry.storageTexture) return value !== undefined && value === other.value;
  const [first, second] = [getBufferRange(value), getBufferRange(other.value)];
  if (!first || first.buffer !== second?.buffer) return false;
  const isDisjoint =
    first.offset + first.size <= second.offset || second.offset + second.size <= first.offset;
  return !(isDisjoint && isWritable(other.resource));
}
