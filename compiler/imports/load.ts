/**
 * Loads imports such as `import { a, b } from "./noise.wgsl";`. An imported file's scope has only
 * the prelude, its own header and its own imports, so it is checked once for all of its importers.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import {
  type DiagnosticCallback,
  DiagnosticCollector,
  type DiagnosticMessage,
  ignoreDiagnostic,
  type SpannedDiagnostic,
} from "../diagnostics/collector.ts";
import { createSource, type Source } from "../diagnostics/source.ts";
import type { ShaderHeader } from "../header/header.ts";
import { rejectHeader } from "../header/reject.ts";
import type { FileResolver } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { PRELUDE_ENVIRONMENT } from "../prelude/environment.ts";
import type { ImportDeclaration, WgslModule } from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { addLibraryHeader } from "../wrapped/environment.ts";
import { bindImports } from "./bind.ts";
import { joinHeaders, parseLibraryHeader } from "./declarations.ts";
import * as messages from "./messages.ts";
import { importFromPackage } from "./package-modules.ts";
import { type ImportRules, SANDBOXED_RULES } from "./rules.ts";

const MAX_IMPORTED_FILES = 64;

const MAX_CACHED_FILES = 256;

interface ImportedFile {
  /** Undefined if the file could not be parsed, or its header is invalid. */
  readonly module: WgslModule | undefined;
  /** Its declarations and those of its imports. Undefined if it can have none, or on an error. */
  readonly header?: ShaderHeader | undefined;
  readonly hasInvalidHeader?: boolean;
}

interface Library extends ImportedFile {
  readonly source: Source;
  /** The file's own texture slots, as JSON. Their paths resolve differently when files change. */
  readonly textureKey: string;
  /** The file that each of its imports resolved to. */
  readonly imports: readonly (ImportedFile | undefined)[];
  readonly diagnostics: readonly SpannedDiagnostic[];
}

/** State for loading the transitive imports of one shader. */
interface ImportLoader {
  readonly rules: ImportRules;
  readonly files: FileResolver | undefined;
  readonly report: DiagnosticCallback;
  readonly loadedModules: Map<string, ImportedFile | undefined>;
  /** The import chain from the shader to the file being loaded, for cycle detection. */
  readonly importStack: string[];
}

export const LIBRARY_ENVIRONMENT: CheckerEnvironment = {
  ...PRELUDE_ENVIRONMENT,
  explainUndefined: (name) =>
    /^(?:params$|instance$|globals$|tex_)/.test(name)
      ? messages.shaderOnlyName(name)
      : PRELUDE_ENVIRONMENT.explainUndefined?.(name),
};

/** Reads the headers and the import statements of files, without checking their code. */
const DECLARATION_RULES: ImportRules = { ...SANDBOXED_RULES, check() {} };

/** Keyed by rules, then by file. An entry is valid while its text, textures and imports are unchanged. */
const libraryCaches = new Map<ImportRules, Map<string, Library>>();

/** Returns an environment that resolves the names `module` imports, then falls back to `parent`. */
export function loadImports(
  module: WgslModule,
  parent: CheckerEnvironment,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
  rules: ImportRules = SANDBOXED_RULES,
): CheckerEnvironment {
  return loadImportGraph(module, parent, files, report, rules).environment;
}

/** Like `loadImports`, but also returns each file that is imported, directly or not. */
export function loadImportGraph(
  module: WgslModule,
  parent: CheckerEnvironment,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
  rules: ImportRules,
): { environment: CheckerEnvironment; libraries: WgslModule[] } {
  if (module.imports.length === 0) return { environment: parent, libraries: [] };
  const loader = createLoader(module.source, files, report, rules);
  const importedModules = module.imports.map((statement) => loadImport(statement, loader)?.module);
  return {
    environment: bindImports(module, importedModules, parent, report),
    libraries: [...loader.loadedModules.values()].flatMap((imported) => imported?.module ?? []),
  };
}

/**
 * Returns `header` with the declarations of the files that `source` imports. Returns `undefined` if
 * one of those has an invalid header, which `loadImports` reports.
 */
export function joinImportedDeclarations(
  source: Source,
  header: ShaderHeader,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): ShaderHeader | undefined {
  if (!source.text.includes("import")) return header;
  const loader = createLoader(source, files, ignoreDiagnostic, DECLARATION_RULES);
  const statements = DECLARATION_RULES.parse(source, ignoreDiagnostic)?.imports ?? [];
  const imports = statements.map((statement) => loadImport(statement, loader));
  return imports.some((imported) => imported?.hasInvalidHeader)
    ? undefined
    : joinHeaders(source, header, listHeaders(imports), report);
}

function createLoader(
  source: Source,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
  rules: ImportRules,
): ImportLoader {
  return { rules, files, report, loadedModules: new Map(), importStack: [source.file] };
}

