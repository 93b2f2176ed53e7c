/** The built-in textures of a `volume(...)` slot. Separate, so that other games do not ship them. */

import {
  type BuiltinTexels,
  createNoise,
  getBuiltinTexels,
  NOISE_TEXTURE_NAME,
} from "./builtin-textures.ts";

const NOISE_VOLUME_SIZE = 64;

let cachedNoise: BuiltinTexels | undefined;

/** Like `getBuiltinTexels`, but `bytes` has `size` slices. */
export function getBuiltinVolume(name: string): BuiltinTexels | undefined {
  if (name !== NOISE_TEXTURE_NAME) return getBuiltinTexels(name);
  cachedNoise ??= createNoise(NOISE_VOLUME_SIZE, 3);
  return cachedNoise;
}
