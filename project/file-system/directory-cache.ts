/**
 * Looks up files in cached directory listings. This takes one system call per directory instead of
 * several per file, and gives the actual letter case of a name on every operating system.
 */

import { type Dirent, lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { findUpperBound } from "../../compiler/binary-search.ts";
import { foldCase, joinChildPath } from "./path-strings.ts";

/**
 * The number of suggestion candidates on each side of a missing name, in sort order. It bounds the
 * work when thousands of names are missing from a directory with thousands of entries.
 */
const MAX_NEIGHBORS = 128;

export interface DirectoryEntry {
  /** The real path, with symlinks resolved. */
  readonly path: string;
  /** `other` is a device, a pipe or a broken symlink. */
  readonly type: "file" | "directory" | "other";
}

/** A failed path resolution: `directory` has no entry named like the segment at `index`. */
export interface UnresolvedPath {
  readonly directory: string;
  readonly index: number;
}

export class DirectoryCache {
  readonly #listings = new Map<string, Map<string, Dirent>>();
  readonly #sortedNames = new WeakMap<object, { names: string[]; folded: string[] }>();
  readonly #realPaths = new Map<string, string>();

  listNames(directory: string): string[] {
    return Array.from(new Set(this.#getListing(directory).values()), ({ name }) => name);
  }

  /** Returns the names nearest to `name` in sort order. In most directories, that is all names. */
  listNamesNear(directory: string, name: string): string[] {
    const { names, folded } = this.#sortedNames.getOrInsertComputed(
      this.#getListing(directory),
      () => {
        const sorted = this.listNames(directory).sort((a, b) =>
          foldCase(a) < foldCase(b) ? -1 : 1,
        );
        return { names: sorted, folded: sorted.map(foldCase) };
      },
    );
    const insertionIndex = findUpperBound(folded, foldCase(name));
    return names.slice(Math.max(insertionIndex - MAX_NEIGHBORS, 0), insertionIndex + MAX_NEIGHBORS);
  }

  getEntry(directory: string, name: string): DirectoryEntry | undefined {
    const dirent = this.#findEntry(directory, name) ?? this.#findNewEntry(directory, name);
    if (!dirent) return undefined;
    const path = joinChildPath(directory, dirent.name);
    return dirent.isSymbolicLink() ? resolveSymlink(path) : { path, type: getEntryType(dirent) };
  }

  /** Resolves `segments` from the directory `start`, which must be a real path. */
  resolveSegments(start: string, segments: readonly string[]): DirectoryEntry | UnresolvedPath {
    let current: DirectoryEntry = { path: start, type: "directory" };
    for (const [index, segment] of segments.entries()) {
      const next: DirectoryEntry | undefined =
        segment === ".."
          ? { path: dirname(current.path), type: "directory" }
          : this.getEntry(current.path, segment);
      if (!next) return { directory: current.path, index };
      current = next;
    }
    return current;
  }

  /** Resolves the symlinks in the existing prefix of the absolute `path`. */
  getRealPath(path: string): string {
    const directory = this.#getRealDirectory(dirname(path));
    return (
      this.getEntry(directory, basename(path))?.path ?? joinChildPath(directory, basename(path))
    );
  }

  /**
   * Overwriting a regular file changes no listing, so it keeps the cache. Any other change clears
   * all listings, because it can affect several of them through symlinks.
   */
  invalidate(changedPath?: string): void {
    const cachedEntry = changedPath
      ? this.#listings.get(dirname(changedPath))?.get(basename(changedPath))
      : undefined;
    if (changedPath && cachedEntry?.isFile() && tryLstat(changedPath)?.isFile()) return;
    this.#listings.clear();
    this.#realPaths.clear();
  }

  #getRealDirectory(directory: string): string {
    return this.#realPaths.getOrInsertComputed(directory, () => {
      try {
        return realpathSync.native(directory);
      } catch {
        return dirname(directory) === directory ? directory : this.getRealPath(directory);
      }
    });
  }

  #getListing(directory: string): Map<string, Dirent> {
    return this.#listings.getOrInsertComputed(directory, () =>
      indexByName(readDirectory(directory)),
    );
  }

  #findEntry(directory: string, name: string): Dirent | undefined {
    const listing = this.#getListing(directory);
    return listing.get(name) ?? listing.get(name.normalize());
  }

  /** Bundlers report changes only for watched files, so a cached listing can lack a new file. */
  #findNewEntry(directory: string, name: string): Dirent | undefined {
    if (!tryLstat(joinChildPath(directory, name))) return undefined;
    this.#listings.delete(directory);
    return this.#findEntry(directory, name);
  }
}

/** Returns `[]` if `directory` is missing or cannot be listed. */
export function readDirectory(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Also indexes each entry by its NFC name, as file systems differ in Unicode normalization. */
function indexByName(entries: readonly Dirent[]): Map<string, Dirent> {
  const listing = new Map<string, Dirent>();
  for (const entry of entries) {
    const nfcName = entry.name.normalize();
    if (!listing.has(nfcName)) listing.set(nfcName, entry);
    listing.set(entry.name, entry);
  }
  return listing;
}

/** Returns `undefined` if `path` is missing or inaccessible. */
export function tryLstat(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function resolveSymlink(link: string): DirectoryEntry {
  try {
    const path = realpathSync.native(link);
    return { path, type: getEntryType(statSync(path)) };
  } catch {
    return { path: link, type: "other" };
  }
}

function getEntryType(entry: Pick<Dirent, "isFile" | "isDirectory">): DirectoryEntry["type"] {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "directory" : "other";
}
