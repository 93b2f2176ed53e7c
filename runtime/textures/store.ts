/**
 * Tracks the layer ranges of each material. A material keeps its old textures until all new ones
 * are ready; then the layer indices in its param block and its bind group change in the same frame.
 */

import { decodeDeclarations } from "../../format/decode.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { PARAM_BUFFER_BINDING } from "../../format/material-bindings.ts";
import { getSlotBindings } from "../../format/param-block.ts";
import type { SamplerState } from "../../format/samplers.ts";
import { getSlotShape } from "../../format/texture-formats.ts";
import type { AnyMaterial, TextureSource } from "../materials/types.ts";
import { registry, watchMaterials } from "../registry.ts";
import { TextureCache } from "./cache.ts";
import { DrawMaterial } from "./draw-material.ts";
import type { LayerRange, TextureArray } from "./layer-range.ts";
import { getMaterialSamplers } from "./samplers.ts";
import type { BoundSlot, TextureHost, TextureStore } from "./types.ts";
import { createWeakTable } from "./weak-table.ts";

/**
 * A renderer may call `withDrawTextures` for every draw and keep no reference to the result. Each
 * repeated call keeps the result from being garbage collected for this number of `load` calls.
 */
const DERIVED_RETENTION_FRAMES = 4;

/** Keyed by slot name, in declaration order. */
type RangesBySlot = Map<string, LayerRange>;

/** Must not reference its material strongly, or the material could never be garbage collected. */
interface MaterialTextureState {
  readonly material: WeakRef<AnyMaterial>;
  /** The ranges that the material draws with. */
  bound?: RangesBySlot;
  /** The most recently requested ranges, which become `bound` once they have loaded. */
  requested?: RangesBySlot;
  /** The URLs that `requested` replaces with a default, because they have failed. */
  failedUrls: readonly string[];
  /** The number of running prewarms that have requested the textures. */
  prewarmCount: number;
  /** Whether they have been requested outside a prewarm, so that no cancellation applies. */
  isDrawn: boolean;
}

function getSlotSources(material: AnyMaterial, slot: string): TextureSource[] {
  return [material.get(slot)].flat() as TextureSource[];
}

/** The range must have an array. An external texture exposes all of its layers to the slot. */
function toBoundSlot({ array, firstLayer, layers, storage }: LayerRange): BoundSlot {
  const { texture, view, isExternal } = array as TextureArray;
  const layerCount = isExternal ? texture.depthOrArrayLayers : layers.length;
  const word = storage?.getWord?.(array as TextureArray) ?? firstLayer | (layerCount << 16);
  return { texture, view, word };
}

