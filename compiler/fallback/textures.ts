/** CPU texture sampling from image thumbnails, with the addressing and filters of a sampler. */

import { type BuiltinTexels, getBuiltinTexels } from "../../format/builtin-textures.ts";
import { getBuiltinVolume } from "../../format/builtin-volumes.ts";
import { srgbToLinear } from "../../format/color.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { TextureName, TextureSlot } from "../../format/record.ts";
import type { SamplerState } from "../../format/samplers.ts";
import { isSrgbEncoded, type TexelKind } from "../../format/texture-formats.ts";

/** An image downsampled to a square. The 32-pixel sample quad needs no finer mip level. */
export interface Thumbnail {
  /** A power of two. */
  readonly size: number;
  /** RGBA8, row-major from the top, not premultiplied. */
  readonly bytes: Uint8Array;
  /** The width of the full-size image. Default: `size`, as for `height`. */
  readonly width?: number;
  readonly height?: number;
}

/** Returns the thumbnail of `file`. Only sRGB images are linearized before downsampling. */
export type ThumbnailProvider = (file: string, texels: TexelKind) => Thumbnail | undefined;

export interface CpuTexture {
  readonly width: number;
  readonly height: number;
  /** Mip levels in linear RGBA, from the thumbnail's size down to 1. */
  readonly levels: readonly MipLevel[];
  /** The number of mip levels of the full-size image that are larger than the thumbnail. */
  readonly skippedLevelCount: number;
}

interface MipLevel {
  readonly size: number;
  readonly texels: Float32Array;
}

/** Maps each texture slot name to its layers. */
export type SlotTextures = ReadonlyMap<string, readonly CpuTexture[]>;

const UNORM_TABLE = Float64Array.from({ length: 256 }, (_, byte) => byte / 255);
const SRGB_TO_LINEAR_TABLE = UNORM_TABLE.map(srgbToLinear);

const decodedTextures = {
  srgb: new WeakMap<Uint8Array, CpuTexture>(),
  linear: new WeakMap<Uint8Array, CpuTexture>(),
};

const slicesByVolume = new WeakMap<BuiltinTexels, Thumbnail[]>();

/** Maps a texel index of any value into [0, size). `size` is a power of two. */
const TEXEL_WRAPPERS: Readonly<Record<GPUAddressMode, (index: number, size: number) => number>> = {
  repeat: (index, size) => index & (size - 1),
  "clamp-to-edge": (index, size) => Math.min(Math.max(index, 0), size - 1) || 0,
  "mirror-repeat": (index, size) => (index & size ? ~index : index) & (size - 1),
};

/** Returns the one layer that `name` fills, or for a volume its slices. */
export function getCpuLayers(
  name: TextureName,
  { texels, shape }: TextureSlot,
  getThumbnail: ThumbnailProvider,
): CpuTexture[] {
  const volume = shape === "volume" && getBuiltinVolume(name);
  if (volume) return getSlices(volume).map((slice) => decodeThumbnail(slice, texels));
  const thumbnail: Thumbnail =
    getBuiltinTexels(name) ??
    getThumbnail(name, texels) ??
    (getBuiltinTexels("white") as Thumbnail);
  return [decodeThumbnail(thumbnail, texels)];
}

function getSlices(volume: BuiltinTexels): Thumbnail[] {
  const { size, bytes } = volume;
  const sliceBytes = size * size * 4;
  return getOrInsertComputed(slicesByVolume, volume, () =>
    Array.from({ length: size }, (_, index) => ({
      size,
      bytes: bytes.subarray(index * sliceBytes, (index + 1) * sliceBytes),
    })),
  );
}

/** Returns the index of the slice at the depth `w`, in a volume of `sliceCount` slices. */
export function findSlice(w: number, sliceCount: number, { addressModeW }: SamplerState): number {
  return TEXEL_WRAPPERS[addressModeW](Math.floor(w * sliceCount), sliceCount);
}

