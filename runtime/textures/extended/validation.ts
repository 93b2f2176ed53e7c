/** Which values a cube, volume or `hdr` slot accepts at run time. */

import { getBuiltinTexels, isSolidTexture } from "../../../format/builtin-textures.ts";
import { CUBE_FACE_COUNT, MAX_LAYERS } from "../../../format/limits.ts";
import { formatMessage } from "../../../format/messages.ts";
import type { TextureSlot } from "../../../format/record.ts";
import type { TexelData } from "../../materials/types.ts";
import { isFilterableTexture, isGpuTexture, isTextureSource } from "../sources.ts";

const BYTE_ARRAYS = ["Uint8Array", "Uint8ClampedArray"];
const FLOAT_ARRAYS = ["Float32Array", "Float16Array"];

/** Returns the value to store in the material, or `undefined` if it is invalid for `slot`. */
export function toSlotValue(slot: TextureSlot, value: unknown): unknown {
  if (!Array.isArray(value)) return isWholeTexture(slot, value) ? value : undefined;
  const isValidLength =
    slot.shape === "cube"
      ? value.length === CUBE_FACE_COUNT
      : slot.shape === "array" && value.length > 0 && value.length <= MAX_LAYERS;
  const layers = [...value];
  return isValidLength && layers.every((layer) => isLayer(slot, layer)) ? layers : undefined;
}

/** Lists the values that `slot` accepts, for a report. */
export function describeSlotValue({ shape, texels }: TextureSlot): string {
  const arrayType = texels === "hdr" ? "Float32Array" : "Uint8Array";
  const sizeFields =
    shape === "volume" ? formatMessage`width, height, depth` : formatMessage`width, height`;
  const texelData = formatMessage`{ ${sizeFields}, data } with 4 channels per texel in a ${arrayType}`;
  if (shape !== "cube") {
    const dimension = shape === "volume" ? "3d" : "2d";
    return formatMessage`a built-in texture, a filterable ${dimension} GPUTexture, or ${texelData}`;
  }
  const face =
    texels === "hdr"
      ? formatMessage`a 2d GPUTexture or ${texelData}`
      : formatMessage`an image source`;
  return formatMessage`white, black, flat, a square, filterable GPUTexture with 6 layers, or a list of 6 faces, each ${face}`;
}

function isWholeTexture(slot: TextureSlot, value: unknown): boolean {
  if (slot.shape === "cube") {
    if (!isGpuTexture(value)) return typeof value === "string" && isSolidTexture(value);
    const isCube = value.width === value.height && value.depthOrArrayLayers === CUBE_FACE_COUNT;
    return isCube && isTextureSource(value);
  }
  if (slot.shape !== "volume") return isLayer(slot, value);
  if (isGpuTexture(value)) return value.dimension === "3d" && isFilterableTexture(value);
  return isBuiltinName(value) || isTexelData(slot, value);
}

/** An image, a canvas or a URL has 8 bits per channel, so it cannot fill an `hdr` slot. */
function isLayer(slot: TextureSlot, value: unknown): boolean {
  if (slot.texels !== "hdr" || isGpuTexture(value)) return isTextureSource(value);
  return isBuiltinName(value) || isTexelData(slot, value);
}

function isBuiltinName(value: unknown): boolean {
  return typeof value === "string" && getBuiltinTexels(value) !== undefined;
}

function isTexelData({ shape, texels }: TextureSlot, value: unknown): boolean {
  const { width = 0, height = 0, depth = 1, data } = (value ?? {}) as Partial<TexelData>;
  // The tag also identifies an array from another realm.
  const arrayType = data?.[Symbol.toStringTag] ?? "";
  return (
    (texels === "hdr" ? FLOAT_ARRAYS : BYTE_ARRAYS).includes(arrayType) &&
    [width, height, depth].every((side) => Number.isInteger(side) && side > 0) &&
    (shape === "volume" || depth === 1) &&
    data?.length === width * height * depth * 4
  );
}
