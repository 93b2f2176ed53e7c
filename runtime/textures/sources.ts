/** Type guards, sizes and cache keys for each kind of texture source. */

import { getBuiltinTexels } from "../../format/builtin-textures.ts";
import type { TexelData, TextureSource } from "../materials/types.ts";
import { getObjectId } from "../object-id.ts";

/** Bytes in the target's format, row by row from the top, as in an ordinary `ImageData`. */
export interface RawPixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array<ArrayBuffer> | Uint8ClampedArray<ArrayBuffer>;
}

/** Pixel data that can be uploaded synchronously. */
export type PixelSource = RawPixels | GPUCopyExternalImageSource | GPUTexture;

export type TextureSize = readonly [width: number, height: number];

/** The size properties of images, videos, video frames and the other sources. */
type SizeProperties = Partial<
  Record<`${"natural" | "video" | "display"}${"Width" | "Height"}` | "width" | "height", number>
>;

/** Formats that no device can sample with a filtering sampler. */
const UNFILTERABLE_FORMAT_PATTERN = /depth|stencil|int|16[su]norm/;

export function isGpuTexture(source: unknown): source is GPUTexture {
  return typeof source === "object" && source !== null && "createView" in source;
}

/** False for a float or wide-gamut `ImageData`, which the browser must convert. */
export function isRawPixels(pixels: PixelSource): pixels is RawPixels {
  if (!("data" in pixels) || pixels.data.BYTES_PER_ELEMENT !== 1) return false;
  return !("colorSpace" in pixels) || pixels.colorSpace === "srgb";
}

export function isUrl(source: TextureSource): source is string {
  return typeof source === "string" && !getBuiltinTexels(source);
}

export function isFilterableTexture({ sampleCount, usage, format }: GPUTexture): boolean {
  const isBindable = (usage & GPUTextureUsage.TEXTURE_BINDING) !== 0;
  return sampleCount === 1 && isBindable && !UNFILTERABLE_FORMAT_PATTERN.test(format);
}

export function isTextureSource(value: unknown): value is TextureSource {
  if (isGpuTexture(value)) return value.dimension === "2d" && isFilterableTexture(value);
  if (typeof value === "string") return value !== "";
  return typeof value === "object" && value !== null && ("width" in value || "codedWidth" in value);
}

export function getPixelSize(pixels: PixelSource | TexelData): TextureSize {
  const image: SizeProperties = pixels;
  return [
    image.naturalWidth ?? image.videoWidth ?? image.displayWidth ?? image.width ?? 0,
    image.naturalHeight ?? image.videoHeight ?? image.displayHeight ?? image.height ?? 0,
  ];
}

/** False for strings, and for bitmaps and video frames, which are immutable until closed. */
export function isMutableSource(source: TextureSource): boolean {
  return typeof source !== "string" && !("close" in source);
}

/**
 * Returns a key that is equal for sources that can share one upload. Resizing a canvas or changing
 * an image's `src` changes the key.
 */
export function getSourceKey(source: TextureSource): string {
  if (typeof source === "string") return JSON.stringify(source);
  const state = isMutableSource(source)
    ? [getPixelSize(source), "src" in source && source.src, "depth" in source && source.depth]
    : [];
  return JSON.stringify([getObjectId(source), ...state]);
}

/** Returns the source's pixels, or `undefined` if they have not loaded yet. */
export function getLoadedPixels(source: TextureSource): PixelSource | undefined {
  if (typeof source === "string") {
    const texels = getBuiltinTexels(source);
    return texels && { width: texels.size, height: texels.size, data: texels.bytes };
  }
  return "complete" in source && !source.complete ? undefined : (source as PixelSource);
}
