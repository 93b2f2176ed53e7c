/**
 * A texture array cannot be freed in part. So that a few surviving layers do not keep a whole level's
 * array alive, they are copied on the device to an array of their own.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { captureDeviceError } from "./failed-sources.ts";
import type { TextureArray } from "./layer-range.ts";
import { isSolidColor } from "./packing.ts";
import { isUrl, type TextureSize } from "./sources.ts";
import type { TextureHost } from "./types.ts";
import { createMipmappedTexture } from "./uploader.ts";

export class ArrayCompactor {
  readonly #host: TextureHost;
  readonly #onMoved: (array: TextureArray) => void;
  readonly #queue = new Set<TextureArray>();
  #isRunning = false;

  /** `onMoved` is called with each new array, once its ranges refer to it. */
  constructor(host: TextureHost, onMoved: (array: TextureArray) => void) {
    this.#host = host;
    this.#onMoved = onMoved;
  }

  /** Compacts `array`, if it has unused layers, once all of its ranges are ready. */
  enqueue(array: TextureArray): void {
    if (array.isExternal || array.hasFailed) return;
    this.#queue.add(array);
    this.run();
  }

  /** Call when `array` has lost a range. Built-in textures alone never keep a large array alive. */
  onRangeReleased(array: TextureArray): void {
    if (array.texture.width * array.texture.height === 1) return;
    for (const { layers } of array.ranges) if (layers.some(isUrl)) return;
    this.enqueue(array);
  }

  /** Compacts one array at a time, which bounds the extra memory. */
  async run(): Promise<void> {
    if (this.#isRunning) return;
    this.#isRunning = true;
    // The caller may be about to release more ranges.
    await Promise.resolve();
    for (let array = this.#findReadyArray(); array; array = this.#findReadyArray()) {
      this.#queue.delete(array);
      await this.#compactArray(array);
    }
    this.#isRunning = false;
  }

  #findReadyArray(): TextureArray | undefined {
    return [...this.#queue].find(({ ranges }) =>
      [...ranges].every(({ state }) => state !== "loading"),
    );
  }

  async #compactArray(array: TextureArray): Promise<void> {
    const { device, abortController } = this.#host;
    const { ranges, texture: source } = array;
    /** By first layer in `source`. Ranges of the same solid color share a layer. */
    const copies = new Map<number, LayerCopy>();
    let layerCount = 0;
    for (const { firstLayer, layers } of ranges) {
      getOrInsertComputed(copies, firstLayer, () => {
        layerCount += layers.length;
        return { from: firstLayer, to: layerCount - layers.length, count: layers.length };
      });
    }
    const hasUnusedLayers = layerCount > 0 && layerCount < source.depthOrArrayLayers;
    if (!hasUnusedLayers || abortController.signal.aborted) return;
    const isSolid = [...ranges].every(({ layers }) => layers.every(isSolidColor));
    const size: TextureSize = isSolid ? [1, 1] : [source.width, source.height];
    let texture!: GPUTexture;
    const error = await captureDeviceError(device, () => {
      texture = createMipmappedTexture(device, source.format, size, layerCount);
      copyLayers(device, source, texture, [...copies.values()]);
    });
    // If the device is out of memory, the ranges stay in `array`.
    if (error || ranges.size === 0 || abortController.signal.aborted) return texture.destroy();
    const view = texture.createView({ dimension: "2d-array" });
    const compacted: TextureArray = { texture, view, isExternal: false, ranges };
    for (const range of ranges) {
      range.array = compacted;
      range.firstLayer = (copies.get(range.firstLayer) as LayerCopy).to;
    }
    // More ranges were released during the copy.
    if (this.#queue.delete(array)) this.#queue.add(compacted);
    this.#host.invalidate(source);
    this.#onMoved(compacted);
  }
}

/** In layers. */
interface LayerCopy {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

/** A `target` that is smaller than `source` receives its last mip levels. */
function copyLayers(
  device: GPUDevice,
  source: GPUTexture,
  target: GPUTexture,
  copies: readonly LayerCopy[],
): void {
  const encoder = device.createCommandEncoder();
  const skippedLevelCount = source.mipLevelCount - target.mipLevelCount;
  for (let mipLevel = 0; mipLevel < target.mipLevelCount; mipLevel++) {
    const size = [target.width, target.height].map((side) => Math.max(side >> mipLevel, 1));
    for (const { from, to, count } of copies) {
      encoder.copyTextureToTexture(
        { texture: source, mipLevel: mipLevel + skippedLevelCount, origin: [0, 0, from] },
        { texture: target, mipLevel, origin: [0, 0, to] },
        [...size, count],
      );
    }
  }
  device.queue.submit([encoder.finish()]);
}
