/**
 * A reference-counted texture cache. Materials with the same sources in a slot share a layer range,
 * and an array is destroyed when its last range is released. Sources in memory, such as a canvas,
 * are uploaded immediately. URLs wait for `load`, so that many can be packed together.
 *
 * Loads that include the same range share its images, and the first to have all of its own images
 * allocates the range. So no load waits for an image that it does not include. A download stops when
 * the last range that needs it is released.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { TextureSlot } from "../../format/record.ts";
import type { SamplerState } from "../../format/samplers.ts";
import { getSlotShape, TEXEL_KINDS } from "../../format/texture-formats.ts";
import { startDownloads } from "../downloads.ts";
import type { TextureSource } from "../materials/types.ts";
import { ArrayCompactor } from "./compaction.ts";
import { createFailedSourceSet, type FailedSourceSet } from "./failed-sources.ts";
import { ImageCache } from "./images.ts";
import type { LayerRange, TextureArray } from "./layer-range.ts";
import { TextureLoader } from "./loader.ts";
import { getSolidColor } from "./packing.ts";
import { getLoadedPixels, getSourceKey, isMutableSource } from "./sources.ts";
import type { TextureHost, TextureStorage } from "./types.ts";
import { needsSrgbDecoding, watchViewTargets } from "./view-targets.ts";

export interface RangeLoad {
  /** One promise per distinct image. */
  readonly imageTasks: readonly Promise<unknown>[];
  /** Resolves once every range of the load is ready, has failed or has been released. */
  readonly completion: Promise<unknown>;
}

export class TextureCache {
  readonly loader: TextureLoader;
  readonly failedSources: FailedSourceSet;
  readonly pending: Set<Promise<unknown>> = new Set();
  readonly #host: TextureHost;
  readonly #onLoadFinished: () => void;
  readonly #compactor: ArrayCompactor;
  readonly #images: ImageCache;
  readonly #ranges = new Map<string, LayerRange>();
  readonly #queue = new Set<LayerRange>();
  readonly #unwatchTargets = watchViewTargets((target) => this.#refreshViewTarget(target));

  /**
   * `onLoadFinished` is called when pending ranges have become ready or have failed, and `onMoved`
   * when ready ranges have moved to a new array.
   */
  constructor(
    host: TextureHost,
    onLoadFinished: () => void,
    onMoved: (array: TextureArray) => void,
  ) {
    this.#compactor = new ArrayCompactor(host, onMoved);
    this.#host = host;
    this.#onLoadFinished = onLoadFinished;
    this.failedSources = createFailedSourceSet(host);
    this.#images = new ImageCache(host.device.limits.maxTextureDimension2D, this.failedSources);
    this.loader = new TextureLoader(host, this.failedSources);
  }

