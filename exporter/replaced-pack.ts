/**
 * Detects that an export replaced the pack of another source directory. A pack is reproducible, so
 * it does not record its directory, and the keys of its sources are the only evidence.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isStockName } from "../compiler/stock/names.ts";
import type { PackManifest } from "../format/pack.ts";
import { formatDisplayPath } from "../project/file-system/path-strings.ts";

/** Matches the key of a file in a parent directory or a package, which two packs may share. */
const EXTERNAL_KEY = /^(?:\.\.|(?:@[^/]+\/)?[^/]+@\d[^/]*)\//;

/** Returns the keys of the source directory's files, or `[]` if there is no readable pack. */
export function readSourceKeys(packDirectory: string): string[] {
  try {
    const index: PackManifest & { readonly scenes: object } = JSON.parse(
      readFileSync(join(packDirectory, "index.json"), "utf8"),
    );
    return Object.keys({ ...index.shaders, ...index.materials, ...index.scenes }).filter(
      (key) => !isStockName(key) && !EXTERNAL_KEY.test(key),
    );
  } catch {
    return [];
  }
}

/** Returns a warning if the new pack lacks most of `previousKeys`, which an edit rarely causes. */
export function describeReplacedPack(
  sourceDirectory: string,
  packDirectory: string,
  previousKeys: readonly string[],
): string | undefined {
  if (previousKeys.length === 0) return undefined;
  const currentKeys = new Set(readSourceKeys(packDirectory));
  const removedKeys = previousKeys.filter((key) => !currentKeys.has(key));
  if (removedKeys.length <= previousKeys.length / 2) return undefined;
  return `replaced the pack in ${formatDisplayPath(packDirectory)}, which had sources that are not in ${formatDisplayPath(sourceDirectory)} (${removedKeys.length} of ${previousKeys.length}, such as ${removedKeys[0]}); to keep both packs, export each to its own \`--out\` directory`;
}
