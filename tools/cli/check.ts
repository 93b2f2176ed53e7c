/** `shaderkiln check`: reports the diagnostics of a build without writing any file. */

import { dirname, resolve } from "node:path";
import { isError } from "../../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import type { FileResolver } from "../../compiler/options.ts";
import { isSourceFile, isWgsl, SOURCE_SUFFIXES } from "../../compiler/source-kinds.ts";
import { collectBuilds, collectDiagnostics, type SourceBuild } from "../../project/build.ts";
import type { ProjectConfig } from "../../project/config.ts";
import { assertListable } from "../../project/file-system/find.ts";
import { findProjectRoot } from "../../project/file-system/workspace.ts";
import { checkGlobals } from "../../project/globals.ts";
import { checkProjectPipelineLimit } from "../../project/pipeline-limit.ts";
import { openProject, type Project } from "../../project/project.ts";
import { dedupeDiagnostics, type ResolvedDiagnostic } from "../../project/resolved-diagnostics.ts";
import { mayHaveTemplates, SCRIPT_PATH } from "../../project/templates/filter.ts";
import {
  type CliFlags,
  EXIT_CODES,
  type ExitCode,
  isDirectory,
  parseConfigFlags,
  resolveProjectRoot,
  UsageError,
} from "./arguments.ts";
import {
  checkConstantImports,
  checkPlainFile,
  checkSource,
  describeUnclaimedFiles,
} from "./check-modules.ts";
import {
  formatCount,
  formatDiagnosticCounts,
  hasError,
  printDiagnostics,
  resolveDiagnostics,
} from "./report.ts";

const TARGET_RATE = 0.8;

export async function runCheckCommand(
  paths: readonly string[],
  flags: CliFlags,
): Promise<ExitCode> {
  const options: ProjectConfig = { ...parseConfigFlags(flags), cache: false };
  const groups = await groupByProject(paths.length > 0 ? paths : ["."], options);
  const namedPaths = new Set(paths.map((path) => resolve(path)));
  const unclaimedPaths = new Set<string>();
  const importedPaths: string[] = [];
  const diagnosticsByProject: ResolvedDiagnostic[][] = [];
  const buildsByProject: SourceBuild[][] = [];
  let otherFileCount = 0;
  for (const [root, files] of groups) {
    const project = await openProject(root, options);
    const scriptPaths = [...files].filter((file) => SCRIPT_PATH.test(file));
    const resolver = project.createFileResolver();
    const scripts = await checkScripts(project, scriptPaths, resolver);
    const variants = await checkConstantImports(project, scriptPaths);
    const builds = [...files]
      .filter((file) => project.isSource(file))
      .map((source) => checkSource(project, source, variants.builds));
    const plainPaths = [...files].filter((file) => isWgsl(file) && !project.getKind(file));
    const plainFiles = plainPaths.flatMap((path) => {
      if (namedPaths.has(path)) return [checkPlainFile(project, path)];
      unclaimedPaths.add(path);
      return [];
    });
    for (const path of resolver.dependencies) importedPaths.push(path);
    for (const build of collectBuilds([...builds, ...variants.builds]))
      importedPaths.push(...build.dependencies);
    buildsByProject.push(builds);
    otherFileCount += scripts.length + plainFiles.length;
    const diagnostics = [
      ...collectDiagnostics([...builds, ...variants.builds]),
      ...variants.diagnostics,
      ...plainFiles.flat(),
      ...checkGlobals(builds),
      ...checkProjectPipelineLimit(project, builds),
      ...scripts.flat(),
    ];
    diagnosticsByProject.push(resolveDiagnostics(project, diagnostics));
  }
  if (flags.rate) return printCompileRate(buildsByProject.flat());
  const skippedPaths = [...unclaimedPaths.difference(new Set([...importedPaths, ...namedPaths]))];
  if (skippedPaths.length > 0) console.error(describeUnclaimedFiles(skippedPaths));
  return printCheckResult(
    dedupeDiagnostics(diagnosticsByProject.flat()),
    buildsByProject.flat().length + otherFileCount,
    flags,
  );
}

