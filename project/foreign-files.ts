/** Recognizes the files of other tools whose names end in one of the source suffixes. */

import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { parse } from "jsonc-parser";
import { isError } from "../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../compiler/diagnostics/diagnostic.ts";
import { findClosestName } from "../compiler/diagnostics/suggest.ts";
import { MATERIAL_KEYS } from "../compiler/material/keys.ts";
import { SCENE_KEYS } from "../compiler/scene/compile-scene.ts";
import type { SourceKind } from "../compiler/source-kinds.ts";
import { getStockKeyNames } from "../compiler/stock/keys.ts";
import type { CachedFileSystem } from "./file-system/cached-file-system.ts";
import { isInside, listAncestors } from "./file-system/path-strings.ts";
import { readPackageJson } from "./file-system/workspace.ts";

const PACKAGE_NAME = "shaderkiln";

const DEPENDENCY_FIELDS = [
  "dependencies",
  "peerDependencies",
  "optionalDependencies",
  "devDependencies",
];

/** By `metadata.type`, a key that the output of three.js's `toJSON()` has beside `metadata`. */
const THREE_PAYLOAD_KEYS = new Map<unknown, string>([
  ["Object", "object"],
  ["Material", "type"],
  ["App", "scene"],
]);

const KEYS_BY_KIND: Readonly<Partial<Record<SourceKind, () => readonly string[]>>> = {
  material: () => [...MATERIAL_KEYS, ...getStockKeyNames()],
  scene: () => SCENE_KEYS,
};

const EXCLUDE_HINT = "if this is another tool's file, add it to `exclude` in the config";

/**
 * `related` is the project's own package, or one that depends on shaderkiln. Two other kinds may
 * rely on their consumer's dependency: a `linked` package, as in a workspace, and an installed one
 * with only `assets` and no script.
 */
export type PackageRelation = "related" | "linked" | "assets" | "unrelated";

/** Classifies the package that contains `directory`, a real path. */
export function getPackageRelation(directory: string, projectRoot: string): PackageRelation {
  for (const ancestor of listAncestors(directory)) {
    const isInstalled = ancestor.includes(`${sep}node_modules${sep}`);
    if (!isInstalled && isInside(ancestor, projectRoot)) break;
    const manifest = readPackageJson(ancestor);
    // A nested package.json without a name only sets the module type.
    if (manifest.name === undefined) continue;
    const isRelated =
      manifest.name === PACKAGE_NAME ||
      DEPENDENCY_FIELDS.some((field) => Object.hasOwn(manifest[field] ?? {}, PACKAGE_NAME));
    if (isRelated) break;
    if (!isInstalled) return "linked";
    return hasScriptEntry(ancestor, manifest) ? "unrelated" : "assets";
  }
  return "related";
}

function hasScriptEntry(directory: string, manifest: Readonly<Record<string, unknown>>): boolean {
  return (
    Boolean(manifest.main ?? manifest.module ?? manifest.browser) ||
    /\.[cm]?[jt]sx?"/.test(JSON.stringify(manifest.exports ?? "")) ||
    existsSync(join(directory, "index.js"))
  );
}

/** Whether the file is the JSON of a three.js object, material or editor project. */
export function isThreeJson(fileSystem: CachedFileSystem, path: string): boolean {
  const { text, error } = fileSystem.readText(path);
  try {
    // An exported scene can exceed the size limit of a source file.
    const json = error ? readFileSync(path, "utf8") : text;
    if (!json.includes('"metadata"')) return false;
    const root = JSON.parse(json);
    const payloadKey = THREE_PAYLOAD_KEYS.get(root.metadata.type);
    return payloadKey !== undefined && Object.hasOwn(root, payloadKey);
  } catch {
    return false;
  }
}

/** Whether nothing in `text` belongs to the format of `kind`, even allowing for a misspelling. */
export function hasForeignContent(kind: SourceKind, text: string): boolean {
  if (kind === "shader")
    return !text.includes("//!") && /@(?:vertex|fragment|compute)\b/.test(text);
  const keys = countUnknownKeys(kind, text);
  return keys !== undefined && keys.unknownCount > 0 && keys.unknownCount === keys.totalCount;
}

/** Whether `text` has the format of `kind`, with no key that it lacks. */
export function hasOnlyOwnContent(kind: SourceKind, text: string): boolean {
  const knownKeys = KEYS_BY_KIND[kind]?.();
  if (!knownKeys) return !hasForeignContent(kind, text);
  const keys = Object.keys(tryParse(text) ?? {});
  return keys.length > 0 && keys.every((key) => knownKeys.includes(key));
}

/** Names `exclude` in the first error of a file that could be another tool's. */
export function addExcludeHint(
  kind: SourceKind,
  text: string,
  diagnostics: readonly Diagnostic[],
): readonly Diagnostic[] {
  const index = diagnostics.findIndex(isError);
  const error = diagnostics[index];
  if (!error || !(hasForeignContent(kind, text) || countUnknownKeys(kind, text)?.unknownCount))
    return diagnostics;
  return diagnostics.with(index, { ...error, hint: `${error.hint}; ${EXCLUDE_HINT}` });
}

/** Counts the root's keys, and those that resemble none of `kind`. An array counts as one. */
function countUnknownKeys(
  kind: SourceKind,
  text: string,
): { totalCount: number; unknownCount: number } | undefined {
  const knownKeys = KEYS_BY_KIND[kind]?.();
  const root = knownKeys && tryParse(text);
  if (!knownKeys || typeof root !== "object" || root === null) return undefined;
  if (Array.isArray(root)) return { totalCount: 1, unknownCount: 1 };
  const keys = Object.keys(root).filter((key) => key !== "$schema");
  const unknownKeys = keys.filter(
    (key) => !knownKeys.includes(key) && !findClosestName(key, knownKeys),
  );
  return { totalCount: keys.length, unknownCount: unknownKeys.length };
}

/** The parser tolerates syntax errors, but is recursive, so deep nesting overflows the stack. */
function tryParse(text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}
