/**
 * Frees what disposed scenes leave behind. A material that no scene owns any more is *released*. A
 * collection disposes each released material that no renderer uses, and then evicts the pipelines of
 * the families that no param block or scene uses. Only scenes, packs and adapters import this module.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { FamilyRecord } from "../../format/record.ts";
import type { RuntimeCore } from "../core.ts";
import { listMaterialPasses } from "../materials/material-passes.ts";
import type { AnyFamily, AnyMaterial } from "../materials/types.ts";
import { evictPipelines } from "../pipelines/eviction.ts";
import { type Collector, registry } from "../registry.ts";

/** Lists the materials of a renderer's live meshes. An element may be a derived material. */
type MaterialLister = () => Iterable<AnyMaterial | undefined>;

/** How long a runtime's current revision has lasted. */
interface RevisionAge {
  revision: number;
  updateCount: number;
}

/** A renderer that draws without a runtime, such as three.js. */
export interface ExternalRenderer {
  readonly listMaterials: MaterialLister;
  /** Acquires the resources of its listed materials that belong to one of `families`. */
  requestMaterials?(families: ReadonlySet<AnyFamily>): void;
}

export const externalRenderers: Set<ExternalRenderer> = new Set();

const revisionAges = new WeakMap<RuntimeCore, RevisionAge>();
/** Released shaders whose pipelines remain, because a material has a param block or a scene. */
const releasedRecords = new WeakMap<RuntimeCore, Set<FamilyRecord>>();
let isCollectionScheduled = false;

const collector: Collector = {
  onUpdate(core) {
    const age = revisionAges.get(core) ?? resetRevisionAge(core);
    if (age.revision !== core.revision) {
      age.revision = core.revision;
      age.updateCount = 0;
    }
    if (++age.updateCount === countUpdatesPerFrame(core) || isCollectionScheduled) collect();
  },
  onUnassigned(material) {
    if (usesReleasedMaterial(material)) scheduleCollection();
  },
};

/** Releases those of `materials` that no scene owns, and frees the unused ones. Idempotent. */
export function releaseMaterials(materials: readonly AnyMaterial[]): void {
  const owned = new Set(listOwnedMaterials());
  for (const material of materials)
    if (!owned.has(material)) registry.releasedMaterials.add(material);
  for (const core of registry.runtimes) {
    // A new revision makes every renderer request the draws that it still needs.
    core.invalidate();
    resetRevisionAge(core);
  }
  collect();
}

/** Makes the next collection evict the pipelines of `record`, once no material needs them. */
export function releaseShader(record: FamilyRecord): void {
  for (const core of registry.runtimes)
    getOrInsertComputed(releasedRecords, core, () => new Set()).add(record);
}

/** Collects after the caller's code, which may be about to assign the material to another mesh. */
export function scheduleCollection(): void {
  if (isCollectionScheduled || !registry.collector) return;
  isCollectionScheduled = true;
  queueMicrotask(() => isCollectionScheduled && collect());
}

export function usesReleasedMaterial(material: AnyMaterial): boolean {
  return listUsedMaterials(material).some((used) => registry.releasedMaterials.has(used));
}

function listOwnedMaterials(): AnyMaterial[] {
  return [...registry.imported.scenes].flatMap((scene) => scene.getMaterials());
}

/** Returns the materials whose param blocks a mesh with `material` draws with. */
function listUsedMaterials(material: AnyMaterial | undefined): AnyMaterial[] {
  return material ? listMaterialPasses(material.base ?? material) : [];
}

function collect(): void {
  isCollectionScheduled = false;
  const unusedMaterials = findUnusedMaterials();
  requestUndrawnMaterials(new Set(unusedMaterials.map(({ family }) => family)));
  for (const material of unusedMaterials) {
    material.dispose();
    releaseShader(material.family.record);
  }
  if (unusedMaterials.length > 0)
    for (const listener of registry.unloadListeners) listener(unusedMaterials);
  for (const core of registry.runtimes) evictReleasedPipelines(core);
  registry.collector = registry.releasedMaterials.size > 0 ? collector : undefined;
}

function findUnusedMaterials(): AnyMaterial[] {
  if (registry.releasedMaterials.size === 0) return [];
  const cores = [...registry.runtimes];
  const passListers = cores.flatMap(({ passes }) =>
    [...passes].flatMap(({ options }) => options.listMaterials ?? []),
  );
  const candidates = new Set(registry.releasedMaterials);
  const externalListers = Array.from(externalRenderers, ({ listMaterials }) => listMaterials);
  for (const listMaterials of [...passListers, ...externalListers]) {
    for (const material of new Set(listMaterials()))
      for (const used of listUsedMaterials(material)) candidates.delete(used);
  }
  return [...candidates].filter((material) => !cores.some((core) => mayBeDrawn(core, material)));
}

/**
 * A mesh's material holds no resources until it is drawn or prewarmed. One of `families`, such as a
 * new clone, acquires them now, before the textures and pipelines that it shares are freed.
 */
function requestUndrawnMaterials(families: ReadonlySet<AnyFamily>): void {
  if (families.size === 0) return;
  for (const renderer of externalRenderers) renderer.requestMaterials?.(families);
  for (const { passes, paramAllocator, materialBindGroups } of registry.runtimes) {
    const listed = [...passes].flatMap(({ options }) => [...(options.listMaterials?.() ?? [])]);
    for (const material of [...new Set(listed)].flatMap(listUsedMaterials)) {
      if (families.has(material.family) && !paramAllocator.has(material))
        materialBindGroups.requestResources(material);
    }
  }
}

/**
 * A pass without `listMaterials` is known only by its draws. It has stopped drawing a material once
 * a whole frame of the current revision has not requested it.
 */
function mayBeDrawn(core: RuntimeCore, material: AnyMaterial): boolean {
  const age = revisionAges.get(core);
  const hasDrawnFrame =
    age?.revision === core.revision && age.updateCount >= countUpdatesPerFrame(core);
  return [...core.passes].some(({ options, drawRevisions }) => {
    const revision = drawRevisions.get(material);
    if (options.listMaterials || revision === undefined) return false;
    return !hasDrawnFrame || revision === core.revision;
  });
}

/** An upper bound: one for a custom renderer, and one for each view that shares its runtime. */
function countUpdatesPerFrame({ passes }: RuntimeCore): number {
  let updateCount = 1;
  for (const { options } of passes) if (options.listMaterials) updateCount++;
  return updateCount;
}

/** The current revision never completes a frame, because some of its draws preceded this call. */
function resetRevisionAge(core: RuntimeCore): RevisionAge {
  const age = { revision: core.revision, updateCount: -Infinity };
  revisionAges.set(core, age);
  return age;
}

function evictReleasedPipelines(core: RuntimeCore): void {
  const records = releasedRecords.get(core);
  if (!records?.size) return;
  // A running prewarm may yet compile a pipeline that it planned, and so return it to the cache.
  if (core.pendingPrewarms.size > 0) {
    Promise.allSettled(core.pendingPrewarms).then(() => evictReleasedPipelines(core));
    return;
  }
  const liveRecords = new Set([
    ...Array.from(core.paramAllocator.blocks, ({ record }) => record),
    ...listOwnedMaterials().map(({ family }) => family.record),
  ]);
  const staleRecords = new Set([...records].filter((record) => !liveRecords.has(record)));
  evictPipelines(core, staleRecords, liveRecords);
  for (const record of staleRecords) {
    records.delete(record);
    for (const pass of core.passes) pass.entries.delete(record);
  }
}
