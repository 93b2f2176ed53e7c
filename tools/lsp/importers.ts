/** Searches the workspace for importers, which determine whether a library file is sandboxed. */

import { ignoreDiagnostic } from "../../compiler/diagnostics/collector.ts";
import type { Source } from "../../compiler/diagnostics/source.ts";
import { parseHeader } from "../../compiler/header/parse.ts";
import { LIBRARY_ENVIRONMENT, loadImports } from "../../compiler/imports/load.ts";
import { UNSANDBOXED_RULES } from "../../compiler/imports/rules.ts";
import { getSourceKind } from "../../compiler/source-kinds.ts";
import { WRAPPED_KINDS } from "../../compiler/wrapped/kinds.ts";
import { findFiles } from "../../project/file-system/find.ts";
import type { Project } from "../../project/project.ts";
import { getSourceByName } from "../../project/source.ts";
import { SCRIPT_PATH } from "../../project/templates/filter.ts";
import { findSourceTemplates } from "../../project/templates/find.ts";

export type ImportLanguage = "unsandboxed-import" | "module";

/**
 * Returns the language of each path that is imported, but by no sandboxed file. The rules of a
 * program's imports are stricter than those of a module's, so they apply if both import it.
 */
export function findImportLanguages(project: Project): Map<string, ImportLanguage> {
  const { fileSystem } = project;
  const isModule = (path: string): boolean => project.getKind(path) === "module";
  const importers = findFiles(
    fileSystem,
    fileSystem.workspace,
    (path) => canImportWgsl(path) || isModule(path),
  )
    .flatMap((path) => {
      const source = getSourceByName(fileSystem, fileSystem.toRelativeName(path));
      return isModule(path) ? source : extractWgslSources(source);
    })
    .filter(({ text }) => text.includes("import"));
  const groups = Map.groupBy(importers, (source) => {
    if (isModule(fileSystem.toAbsolutePath(source.file))) return "module";
    return isSandboxed(source) ? "sandboxed" : "unsandboxed-import";
  });
  const languages = new Map<string, ImportLanguage>();
  for (const language of ["module", "unsandboxed-import"] as const) {
    for (const path of collectImportedPaths(groups.get(language) ?? [], project))
      languages.set(path, language);
  }
  if (languages.size === 0) return languages;
  for (const path of collectImportedPaths(groups.get("sandboxed") ?? [], project))
    languages.delete(path);
  return languages;
}

function canImportWgsl(path: string): boolean {
  const kind = getSourceKind(path);
  return kind ? kind !== "material" && kind !== "scene" : SCRIPT_PATH.test(path);
}

function extractWgslSources(source: Source): Source[] {
  const { file } = source;
  return getSourceKind(file)
    ? [source]
    : findSourceTemplates(source).map(({ text }) => ({ file, text }));
}

function isSandboxed(source: Source): boolean {
  const kind = getSourceKind(source.file);
  if (kind !== "shader") return kind === "lighting";
  return WRAPPED_KINDS[parseHeader(source, undefined, ignoreDiagnostic).kind] !== undefined;
}

/**
 * Returns the transitive imports of `sources`. `UNSANDBOXED_RULES` stop at fewer errors than the
 * sandbox rules, so they reach every file that those would.
 */
function collectImportedPaths(sources: readonly Source[], project: Project): Set<string> {
  const files = project.createFileResolver();
  for (const source of sources) {
    const module = UNSANDBOXED_RULES.parse(source, ignoreDiagnostic);
    if (module)
      loadImports(module, LIBRARY_ENVIRONMENT, files, ignoreDiagnostic, UNSANDBOXED_RULES);
  }
  return files.dependencies;
}
