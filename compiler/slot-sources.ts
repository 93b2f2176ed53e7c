/** Which of the textures that a header or a material file names can fill a slot. */

import { NOISE_TEXTURE_NAME } from "../format/builtin-textures.ts";
import type { TextureName, TextureSlot } from "../format/record.ts";
import { formatImageFileTypes } from "../format/texture-formats.ts";
import type { DiagnosticMessage } from "./diagnostics/collector.ts";
import type { FileResolver } from "./options.ts";
import { BUILTIN_TEXTURES, resolveTexture } from "./paths.ts";

type SlotType = Pick<TextureSlot, "name" | "texels" | "shape">;

/** Files that hold a cube, a volume or floats. The build has no decoder for them. */
const UNSUPPORTED_FILE_PATTERN = /\.(?:ktx2?|dds|hdr|exr|cube)$/i;

/** Returns the type as a header writes it, such as `color` or `cube(hdr)`. */
export function formatSlotType({ texels, shape }: SlotType): string {
  return shape === "plain" || shape === "draw" ? texels : `${shape}(${texels})`;
}

/**
 * Resolves `specifier` to the whole texture of `slot`, or with `isListItem` to one of its layers or
 * faces. Returns a diagnostic if it cannot fill that.
 */
export function resolveSlotTexture(
  slot: SlotType,
  specifier: string,
  isListItem: boolean,
  from: string,
  files: FileResolver | undefined,
): TextureName | DiagnosticMessage {
  const name = specifier.toLowerCase();
  const isWholeCube = slot.shape === "cube" && !isListItem;
  const takesImage = slot.texels !== "hdr" && slot.shape !== "volume" && !isWholeCube;
  const isRejected = BUILTIN_TEXTURES.includes(name)
    ? isWholeCube && name === NOISE_TEXTURE_NAME
    : !takesImage && /\.\w+$/.test(name);
  if (!isRejected) return resolveTexture(specifier, from, files);
  return {
    message: `\`${specifier}\` cannot fill \`${slot.name}\`, which is a \`${formatSlotType(slot)}\` slot: ${explainRejection(slot, name)}`,
    hint: suggestSource(slot),
  };
}

function explainRejection({ texels }: SlotType, name: string): string {
  if (UNSUPPORTED_FILE_PATTERN.test(name))
    return `the build reads only ${formatImageFileTypes()} files`;
  if (name === NOISE_TEXTURE_NAME) return "the noise does not tile across the faces of a cube";
  return texels === "hdr" ? "the file has no floating-point texels" : "the file is one 2D image";
}

function suggestSource({ name, shape, texels }: SlotType): string {
  if (shape === "cube" && texels !== "hdr") {
    return `use \`"black"\`, and list six images in a material file, in the order +X, -X, +Y, -Y, +Z, -Z`;
  }
  return `use \`"black"\`, and pass a \`GPUTexture\` or texel data to \`material.set({ ${name} })\``;
}
