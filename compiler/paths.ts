/** Validates paths in shader, material and scene files. `FileResolver` does the actual lookup. */

import type { TextureName } from "../format/record.ts";
import { createImagePathPattern, formatImageFileTypes } from "../format/texture-formats.ts";
import type { DiagnosticMessage } from "./diagnostics/collector.ts";
import { findByName, formatNameList, type NameTable, suggestName } from "./diagnostics/suggest.ts";
import type { FileResolver, PathKind } from "./options.ts";

export const BUILTIN_TEXTURES: readonly TextureName[] = ["white", "black", "flat", "builtin:noise"];

const BUILTIN_TEXTURE_SYNONYMS: NameTable = { noise: "builtin:noise", "bump normal": "flat" };

/** `PATH_MAX` on macOS. */
const MAX_PATH_LENGTH = 1024;

/** A leading slash, a drive letter or a URL scheme. */
const ABSOLUTE_PATH_PATTERN = /^(?:[\\/]|[a-z][a-z\d+.-]*:)/i;
const IMAGE_PATH_PATTERN = createImagePathPattern();

/** Resolves `path` to a file name, or returns a diagnostic. Without `files`, returns `path`. */
export function resolvePath(
  path: string,
  from: string,
  kind: PathKind,
  files: FileResolver | undefined,
): string | DiagnosticMessage {
  if (path.length > MAX_PATH_LENGTH) {
    return {
      message: `this path has ${path.length} characters, and the limit is ${MAX_PATH_LENGTH}`,
      hint: "use a path relative to this file's directory",
    };
  }
  if (ABSOLUTE_PATH_PATTERN.test(path)) {
    return {
      message: `\`${path}\` is not a relative path`,
      hint: "use a path relative to this file's directory, so that the project builds on any machine",
    };
  }
  return files ? files.resolve(path, from, kind) : path;
}

/** Resolves `specifier` to a built-in texture name or an image file, or returns a diagnostic. */
export function resolveTexture(
  specifier: string,
  from: string,
  files: FileResolver | undefined,
): TextureName | DiagnosticMessage {
  const lowerCase = specifier.toLowerCase();
  if (BUILTIN_TEXTURES.includes(lowerCase)) return lowerCase;
  if (IMAGE_PATH_PATTERN.test(specifier)) return resolvePath(specifier, from, "texture", files);
  const synonym = findByName(BUILTIN_TEXTURE_SYNONYMS, lowerCase);
  const fileTypes = formatImageFileTypes();
  const fallbackHint = `name a ${fileTypes} file, or ${formatNameList(BUILTIN_TEXTURES)}`;
  return {
    message: `\`${specifier}\` is neither a built-in texture nor a ${fileTypes} file`,
    hint: synonym
      ? `did you mean \`${synonym}\`?`
      : suggestName(lowerCase, BUILTIN_TEXTURES, fallbackHint),
  };
}

/** Returns the display name of an asset: `lava` for `materials/lava.material.json`. */
export function getAssetName(file: string): string {
  return file.replace(/^.*[\\/]/, "").replace(/(?:\.(?:shader|material|scene))?\.\w+$/, "");
}
