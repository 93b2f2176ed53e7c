/**
 * Fetches and decodes images, each once for all the layer ranges that wait for it. Texture arrays
 * are allocated at their exact size, so every image of a load is measured before any is uploaded. Up
 * to `MAX_DECODED_BYTES` stay decoded meanwhile; the rest are kept as blobs and decoded again on
 * upload.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { createDownload, type Download } from "../downloads.ts";
import type { TextureSource } from "../materials/types.ts";
import type { FailedSourceSet } from "./failed-sources.ts";
import {
  getLoadedPixels,
  getPixelSize,
  getSourceKey,
  isUrl,
  type PixelSource,
  type TextureSize,
} from "./sources.ts";

const MAX_DECODED_BYTES = 128 * 2 ** 20;

/** A source whose size is known. */
export interface SizedImage {
  readonly size: TextureSize;
  /** Calls `upload` with the pixels, which are valid until its promise settles. */
  read(upload: (pixels: PixelSource) => Promise<void>): Promise<void>;
}

export interface ImageRequest {
  readonly key: string;
  /** `undefined` if the source failed, or as soon as the request is no longer referenced. */
  readonly image: Promise<SizedImage | undefined>;
  /** Set for a URL. The caller must start it. */
  readonly download: Download | undefined;
  /** Aborted when `referenceCount` reaches 0, which stops the download and frees the pixels. */
  readonly controller: AbortController;
  referenceCount: number;
}

export class ImageCache {
  readonly #maxDimension: number;
  readonly #failedSources: FailedSourceSet;
  readonly #requests = new Map<string, ImageRequest>();
  #decodedBytes = 0;

  /** A fetched image's width and height are each scaled down to at most `maxDimension`. */
  constructor(maxDimension: number, failedSources: FailedSourceSet) {
    this.#maxDimension = maxDimension;
    this.#failedSources = failedSources;
  }

  /** Without `appliesColorProfile`, color management is disabled. */
  acquire(source: TextureSource, appliesColorProfile: boolean): ImageRequest {
    const key = `${appliesColorProfile} ${getSourceKey(source)}`;
    const request = getOrInsertComputed(this.#requests, key, () =>
      this.#createRequest(key, source, appliesColorProfile),
    );
    request.referenceCount++;
    return request;
  }

  release(request: ImageRequest): void {
    if (--request.referenceCount > 0) return;
    this.#evictRequest(request);
    request.controller.abort();
  }

  #createRequest(key: string, source: TextureSource, appliesColorProfile: boolean): ImageRequest {
    const controller = new AbortController();
    const { signal } = controller;
    const download = isUrl(source) ? createDownload(source, { signal }) : undefined;
    const loadImage = download
      ? download.blob.then((blob) => this.#decodeImage(blob, appliesColorProfile, signal))
      : openImageInMemory(source);
    const image = new Promise<SizedImage | undefined>((resolve) => {
      signal.onabort = () => resolve(undefined);
      loadImage.then(resolve, (error: Error) => {
        // A retry must not receive this result.
        this.#evictRequest(request);
        resolve(signal.aborted ? undefined : this.#failedSources.add(source, error));
      });
    });
    const request: ImageRequest = { key, image, download, controller, referenceCount: 0 };
    return request;
  }

  /** The key may already map to a newer request. */
  #evictRequest(request: ImageRequest): void {
    if (this.#requests.get(request.key) === request) this.#requests.delete(request.key);
  }

  async #decodeImage(
    blob: Blob,
    appliesColorProfile: boolean,
    signal: AbortSignal,
  ): Promise<SizedImage> {
    const maxDimension = this.#maxDimension;
    const options: ImageBitmapOptions = {
      premultiplyAlpha: "none",
      colorSpaceConversion: appliesColorProfile ? "default" : "none",
    };
    const bitmap = await createImageBitmap(blob, options);
    const { width, height } = bitmap;
    const size = [Math.min(width, maxDimension), Math.min(height, maxDimension)] as const;
    const byteCount = width * height * 4;
    if (Math.max(width, height) > maxDimension) {
      [options.resizeWidth, options.resizeHeight] = size;
      options.resizeQuality = "high";
    } else if (!signal.aborted && this.#decodedBytes + byteCount <= MAX_DECODED_BYTES) {
      this.#decodedBytes += byteCount;
      signal.addEventListener("abort", () => {
        this.#decodedBytes -= byteCount;
        bitmap.close();
      });
      return { size, read: (upload) => toUploadablePixels(bitmap).then(upload) };
    }
    bitmap.close();
    return {
      size,
      async read(upload) {
        const temporaryBitmap = await createImageBitmap(blob, options);
        await toUploadablePixels(temporaryBitmap)
          .then(upload)
          .finally(() => temporaryBitmap.close());
      },
    };
  }
}

async function openImageInMemory(source: TextureSource): Promise<SizedImage> {
  const pixels = getLoadedPixels(source) ?? (await waitForImageLoad(source as HTMLImageElement));
  return { size: getPixelSize(pixels), read: (upload) => upload(pixels) };
}

/**
 * Firefox premultiplies a bitmap when it copies it to the device, which loses color at low alpha.
 * Reading the pixels through a `VideoFrame` preserves them.
 */
async function toUploadablePixels(bitmap: ImageBitmap): Promise<PixelSource> {
  if (!("VideoFrame" in globalThis && navigator.userAgent.includes("Firefox"))) return bitmap;
  const { width, height } = bitmap;
  const data = new Uint8Array(width * height * 4);
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  await frame.copyTo(data, { format: "RGBA" }).finally(() => frame.close());
  return { width, height, data };
}

async function waitForImageLoad(image: HTMLImageElement): Promise<HTMLImageElement> {
  await image.decode();
  if (image.complete) return image;
  // In Firefox, `decode()` can resolve for the element's previous `src`.
  await new Promise((resolve) => {
    for (const type of ["load", "error"]) image.addEventListener(type, resolve, { once: true });
  });
  return waitForImageLoad(image);
}
