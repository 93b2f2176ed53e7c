/** The state of an open document and its project at the time of one request. */

import { pathToFileURL } from "node:url";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import type { Source } from "../../compiler/diagnostics/source.ts";
import { diagnose } from "../../compiler/services/index.ts";
import type { ServiceOptions } from "../../compiler/services/languages.ts";
import type { TextRange } from "../../compiler/services/ranges.ts";
import { isSourceFile, isWgsl } from "../../compiler/source-kinds.ts";
import { collectDependencies, collectDiagnostics, type SourceBuild } from "../../project/build.ts";
import { checkGlobalsInFiles, listGlobalFiles } from "../../project/globals.ts";
import type { Project } from "../../project/project.ts";
import { compileTemplates } from "../../project/templates/compile.ts";
import { isTemplateHost } from "../../project/templates/filter.ts";
import { findSourceTemplates } from "../../project/templates/find.ts";
import type { ImportLanguage } from "./importers.ts";
import type { OpenDocuments } from "./overlay-file-system.ts";

export interface DocumentSnapshot {
  readonly document: TextDocument;
  readonly source: Source;
  readonly project: Project;
  readonly buffers: OpenDocuments;
  /** Set for a file whose name does not determine how it is checked. */
  readonly language: ImportLanguage | undefined;
}

interface DocumentDiagnostics {
  readonly diagnostics: readonly Diagnostic[];
  /** The paths that the diagnostics depend on, including paths that do not exist. */
  readonly dependencies: Iterable<string>;
}

/** Calls `service` at `offset`. In a script, calls it on the `wgsl` template at that offset. */
export function callService<Result extends (TextRange & { readonly file?: string }) | undefined>(
  service: (text: string, offset: number, options: ServiceOptions) => Result,
  { source, project, language }: DocumentSnapshot,
  offset: number,
): Result {
  const { file } = source;
  const path = project.toAbsolutePath(file);
  // No language matches an empty file name, so another tool's file gets empty results.
  if (isSourceFile(file) && !project.isSource(path))
    return service(source.text, offset, { file: "" });
  const options = {
    ...project.getCompileOptions(path),
    file,
    files: project.createFileResolver(),
    language,
  };
  const template = findSourceTemplates(source).find(
    ({ textStart, end }) => textStart <= offset && offset < end,
  );
  if (!template) return service(source.text, offset, options);
  const { text, textStart } = template;
  const result = service(text, offset - textStart, { ...options, language: "program" });
  const isInTemplate = result && (result.file ?? file) === file;
  return isInTemplate
    ? { ...result, start: textStart + result.start, end: textStart + result.end }
    : result;
}

/** Returns the build diagnostics of a document and its dependencies, if its type is supported. */
export function diagnoseSnapshot({
  source,
  project,
  language,
}: DocumentSnapshot): DocumentDiagnostics | undefined {
  const { file, text } = source;
  const path = project.toAbsolutePath(file);
  if (isSourceFile(file)) {
    if (!project.isSource(path)) return { diagnostics: [], dependencies: [path] };
    const build = project.check(path);
    return addGlobalDiagnostics(
      project,
      listGlobalFiles(build),
      {
        diagnostics: collectDiagnostics([build]),
        dependencies: collectDependencies(build),
      },
      [build],
    );
  }
  if (!isWgsl(file) && !isTemplateHost(source)) return undefined;
  const files = project.createFileResolver();
  const result = isWgsl(file)
    ? diagnose(text, { ...project.getCompileOptions(path), file, files, language })
    : compileTemplates(text, file, files);
  return addGlobalDiagnostics(
    project,
    isWgsl(file) && /![ \t]*global\b/i.test(text) ? [file] : [],
    {
      diagnostics: result?.diagnostics ?? [],
      dependencies: files.dependencies,
    },
  );
}

/** Adds the comparison of the globals that `files` declare with the rest of the project. */
function addGlobalDiagnostics(
  project: Project,
  files: readonly string[],
  { diagnostics, dependencies }: DocumentDiagnostics,
  unsavedBuilds?: readonly SourceBuild[],
): DocumentDiagnostics {
  const globals = checkGlobalsInFiles(project, files, unsavedBuilds);
  return {
    diagnostics: [...diagnostics, ...globals.diagnostics],
    dependencies: [...dependencies, ...globals.shaders.flatMap(collectDependencies)],
  };
}

/** Returns the open document for a compiler file name, or creates one from the file on disk. */
export function getDocument({ project, buffers }: DocumentSnapshot, file: string): TextDocument {
  const path = project.toAbsolutePath(file);
  return (
    buffers.get(path) ??
    TextDocument.create(pathToFileURL(path).href, "", 0, project.getSourceText(file))
  );
}
