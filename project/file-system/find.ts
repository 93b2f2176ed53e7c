import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { CachedFileSystem } from "./cached-file-system.ts";
import { formatDisplayPath, isInside } from "./path-strings.ts";
import { getSystemErrorMessage, UserError } from "./user-error.ts";

export type SkippedLinkCallback = (linkPath: string, reason: string) => void;

/** Returns paths in or below `directory`. The caller follows each that is a directory or a symlink. */
export type PathLister = (directory: string, onEmpty?: (directory: string) => void) => string[];

export interface FindOptions {
  /** Default: the entries of one directory. */
  readonly listPaths?: PathLister | undefined;
  /** Called with each directory that is empty or cannot be listed. */
  readonly onEmpty?: ((directory: string) => void) | undefined;
  /** Called with each skipped symlink that is a directory or has an included name. */
  readonly onSkippedLink?: SkippedLinkCallback | undefined;
}

/**
 * Returns the sorted real paths of the files under `startDirectory` that satisfy `isIncluded`.
 * Skips `node_modules`, hidden files, and symlinks that resolve outside the workspace.
 */
export function findFiles(
  fileSystem: CachedFileSystem,
  startDirectory: string,
  isIncluded: (path: string) => boolean,
  { listPaths, onEmpty, onSkippedLink }: FindOptions = {},
): string[] {
  const { directories } = fileSystem;
  const rootDirectory = directories.getRealPath(resolve(startDirectory));
  const workspaceRoot = fileSystem.getWorkspaceRoot(rootDirectory);
  const listEntries = (directory: string): (readonly [parent: string, name: string])[] => {
    if (listPaths)
      return listPaths(directory, onEmpty).map((path) => [dirname(path), basename(path)]);
    const names = directories.listNames(directory);
    if (names.length === 0) onEmpty?.(directory);
    return names.map((name) => [directory, name]);
  };
  const files = new Set<string>();
  // Set iteration visits entries added during the loop, each once, so symlink cycles terminate.
  const pending = new Set([rootDirectory]);
  for (const directory of pending) {
    for (const [parent, name] of listEntries(directory)) {
      if (name.startsWith(".") || name === "node_modules") continue;
      const entry = directories.getEntry(parent, name);
      if (!entry) continue;
      const isInWorkspace = isInside(workspaceRoot, entry.path);
      const isDirectory = entry.type === "directory";
      if (isInWorkspace && isDirectory) pending.add(entry.path);
      else if (isInWorkspace && isIncluded(entry.path)) files.add(entry.path);
      else if (onSkippedLink && (isDirectory || isIncluded(join(parent, name)))) {
        const reason = isInWorkspace ? "has a different suffix" : "is outside the workspace";
        onSkippedLink(join(parent, name), `its target ${formatDisplayPath(entry.path)} ${reason}`);
      }
    }
  }
  return [...files].sort();
}

/** Throws if `directory` cannot be listed. Pass it as `onEmpty` so no file is skipped silently. */
export function assertListable(directory: string): void {
  try {
    readdirSync(directory);
  } catch (error) {
    throw new UserError(
      `cannot list the directory ${formatDisplayPath(directory)}: ${getSystemErrorMessage(error)}`,
    );
  }
}
