/**
 * Source ranges in which the AST is unreliable after syntax errors. An error in a function body
 * invalidates only the rest of that body, so other code can be checked in the same run. Any other
 * error may have dropped a declaration that any line could reference, so it invalidates the file.
 */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { BlockStatement, WgslModule } from "../ast.ts";

/** `errorOffsets` has the offsets of all syntax errors, including suppressed ones. */
export function findErrorRanges(
  { source, declarations }: WgslModule,
  errorOffsets: readonly number[],
): Span[] {
  const pending = errorOffsets.toSorted((a, b) => b - a);
  const errorRanges: Span[] = [];
  for (const declaration of declarations) {
    const firstOffset = pending.at(-1);
    if (firstOffset === undefined) break;
    if (declaration.kind !== "function" || !containsOffset(declaration.body, firstOffset)) continue;
    const { body } = declaration;
    errorRanges.push(getRemainingSpan(body, firstOffset));
    while (containsOffset(body, pending.at(-1) ?? -1)) pending.pop();
  }
  return pending.length === 0 ? errorRanges : [{ source, start: 0, end: source.text.length }];
}

/** Starts after the last complete statement, as a loop may have lost its `break` or its header. */
function getRemainingSpan(
  { source, start, end, statements }: BlockStatement,
  errorOffset: number,
): Span {
  const lastComplete = statements.findLast((statement) => statement.end <= errorOffset);
  return { source, start: lastComplete?.end ?? start, end };
}

function containsOffset({ start, end }: Span, offset: number): boolean {
  return offset >= start && offset < end;
}

/** Whether any part of the module is outside its `errorRanges`. */
export function isCheckable({ errorRanges }: WgslModule): boolean {
  return errorRanges[0]?.start !== 0;
}

export function isInErrorRange({ errorRanges }: WgslModule, { source, start }: Span): boolean {
  return errorRanges.some((range) => range.source === source && containsOffset(range, start));
}

/** Wraps `report` to drop diagnostics in `errorRanges`, which may cascade from a syntax error. */
export function suppressCascadingErrors(
  module: WgslModule,
  report: DiagnosticCallback,
): DiagnosticCallback {
  return (span, message) => {
    if (!isInErrorRange(module, span)) report(span, message);
  };
}
