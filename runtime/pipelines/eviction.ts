/** Removes a shader's pipelines from the cache, after a hot update or when a scene is disposed. */

import type { FamilyRecord } from "../../format/record.ts";
import type { RuntimeCore } from "../core.ts";
import type { PipelineEntry } from "./cache.ts";

/** Returns the pipelines that `core` has declared for a family, a program or a pass. */
export function getPipelineEntries(
  core: RuntimeCore,
  records: ReadonlySet<FamilyRecord>,
): PipelineEntry[] {
  const hashes = new Set(Array.from(records, ({ hash }) => hash));
  const moduleEntries = [...core.cache.modules.values()]
    .flatMap(({ entries }) => [...entries.values()])
    .filter(({ request }) => request.recordHash && hashes.has(request.recordHash));
  const familyEntries = [...core.passes]
    .flatMap((pass) => [...records].flatMap((record) => pass.entries.get(record) ?? []))
    .flatMap((byMesh) => [...byMesh.values()])
    // The arrays by render state are sparse, and `flat` skips their holes.
    .flat();
  return [
    ...moduleEntries,
    ...familyEntries,
    ...familyEntries.flatMap(({ prepass }) => prepass ?? []),
  ];
}

/** Evicts the shader modules and pipelines of `staleRecords` that none of `liveRecords` shares. */
export function evictPipelines(
  core: RuntimeCore,
  staleRecords: ReadonlySet<FamilyRecord>,
  liveRecords: ReadonlySet<FamilyRecord>,
): void {
  const liveEntries = getPipelineEntries(core, liveRecords);
  const liveCodes = new Set(liveEntries.map(({ request }) => request.code));
  for (const entry of getPipelineEntries(core, staleRecords)) {
    if (liveCodes.has(entry.request.code)) continue;
    core.cache.modules.delete(entry.request.code);
    core.declaredPipelines.delete(entry);
  }
}
