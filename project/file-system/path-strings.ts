/** String operations on paths. None of them accesses the file system. */

import { dirname, isAbsolute, relative, sep } from "node:path";

/** Whether `path` is `directory` or a descendant. Both must be absolute and normalized. */
export function isInside(directory: string, path: string): boolean {
  if (!path.startsWith(directory)) return false;
  return (
    path.length === directory.length || path[directory.length] === sep || directory.endsWith(sep)
  );
}

/** `join` without normalization, which would take a large share of a cached build's time. */
export function joinChildPath(directory: string, name: string): string {
  return directory.endsWith(sep) ? directory + name : directory + sep + name;
}

/** Returns `directory`, followed by its ancestors up to the file system root. */
export function listAncestors(directory: string): string[] {
  const parent = dirname(directory);
  return parent === directory ? [directory] : [directory, ...listAncestors(parent)];
}

/** Converts separators to forward slashes, which names, URLs and imports use on every platform. */
export function toForwardSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** Returns the specifier of `path` relative to `importer`. It is absolute across drives. */
export function toSpecifier(path: string, importer: string): string {
  const relativePath = toForwardSlashes(relative(dirname(importer), path));
  return relativePath.startsWith("../") || isAbsolute(relativePath)
    ? relativePath
    : `./${relativePath}`;
}

/** Maps paths that differ only in letter case or Unicode normalization to the same string. */
export function foldCase(path: string): string {
  return path.normalize().toLowerCase();
}

/** Formats `path` for messages: relative if inside the working directory, otherwise absolute. */
export function formatDisplayPath(path: string): string {
  const directory = process.cwd();
  return isInside(directory, path) ? toForwardSlashes(relative(directory, path)) || "." : path;
}
