/**
 * Prepares an update of materials on staging copies: clones that have the new records, so that
 * pipelines and textures can load for them while the live materials keep drawing.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { RuntimeCore } from "../core.ts";
import { listRecordVariants } from "../materials/family-variants.ts";
import { MaterialState } from "../materials/material.ts";
import { listMaterialPasses } from "../materials/material-passes.ts";
import type { AnyMaterial } from "../materials/types.ts";
import type { PipelineEntry } from "../pipelines/cache.ts";
import type { MeshKind } from "../pipelines/types.ts";
import { notifyWatchers, registry } from "../registry.ts";
import { getLiveMaterials, untrackMaterial } from "./live-objects.ts";
import type { HotUpdate } from "./transaction.ts";

interface MaterialEdit extends Required<Pick<HotUpdate, "shaders">> {
  /** Returns true for the same materials before and after the commit. */
  isAffected(material: AnyMaterial): boolean;
  applyToStagingCopy(stagingCopy: MaterialState): void;
  applyToLiveMaterials(materials: readonly MaterialState[]): void;
}

export function createStagedUpdate(edit: MaterialEdit): HotUpdate {
  const stagingCopies = new Map<MaterialState, MaterialState>();
  const getStagingCopy = (material: MaterialState): MaterialState =>
    getOrInsertComputed(stagingCopies, material, () => {
      const stagingCopy = cloneUntracked(material);
      edit.applyToStagingCopy(stagingCopy);
      return stagingCopy;
    });
  return {
    shaders: edit.shaders,
    prepare(core) {
      const allocatedMaterials = findMaterials(edit.isAffected).filter(core.paramAllocator.has);
      return requestStagingResources(core, edit, allocatedMaterials.map(getStagingCopy));
    },
    commit: () => commitEdit(edit),
    dispose() {
      for (const stagingCopy of stagingCopies.values()) stagingCopy.dispose();
    },
  };
}

/** Omits materials with draw textures, which follow their `base`. */
export function findMaterials(predicate: (material: AnyMaterial) => boolean): MaterialState[] {
  return getLiveMaterials().filter(
    (material): material is MaterialState =>
      material instanceof MaterialState && predicate(material),
  );
}

export function cloneUntracked(material: MaterialState): MaterialState {
  const clone = material.clone();
  untrackMaterial(clone);
  return clone;
}

/** Requests the textures of `stagingCopies`, and returns their pipelines in every pass. */
function requestStagingResources(
  core: RuntimeCore,
  { shaders }: MaterialEdit,
  stagingCopies: readonly MaterialState[],
): PipelineEntry[] {
  const entries = new Set<PipelineEntry>();
  const usedMeshKinds = [...core.passes].flatMap((pass) =>
    listRecordVariants(shaders.previous).flatMap((record) => [
      ...(pass.entries.get(record)?.keys() ?? []),
    ]),
  );
  for (const stagingCopy of stagingCopies) {
    const meshes = new Set<MeshKind>([...stagingCopy.meshes, ...usedMeshKinds]);
    for (const material of listMaterialPasses(stagingCopy)) {
      if (material.family.textures) core.materialBindGroups.requestResources(material);
      for (const pass of core.passes) {
        if (!pass.canDraw(material)) continue;
        for (const mesh of meshes) {
          if (!mesh.skips?.(core, pass.options)) entries.add(pass.getMaterialEntry(material, mesh));
        }
      }
    }
  }
  return [...entries].flatMap((entry) => (entry.prepass ? [entry, entry.prepass] : entry));
}

function commitEdit({ shaders, isAffected, applyToLiveMaterials }: MaterialEdit): void {
  const materials = findMaterials(isAffected);
  const materialsByRuntime = [...registry.runtimes].map(
    (core) => [core, materials.filter(core.paramAllocator.has)] as const,
  );
  applyToLiveMaterials(materials);
  // Each material acquires its new textures before its staging copy releases them.
  for (const [core, allocatedMaterials] of materialsByRuntime)
    for (const material of allocatedMaterials) core.materialBindGroups.requestResources(material);
  const hasSameTextures =
    JSON.stringify(shaders.previous.textures) === JSON.stringify(shaders.next.textures);
  for (const material of getLiveMaterials()) {
    if (material.base && isAffected(material.base))
      notifyWatchers(material, hasSameTextures ? "base" : "reset");
  }
}
