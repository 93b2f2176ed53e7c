/** Builds every source of a project and, if there are no errors, writes the pack. */

import { join, resolve } from "node:path";
import { isError } from "../compiler/diagnostics/collector.ts";
import { getSourceKind } from "../compiler/source-kinds.ts";
import { collectBuilds, collectDiagnostics, type SourceBuild } from "../project/build.ts";
import type { CachedFileSystem } from "../project/file-system/cached-file-system.ts";
import { formatDisplayPath, isInside } from "../project/file-system/path-strings.ts";
import { UserError } from "../project/file-system/user-error.ts";
import { checkGlobals } from "../project/globals.ts";
import { checkProjectPipelineLimit } from "../project/pipeline-limit.ts";
import type { Project } from "../project/project.ts";
import { createPackContents } from "./contents.ts";
import { cacheExport, type ExportResult, findCachedExport } from "./export-cache.ts";
import { removeStaleStagingDirectories } from "./lock.ts";
import { publishPack } from "./publish.ts";
import { describeReplacedPack, readSourceKeys } from "./replaced-pack.ts";
import { summarizePack } from "./summary.ts";

const SHADER_KEY = /"shader"\s*:\s*"([^"]*)"/;

type ProgressCallback = (builtCount: number, totalCount: number) => void;

interface ExportCallbacks {
  readonly onProgress?: ProgressCallback;
  /** Called for a skipped symlink, and for a replaced pack of other sources. */
  readonly onWarning?: (message: string) => void;
}

/** The result has the sources' diagnostics. Config diagnostics are in `project.diagnostics`. */
export async function exportPack(
  project: Project,
  outputDirectory: string,
  { onProgress, onWarning }: ExportCallbacks = {},
): Promise<ExportResult & { readonly directory: string }> {
  const directory = project.fileSystem.directories.getRealPath(
    join(resolve(outputDirectory), "shader-pack"),
  );
  const sources = project
    .findSources(project.root, (link, reason) =>
      onWarning?.(`skipped the symlink ${formatDisplayPath(link)}: ${reason}`),
    )
    .filter((path) => !isInside(directory, path));
  // A mistyped source directory must not replace a valid pack with an empty one.
  if (sources.length === 0) {
    throw new UserError(
      `${formatDisplayPath(project.root)} contains no shader, material or scene file`,
    );
  }
  removeStaleStagingDirectories(directory);
  const hasValidOptions = !project.diagnostics.some(isError);
  const cachedResult = hasValidOptions && findCachedExport(project, sources, directory);
  if (cachedResult) return { ...cachedResult, directory };

  project.cache?.enableJournal();
  try {
    const builds = await buildSources(project, sources, onProgress);
    const diagnostics = [
      ...collectDiagnostics(builds),
      ...checkGlobals(builds),
      ...checkProjectPipelineLimit(project, builds),
    ];
    const areBuildsValid = builds.every(({ output }) => output) && !diagnostics.some(isError);
    if (!hasValidOptions || !areBuildsValid) return { diagnostics, directory };

    const pack = createPackContents(project.fileSystem, builds);
    const previousKeys = readSourceKeys(directory);
    const published = await publishPack(directory, pack.files, project.fileSystem.digest);
    const warning = describeReplacedPack(project.root, directory, previousKeys);
    if (warning) onWarning?.(warning);
    const result = { diagnostics, summary: summarizePack(builds, pack) };
    cacheExport(project, sources, builds, published, result);
    return { ...result, directory };
  } finally {
    project.saveCache();
  }
}

/** Returns the builds of `sources`, and of their dependencies in other directories and packages. */
async function buildSources(
  project: Project,
  sources: readonly string[],
  onProgress: ProgressCallback | undefined,
): Promise<SourceBuild[]> {
  const builds: SourceBuild[] = [];
  for (const path of sortInBuildOrder(project.fileSystem, sources)) {
    builds.push(await project.build(path));
    onProgress?.(builds.length, sources.length);
  }
  return collectBuilds(builds);
}

/**
 * Groups each shader with its materials, and puts scenes last, so that a shader's typed AST is
 * built once and can be released early. A wrong `guessShader` result affects only the build time.
 */
function sortInBuildOrder(fileSystem: CachedFileSystem, sources: readonly string[]): string[] {
  const isScene = (path: string): boolean => getSourceKind(path) === "scene";
  const byShader = Map.groupBy(
    sources.filter((path) => !isScene(path)),
    (path) => (getSourceKind(path) === "shader" ? path : guessShader(fileSystem, path)),
  );
  return [...byShader.values(), sources.filter(isScene)].flat();
}

function guessShader(fileSystem: CachedFileSystem, material: string): unknown {
  const specifier = SHADER_KEY.exec(fileSystem.readText(material).text)?.[1];
  return specifier && fileSystem.resolvePath(specifier, material, "shader").result;
}
