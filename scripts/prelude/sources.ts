/** Reads the prelude files and validates them in the combinations in which they are linked. */

import {
  type DiagnosticCallback,
  DiagnosticCollector,
} from "../../compiler/diagnostics/collector.ts";
import { toDiagnostics } from "../../compiler/diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../../compiler/diagnostics/format.ts";
import { createSource, type Source } from "../../compiler/diagnostics/source.ts";
import type { ModuleDeclaration, WgslModule } from "../../compiler/wgsl/ast.ts";
import { parseWgsl } from "../../compiler/wgsl/syntax/parse.ts";
import { formatType } from "../../compiler/wgsl/types.ts";
import { validateModule } from "../../compiler/wgsl/validate.ts";
import { DIRECTIVES } from "../../format/assemble.ts";
import { readSources } from "../files.ts";

/** An error whose `message` is printed without a stack trace. */
export class PreludeError extends Error {}

export const BASE: Source[] = readPreludeDirectories("interface", "library", "wrapper");
export const FEATURES: Source[] = readPreludeDirectories("features");
export const PASSES: Source[] = readPreludeDirectories("passes");

/** The maximum length of the minified names that the printer assigns to user declarations. */
const MAX_MINIFIED_NAME_LENGTH = 3;

function readPreludeDirectories(...names: string[]): Source[] {
  const pattern = new RegExp(`^prelude/(?:${names.join("|")})/.*\\.wgsl$`);
  return readSources(["prelude"], pattern);
}

export function checkPass(source: Source): WgslModule {
  return runOrThrow((report) => {
    const module = parseWgsl(source, report);
    validateModule(module, report);
    return module;
  });
}

/** Validates the base as one module, in which `feature` replaces declarations of the same name. */
export function checkBase(feature?: Source): ModuleDeclaration[] {
  const modules = runOrThrow((report) =>
    [createSource("directives", DIRECTIVES), ...BASE, ...(feature ? [feature] : [])].map((source) =>
      parseWgsl(source, report),
    ),
  );
  const allDeclarations = modules.flatMap((module) => module.declarations);
  const replaced = new Set(
    allDeclarations.filter(({ source }) => source === feature).map(({ name }) => name.text),
  );
  const declarations = allDeclarations.filter(
    ({ source, name }) => source === feature || !replaced.has(name.text),
  );
  const assertions = modules.flatMap((module) => module.assertions);
  runOrThrow((report) => {
    validateModule({ ...(modules[0] as WgslModule), declarations, assertions }, report);
    for (const { kind, name } of declarations) {
      if (kind === "const" || name.text.length > MAX_MINIFIED_NAME_LENGTH) continue;
      report(name, {
        message: `\`${name.text}\` could collide with a minified name`,
        hint: `use more than ${MAX_MINIFIED_NAME_LENGTH} characters`,
      });
    }
  });
  return declarations;
}

/** A replacement must keep the base signature, which other features and packed records call. */
export function checkReplacement(replacement: ModuleDeclaration, base: ModuleDeclaration): void {
  runOrThrow((report) => {
    if (base.kind === "const") {
      const hint = "make it a function";
      report(replacement.name, { message: "a constant is folded, so it cannot be replaced", hint });
    } else if (formatSignature(replacement) !== formatSignature(base)) {
      const hint = `keep the base's \`${formatSignature(base)}\``;
      const message = `the replacement's signature \`${formatSignature(replacement)}\` differs from the base's`;
      report(replacement.name, { message, hint });
    }
  });
}

function formatSignature(declaration: ModuleDeclaration): string {
  // An entry point is called by the pipeline, so its parameters and return type may differ.
  if (declaration.kind !== "function" || declaration.attributes.length > 0) return declaration.kind;
  const parameters = declaration.parameters.map(({ type }) => formatType(type));
  return `fn(${parameters.join(", ")}) -> ${formatType(declaration.type)}`;
}

export function runOrThrow<Result>(run: (report: DiagnosticCallback) => Result): Result {
  const collector = new DiagnosticCollector();
  const result = run(collector.report);
  if (!collector.hasErrors()) return result;
  const reports = collector.all.flatMap((diagnostic) =>
    toDiagnostics([diagnostic]).map((entry) =>
      formatDiagnostic(entry, diagnostic.span.source.text),
    ),
  );
  throw new PreludeError(reports.join("\n\n"));
}
