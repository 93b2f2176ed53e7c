/** A scene owns its materials from its definition, or a prewarm that names it, until `dispose()`. */

import { listMaterialPasses } from "../materials/material-passes.ts";
import type {
  AnyMaterial,
  DisposableScene,
  MaterialUse,
  SceneManifest,
} from "../materials/types.ts";
import { registry, retainMaterial } from "../registry.ts";
import { releaseMaterials } from "./collector.ts";

/** What the scene of a pack owns besides its `uses`. */
export interface SceneExtras {
  readonly materials: readonly AnyMaterial[];
  onDispose(): void;
}

export class SceneState implements DisposableScene {
  declare readonly name: string;
  declare readonly uses: readonly MaterialUse[];
  declare readonly screenEffects?: readonly AnyMaterial[];
  readonly #extras: SceneExtras | undefined;

  constructor(manifest: SceneManifest, extras?: SceneExtras) {
    Object.assign(this, manifest);
    this.#extras = extras;
    this.retain();
  }

  /** Computed on each call, because a hot reload replaces `uses`. */
  getMaterials(): AnyMaterial[] {
    const usedMaterials = this.uses.map(([material]) => material);
    return [...usedMaterials, ...(this.#extras?.materials ?? [])].flatMap(listMaterialPasses);
  }

  retain(): void {
    registry.imported.scenes.add(this);
    this.getMaterials().forEach(retainMaterial);
  }

  dispose(): void {
    registry.imported.scenes.delete(this);
    this.#extras?.onDispose();
    releaseMaterials(this.getMaterials());
  }
}

export function defineScene(manifest: SceneManifest): DisposableScene {
  return new SceneState(manifest);
}
