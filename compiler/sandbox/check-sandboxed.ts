/** Parses and checks one file, a shader or an imported file, under the sandbox rules. */

import type { Quality } from "../../format/quality.ts";
import { type DiagnosticCallback, DiagnosticCollector } from "../diagnostics/collector.ts";
import type { Source, Span } from "../diagnostics/source.ts";
import { checkAliasing } from "../wgsl/analysis/aliasing.ts";
import type { WgslModule } from "../wgsl/ast.ts";
import { typeCheckModule } from "../wgsl/check/check.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { infiniteLoop } from "../wgsl/check/messages/control-flow.ts";
import { isInErrorRange, suppressCascadingErrors } from "../wgsl/syntax/error-ranges.ts";
import { parseWgsl } from "../wgsl/syntax/parse.ts";
import { removeDeadBranches } from "./dead-branches.ts";
import { checkForbidden } from "./forbidden.ts";
import { checkLoops } from "./loops.ts";
import * as messages from "./messages.ts";
import { addQualityConstant, dependsOnQuality } from "./quality.ts";

export const MAX_SOURCE_BYTES: number = 16_384;

const NESTING_LIMITS = { maxBrackets: 64, maxPrefixOperators: 64 };

/** Counts UTF-8 bytes, with CRLF as one byte, so that a Windows checkout gives the same result. */
export function checkSourceSize(source: Source, report: DiagnosticCallback): boolean {
  const { text } = source;
  if (text.length <= MAX_SOURCE_BYTES / 3) return true;
  const bytes = new TextEncoder().encode(text.replaceAll("\r\n", "\n")).length;
  if (bytes > MAX_SOURCE_BYTES) {
    report({ source, start: 0, end: 0 }, messages.sourceTooLarge(bytes, MAX_SOURCE_BYTES));
  }
  return bytes <= MAX_SOURCE_BYTES;
}

export function parseSandboxed(source: Source, report: DiagnosticCallback): WgslModule {
  return parseWgsl(source, report, NESTING_LIMITS);
}

/** What a file's checked AST depends on, besides its text and its imports. */
export interface SandboxSettings {
  /** The value of `QUALITY`. Omitted for a kind of file that has no tiers. */
  readonly quality?: Quality | undefined;
  readonly maxLoopIterations?: number | undefined;
}

/** Runs the type checker and all sandbox rules that apply per file. */
export function checkSandboxed(
  module: WgslModule,
  environment: CheckerEnvironment,
  report: DiagnosticCallback,
  { quality, maxLoopIterations }: SandboxSettings,
): void {
  const collector = new DiagnosticCollector();
  typeCheckModule(
    module,
    collector.report,
    addQualityConstant(environment, module.source, quality),
  );
  const isWellTyped = module.errorRanges.length === 0 && !collector.hasErrors();
  if (isWellTyped) checkAliasing(module, collector.report);

  const rejectedSpans: Span[] = [];
  const isRejected = (span: Span): boolean =>
    rejectedSpans.some(({ start, end }) => span.start >= start && span.end <= end);
  checkForbidden(module, (span, message, constructSpan = span) => {
    if (!isRejected(span) && !isInErrorRange(module, span)) report(span, message);
    rejectedSpans.push(constructSpan);
  });
  // The checker reports in another file only for a struct of an entry point, already rejected.
  const localDiagnostics = collector.all.filter(({ span }) => span.source === module.source);
  // An infinite loop also violates the sandbox's stricter loop rule, which is reported instead.
  const checkerDiagnostics = localDiagnostics.filter(
    ({ message }) => message !== infiniteLoop.message,
  );
  for (const diagnostic of checkerDiagnostics)
    if (!isRejected(diagnostic.span)) report(diagnostic.span, diagnostic);

  const functions = module.declarations.filter((declaration) => declaration.kind === "function");
  if (isWellTyped && dependsOnQuality(module.source)) functions.forEach(removeDeadBranches);
  const hasError = (range: Span): boolean =>
    isInErrorRange(module, range) ||
    checkerDiagnostics.some(({ span }) => span.start >= range.start && span.start < range.end);
  checkLoops(functions, hasError, suppressCascadingErrors(module, report), maxLoopIterations);
}
