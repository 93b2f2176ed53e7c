/** `shaderkiln types`: writes type files without a bundler, so `tsc` passes on a fresh clone. */

import { collectDiagnostics, type SourceBuild } from "../../project/build.ts";
import { formatDisplayPath } from "../../project/file-system/path-strings.ts";
import { openProject, type Project } from "../../project/project.ts";
import { SCRIPT_PATH } from "../../project/templates/filter.ts";
import { getTypeFilePath, type TypeFileOutcome } from "../../project/type-files/files.ts";
import { syncTypes } from "../../project/type-files/sync.ts";
import {
  type CliFlags,
  EXIT_CODES,
  type ExitCode,
  parseConfigFlags,
  resolveExistingDirectory,
  resolveProjectRoot,
} from "./arguments.ts";
import { checkConstantImports, checkSource } from "./check-modules.ts";
import { hasError, printDiagnostics, resolveDiagnostics } from "./report.ts";

export async function runTypesCommand(path: string, flags: CliFlags): Promise<ExitCode> {
  const directory = resolveExistingDirectory(path);
  const project = await openProject(resolveProjectRoot(directory), parseConfigFlags(flags));
  const { outcomes, removed } = syncTypes(
    project,
    directory,
    await createChecker(project, directory),
  );
  const diagnostics = resolveDiagnostics(project, collectDiagnostics([...outcomes.keys()]));
  printDiagnostics(diagnostics);

  const listSourcesWithOutcome = (expectedOutcome: TypeFileOutcome): string[] =>
    [...outcomes].flatMap(([{ name }, outcome]) => (outcome === expectedOutcome ? [name] : []));
  for (const name of listSourcesWithOutcome("conflict")) {
    const conflictingPath = formatDisplayPath(getTypeFilePath(project.toAbsolutePath(name)));
    console.error(`Kept ${conflictingPath}, which shaderkiln did not write.`);
  }
  const writtenCount = listSourcesWithOutcome("written").length;
  const unchangedCount = listSourcesWithOutcome("unchanged").length;
  console.log(
    `Type files: ${writtenCount} written, ${unchangedCount} unchanged, ${removed} removed.`,
  );
  return hasError(diagnostics) ? EXIT_CODES.error : EXIT_CODES.ok;
}

/** Reads the project's scripts only if a module in `directory` does not build without them. */
async function createChecker(
  project: Project,
  directory: string,
): Promise<(path: string) => SourceBuild> {
  const hasInvalidModule = project
    .findFiles(directory, (path) => project.getKind(path) === "module")
    .some((path) => !project.check(path).output);
  const scripts = hasInvalidModule
    ? project.findFiles(project.root, (path) => SCRIPT_PATH.test(path))
    : [];
  const { builds } = await checkConstantImports(project, scripts);
  return (path) => checkSource(project, path, builds);
}
