/**
 * Caches the result of a whole export. Most exports follow a change to unrelated game files, and
 * can return as soon as all inputs and all pack files match their recorded hashes.
 */

import type { Diagnostic } from "../compiler/diagnostics/diagnostic.ts";
import type { SourceBuild } from "../project/build.ts";
import type { CachedFileSystem } from "../project/file-system/cached-file-system.ts";
import type { Project } from "../project/project.ts";
import type { OutputManifestEntry } from "./output-manifest.ts";
import { isPublished } from "./publish.ts";
import type { PackSummary } from "./summary.ts";

export interface ExportResult {
  readonly diagnostics: readonly Diagnostic[];
  /** Absent if the export has errors. */
  readonly summary?: PackSummary;
}

interface ExportCacheEntry {
  /** The names of all dependencies that are not sources, whether or not they existed. */
  readonly others: readonly string[];
  /** The combined digest of the sources and `others`. */
  readonly inputs: string;
  readonly files: readonly OutputManifestEntry[];
  readonly outcome: ExportResult;
}

/** Returns the previous export's result if its inputs and `directory` are unchanged. */
export function findCachedExport(
  { fileSystem, cache }: Project,
  sources: readonly string[],
  directory: string,
): ExportResult | undefined {
  const cacheEntry = cache?.get<ExportCacheEntry>(
    cache.computeKey(createCacheKeySource(fileSystem, sources)),
  );
  if (!cacheEntry) return undefined;
  const { others, inputs, files, outcome } = cacheEntry;
  const areInputsUnchanged = inputs === hashInputs(fileSystem, sources, others);
  return areInputsUnchanged && isPublished(directory, files, fileSystem.digest)
    ? outcome
    : undefined;
}

export function cacheExport(
  { fileSystem, cache }: Project,
  sources: readonly string[],
  builds: readonly SourceBuild[],
  published: readonly OutputManifestEntry[],
  outcome: ExportResult,
): void {
  if (!cache) return;
  const paths = new Set(builds.flatMap(({ dependencies }) => dependencies));
  const others = Array.from(paths.difference(new Set(sources)), (path) =>
    fileSystem.toRelativeName(path),
  );
  const files = published.map(({ name, digest }) => ({ name, digest }));
  const cacheEntry: ExportCacheEntry = {
    others,
    inputs: hashInputs(fileSystem, sources, others),
    files,
    outcome,
  };
  cache.set(cache.computeKey(createCacheKeySource(fileSystem, sources)), cacheEntry);
}

function createCacheKeySource(
  fileSystem: CachedFileSystem,
  sources: readonly string[],
): { file: string; text: string } {
  return {
    file: "receipt",
    text: sources.map((path) => fileSystem.toRelativeName(path)).join("\0"),
  };
}

function hashInputs(
  fileSystem: CachedFileSystem,
  sources: readonly string[],
  dependencyNames: readonly string[],
): string {
  const readTextOrError = (path: string): string => {
    const { text, error } = fileSystem.readText(path);
    return error?.message ?? text;
  };
  const states = dependencyNames.flatMap((name) => {
    const path = fileSystem.directories.getRealPath(fileSystem.toAbsolutePath(name));
    const image = fileSystem.getImageInfo(path);
    return [
      fileSystem.toRelativeName(path),
      "digest" in image ? image.digest : readTextOrError(path),
    ];
  });
  return fileSystem.digest([...sources.map(readTextOrError), ...states].join("\0"));
}