/** Returns one diagnostics array for each script in `paths` that has a `wgsl` template. */
async function checkScripts(
  project: Project,
  paths: readonly string[],
  resolver: FileResolver,
): Promise<(readonly Diagnostic[])[]> {
  const files = paths
    .map((path) => project.toRelativeName(path))
    .filter((file) => mayHaveTemplates(project.getSourceText(file)));
  if (files.length === 0) return [];
  // Imported lazily: most projects have no template, and need not load a JavaScript parser.
  const { compileTemplates } = await import("../../project/templates/compile.ts");
  return files
    .map((file) => compileTemplates(project.getSourceText(file), file, resolver))
    .filter((script) => script !== undefined)
    .map(({ diagnostics }) => diagnostics);
}

function printCheckResult(
  resolvedDiagnostics: readonly ResolvedDiagnostic[],
  fileCount: number,
  { json }: CliFlags,
): ExitCode {
  const ok = !hasError(resolvedDiagnostics);
  if (json) {
    const diagnostics = resolvedDiagnostics.map(({ diagnostic }) => diagnostic);
    console.log(JSON.stringify({ ok, diagnostics }, undefined, 2));
  } else {
    printDiagnostics(resolvedDiagnostics);
    console.log(
      `Checked ${formatCount(fileCount, "file")}: ${formatDiagnosticCounts(resolvedDiagnostics)}.`,
    );
  }
  return ok ? EXIT_CODES.ok : EXIT_CODES.error;
}

/** Groups sources and scripts by project root, so each is checked with its project's config. */
async function groupByProject(
  paths: readonly string[],
  options: ProjectConfig,
): Promise<Map<string, Set<string>>> {
  const groups = new Map<string, Set<string>>();
  const roots = new Map<string, string>();
  for (const path of paths) {
    const outerRoot = resolveProjectRoot(resolve(isDirectory(path) ? path : dirname(path)));
    const sources = isDirectory(path)
      ? (await openProject(outerRoot, options)).findFiles(path, isCheckableFile, {
          onEmpty: assertListable,
        })
      : [resolveCheckableFile(path)];
    for (const source of sources) {
      const sourceDirectory = dirname(source);
      const root = roots.getOrInsertComputed(
        sourceDirectory,
        () => findProjectRoot(sourceDirectory) ?? outerRoot,
      );
      groups.getOrInsertComputed(root, () => new Set()).add(source);
    }
  }
  return groups;
}

function isCheckableFile(path: string): boolean {
  return isSourceFile(path) || isWgsl(path) || SCRIPT_PATH.test(path);
}

function resolveCheckableFile(path: string): string {
  if (isCheckableFile(path)) return resolve(path);
  throw new UsageError(
    `\`${path}\` is not a WGSL, material or scene file, or a script`,
    `expected one of the suffixes .wgsl, ${SOURCE_SUFFIXES.material} and ${SOURCE_SUFFIXES.scene}`,
  );
}

/** `check --rate`: prints the fraction of shaders that compile, and a count of each error code. */
function printCompileRate(builds: readonly SourceBuild[]): ExitCode {
  const shaders = builds.filter(({ kind }) => kind === "shader");
  if (shaders.length === 0) throw new UsageError("there are no shaders to rate");
  const codes: Record<string, number> = {};
  for (const { diagnostics } of shaders) {
    for (const code of new Set(diagnostics.filter(isError).map(({ code }) => code))) {
      codes[code] = (codes[code] ?? 0) + 1;
    }
  }
  const passed = shaders.filter(({ output }) => output).length;
  const rate = passed / shaders.length;
  const ok = rate >= TARGET_RATE;
  console.log(
    JSON.stringify(
      { ok, shaders: shaders.length, passed, rate, target: TARGET_RATE, codes },
      undefined,
      2,
    ),
  );
  return ok ? EXIT_CODES.ok : EXIT_CODES.error;
}
