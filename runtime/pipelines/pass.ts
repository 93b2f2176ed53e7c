/**
 * Resolves the pipeline that a pass draws a material with, and the fallback until it is ready.
 *
 * A fallback pipeline must be compiled ahead of use, but one per render state would slow every
 * prewarm. So a prewarm compiles shared fallbacks: the first one requested for each combination of
 * mesh kind, blend mode and lit or unlit. A material gets a dedicated fallback only if its pipeline
 * fails. `generic-fallbacks.ts` covers the combinations that the prewarm did not encounter.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { FamilyRecord } from "../../format/record.ts";
import type { BlendMode } from "../../format/render-state.ts";
import type { RuntimeCore } from "../core.ts";
import type { AnyMaterial } from "../materials/types.ts";
import { staticMesh } from "../meshes/static.ts";
import { hasHostCapabilities, hasTextures } from "../support/flags.ts";
import type { PipelineEntry } from "./cache.ts";
import type { Draw, MeshKind, Pass, PassOptions } from "./types.ts";

export class MaterialPass implements Pass {
  readonly options: PassOptions;
  /** Each family's pipelines: by mesh kind, then by the index in `#stateIndices`. */
  readonly entries: WeakMap<FamilyRecord, Map<MeshKind, PipelineEntry[]>> = new WeakMap();
  /** The results of `draw` in the current revision. */
  readonly drawCache: Map<MeshKind, WeakMap<AnyMaterial, Draw | undefined>> = new Map();
  /** The mesh kinds that `options` lists, or that a material has been prewarmed or drawn with. */
  readonly meshKinds: Set<MeshKind>;
  /** The last revision in which each material, or one derived from it, was drawn. */
  readonly drawRevisions: WeakMap<AnyMaterial, number> = new WeakMap();
  /** Numbers each combination of render state and sampler bindings, in order of first use. */
  readonly #stateIndices = new Map<string, number>();
  readonly #sharedFallbacks = new Map<string, PipelineEntry>();
  readonly #core: RuntimeCore;

  constructor(core: RuntimeCore, options: PassOptions) {
    this.#core = core;
    this.options = options;
    this.meshKinds = new Set(options.meshes ?? [staticMesh]);
  }

  draw(material: AnyMaterial, mesh: MeshKind = staticMesh): Draw | undefined {
    const drawCache = this.drawCache.get(mesh) ?? new WeakMap();
    if (!drawCache.has(material)) {
      this.drawCache.set(mesh, drawCache);
      const draw = this.canDraw(material)
        ? material.family.resolveDraw(this.#core, this, material, mesh)
        : undefined;
      drawCache.set(material, draw);
    }
    return drawCache.get(material);
  }

  dispose(): void {
    this.#core.passes.delete(this);
    this.drawCache.clear();
  }

  canDraw(material: AnyMaterial): boolean {
    const { kind, draws, targets } = this.options;
    if (!this.#core.passes.has(this) || material.family.record.kind !== kind) return false;
    if (draws) return draws(material);
    if (targets?.length) return true;
    return material.family.pipelines.getRenderState(material).castShadows;
  }

  getMaterialEntry(material: AnyMaterial, mesh: MeshKind): PipelineEntry {
    const { record, pipelines } = material.family;
    const byMesh = getOrInsertComputed(
      this.entries,
      record,
      () => new Map<MeshKind, PipelineEntry[]>(),
    );
    const byState = getOrInsertComputed(byMesh, mesh, (): PipelineEntry[] => []);
    const { pipelineKey } = pipelines.getRenderState(material);
    const error = hasHostCapabilities
      ? pipelines.checkCapabilities(material, this.options)
      : undefined;
    const codeIndex = hasTextures ? material.family.textures?.getCodeIndex(material) : undefined;
    const index = getOrInsertComputed(
      this.#stateIndices,
      error ?? pipelineKey + codeIndex,
      () => this.#stateIndices.size,
    );
    byState[index] ??= error
      ? createFailedEntry(record, this.options, error)
      : pipelines.declareEntry(this.#core, this.options, material, mesh);
    return byState[index];
  }

  /** Only surface shaders have a fallback. For other kinds this returns the material's entry. */
  getFallbackEntry(material: AnyMaterial, mesh: MeshKind): PipelineEntry {
    if (this.options.kind) return this.getMaterialEntry(material, mesh);
    return material.family.pipelines.declareFallbackEntry(this.#core, this.options, material, mesh);
  }

  /** With `allowOtherModel`, a compiled lit entry may replace a pending unlit one, or vice versa. */
  getSharedFallbackEntry(
    material: AnyMaterial,
    mesh: MeshKind,
    allowOtherModel?: boolean,
  ): PipelineEntry {
    if (this.options.kind) return this.getMaterialEntry(material, mesh);
    const { record, pipelines } = material.family;
    this.meshKinds.add(mesh);
    const cacheKey = mesh.name + pipelines.getFallbackKey(material);
    const sharedFallback = getOrInsertComputed(
      this.#sharedFallbacks,
      cacheKey + (record.model === "unlit"),
      () => this.getFallbackEntry(material, mesh),
    );
    const firstFallback = getOrInsertComputed(
      this.#sharedFallbacks,
      cacheKey,
      () => sharedFallback,
    );
    return allowOtherModel && !sharedFallback.pipeline && firstFallback.pipeline
      ? firstFallback
      : sharedFallback;
  }

  findSharedFallbackEntry(mesh: MeshKind, blend: BlendMode): PipelineEntry | undefined {
    return this.#sharedFallbacks.get(mesh.name + blend);
  }
}

/** Returns an entry that never reaches the device, and is handled like any failed pipeline. */
export function createFailedEntry(
  { name }: FamilyRecord,
  { reportAs }: PassOptions,
  error: string,
): PipelineEntry {
  const request = { name, reportAs, code: "", layouts: [], state: { compute: {} } };
  return { request, error, done: Promise.resolve() };
}
