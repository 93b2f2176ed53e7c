/** The types and formats of baked maps, and detection of constant maps. */

import type { Vec4 } from "../../../runtime/materials/types.ts";

/** Without `texture`, the map is the constant `factor`. With `texture`, `factor` is all ones. */
export interface BakedMap {
  readonly factor: Vec4;
  /** Has mipmaps. A later bake overwrites it, or destroys it if the map has become constant. */
  readonly texture?: GPUTexture;
}

/** All values are linear, both in `factor` and when sampled from `texture`. */
export interface BakedMaps {
  /** Alpha is the opacity. */
  readonly baseColor: BakedMap;
  /** Occlusion, roughness and metallic in RGB, and `specular` in alpha. */
  readonly orm: BakedMap;
  /** The tangent-space normal, remapped to [0, 1]. */
  readonly normal: BakedMap;
  readonly emission: BakedMap;
}

/** In the order of the bake variant's targets. */
export const MAP_FORMATS: Readonly<Record<keyof BakedMaps, GPUTextureFormat>> = {
  baseColor: "rgba8unorm-srgb",
  orm: "rgba8unorm",
  normal: "rgba8unorm",
  emission: "rgba16float",
};

export const TEXEL_BYTES = 8;

/**
 * Returns the value shared by all `size` x `size` `rgba16float` texels in `bytes`, or `undefined`
 * if they differ.
 */
export function getConstantTexel(
  bytes: ArrayBuffer,
  size: number,
  bytesPerRow: number,
): Vec4 | undefined {
  const words = new Uint32Array(bytes);
  for (let row = 0; row < size; row++) {
    const start = (row * bytesPerRow) / 4;
    for (let word = 0; word < size * 2; word++) {
      if (words[start + word] !== words[word % 2]) return undefined;
    }
  }
  return [...new Float16Array(bytes, 0, 4)] as unknown as Vec4;
}
