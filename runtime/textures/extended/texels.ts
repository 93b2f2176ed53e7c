/** Converts between the typed arrays of texel data, linear floats and a texture format's bytes. */

import { linearToSrgb, srgbToLinear } from "../../../format/color.ts";
import { TEXTURE_FORMATS, type TextureFormat } from "../../../format/texture-formats.ts";
import type { TexelData } from "../../materials/types.ts";

const MAX_HALF_FLOAT = 65504;
const ALPHA_CHANNEL = 3;

/** Returns linear RGBA. A byte is divided by 255, and is sRGB-encoded if `format` is. */
export function decodeTexels(data: TexelData["data"], format: TextureFormat): Float32Array {
  const texels = new Float32Array(data.length);
  const isFloat = data.BYTES_PER_ELEMENT > 1;
  const { isSrgb } = TEXTURE_FORMATS[format];
  const colorTable = Float32Array.from({ length: 256 }, (_, byte) =>
    isSrgb ? srgbToLinear(byte / 255) : byte / 255,
  );
  for (let index = 0; index < data.length; index++) {
    const value = data[index] as number;
    // Filtering would spread an infinity or a NaN to every smaller mip level.
    if (isFloat) texels[index] = Math.min(Math.max(value || 0, -MAX_HALF_FLOAT), MAX_HALF_FLOAT);
    else texels[index] = index % 4 === ALPHA_CHANNEL ? value / 255 : (colorTable[value] as number);
  }
  return texels;
}

/** Returns the bytes that store the linear RGBA `texels` in `format`. */
export function encodeTexels(texels: Float32Array, format: TextureFormat): Uint8Array<ArrayBuffer> {
  if (format === "rgba16float") return new Uint8Array(new Float16Array(texels).buffer);
  const { isSrgb } = TEXTURE_FORMATS[format];
  const bytes = new Uint8ClampedArray(texels.length);
  for (let index = 0; index < texels.length; index++) {
    const value = texels[index] as number;
    bytes[index] = 255 * (isSrgb && index % 4 !== ALPHA_CHANNEL ? linearToSrgb(value) : value);
  }
  return new Uint8Array(bytes.buffer);
}
