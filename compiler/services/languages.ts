/** The languages that the services support, and language detection. */

import { DEFAULT_QUALITY } from "../../format/quality.ts";
import { checkWgsl } from "../check-wgsl.ts";
import { compileShader, type ShaderResult } from "../compile-shader.ts";
import { DiagnosticCollector, ignoreDiagnostic } from "../diagnostics/collector.ts";
import { toDiagnostics } from "../diagnostics/diagnostic.ts";
import { createSource, type Source } from "../diagnostics/source.ts";
import { LIBRARY_KEY_NAMES } from "../imports/declarations.ts";
import { checkLibrary } from "../imports/load.ts";
import { compileLighting } from "../lighting/compile-lighting.ts";
import { compileModule } from "../modules/compile-module.ts";
import { HELPER_ENVIRONMENT } from "../modules/rules.ts";
import type { CompileOptions, FileResolver } from "../options.ts";
import { PRELUDE_ENVIRONMENT } from "../prelude/environment.ts";
import { compileProgram } from "../program/compile-program.ts";
import { createProgramEnvironment, loadStandardVertex } from "../program/environment.ts";
import { createRawEnvironment } from "../raw/environment.ts";
import { getSourceKind, isWgsl, type SourceKind } from "../source-kinds.ts";
import { tokenizeSource } from "../wgsl/syntax/lexer.ts";
import { createShaderEnvironment } from "../wrapped/environment.ts";
import { WRAPPED_KINDS } from "../wrapped/kinds.ts";
import { getCodeContext } from "./code/context.ts";
import { createLibraryDialect, LIBRARY_DIALECT } from "./code/imports.ts";
import { getImportRules, type WgslDialect } from "./code/outline.ts";
import type { CursorContext } from "./cursor-context.ts";
import { getHeaderContext } from "./header/context.ts";
import { tokenizeHeader } from "./header/symbols.ts";
import { getJsonContext, type JsonPathRule } from "./json/context.ts";
import { diagnoseJson } from "./json/diagnose.ts";
import { MATERIAL_PATH_RULES } from "./json/material.ts";
import { SCENE_PATH_RULES } from "./json/scene.ts";

export interface ServiceOptions extends CompileOptions {
  /**
   * Overrides detection by file name: `program` for the text of a `wgsl` template,
   * `unsandboxed-import` for a file that only programs import, and `module` for a plain WGSL module
   * or a file that only those import.
   */
  readonly language?: "program" | "unsandboxed-import" | "module" | undefined;
}

type LanguageName = SourceKind | "import" | "unsandboxed-import" | "standalone";

interface Language {
  diagnose(source: Source, options: CompileOptions): ShaderResult;
  getCursorContext(
    source: Source,
    offset: number,
    files: FileResolver | undefined,
  ): CursorContext | undefined;
}

const LANGUAGES: Readonly<Record<LanguageName, Language>> = {
  shader: {
    diagnose: ({ file, text }, options) => compileShader(text, { ...options, file }),
    getCursorContext(source, offset, files) {
      const parsedHeader = tokenizeHeader(source, files);
      const kind = WRAPPED_KINDS[parsedHeader.header.kind];
      const environment = kind && createShaderEnvironment(kind, parsedHeader.header);
      const dialect = environment
        ? { environment, isSandboxed: true, parsedHeader }
        : createUnsandboxedDialect(createRawEnvironment(parsedHeader.header));
      return (
        getHeaderContext(parsedHeader, offset) ?? getCodeContext(source, offset, dialect, files)
      );
    },
  },
  program: {
    diagnose: ({ file, text }, options) => ({
      diagnostics: compileProgram(text, { ...options, file }).diagnostics,
    }),
    getCursorContext: (source, offset, files) =>
      getCodeContext(
        source,
        offset,
        createUnsandboxedDialect(createProgramEnvironment(loadStandardVertex(0))),
        files,
      ),
  },
  lighting: {
    diagnose: ({ file, text }, options) => ({
      diagnostics: compileLighting(text, { ...options, file }).diagnostics,
    }),
    getCursorContext: (source, offset, files) =>
      getCodeContext(source, offset, LIBRARY_DIALECT, files),
  },
  module: {
    diagnose: ({ file, text }, options) => ({
      diagnostics: compileModule(text, { ...options, file }).diagnostics,
    }),
    getCursorContext: (source, offset, files) =>
      getCodeContext(source, offset, createUnsandboxedDialect(HELPER_ENVIRONMENT), files),
  },
  standalone: {
    diagnose: (source) => ({ diagnostics: checkWgsl(source.text, source) }),
    getCursorContext: (source, offset, files) =>
      getCodeContext(
        source,
        offset,
        createUnsandboxedDialect({ lookup: () => undefined, listNames: () => [] }),
        files,
      ),
  },
  import: {
    ...createLibraryLanguage(LIBRARY_DIALECT),
    getCursorContext(source, offset, files) {
      const dialect = createLibraryDialect(source, files);
      return (
        getHeaderContext(dialect.parsedHeader, offset, LIBRARY_KEY_NAMES) ??
        getCodeContext(source, offset, dialect, files)
      );
    },
  },
  "unsandboxed-import": createLibraryLanguage(createUnsandboxedDialect(PRELUDE_ENVIRONMENT)),
  material: createJsonLanguage(MATERIAL_PATH_RULES),
  scene: createJsonLanguage(SCENE_PATH_RULES),
};

export function detectLanguage(source: Source, { language }: ServiceOptions): Language | undefined {
  const name = language ?? getSourceKind(source.file);
  if (name) return LANGUAGES[name];
  if (!isWgsl(source.file)) return undefined;
  return isStandaloneModule(source) ? LANGUAGES.standalone : LANGUAGES.import;
}

/** A module with entry points or bindings is compiled by the application and cannot be imported. */
function isStandaloneModule(source: Source): boolean {
  return tokenizeSource(source, ignoreDiagnostic).some(
    ({ text }, index, tokens) =>
      tokens[index - 1]?.kind === "@" && /^(?:vertex|fragment|compute|group)$/.test(text),
  );
}

function createUnsandboxedDialect(environment: WgslDialect["environment"]): WgslDialect {
  return { environment, isSandboxed: false };
}

function createLibraryLanguage(dialect: WgslDialect): Language {
  return {
    diagnose({ file, text }, { files, maxLoopIterations }) {
      const collector = new DiagnosticCollector();
      const rules = getImportRules(dialect, { quality: DEFAULT_QUALITY, maxLoopIterations });
      checkLibrary(createSource(file, text), files, collector.report, rules);
      return { diagnostics: toDiagnostics(collector.all) };
    },
    getCursorContext: (source, offset, files) => getCodeContext(source, offset, dialect, files),
  };
}

function createJsonLanguage(rules: readonly JsonPathRule[]): Language {
  return {
    diagnose: (source, options) => ({ diagnostics: diagnoseJson(source, options) }),
    getCursorContext: (source, offset, files) => getJsonContext(source, offset, rules, files),
  };
}
