/**
 * Writes and removes type files. Each is next to its source and starts with `MARKER`. A file
 * without the marker belongs to the user, and is never overwritten or removed.
 */

import { unlinkSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { isSourceFile, isWgsl } from "../../compiler/source-kinds.ts";
import type { SourceBuild } from "../build.ts";
import type { CachedFileSystem } from "../file-system/cached-file-system.ts";
import { tryLstat } from "../file-system/directory-cache.ts";
import { findFiles } from "../file-system/find.ts";
import { isInside } from "../file-system/path-strings.ts";
import { readText } from "../file-system/text.ts";
import { getSystemErrorMessage, UserError } from "../file-system/user-error.ts";
import { writeFileAtomically } from "../file-system/write.ts";
import { generateDeclarations } from "./declarations.ts";

const MARKER = "// Written by shaderkiln from the file beside it. Edits here are lost.";

/** `conflict` means that a file without the marker exists at the type file's path. */
export type TypeFileOutcome = "written" | "unchanged" | "conflict" | "skipped";

/** Maps `x.shader.wgsl` to `x.shader.d.wgsl.ts`, the name that `allowArbitraryExtensions` reads. */
export function getTypeFilePath(sourcePath: string): string {
  return sourcePath.replace(/\.(\w+)$/, ".d.$1.ts");
}

/** The inverse of `getTypeFilePath`. Other paths are returned unchanged. */
export function getSourcePath(path: string): string {
  return path.replace(/\.d\.(\w+)\.ts$/, ".$1");
}

/** A source with an error keeps its previous type file, to avoid cascading TypeScript errors. */
export function writeTypes(fileSystem: CachedFileSystem, build: SourceBuild): TypeFileOutcome {
  const source = fileSystem.toAbsolutePath(build.name);
  const isInstalled =
    source.includes(`${sep}node_modules${sep}`) || !isInside(fileSystem.workspace, source);
  const declarations = isInstalled ? undefined : generateDeclarations(build);
  if (declarations === undefined) return "skipped";

  const path = getTypeFilePath(source);
  const text = `${MARKER}\n${declarations}`;
  const existingText = readExistingText(path);
  if (existingText === text) return "unchanged";
  if (existingText !== undefined && !existingText.startsWith(MARKER)) return "conflict";
  writeFileAtomically(path, text);
  return "written";
}

/** Returns whether a generated type file existed and was removed. */
export function removeTypes(sourcePath: string): boolean {
  const path = getTypeFilePath(sourcePath);
  if (!readExistingText(path)?.startsWith(MARKER)) return false;
  try {
    // `rmSync` would report a read-only file system as an unknown error.
    unlinkSync(path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw new UserError(`cannot remove ${path}: ${getSystemErrorMessage(error)}`);
  }
}

/** Removes the type files under `directory` that have no source, and returns their count. */
export function removeOrphanedTypes(
  fileSystem: CachedFileSystem,
  directory: string,
  isSource: (path: string) => boolean,
): number {
  return findFiles(fileSystem, directory, (path) => path.endsWith(".ts"))
    .map(getSourcePath)
    .filter(
      (source) =>
        (isSourceFile(source) || isWgsl(source)) &&
        !(fileSystem.directories.getEntry(dirname(source), basename(source)) && isSource(source)),
    )
    .filter(removeTypes).length;
}

/** Normalizes to LF, because Git may have converted the line endings of a committed file. */
function readExistingText(path: string): string | undefined {
  if (!tryLstat(path)) return undefined;
  return readText(path).text.replaceAll("\r\n", "\n");
}
