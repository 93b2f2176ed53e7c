/**
 * Uploads the 3D textures of `volume(...)` slots. Their texels are always in memory, so the mipmaps
 * are computed on the CPU, and no pipeline is needed.
 */

import { getBuiltinVolume } from "../../../format/builtin-volumes.ts";
import { TEXTURE_FORMATS, type TextureFormat } from "../../../format/texture-formats.ts";
import type { TexelData, TextureSource } from "../../materials/types.ts";
import type { TextureHost } from "../types.ts";
import type { LayerUploader } from "../uploader.ts";
import { decodeTexels, encodeTexels } from "./texels.ts";

type VolumeSize = readonly [width: number, height: number, depth: number];

interface MipLevel {
  readonly size: VolumeSize;
  /** Linear RGBA. */
  readonly texels: Float32Array;
}

export function createVolumeUploader({ device }: TextureHost): LayerUploader {
  const sourcesByTexture = new WeakMap<GPUTexture, TextureSource>();
  return {
    isReady: true,
    ready: Promise.resolve(),
    createTexture(format, _size, _layerCount, [source = "white"]) {
      const { width, height, depth = 1 } = getTexelData(source);
      const texture = device.createTexture({
        format,
        dimension: "3d",
        size: [width, height, depth],
        mipLevelCount: 32 - Math.clz32(Math.max(width, height, depth)),
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
      });
      sourcesByTexture.set(texture, source);
      return texture;
    },
    createSourceBindGroup: (source) =>
      device.createBindGroup({
        layout: device.createBindGroupLayout({
          entries: [
            { binding: 0, visibility: GPUShaderStage.FRAGMENT, texture: { viewDimension: "3d" } },
          ],
        }),
        entries: [{ binding: 0, resource: source.createView() }],
      }),
    // The loader's pixels for a built-in name are those of the 2D texture.
    uploadLayer: (texture) =>
      uploadVolume(device, texture, getTexelData(sourcesByTexture.get(texture) as TextureSource)),
  };
}

function getTexelData(source: TextureSource): TexelData {
  const builtin = typeof source === "string" && getBuiltinVolume(source);
  if (!builtin) return source as TexelData;
  return { width: builtin.size, height: builtin.size, depth: builtin.size, data: builtin.bytes };
}

/** Yields the size of each mip level in bytes, before it is copied. */
function* uploadVolume(
  device: GPUDevice,
  texture: GPUTexture,
  { width, height, depth = 1, data }: TexelData,
): Iterable<number> {
  const format = texture.format as TextureFormat;
  let level: MipLevel = { size: [width, height, depth], texels: decodeTexels(data, format) };
  for (let mipLevel = 0; mipLevel < texture.mipLevelCount; mipLevel++) {
    if (mipLevel > 0) level = [0, 1, 2].reduce(halveAxis, level);
    const { size, texels } = level;
    const isVerbatim = mipLevel === 0 && data.BYTES_PER_ELEMENT === 1 && format !== "rgba16float";
    const bytes = isVerbatim ? data : encodeTexels(texels, format);
    const bytesPerRow = size[0] * TEXTURE_FORMATS[format].bytesPerTexel;
    yield bytes.byteLength;
    device.queue.writeTexture(
      { texture, mipLevel },
      bytes as Uint8Array<ArrayBuffer>,
      { bytesPerRow, rowsPerImage: size[1] },
      [...size],
    );
  }
}

/** A box filter. It weights texels by their overlap, so an odd length keeps the mean. */
function halveAxis(level: MipLevel, axis: number): MipLevel {
  const { size, texels } = level;
  const length = size[axis] as number;
  if (length === 1) return level;
  const halfLength = length >> 1;
  const ratio = length / halfLength;
  const stride = size.slice(0, axis).reduce((product, side) => product * side, 4);
  const sums = new Float32Array((texels.length / length) * halfLength);
  for (let step = 0; step * stride < sums.length; step++) {
    const lineStart = Math.floor(step / halfLength) * length;
    const start = (step % halfLength) * ratio;
    const end = Math.min(start + ratio, length);
    for (let position = Math.floor(start); position < end; position++) {
      const weight = (Math.min(position + 1, end) - Math.max(position, start)) / ratio;
      const offset = (lineStart + position) * stride;
      for (let index = 0; index < stride; index++)
        (sums[step * stride + index] as number) += weight * (texels[offset + index] as number);
    }
  }
  return { size: size.with(axis, halfLength) as unknown as VolumeSize, texels: sums };
}