export class MaterialTextures implements TextureStore {
  readonly pending: ReadonlySet<Promise<unknown>>;
  readonly #host: TextureHost;
  readonly #cache: TextureCache;
  readonly #textureStates = new WeakMap<AnyMaterial, MaterialTextureState>();
  /** The values of `#textureStates`, for iteration. */
  readonly #allStates = new Set<MaterialTextureState>();
  /** What each running prewarm has requested, by its signal. */
  readonly #prewarms = new WeakMap<AbortSignal, Map<AnyMaterial, MaterialTextureState>>();
  /** The materials whose `requested` ranges are not all ready. */
  readonly #pendingMaterials = new Map<AnyMaterial, MaterialTextureState>();
  readonly #finalizationRegistry = new FinalizationRegistry((textureState: MaterialTextureState) =>
    this.#clearState(textureState),
  );
  /** The remaining number of frames for which each derived material is retained. */
  readonly #retainedDerived = new Map<AnyMaterial, number>();
  readonly #compactArrays = (): void => this.#cache.compact();
  readonly #getOrCreateBindGroup = createWeakTable<GPUBindGroup>();
  readonly #unwatch: () => void;

  constructor(host: TextureHost) {
    this.#host = host;
    const bindPendingMaterials = (): void => {
      for (const [material, textureState] of [...this.#pendingMaterials])
        this.#bindIfReady(material, textureState);
    };
    this.#cache = new TextureCache(host, bindPendingMaterials, (array) =>
      this.#forEachMaterial((material, { bound }) => {
        const ranges = [...(bound?.values() ?? [])];
        if (ranges.some((range) => range.array === array)) this.#writeSlotWords(material, ranges);
      }),
    );
    registry.unloadListeners.add(this.#compactArrays);
    this.pending = this.#cache.pending;
    this.#unwatch = watchMaterials((material, change, slot) => {
      if (change === "reset") this.#removeMaterial(material);
      else if (slot) this.#updateSlot(material, slot);
    });
  }

  request(material: AnyMaterial, signal?: AbortSignal): void {
    if (material.base) this.request(material.base, signal);
    const textureState = this.#textureStates.get(material) ?? this.#addMaterial(material);
    if (signal) this.#addToPrewarm(signal, material, textureState);
    else textureState.isDrawn = true;
    if (!textureState.requested) this.#acquireRanges(material, textureState);
  }

  load(): void {
    this.#cache.loadQueue();
    if (this.#retainedDerived.size === 0) return;
    for (const [material, frameCount] of this.#retainedDerived) {
      if (frameCount > 1) this.#retainedDerived.set(material, frameCount - 1);
      else this.#retainedDerived.delete(material);
    }
  }

  prewarm(signal?: AbortSignal): Promise<unknown>[] {
    const { failedSources } = this.#cache;
    failedSources.deleteTransient();
    this.#forEachMaterial((material, textureState) => {
      if (textureState.requested && !textureState.failedUrls.every(failedSources.has))
        this.#acquireRanges(material, textureState);
    });
    const tasks = this.#loadMaterials([...((signal && this.#prewarms.get(signal))?.keys() ?? [])]);
    this.load();
    return tasks;
  }

  getBoundSlots(material: AnyMaterial): BoundSlot[] | undefined {
    const ownRanges = this.#textureStates.get(material)?.bound;
    const baseRanges = this.#textureStates.get(material.base ?? material)?.bound;
    if (!ownRanges || !baseRanges) return undefined;
    const ranges = Array.from(baseRanges, ([name, range]) => ownRanges.get(name) ?? range);
    return ranges.some(({ array }) => array?.hasFailed) ? undefined : ranges.map(toBoundSlot);
  }

  getBindGroup(
    material: AnyMaterial,
    layout: GPUBindGroupLayout,
    paramBuffer: GPUBuffer,
  ): GPUBindGroup | undefined {
    const views = this.getBoundSlots(material)?.map(({ view }) => view);
    if (!views) return undefined;
    const { record } = material.family;
    const { states, bindings: samplerBindings } = getMaterialSamplers(material);
    const samplers = states.map(this.#cache.loader.uploader.getSampler);
    return this.#getOrCreateBindGroup([layout, paramBuffer, ...samplers, ...views], () => {
      const bindings = getSlotBindings(decodeDeclarations(record).textures);
      const entries: GPUBindGroupEntry[] = [
        ...views.map((resource, index) => ({ binding: bindings[index] as number, resource })),
        ...samplerBindings.map((binding, index) => ({
          binding,
          resource: samplers[index] as GPUSampler,
        })),
        { binding: PARAM_BUFFER_BINDING, resource: { buffer: paramBuffer } },
      ];
      return this.#host.device.createBindGroup({ layout, entries });
    });
  }

  dispose(): void {
    this.#unwatch();
    registry.unloadListeners.delete(this.#compactArrays);
    this.#retainedDerived.clear();
    this.#pendingMaterials.clear();
    this.#cache.dispose();
  }

  #addMaterial(material: AnyMaterial): MaterialTextureState {
    const textureState: MaterialTextureState = {
      material: new WeakRef(material),
      failedUrls: [],
      prewarmCount: 0,
      isDrawn: false,
    };
    this.#textureStates.set(material, textureState);
    this.#allStates.add(textureState);
    this.#finalizationRegistry.register(material, textureState, textureState);
    return textureState;
  }

  #forEachMaterial(callback: (material: AnyMaterial, state: MaterialTextureState) => void): void {
    for (const textureState of this.#allStates) {
      const material = textureState.material.deref();
      if (material) callback(material, textureState);
    }
  }

  #addToPrewarm(
    signal: AbortSignal,
    material: AnyMaterial,
    textureState: MaterialTextureState,
  ): void {
    const requests = getOrInsertComputed(this.#prewarms, signal, () => {
      signal.addEventListener("abort", () => this.#endPrewarm(signal), { once: true });
      return new Map<AnyMaterial, MaterialTextureState>();
    });
    if (requests.get(material) !== textureState) textureState.prewarmCount++;
    requests.set(material, textureState);
  }

  /** Withdraws the prewarm's unfinished requests. The next `request` acquires their ranges again. */
  #endPrewarm(signal: AbortSignal): void {
    for (const [material, textureState] of this.#prewarms.get(signal) ?? []) {
      const { bound, requested, isDrawn } = textureState;
      if (--textureState.prewarmCount > 0 || isDrawn || requested === bound) continue;
      this.#pendingMaterials.delete(material);
      this.#releaseRanges(requested);
      textureState.requested = undefined;
    }
    this.#prewarms.delete(signal);
  }

  /** The last of the returned tasks also waits for the defaults that replace failed sources. */
  #loadMaterials(materials: readonly AnyMaterial[]): Promise<unknown>[] {
    const ranges = materials.flatMap((material) => [
      ...(this.#pendingMaterials.get(material)?.requested?.values() ?? []),
    ]);
    const load = this.#cache.load(ranges);
    if (!load) return [];
    const loadReplacements = (): unknown =>
      ranges.some(({ state }) => state !== "ready") && Promise.all(this.#loadMaterials(materials));
    return [...load.imageTasks, load.completion.then(loadReplacements)];
  }

  #updateSlot(material: AnyMaterial, slot: string): void {
    for (const source of getSlotSources(material, slot)) this.#cache.refresh(source);
    const textureState = this.#textureStates.get(material);
    if (!textureState) return;
    if (material.base) this.#retainedDerived.set(material, DERIVED_RETENTION_FRAMES);
    this.#acquireRanges(material, textureState);
  }

  #acquireRanges(material: AnyMaterial, textureState: MaterialTextureState): void {
    const { record, textures } = material.family;
    const { states } = getMaterialSamplers(material);
    const requested: RangesBySlot = new Map();
    const urls: string[] = [];
    for (const [slotIndex, slot] of decodeDeclarations(record).textures.entries()) {
      const { name, shape } = slot;
      const isShared =
        material instanceof DrawMaterial &&
        !(getSlotShape(shape).isPerDraw && material.overrides.has(name));
      if (isShared) continue;
      const sources = getSlotSources(material, name);
      const sampler = states[slotIndex] as SamplerState;
      const storage = textures?.getStorage?.(slot);
      const range = this.#cache.acquire(record.name, slot, sources, sampler, storage);
      requested.set(name, range);
      if (sources.some((source, index) => source !== range.layers[index]))
        urls.push(...[...sources, slot.default].filter((source) => typeof source === "string"));
    }
    textureState.failedUrls = urls.filter(this.#cache.failedSources.has);
    if (textureState.requested !== textureState.bound) this.#releaseRanges(textureState.requested);
    textureState.requested = requested;
    this.#pendingMaterials.set(material, textureState);
    this.#bindIfReady(material, textureState);
  }

  /** Binds the requested ranges once they have loaded, or reacquires them if one has failed. */
  #bindIfReady(material: AnyMaterial, textureState: MaterialTextureState): void {
    const { bound, requested = new Map<string, LayerRange>() } = textureState;
    const ranges = [...requested.values()];
    if (ranges.some(({ state }) => state === "failed")) {
      this.#acquireRanges(material, textureState);
      return;
    }
    if (ranges.every(({ state }) => state === "ready")) this.#pendingMaterials.delete(material);
    if (requested === bound || ranges.some(({ state }) => state === "loading")) return;
    this.#writeSlotWords(material, ranges);
    const isUnchanged = bound && [...requested].every(([name, range]) => bound.get(name) === range);
    if (!isUnchanged) this.#host.invalidate();
    textureState.bound = requested;
    this.#releaseRanges(bound);
  }

  /** Writes the layer indices of `ranges` to the material's param block. */
  #writeSlotWords(material: AnyMaterial, ranges: readonly LayerRange[]): void {
    const { paramAllocator } = this.#host;
    if (!paramAllocator || material.base) return;
    const words = ranges.map((range) => toBoundSlot(range).word);
    paramAllocator.getBlockIndex(material);
    paramAllocator.write(material, words, material.words.length);
  }

  #removeMaterial(material: AnyMaterial): void {
    const textureState = this.#textureStates.get(material);
    if (!textureState) return;
    this.#textureStates.delete(material);
    this.#pendingMaterials.delete(material);
    this.#retainedDerived.delete(material);
    this.#finalizationRegistry.unregister(textureState);
    this.#clearState(textureState);
    this.#host.invalidate();
  }

  #clearState(textureState: MaterialTextureState): void {
    this.#allStates.delete(textureState);
    // A failure lasts only as long as a material that names the URL.
    for (const url of textureState.failedUrls) this.#cache.failedSources.delete(url);
    for (const ranges of new Set([textureState.bound, textureState.requested]))
      this.#releaseRanges(ranges);
    textureState.bound = undefined;
    textureState.requested = undefined;
  }

  #releaseRanges(ranges?: RangesBySlot): void {
    for (const range of ranges?.values() ?? []) this.#cache.release(range);
  }
}