  /** Acquires the range for a slot's `sources`, with the slot's default replacing failed ones. */
  acquire(
    familyName: string,
    slot: TextureSlot,
    sources: readonly TextureSource[],
    sampler: SamplerState,
    storage: TextureStorage | undefined,
  ): LayerRange {
    const { name, texels, shape, default: defaultTexture } = slot;
    const { format, appliesColorProfile, fallbackTexture } = TEXEL_KINDS[texels];
    const isUsable = (source: TextureSource): boolean => !this.failedSources.has(source);
    const { isPerDraw, viewDimension } = getSlotShape(shape);
    const usableSources = sources.map(
      (source) => [source, defaultTexture].find(isUsable) ?? fallbackTexture,
    );
    const layers = storage?.getLayers?.(usableSources) ?? usableSources;
    const repeats = sampler.addressModeU === "repeat" && sampler.addressModeV === "repeat";
    // Only the layers of a list are ever resized.
    const clampsEdges = layers.length > 1 && (shape === "cube" || !repeats);
    // A draw texture must be layer 0, because its draws share one param block. Sources that the
    // application created have independent lifetimes.
    const needsDedicatedArray =
      isPerDraw ||
      viewDimension !== "2d-array" ||
      layers.some((source) => typeof source !== "string");
    const slotKey = `${familyName}.${name}.${format}`;
    const sharingKey = needsDedicatedArray || (getSolidColor(layers) && slotKey);
    const key = [
      format,
      viewDimension,
      appliesColorProfile,
      clampsEdges,
      sharingKey,
      ...layers.map(getSourceKey),
    ].join();
    const range = getOrInsertComputed(this.#ranges, key, (): LayerRange => {
      const slots = new Set<string>();
      return {
        key,
        layers,
        format,
        appliesColorProfile,
        needsDedicatedArray,
        storage,
        clampsEdges,
        slots,
        referenceCount: 0,
        state: "loading",
        firstLayer: 0,
      };
    });
    range.referenceCount++;
    if (range.state === "loading") range.slots.add(slotKey);
    if (range.referenceCount === 1) this.#scheduleUpload(range);
    return range;
  }

  release(range: LayerRange): void {
    if (--range.referenceCount > 0) return;
    this.#evictEntry(range);
    this.#releaseImages(range);
    const { array } = range;
    if (!array?.ranges.delete(range)) return;
    if (array.ranges.size > 0) this.#compactor.onRangeReleased(array);
    else this.#host.invalidate(getOwnedTexture(array));
  }

  /** Frees the unused layers of every array. */
  compact(): void {
    for (const { array, needsDedicatedArray } of this.#ranges.values())
      if (array && !needsDedicatedArray) this.#compactor.enqueue(array);
  }

  /** Re-uploads an image or canvas to every range that holds it, and clears its failed state. */
  refresh(source: TextureSource): void {
    this.failedSources.delete(source);
    const pixels = isMutableSource(source) && getLoadedPixels(source);
    if (!pixels) return;
    for (const range of this.#ranges.values()) {
      if (range.state !== "loading") this.loader.reuploadSource(range, source, pixels);
    }
  }

  /** Loads those of `ranges` that are not ready, packed together. */
  load(ranges: Iterable<LayerRange>): RangeLoad | undefined {
    const unfinished = [...new Set(ranges)].filter(
      ({ state }) => state === "loading" || state === "unconfirmed",
    );
    if (unfinished.length === 0 || this.#host.abortController.signal.aborted) return undefined;
    const requests = new Set(
      unfinished.flatMap((range) => {
        this.#queue.delete(range);
        if (range.upload) return [];
        range.imageRequests ??= range.layers.map((source) =>
          this.#images.acquire(source, range.appliesColorProfile),
        );
        return range.imageRequests;
      }),
    );
    startDownloads([...requests].flatMap(({ download }) => download ?? []));
    const imageTasks = Array.from(requests, ({ image }) => image);
    const uploaderTasks = unfinished.map((range) => this.loader.getUploader(range).ready);
    const upload = Promise.all([...imageTasks, ...uploaderTasks]).then(() => {
      const unallocated = unfinished.filter((range) => range.referenceCount > 0 && !range.upload);
      const ownUpload = this.#uploadRanges(unallocated);
      for (const range of unallocated) range.upload = ownUpload;
      return Promise.all(unfinished.map((range) => range.upload));
    });
    return { imageTasks, completion: this.#trackPending(upload) };
  }

  /** Loads the ranges that no load includes yet, and then the defaults that replace failed ones. */
  loadQueue(): Promise<unknown> | undefined {
    const load = this.#queue.size > 0 ? this.load(this.#queue) : undefined;
    return load && this.#trackPending(load.completion.then(() => this.loadQueue()));
  }

  dispose(): void {
    this.#unwatchTargets();
    for (const range of this.#ranges.values()) {
      getOwnedTexture(range.array)?.destroy();
      this.#releaseImages(range);
    }
    this.#ranges.clear();
    this.#queue.clear();
  }

  /** Updates the copies of `target`. A range that was bound before its first frame gets a copy. */
  #refreshViewTarget(target: GPUTexture): void {
    for (const range of this.#ranges.values()) {
      if (range.state === "loading" || !range.layers.includes(target)) continue;
      if (range.array?.isExternal && needsSrgbDecoding(target, range.format)) {
        this.#scheduleUpload(range);
        this.#host.invalidate();
      } else this.loader.reuploadSource(range, target, target);
    }
  }

  async #uploadRanges(ranges: readonly LayerRange[]): Promise<void> {
    // Retain the ranges, so that no array is destroyed during the upload.
    for (const range of ranges) range.referenceCount++;
    await this.loader.uploadRanges(ranges);
    for (const range of ranges) this.#releaseImages(range);
    this.#finishLoad(ranges);
    for (const range of ranges) this.release(range);
  }

  #releaseImages(range: LayerRange): void {
    for (const request of range.imageRequests ?? []) this.#images.release(request);
    range.imageRequests = undefined;
  }

  /** Uploads a new range now, or queues it. During a load, built-ins are packed with the images. */
  #scheduleUpload(range: LayerRange): void {
    const canDefer = this.#host.activeLoadCount > 0 && !range.needsDedicatedArray;
    const confirmation = !canDefer && this.loader.tryUploadImmediately(range);
    if (!confirmation) {
      this.#queue.add(range);
      return;
    }
    this.#updateState(range, "unconfirmed");
    range.upload = confirmation.then(() => this.#finishLoad([range]));
    this.#trackPending(range.upload.then(() => range.array?.hasFailed && this.loadQueue()));
  }

  #finishLoad(ranges: readonly LayerRange[]): void {
    if (this.#host.abortController.signal.aborted) return;
    for (const range of ranges) this.#updateState(range, "ready");
    this.#onLoadFinished();
    this.#compactor.run();
  }

  #updateState(range: LayerRange, successState: LayerRange["state"]): void {
    const hasFailed =
      !range.array || range.array.hasFailed || range.layers.some(this.failedSources.has);
    range.state = hasFailed ? "failed" : successState;
    if (hasFailed) this.#evictEntry(range);
  }

  /** Removes `range` from the cache and the queue. Its key may already map to a newer range. */
  #evictEntry(range: LayerRange): void {
    if (this.#ranges.get(range.key) === range) this.#ranges.delete(range.key);
    this.#queue.delete(range);
  }

  #trackPending<Result>(task: Promise<Result>): Promise<Result> {
    const tracked = task.finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
    return tracked;
  }
}

function getOwnedTexture(array: TextureArray | undefined): GPUTexture | undefined {
  return array?.isExternal ? undefined : array?.texture;
}
