/** Computes the names of project files in a pack. No name contains a machine-specific path. */

import { basename, dirname, relative } from "node:path";
import { SOURCE_SUFFIXES } from "../compiler/source-kinds.ts";
import type { CachedFileSystem } from "../project/file-system/cached-file-system.ts";
import { isInside, toForwardSlashes } from "../project/file-system/path-strings.ts";
import { UserError } from "../project/file-system/user-error.ts";
import { findProjectRoot, readPackageJson } from "../project/file-system/workspace.ts";

/** Characters that cannot appear unescaped in a URL or a line of `files.txt`. */
const INVALID_NAME_CHARACTERS = /[\\\p{Cc}]/gu;

/**
 * Returns a source's pack key: its NFC path relative to the project root. A file in an installed
 * package is keyed by package name and version, as its location depends on the package manager.
 */
export function getPackKey(fileSystem: CachedFileSystem, name: string): string {
  if (!name.startsWith("../") && !name.includes("node_modules/")) return name.normalize();
  const path = fileSystem.toAbsolutePath(name);
  if (isInside(fileSystem.workspace, path) && !name.includes("node_modules/"))
    return name.normalize();
  const root = findProjectRoot(dirname(path)) ?? dirname(path);
  const { name: packageName = basename(root), version = "0.0.0" } = readPackageJson(root);
  return `${packageName}@${version}/${toForwardSlashes(relative(root, path))}`.normalize();
}

/**
 * Maps scene keys to manifest names: `levels/cave.scene.json` to `prewarm/cave.json`. Scenes with
 * the same base name are prefixed with their directories, as in `prewarm/levels-cave.json`.
 */
export function assignSceneFileNames(keys: readonly string[]): Map<string, string> {
  const getStem = (key: string): string => key.slice(0, -SOURCE_SUFFIXES.scene.length);
  const shortNames = keys.map((key) => basename(getStem(key)).toLowerCase());
  const keysByFile = new Map<string, string>();
  const files = keys.map((key, index): [string, string] => {
    const shortName = shortNames[index] as string;
    const isUnique = shortNames.indexOf(shortName) === shortNames.lastIndexOf(shortName);
    const stem = isUnique ? basename(getStem(key)) : getStem(key).replaceAll("/", "-");
    const file = `prewarm/${stem.replace(INVALID_NAME_CHARACTERS, "-")}.json`;
    const conflictingKey = keysByFile.get(file.toLowerCase());
    if (conflictingKey)
      throw new UserError(`${conflictingKey} and ${key} would both be ${file}: rename one of them`);
    keysByFile.set(file.toLowerCase(), key);
    return [key, file];
  });
  return new Map(files);
}
