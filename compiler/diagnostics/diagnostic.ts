/** The public diagnostic type, and the conversion from spans to lines and columns. */

import { CODES, type Code, type Severity } from "./codes.ts";
import { getDiagnosticCode, isError, MAX_ERRORS, type SpannedDiagnostic } from "./collector.ts";
import { getPosition } from "./position.ts";
import type { Span } from "./source.ts";

/** Lines and columns start at 1. Columns count Unicode scalar values, and the end is exclusive. */
export interface Diagnostic {
  readonly file: string;
  readonly code: Code;
  readonly severity: Severity;
  readonly line: number;
  readonly col: number;
  readonly endLine: number;
  readonly endCol: number;
  readonly message: string;
  readonly hint: string;
  readonly next: string;
}

export type SourceLocation = Pick<Diagnostic, "file" | "line" | "col" | "endLine" | "endCol">;

export function getLocation({ source, start, end }: Span): SourceLocation {
  const [line, col] = getPosition(source, start);
  const [endLine, endCol] = getPosition(source, end);
  return { file: source.file, line, col, endLine, endCol };
}

/** Sorts by file (in order of first report), then by position. Applies `MAX_ERRORS` per file. */
export function toDiagnostics(diagnostics: readonly SpannedDiagnostic[]): Diagnostic[] {
  const sources = new Set(diagnostics.map(({ span }) => span.source));
  return [...sources].flatMap((source) => {
    const fileDiagnostics = diagnostics.filter(({ span }) => span.source === source);
    return [
      fileDiagnostics.filter(isError),
      fileDiagnostics.filter((diagnostic) => !isError(diagnostic)),
    ]
      .flatMap((list) => list.slice(0, MAX_ERRORS))
      .sort((a, b) => a.span.start - b.span.start)
      .map((diagnostic) => {
        const { span, message, hint } = diagnostic;
        const code = getDiagnosticCode(diagnostic);
        const { severity, next } = CODES[code];
        const { file, line, col, endLine, endCol } = getLocation(span);
        return { file, code, severity, line, col, endLine, endCol, message, hint, next };
      });
  });
}