function decodeThumbnail(thumbnail: Thumbnail, texels: TexelKind): CpuTexture {
  const { size, bytes, width = size, height = size } = thumbnail;
  const isSrgb = isSrgbEncoded(texels);
  return getOrInsertComputed(isSrgb ? decodedTextures.srgb : decodedTextures.linear, bytes, () => {
    const levels: MipLevel[] = [{ size, texels: decodeTexels(bytes, isSrgb) }];
    for (const level of levels) if (level.size > 1) levels.push(downsampleLevel(level));
    return {
      width,
      height,
      levels,
      skippedLevelCount: Math.log2(Math.max(width, height) / size),
    };
  });
}

/** Returns the lookup table from a byte of `channel` to its linear value. */
export function getChannelDecodeTable(channel: number, isSrgb: boolean): Float64Array {
  return isSrgb && channel < 3 ? SRGB_TO_LINEAR_TABLE : UNORM_TABLE;
}

function decodeTexels(bytes: Uint8Array, isSrgb: boolean): Float32Array {
  const texels = new Float32Array(bytes.length);
  for (let index = 0; index < bytes.length; index++) {
    texels[index] = getChannelDecodeTable(index & 3, isSrgb)[bytes[index] as number] as number;
  }
  return texels;
}

function downsampleLevel({ size, texels }: MipLevel): MipLevel {
  const rowStride = size * 4;
  const downsampled = new Float32Array(texels.length / 4);
  for (let index = 0; index < downsampled.length; index++) {
    const texel = index >> 2;
    const topOffset =
      Math.floor((texel * 2) / size) * 2 * rowStride + ((texel * 2) % size) * 4 + (index & 3);
    const top = (texels[topOffset] as number) + (texels[topOffset + 4] as number);
    const bottom =
      (texels[topOffset + rowStride] as number) + (texels[topOffset + rowStride + 4] as number);
    downsampled[index] = (top + bottom) / 4;
  }
  return { size: size / 2, texels: downsampled };
}

/** Samples one `channel`. `lod` is a mip level of the full-size image, not of the thumbnail. */
export function sampleTexture(
  { levels, skippedLevelCount }: CpuTexture,
  sampler: SamplerState,
  u: number,
  v: number,
  lod: number,
  channel: number,
): number {
  const exactLevel = Math.min(Math.max(lod - skippedLevelCount, 0) || 0, levels.length - 1);
  const level = sampler.mipmapFilter === "nearest" ? Math.round(exactLevel) : exactLevel;
  const baseLevel = Math.floor(level);
  const baseSample = sampleLevel(levels[baseLevel] as MipLevel, sampler, u, v, channel);
  if (level === baseLevel) return baseSample;
  return lerp(
    baseSample,
    sampleLevel(levels[baseLevel + 1] as MipLevel, sampler, u, v, channel),
    level - baseLevel,
  );
}

function sampleLevel(
  { size, texels }: MipLevel,
  sampler: SamplerState,
  u: number,
  v: number,
  channel: number,
): number {
  const isNearest = sampler.magFilter === "nearest";
  const x = isNearest ? Math.floor(u * size) : u * size - 0.5;
  const y = isNearest ? Math.floor(v * size) : v * size - 0.5;
  const left = Math.floor(x);
  const top = Math.floor(y);
  const wrapU = TEXEL_WRAPPERS[sampler.addressModeU];
  const wrapV = TEXEL_WRAPPERS[sampler.addressModeV];
  const leftOffset = wrapU(left, size) * 4 + channel;
  const rightOffset = wrapU(left + 1, size) * 4 + channel;
  const topOffset = wrapV(top, size) * size * 4;
  const bottomOffset = wrapV(top + 1, size) * size * 4;
  return lerp(
    lerp(
      texels[topOffset + leftOffset] as number,
      texels[topOffset + rightOffset] as number,
      x - left,
    ),
    lerp(
      texels[bottomOffset + leftOffset] as number,
      texels[bottomOffset + rightOffset] as number,
      x - left,
    ),
    y - top,
  );
}

function lerp(from: number, to: number, weight: number): number {
  return from + (to - from) * weight;
}
