/** Compiles a script's `wgsl` templates, and maps diagnostics to positions in the script. */

import { type DiagnosticMessage, MAX_ERRORS } from "../../compiler/diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../../compiler/diagnostics/diagnostic.ts";
import { getPosition } from "../../compiler/diagnostics/position.ts";
import { createSource, type Source } from "../../compiler/diagnostics/source.ts";
import type { FileResolver } from "../../compiler/options.ts";
import {
  compileProgramSource,
  type ProgramResult,
} from "../../compiler/program/compile-program.ts";
import { findTemplateOffset } from "./components.ts";
import { COMPONENT_PATH } from "./filter.ts";
import { findTemplates, type ParsedScript, type WgslTemplate } from "./find.ts";

interface CompiledTemplates extends ParsedScript {
  readonly templates: readonly (WgslTemplate & Pick<ProgramResult, "program">)[];
  readonly diagnostics: readonly Diagnostic[];
}

const SUBSTITUTION_ERROR: DiagnosticMessage = {
  message: "a `wgsl` template is compiled at build time, so it cannot contain a substitution",
  hint: "share code with a WGSL `import`, and pass values in a uniform or an `override`",
};

/**
 * Returns `undefined` if the script has no template. If a framework or another plugin has
 * transformed the file, `code` is the transformed text and `original` is the text on disk.
 */
export function compileTemplates(
  code: string,
  file: string,
  files: FileResolver,
  original?: string,
): CompiledTemplates | undefined {
  const isMarkup = original === undefined && COMPONENT_PATH.test(file);
  const script = findTemplates(code, file, isMarkup);
  if (!script?.templates.length) return undefined;
  const originalSource = createSource(file, original?.replaceAll("\r\n", "\n") ?? code);
  const bomLength = Number(code.startsWith("\uFEFF"));
  const templates = script.templates.map((template) => {
    const { text, textStart } = template;
    const start =
      original === undefined
        ? textStart - bomLength
        : findTemplateOffset(originalSource.text, text);
    const source = { file, text, origin: getPosition(originalSource, start) };
    return { ...template, ...compileTemplate(template, source, files) };
  });
  const counts = { error: 0, warning: 0 };
  const diagnostics = templates
    .flatMap((template) => template.diagnostics)
    .filter(({ severity }) => ++counts[severity] <= MAX_ERRORS);
  return { ...script, templates, diagnostics };
}

function compileTemplate(
  { textStart, substitution }: WgslTemplate,
  source: Source,
  files: FileResolver,
): ProgramResult {
  if (substitution === undefined) return compileProgramSource(source, files);
  const start = substitution - textStart;
  const span = { source, start, end: start + 2 };
  return { diagnostics: toDiagnostics([{ ...SUBSTITUTION_ERROR, span }]) };
}