function listHeaders(imports: readonly (ImportedFile | undefined)[]): ShaderHeader[] {
  return imports.flatMap((imported) => imported?.header ?? []);
}

/** Reports the diagnostics that `source` would have when imported under `rules`. */
export function checkLibrary(
  source: Source,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
  rules: ImportRules,
): void {
  const loader = createLoader(source, files, report, rules);
  for (const diagnostic of loadLibrary(source, loader).diagnostics)
    report(diagnostic.span, diagnostic);
}

function loadImport(
  { path, source }: ImportDeclaration,
  loader: ImportLoader,
): ImportedFile | undefined {
  const { files, report, loadedModules, importStack } = loader;
  const packagedModule = importFromPackage(path.text);
  if (packagedModule) return { module: packagedModule };
  const file = resolveImportPath(path.text, source.file, loader);
  if (typeof file !== "string") {
    report(path, file);
    return undefined;
  }
  if (loadedModules.has(file)) return loadedModules.get(file);
  // Register the file first, so that it counts toward `MAX_IMPORTED_FILES` while its imports load.
  loadedModules.set(file, undefined);
  const library = loadLibrary(createSource(file, (files as FileResolver).read(file)), {
    ...loader,
    importStack: [...importStack, file],
  });
  for (const diagnostic of library.diagnostics) report(diagnostic.span, diagnostic);
  loadedModules.set(file, library);
  return library;
}

/** Returns the file that `path` resolves to, or a diagnostic if it cannot be imported. */
function resolveImportPath(
  path: string,
  from: string,
  { files, loadedModules, importStack }: ImportLoader,
): string | DiagnosticMessage {
  const file = files ? resolvePath(path, from, "import", files) : messages.missingFilesOption;
  if (typeof file !== "string") return file;
  if (importStack.includes(file))
    return messages.circularImport([...importStack.slice(importStack.indexOf(file)), file]);
  if (/\.(?:shader|program)\.wgsl$/i.test(file)) return messages.shaderNotImportable(path);
  const isWithinLimit = loadedModules.has(file) || loadedModules.size < MAX_IMPORTED_FILES;
  return isWithinLimit ? file : messages.tooManyFiles(MAX_IMPORTED_FILES);
}

function loadLibrary(source: Source, loader: ImportLoader): Library {
  const { rules, files } = loader;
  const cache = getOrInsertComputed(libraryCaches, rules, () => new Map<string, Library>());
  const collector = new DiagnosticCollector();
  const { report } = collector;
  // Parsed on every load, so that `files` records the textures as the importer's dependencies.
  const ownHeader = rules.allowsDeclarations
    ? parseLibraryHeader(source, files, report)
    : undefined;
  if (!ownHeader) rejectHeader(source, messages.headerInLibrary, report);
  const hasOwnHeaderError = collector.hasErrors();
  const textureKey = JSON.stringify(ownHeader?.textures ?? []);
  const parseSource = (): WgslModule | undefined => {
    const module = rules.parse(source, report);
    return collector.hasErrors() ? undefined : module;
  };

  const previous = cache.get(source.file);
  const isCurrent = previous?.source.text === source.text && previous.textureKey === textureKey;
  const cached = isCurrent && previous.module ? previous : undefined;
  const parsed = cached?.module ?? parseSource();
  const imports = parsed?.imports.map((statement) => loadImport(statement, loader)) ?? [];
  const isSameImport = (imported: ImportedFile | undefined, index: number): boolean =>
    imported?.module === cached?.imports[index]?.module &&
    imported?.header === cached?.imports[index]?.header;
  if (cached && imports.every(isSameImport)) return cached;

  const header = ownHeader && joinHeaders(source, ownHeader, listHeaders(imports), report);
  const hasInvalidHeader =
    hasOwnHeaderError ||
    (parsed !== undefined && collector.hasErrors()) ||
    imports.some((imported) => imported?.hasInvalidHeader);
  // Checking annotates the AST in place, so an AST checked against other imports must be reparsed.
  const module = hasInvalidHeader ? undefined : cached ? parseSource() : parsed;
  if (module) {
    const parent = header ? addLibraryHeader(LIBRARY_ENVIRONMENT, header) : LIBRARY_ENVIRONMENT;
    const importedModules = imports.map((imported) => imported?.module);
    rules.check(module, bindImports(module, importedModules, parent, report), report);
  }
  const library: Library = {
    source,
    module,
    header: hasInvalidHeader ? undefined : header,
    hasInvalidHeader,
    textureKey,
    imports,
    diagnostics: collector.all,
  };
  if (cache.size >= MAX_CACHED_FILES) cache.clear();
  cache.set(source.file, library);
  return library;
}
