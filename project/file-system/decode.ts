import type { Sharp } from "sharp";
import { TEXEL_KINDS, type TexelKind } from "../../format/texture-formats.ts";
import { UserError } from "./user-error.ts";

/** The pixel count of the largest texture that devices commonly support. */
const MAX_PIXELS = 16_384 ** 2;

/**
 * Opens an image as RGBA the way the runtime decodes it in a browser: with its EXIF orientation
 * applied, and converted from its color profile to sRGB only if the kind `texels` applies profiles.
 */
export async function openImage(file: string | Uint8Array, texels: TexelKind): Promise<Sharp> {
  const { default: sharp } = await import("sharp").catch((error: Error) => {
    throw new UserError(`textures need the package sharp, which did not load: ${error.message}`);
  });
  // No operation is repeated, and each cached one retains its decoder's buffers.
  sharp.cache(false);
  return sharp(file, {
    autoOrient: true,
    ignoreIcc: !TEXEL_KINDS[texels].appliesColorProfile,
    failOn: "error",
    limitInputPixels: MAX_PIXELS,
  })
    .toColourspace("srgb")
    .ensureAlpha();
}
