/** The state that all runtimes share. Definitions exist before any runtime, and outlive it. */

import type { ProgramSource } from "./bindings/types.ts";
import type { RuntimeCore } from "./core.ts";
import type { GlobalStore } from "./globals/store.ts";
import { listMaterialPasses } from "./materials/material-passes.ts";
import type { AnyMaterial, MaterialChange, MaterialWatcher } from "./materials/types.ts";
import type { SceneState } from "./ownership/scene.ts";
import type { PackDefinition } from "./pack/definitions.ts";
import { createReporter, type Reporter } from "./reports.ts";

/** The events after which a released material may have become unused. */
export interface Collector {
  /** Called at the start of each `update()`. */
  onUpdate(core: RuntimeCore): void;
  /** Called when a mesh or an effect list stops using `material`. */
  onUnassigned(material: AnyMaterial): void;
}

interface Registry {
  /** The runtimes that have not been disposed. */
  readonly runtimes: Set<RuntimeCore>;
  readonly materialWatchers: Set<MaterialWatcher>;
  /** What `prewarm()` covers by default. Excludes objects created in code, which stay collectible. */
  readonly imported: {
    readonly materials: Set<AnyMaterial>;
    readonly rawMaterials: Set<ProgramSource>;
    /** The scenes that have not been disposed. They own their materials. */
    readonly scenes: Set<SceneState>;
  };
  /** Materials of disposed scenes that no scene owns. Each is disposed once no renderer uses it. */
  readonly releasedMaterials: Set<AnyMaterial>;
  /** Excluded from `imported` until they are drawn, or named in a prewarm. */
  readonly disposedMaterials: WeakSet<AnyMaterial>;
  /** Called with the released materials that a collection has disposed. */
  readonly unloadListeners: Set<(materials: readonly AnyMaterial[]) => void>;
  /** Set only while there are released materials. */
  collector?: Collector | undefined;
  /** Keyed by identity, so that packs with a file in common share its object, as imports do. */
  readonly packDefinitions: Map<string, PackDefinition>;
  /** Whether a program or a program source exists. Until then, no view installs the extension. */
  hasPrograms: boolean;
  /** Set once a pipeline that reads the camera's matrices is declared. Until then, no view uploads them. */
  readsCameraMatrices?: true;
  /** Absent until a shader declares a global. */
  globals?: GlobalStore;
  /** The last value set for each global. It is retained while invalid, as after a hot reload. */
  globalValues?: Map<string, unknown>;
  /** Set by the scene renderer, which defines its type, if the application can draw programs. */
  programExtension?: unknown;
}

export const registry: Registry = {
  runtimes: new Set(),
  materialWatchers: new Set(),
  imported: { materials: new Set(), rawMaterials: new Set(), scenes: new Set() },
  releasedMaterials: new Set(),
  disposedMaterials: new WeakSet(),
  unloadListeners: new Set(),
  packDefinitions: new Map(),
  hasPrograms: false,
};

const reportToConsole = /*#__PURE__*/ createReporter();

/** Calls `watcher` on every material change, even without a runtime. Returns an unsubscriber. */
export function watchMaterials(watcher: MaterialWatcher): () => void {
  registry.materialWatchers.add(watcher);
  return () => registry.materialWatchers.delete(watcher);
}

export function notifyWatchers(material: AnyMaterial, change: MaterialChange, slot?: string): void {
  for (const watcher of registry.materialWatchers) watcher(material, change, slot);
}

/** Cancels the release or the disposal of `material` and its chain, so that prewarms load them. */
export function retainMaterial(material: AnyMaterial): void {
  for (const materialPass of listMaterialPasses(material.base ?? material)) {
    registry.releasedMaterials.delete(materialPass);
    registry.disposedMaterials.delete(materialPass);
  }
}

/** Sends a report to every runtime, or to the console if there is none. */
export const reportToAllRuntimes: Reporter = (...report) => {
  if (registry.runtimes.size === 0) reportToConsole(...report);
  for (const core of registry.runtimes) core.report(...report);
};
