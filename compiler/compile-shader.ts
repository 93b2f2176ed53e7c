/**
 * Compiles a `*.shader.wgsl` file to a family. Phases: header, parse, check, sandbox, cost, print,
 * record. A phase reports only on code that earlier phases accepted, so errors do not cascade.
 */

import { DiagnosticCollector } from "./diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "./diagnostics/diagnostic.ts";
import { createSource, type Source, type Span } from "./diagnostics/source.ts";
import type { Family } from "./family.ts";
import { reportUnsupportedHdFeatures } from "./hd/unsupported-features.ts";
import { rawDisabled } from "./header/messages.ts";
import { parseHeader } from "./header/parse.ts";
import type { CompileOptions } from "./options.ts";
import { compileRaw } from "./raw/compile-raw.ts";
import { checkSourceSize } from "./sandbox/check-sandboxed.ts";
import { compileWrapped } from "./wrapped/compile-wrapped.ts";
import { WRAPPED_KINDS } from "./wrapped/kinds.ts";

export interface ShaderResult {
  readonly diagnostics: Diagnostic[];
  /** Undefined if there is an error. */
  readonly family?: Family;
}

export function compileShader(text: string, options: CompileOptions = {}): ShaderResult {
  const collector = new DiagnosticCollector();
  const family = compileFamily(
    createSource(options.file ?? "shader.wgsl", text),
    options,
    collector,
  );
  const diagnostics = toDiagnostics(collector.all);
  return family ? { diagnostics, family } : { diagnostics };
}

function compileFamily(
  source: Source,
  options: CompileOptions,
  collector: DiagnosticCollector,
): Family | undefined {
  const { report } = collector;
  if (!checkSourceSize(source, report)) return undefined;
  const header = parseHeader(source, options.files, report);
  const kindSpan = header.settingSpans.get("kind") as Span;
  if ((header.kind === "raw" || header.kind === "pass") && !options.raw) {
    report(kindSpan, rawDisabled(header.kind));
    return undefined;
  }
  const wrappedKind = WRAPPED_KINDS[header.kind];
  const family = wrappedKind
    ? compileWrapped(wrappedKind, source, header, options, collector)
    : compileRaw(source, header, options, collector);
  if (family && options.profile === "hd") reportUnsupportedHdFeatures(header, report);
  return family;
}
