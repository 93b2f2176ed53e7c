/** The parts of `check` and `types` for plain WGSL: constants in scripts, and unclaimed files. */

import { isError } from "../../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import { diagnose } from "../../compiler/services/index.ts";
import type { SourceBuild } from "../../project/build.ts";
import { formatDisplayPath } from "../../project/file-system/path-strings.ts";
import type { Project } from "../../project/project.ts";
import { MAY_SET_CONSTANTS } from "../../project/templates/filter.ts";
import { formatCount } from "./report.ts";

const MAX_LISTED_FILES = 5;

/** Builds each module that `scripts` import with constants. An alias cannot be resolved here. */
export async function checkConstantImports(
  project: Project,
  scripts: readonly string[],
): Promise<{ builds: SourceBuild[]; diagnostics: Diagnostic[] }> {
  const files = scripts
    .map((path) => project.toRelativeName(path))
    .filter((file) => MAY_SET_CONSTANTS.test(project.getSourceText(file)));
  const result = { builds: [] as SourceBuild[], diagnostics: [] as Diagnostic[] };
  if (files.length === 0) return result;
  // Imported lazily, because it loads a JavaScript parser.
  const { findConstantImports } = await import("../../project/templates/constant-imports.ts");
  for (const file of files) {
    const { imports, diagnostics } = findConstantImports(
      project.getSourceText(file),
      file,
      project,
    );
    result.diagnostics.push(...diagnostics);
    for (const { path, constants } of imports)
      if (path) result.builds.push(project.check(path, { importConstants: constants }));
  }
  return result;
}

/** A module may use a constant that only its imports define. One of `variants` then represents it. */
export function checkSource(
  project: Project,
  path: string,
  variants: readonly SourceBuild[],
): SourceBuild {
  const build = project.check(path);
  return build.output ? build : (variants.find(({ name }) => name === build.name) ?? build);
}

/** Checks a `.wgsl` file that is no source. It must be a valid module, or a shader's library. */
export function checkPlainFile(project: Project, path: string): readonly Diagnostic[] {
  const { diagnostics } = project.check(path, {});
  if (!diagnostics.some(isError)) return diagnostics;
  const file = project.toRelativeName(path);
  const { text, error } = project.fileSystem.readText(path);
  if (error) return diagnostics;
  const options = { ...project.getCompileOptions(path), file, files: project.createFileResolver() };
  const libraryDiagnostics = diagnose(text, options).diagnostics;
  const isLibrary = !libraryDiagnostics.some(isError) || /^\s*\/\/!/m.test(text);
  return isLibrary ? libraryDiagnostics : diagnostics;
}

export function describeUnclaimedFiles(paths: readonly string[]): string {
  const listed = paths.slice(0, MAX_LISTED_FILES).map((path) => `  ${formatDisplayPath(path)}`);
  const omittedCount = paths.length - listed.length;
  return [
    `Skipped ${formatCount(paths.length, "WGSL file")} that no source imports:`,
    ...listed,
    ...(omittedCount > 0 ? [`  and ${omittedCount} more`] : []),
    "  hint: to check one, name it `*.module.wgsl`, add it to `modules` in the config, or pass its path",
  ].join("\n");
}
