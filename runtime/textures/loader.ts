/**
 * Allocates texture arrays for layer ranges and uploads their pixels. Nothing here throws or
 * rejects: a source that cannot be loaded, allocated or uploaded is added to `failedSources`.
 *
 * WebGPU returns a texture even when allocation fails, and a frame that binds such a texture draws
 * nothing at all. So each array is created inside an error scope.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import type { TextureSource } from "../materials/types.ts";
import { captureDeviceError, type FailedSourceSet } from "./failed-sources.ts";
import type { SizedImage } from "./images.ts";
import type { LayerRange, TextureArray } from "./layer-range.ts";
import { isSolidColor, type PackedArray, packLayerRanges } from "./packing.ts";
import {
  getLoadedPixels,
  getPixelSize,
  isGpuTexture,
  type PixelSource,
  type TextureSize,
} from "./sources.ts";
import type { TextureHost, TextureStorage } from "./types.ts";
import {
  createTextureUploader,
  type LayerUploader,
  MAX_STAGING_BYTES,
  type TextureUploader,
} from "./uploader.ts";
import { needsSrgbDecoding } from "./view-targets.ts";

function getRangeSize({ storage }: LayerRange, layerSizes: readonly TextureSize[]): TextureSize {
  return storage?.getSize?.(layerSizes) ?? (layerSizes[0] as TextureSize);
}

export class TextureLoader {
  readonly uploader: TextureUploader;
  readonly #host: TextureHost;
  readonly #failedSources: FailedSourceSet;
  readonly #uploadersByStorage = new Map<TextureStorage, LayerUploader>();

  constructor(host: TextureHost, failedSources: FailedSourceSet) {
    this.#host = host;
    this.#failedSources = failedSources;
    this.uploader = createTextureUploader(host);
  }

  getUploader({ storage }: LayerRange): LayerUploader {
    if (!storage) return this.uploader;
    return getOrInsertComputed(this.#uploadersByStorage, storage, () =>
      storage.createUploader(this.#host),
    );
  }

  /**
   * Uploads `range` synchronously, and resolves when its error scopes have been checked. Does
   * nothing and returns `undefined` if a source or the uploader is not ready.
   */
  tryUploadImmediately(range: LayerRange): Promise<unknown> | undefined {
    const layers = range.layers.map(getLoadedPixels);
    if (!this.getUploader(range).isReady || !layers.every((pixels) => pixels !== undefined))
      return undefined;
    const sizes = layers.map(getPixelSize);
    const areSizesValid = range.layers.every((source, index) =>
      this.#checkSize(source, sizes[index] as TextureSize),
    );
    return this.#allocateArrays(
      new Map(areSizesValid ? [[range, getRangeSize(range, sizes)]] : []),
      () => {
        for (const [index, pixels] of layers.entries()) this.#uploadLayerSync(range, index, pixels);
      },
    );
  }

  /**
   * Packs `ranges` into shared arrays, and uploads their images, which must have been requested. A
   * range with a failed image gets no array.
   */
  async uploadRanges(ranges: readonly LayerRange[]): Promise<void> {
    const imagesByRange = new Map<LayerRange, SizedImage[]>();
    const sizes = new Map<LayerRange, TextureSize>();
    for (const range of ranges) {
      const images = await Promise.all((range.imageRequests ?? []).map(({ image }) => image));
      const validImages = images.filter(
        (image, index): image is SizedImage =>
          !!image && this.#checkSize(range.layers[index] as TextureSource, image.size),
      );
      if (validImages.length < range.layers.length) continue;
      imagesByRange.set(range, validImages);
      sizes.set(
        range,
        getRangeSize(
          range,
          validImages.map(({ size }) => size),
        ),
      );
    }
    if (this.#host.abortController.signal.aborted) return;
    await this.#allocateArrays(sizes);
    await this.#uploadImages(imagesByRange);
  }

  /** Uploads `pixels` to each layer of `range` that holds `source`. */
  reuploadSource(range: LayerRange, source: TextureSource, pixels: PixelSource): void {
    for (const [index, layer] of range.layers.entries()) {
      if (layer === source && this.#checkSize(source, getPixelSize(pixels))) {
        this.#uploadLayerSync(range, index, pixels);
      }
    }
  }

  /** Assigns the arrays synchronously. `upload` runs inside each array's error scope. */
  #allocateArrays(
    sizes: ReadonlyMap<LayerRange, TextureSize>,
    upload?: () => void,
  ): Promise<unknown> {
    const { device } = this.#host;
    const arrays = packLayerRanges(sizes, device.limits.maxTextureArrayLayers);
    return Promise.all(
      arrays.map(async (packed) => {
        const error = await captureDeviceError(device, () => {
          this.#createArray(packed);
          upload?.();
        });
        if (error) this.#markRangesFailed([...packed.firstLayers.keys()], error);
      }),
    );
  }

  #createArray({ format, size, layerCount, firstLayers }: PackedArray<LayerRange>): void {
    // The ranges of one array have the same storage.
    const ranges = [...firstLayers.keys()] as [LayerRange, ...LayerRange[]];
    const uploader = this.getUploader(ranges[0]);
    const sources = ranges.flatMap(({ layers }) => layers);
    const externalTextures = sources.filter(isGpuTexture);
    const externalTexture = externalTextures.find(
      (source) => layerCount === 1 && !needsSrgbDecoding(source, format),
    );
    const texture = externalTexture ?? uploader.createTexture(format, size, layerCount, sources);
    const view = texture.createView({ dimension: ranges[0].storage?.viewDimension ?? "2d-array" });
    const array: TextureArray = {
      texture,
      view,
      isExternal: texture === externalTexture,
      ranges: new Set(ranges),
    };
    for (const [range, first] of firstLayers) {
      range.array = array;
      range.firstLayer = first;
    }
    // Only the device can validate that it owns a texture and can filter it, so bind each one.
    for (const source of new Set(externalTextures)) uploader.createSourceBindGroup(source);
  }

  /** Solid colors are the final fallback, so they never fail, nor does an array of only those. */
  #markRangesFailed(ranges: readonly LayerRange[], error: GPUError): void {
    for (const { array, layers } of ranges) {
      for (const source of layers.filter((layer) => !isSolidColor(layer))) {
        this.#failedSources.add(source, error);
        if (array) array.hasFailed = true;
      }
    }
    this.#host.invalidate();
  }

  async #uploadImages(imagesByRange: Map<LayerRange, SizedImage[]>): Promise<void> {
    const { device, abortController } = this.#host;
    /** The uploaded first layers of each array. Ranges of the same solid color share a layer. */
    const uploadedLayers = new Map<LayerRange["array"], Set<number>>();
    let stagedBytes = 0;
    for (const [range, layers] of imagesByRange) {
      const firstLayers = getOrInsertComputed(uploadedLayers, range.array, () => new Set());
      if (firstLayers.has(range.firstLayer) || range.array?.hasFailed) continue;
      firstLayers.add(range.firstLayer);
      for (const [index, image] of layers.entries()) {
        if (abortController.signal.aborted) return;
        try {
          await image.read(async (pixels) => {
            for (const bytes of this.#uploadLayer(range, index, pixels)) {
              stagedBytes += bytes;
              if (stagedBytes > MAX_STAGING_BYTES) {
                await device.queue.onSubmittedWorkDone();
                stagedBytes = bytes;
              }
              if (abortController.signal.aborted) return;
            }
          });
        } catch (error) {
          this.#failedSources.add(range.layers[index] as TextureSource, error as Error);
        }
      }
    }
  }

  #uploadLayer(range: LayerRange, index: number, pixels: PixelSource): Iterable<number> {
    const { array, firstLayer, clampsEdges } = range;
    if (!array || array.isExternal || this.#host.abortController.signal.aborted) return [];
    return this.getUploader(range).uploadLayer(
      array.texture,
      firstLayer + index,
      pixels,
      clampsEdges,
    );
  }

  #uploadLayerSync(range: LayerRange, index: number, pixels: PixelSource): void {
    try {
      Array.from(this.#uploadLayer(range, index, pixels));
    } catch (error) {
      this.#failedSources.add(range.layers[index] as TextureSource, error as Error);
    }
  }

  /** Whether `size` is within the device limits. If not, marks `source` as failed. */
  #checkSize(source: TextureSource, size: TextureSize): boolean {
    const maxDimension = this.#host.device.limits.maxTextureDimension2D;
    if (size.every((side) => side > 0 && side <= maxDimension)) return true;
    const message = formatMessage`width and height must be in [1, ${maxDimension}], got ${size.join("x")}`;
    this.#failedSources.add(source, { message });
    return false;
  }
}
