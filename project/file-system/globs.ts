/**
 * Matches and lists files by glob. Only a config with globs loads this module, because evaluating
 * fast-glob would add to the start-up of every command.
 */

import type { Dirent } from "node:fs";
import { relative, resolve } from "node:path";
import fastGlob from "fast-glob";
// The package's entry has no matcher. This is the one that it uses, so listing and matching agree.
import patternUtilities from "fast-glob/out/utils/pattern.js";
import { readDirectory, tryLstat } from "./directory-cache.ts";
import { isInside, toForwardSlashes } from "./path-strings.ts";

export interface GlobList {
  /** The absolute path that the patterns are relative to. */
  readonly directory: string;
  readonly patterns: readonly string[];
}

/** Returns a test for names relative to the patterns' directory. */
export function createGlobMatcher(patterns: readonly string[]): (name: string) => boolean {
  const expanded = patternUtilities.expandPatternsWithBraceExpansion(addDescendants(patterns));
  const expressions = patternUtilities.convertPatternsToRe(expanded, { dot: true });
  return (name) => patternUtilities.matchAny(name, expressions);
}

/**
 * Returns the files and symlinks under `directory` that `include` can match, without following
 * symlinks, and without reading a directory that `include` cannot match or `exclude` does.
 */
export function listMatchingPaths(
  directory: string,
  include: GlobList | undefined,
  exclude: GlobList | undefined,
  onEmpty?: (directory: string) => void,
): string[] {
  const anchor = [include, exclude].find((list) => list && isInside(list.directory, directory));
  const cwd = anchor?.directory ?? directory;
  const patterns =
    include && anchor === include
      ? include.patterns
      : [fastGlob.convertPathToPattern(toForwardSlashes(relative(cwd, directory)) || ".")];
  const emptyDirectories: string[] = [];
  const readdirSync = (path: string): Dirent[] => {
    const entries = readDirectory(path);
    if (entries.length === 0) emptyDirectories.push(path);
    return entries;
  };
  const entries = fastGlob.sync(addDescendants(patterns), {
    cwd,
    ignore: [
      "**/node_modules/**",
      ...(exclude?.directory === cwd ? addDescendants(exclude.patterns) : []),
    ],
    objectMode: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    // fast-glob always passes `withFileTypes`, so only that overload is needed.
    fs: { readdirSync: readdirSync as unknown as fastGlob.FileSystemAdapter["readdirSync"] },
  });
  for (const path of emptyDirectories) if (tryLstat(path)?.isDirectory()) onEmpty?.(path);
  return entries
    .filter(({ dirent }) => !dirent.isDirectory())
    .map(({ path }) => resolve(cwd, path))
    .filter((path) => isInside(directory, path));
}

/** A pattern that matches a directory also matches everything in it. */
function addDescendants(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => {
    if (pattern === ".") return "**";
    return pattern.endsWith("**") ? pattern : [pattern, `${pattern}/**`];
  });
}
