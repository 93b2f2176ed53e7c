/** Describes the `HotUpdate` of each kind of file, or returns `undefined` if nothing changes. */

import type { ModuleRecord } from "../../format/module.ts";
import type { FamilyRecord, MaterialRecord, StoredFallbackSurface } from "../../format/record.ts";
import type { AnyModuleSource } from "../bindings/types.ts";
import { FamilyState } from "../materials/define.ts";
import { rebaseFamilyVariant } from "../materials/family-variants.ts";
import type {
  AnyFamily,
  AnyMaterial,
  LinkedMaterialRecord,
  SceneManifest,
} from "../materials/types.ts";
import { getObjectId } from "../object-id.ts";
import { releaseMaterials } from "../ownership/collector.ts";
import type { SceneState } from "../ownership/scene.ts";
import { getPipelineEntries } from "../pipelines/eviction.ts";
import type { MeshKind } from "../pipelines/types.ts";
import { notifyWatchers, registry } from "../registry.ts";
import { enableRequiredSupport } from "../support/enable.ts";
import type { TextureSupport } from "../textures/types.ts";
import { liveFiles, untrackMaterial } from "./live-objects.ts";
import { cloneUntracked, createStagedUpdate, findMaterials } from "./staging.ts";
import type { HotUpdate } from "./transaction.ts";

/** `hash` covers the code, but not texture URLs, which change with the image's contents. */
function serializeHeader({ wrapper: _wrapper, code: _code, ...header }: FamilyRecord): string {
  return JSON.stringify(header);
}

/** `nextPass` is compared by identity: an edit of its own file updates it in place. */
function serializeMaterial({ nextPass, ...record }: LinkedMaterialRecord): string {
  return JSON.stringify([record, nextPass && getObjectId(nextPass)]);
}

export function createFamilyUpdate(
  live: FamilyState,
  record: FamilyRecord,
  textures: TextureSupport | undefined,
): HotUpdate | undefined {
  if (serializeHeader(record) === serializeHeader(live.record)) return undefined;
  enableRequiredSupport(record);
  const family = new FamilyState(record, textures);
  untrackMaterial(family.defaults);
  return createStagedUpdate({
    shaders: { previous: live.record, next: record },
    isAffected: ({ family }) => (family.base ?? family) === live,
    applyToStagingCopy: (stagingCopy) => {
      const { record, meshes } = stagingCopy;
      stagingCopy.setRecords(rebaseFamilyVariant(stagingCopy.family, family), record, meshes);
    },
    applyToLiveMaterials(materials) {
      live.record = record;
      live.textures = textures;
      for (const material of materials)
        material.setRecords(material.family, material.record, material.meshes);
    },
  });
}

/** Clones share the original's record, so the update applies to them too. */
export function createMaterialUpdate(
  live: AnyMaterial,
  family: AnyFamily,
  record: MaterialRecord,
  meshes: readonly MeshKind[],
): HotUpdate | undefined {
  const oldRecord = live.record;
  if (family === live.family && serializeMaterial(record) === serializeMaterial(oldRecord))
    return undefined;
  enableRequiredSupport(record);
  return createStagedUpdate({
    shaders: { previous: live.family.record, next: family.record },
    isAffected: (material) => material.record === oldRecord || material.record === record,
    applyToStagingCopy: (stagingCopy) => stagingCopy.setRecords(family, record, meshes),
    applyToLiveMaterials(materials) {
      for (const material of materials) material.setRecords(family, record, meshes);
    },
  });
}

/** Updates a program, a raw material or a pass. */
export function createModuleUpdate(
  live: AnyModuleSource,
  record: ModuleRecord,
): HotUpdate | undefined {
  const previous = live.record;
  if (record.hash === previous.hash) return undefined;
  return {
    shaders: { previous, next: record },
    prepare(core) {
      const previouslyDeclared = new Set(core.declaredPipelines);
      // Renderers declare the pipelines of a source's current record in their prewarm hooks. The
      // hooks are synchronous, so no frame sees the new record here.
      Object.assign(live, { record });
      try {
        // What the hooks return concerns materials and loads that this update does not change.
        for (const hook of core.prewarmHooks) Promise.allSettled(hook({ materials: [] }));
      } finally {
        Object.assign(live, { record: previous });
      }
      // The new record can need pipelines besides its own, such as those that copy a pass's inputs.
      const auxiliaryEntries = [...core.declaredPipelines].filter(
        (entry) => !previouslyDeclared.has(entry) && !entry.done && !entry.request.recordHash,
      );
      return [...getPipelineEntries(core, new Set([record])), ...auxiliaryEntries];
    },
    commit() {
      Object.assign(live, { record });
      for (const core of registry.runtimes) core.invalidate();
    },
  };
}

export function createSceneUpdate(live: SceneState, scene: SceneManifest): HotUpdate {
  return {
    commit() {
      const previousMaterials = new Set(live.getMaterials());
      Object.assign(live, scene);
      if (!registry.imported.scenes.has(live)) {
        // A disposed scene stays unloaded, including the materials that the edit has imported.
        releaseMaterials(
          live.getMaterials().filter((material) => !previousMaterials.has(material)),
        );
        return;
      }
      // A prewarm rejects only if its runtime is disposed meanwhile, which can be ignored.
      Promise.allSettled(Array.from(registry.runtimes, (core) => core.prewarm({ scenes: [live] })));
    },
  };
}

/** Rewrites the param block of each material whose record's fallback surface has changed. */
export function createFallbackUpdate(
  fallbacks: readonly (readonly [materialKey: string, fallback: StoredFallbackSurface])[],
): HotUpdate | undefined {
  const changes = new Map<MaterialRecord, StoredFallbackSurface>();
  for (const [key, fallback] of fallbacks) {
    const record = (liveFiles.get(key)?.value as AnyMaterial | undefined)?.record;
    if (record && `${record.standIn}` !== `${fallback}`) changes.set(record, fallback);
  }
  if (changes.size === 0) return undefined;
  return {
    commit() {
      for (const [record, standIn] of changes) Object.assign(record, { standIn });
      for (const material of findMaterials(({ record }) => changes.has(record))) {
        material.words.set(cloneUntracked(material).words);
        notifyWatchers(material, "params");
      }
    },
  };
}
