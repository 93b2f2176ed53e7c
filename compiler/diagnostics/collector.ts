import { CODES, type Code } from "./codes.ts";
import type { Span } from "./source.ts";

/** An error description that uses the author's identifiers, and a hint with the fix. */
export interface DiagnosticMessage {
  /** Defaults to `shader-compile-error`. The code determines the severity. */
  readonly code?: Code;
  readonly message: string;
  readonly hint: string;
}

/** A message with its source span. The public API converts it to a `Diagnostic`. */
export interface SpannedDiagnostic extends DiagnosticMessage {
  readonly span: Span;
}

/** The limit on errors per file, and separately on warnings. Each costs a hint and a code frame. */
export const MAX_ERRORS = 100;

/** The diagnostic callback of every pass. A pass continues after reporting and never throws. */
export type DiagnosticCallback = (span: Span, message: DiagnosticMessage) => void;

export function getDiagnosticCode({ code }: DiagnosticMessage): Code {
  return code ?? "shader-compile-error";
}

export function isError(message: DiagnosticMessage): boolean {
  return CODES[getDiagnosticCode(message)].severity === "error";
}

/** Collects the diagnostics that the passes of one compilation report. */
export class DiagnosticCollector {
  readonly all: SpannedDiagnostic[] = [];

  readonly report: DiagnosticCallback = (span, message) => {
    this.all.push({ ...message, span });
  };

  hasErrors(): boolean {
    return this.all.some(isError);
  }
}

class ErrorLimitReached extends Error {}

/** Runs `pass` on one file. Aborts it and returns undefined once it reports `MAX_ERRORS` errors. */
export function runWithErrorLimit<Result>(
  report: DiagnosticCallback,
  pass: (report: DiagnosticCallback) => Result,
): Result | undefined {
  let errorCount = 0;
  try {
    return pass((span, message) => {
      report(span, message);
      if (isError(message) && ++errorCount === MAX_ERRORS) throw new ErrorLimitReached();
    });
  } catch (error) {
    if (error instanceof ErrorLimitReached) return undefined;
    throw error;
  }
}

/** Discards diagnostics, for a pass that is run only for its result. */
export const ignoreDiagnostic: DiagnosticCallback = () => {};
