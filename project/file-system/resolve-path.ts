/**
 * Resolves a path in a source file to a file, with the same rules on every operating system.
 *
 * A path is relative to its source file and must stay inside the workspace. A path without a
 * leading dot may also refer to an installed package. In an import it always does, as in JS.
 */

import { join, posix } from "node:path";
import type { DiagnosticMessage } from "../../compiler/diagnostics/collector.ts";
import { findClosestName } from "../../compiler/diagnostics/suggest.ts";
import type { PathKind } from "../../compiler/options.ts";
import type { DirectoryCache, UnresolvedPath } from "./directory-cache.ts";
import { resolvePackageSpecifier } from "./packages.ts";
import { foldCase, isInside, listAncestors } from "./path-strings.ts";

interface ResolveContext {
  readonly directories: DirectoryCache;
  /** The directory of the file that contains the path. */
  readonly directory: string;
  /** A relative path must not resolve outside this directory. */
  readonly workspaceRoot: string;
}

export interface PathResolution {
  /** The file's real path, or an error message that the caller prefixes with the specifier. */
  readonly result: string | DiagnosticMessage;
  /** The paths that the result depends on, whether or not they exist. */
  readonly dependencies: readonly string[];
}

const EXPLICITLY_RELATIVE = /^\.\.?(\/|$)/;

/** The compiler has already rejected absolute paths and URLs. */
export function resolvePath(
  specifier: string,
  kind: PathKind,
  context: ResolveContext,
): PathResolution {
  const path = specifier.replaceAll("\\", "/");
  const localResolution = resolveRelativePath(path, context);
  const isLocal = typeof localResolution.result === "string";
  if (EXPLICITLY_RELATIVE.test(path) || (isLocal && kind !== "import")) return localResolution;

  const packageResolution = resolvePackagePath(path, context);
  if (packageResolution) {
    return {
      ...packageResolution,
      dependencies: [...localResolution.dependencies, ...packageResolution.dependencies],
    };
  }
  if (kind !== "import") return localResolution;
  const hint = isLocal
    ? `did you mean \`./${path}\`?`
    : "install the package, or begin a relative path with `./`";
  return { ...localResolution, result: { message: "does not match an installed package", hint } };
}

function resolvePackagePath(
  path: string,
  { directories, directory }: ResolveContext,
): PathResolution | undefined {
  const target = resolvePackageSpecifier(path, directory, directories);
  if (!target) return undefined;
  const { root, file, manifests } = target;
  const { result, dependencies } =
    typeof file === "string"
      ? resolveRelativePath(file, { directories, directory: root, workspaceRoot: root })
      : { result: file, dependencies: [] };
  return { result, dependencies: [...manifests, join(root, "package.json"), ...dependencies] };
}

function resolveRelativePath(path: string, context: ResolveContext): PathResolution {
  const { directories, directory, workspaceRoot } = context;
  const hint =
    "move the file into the workspace, or install it as a package; the workspace is the nearest directory with a package.json, or else with a shaderkiln.config.json";
  const requestedPath = join(directory, path);
  if (!isInside(workspaceRoot, requestedPath)) {
    return { result: { message: "resolves outside the workspace", hint }, dependencies: [] };
  }

  const segments = posix.normalize(path).split("/").filter(isSignificantSegment);
  const resolved = directories.resolveSegments(directory, segments);
  if ("index" in resolved) return describeMissingPath(segments, resolved, context);

  const dependencies =
    resolved.path === requestedPath ? [requestedPath] : [requestedPath, resolved.path];
  if (!isInside(workspaceRoot, resolved.path)) {
    const message = "resolves outside the workspace through a symlink";
    return { result: { message, hint }, dependencies };
  }
  if (resolved.type === "file") return { result: resolved.path, dependencies };
  const message =
    resolved.type === "directory" ? "is a directory" : "is a broken symlink, or not a regular file";
  return { result: { message, hint: "use the path of a file" }, dependencies };
}

function describeMissingPath(
  segments: readonly string[],
  resolved: UnresolvedPath,
  context: ResolveContext,
): PathResolution {
  const dependencies = [join(resolved.directory, ...segments.slice(resolved.index))];
  const suggestion = (
    suggestSimilarPath(segments, context) ?? suggestAncestorPath(segments, context)
  )?.join("/");
  const isCaseOnly =
    suggestion !== undefined && foldCase(suggestion) === foldCase(segments.join("/"));
  const message = isCaseOnly ? "differs in letter case from the file on disk" : "does not exist";
  const hint =
    suggestion === undefined
      ? "paths are relative to this file's directory: fix the path, or create the file"
      : `did you mean \`${suggestion.startsWith("../") ? "" : "./"}${suggestion}\`?`;
  return { result: { message, hint }, dependencies };
}

/** Returns an existing path, with each missing segment replaced by the most similar name. */
function suggestSimilarPath(
  segments: readonly string[],
  context: ResolveContext,
): readonly string[] | undefined {
  const resolved = context.directories.resolveSegments(context.directory, segments);
  if (!("index" in resolved)) return segments;
  if (!isInside(context.workspaceRoot, resolved.directory)) return undefined;

  const name = segments[resolved.index] as string;
  const names = context.directories.listNamesNear(resolved.directory, name);
  const suggestion =
    names.find((other) => other.startsWith(`${name}.`)) ?? findClosestName(name, names);
  return suggestion === undefined
    ? undefined
    : suggestSimilarPath(segments.with(resolved.index, suggestion), context);
}

/** Returns an existing path if `segments` is relative to an ancestor, such as the project root. */
function suggestAncestorPath(
  segments: readonly string[],
  context: ResolveContext,
): readonly string[] | undefined {
  const { directories, directory, workspaceRoot } = context;
  const descendingSegments = segments.filter((segment) => segment !== "..");
  const ancestorDepth = listAncestors(directory)
    .filter((ancestor) => isInside(workspaceRoot, ancestor))
    .findIndex(
      (ancestor) => !("index" in directories.resolveSegments(ancestor, descendingSegments)),
    );
  return ancestorDepth < 0
    ? undefined
    : [...Array<string>(ancestorDepth).fill(".."), ...descendingSegments];
}

function isSignificantSegment(segment: string): boolean {
  return segment !== "" && segment !== ".";
}
