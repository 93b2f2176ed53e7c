import { isError } from "../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../compiler/diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../compiler/diagnostics/format.ts";
import type { Project } from "./project.ts";

/** A diagnostic with the file path and text that a terminal or bundler needs to display it. */
export interface ResolvedDiagnostic {
  /** Its `file` is relative to the working directory. */
  readonly diagnostic: Diagnostic;
  readonly path: string;
  /** The text of the file at `path`. */
  readonly text: string;
}

export function resolveDiagnostic(diagnostic: Diagnostic, project: Project): ResolvedDiagnostic {
  const { file } = diagnostic;
  return {
    diagnostic: project.toDisplayDiagnostic(diagnostic),
    path: project.toAbsolutePath(file),
    text: project.getSourceText(file),
  };
}

/** Formats the full message, with its location, code frame and hint. */
export function formatResolvedDiagnostic({ diagnostic, text }: ResolvedDiagnostic): string {
  return formatDiagnostic(diagnostic, text);
}

export function filterErrors(diagnostics: readonly ResolvedDiagnostic[]): ResolvedDiagnostic[] {
  return diagnostics.filter(({ diagnostic }) => isError(diagnostic));
}

export function filterWarnings(diagnostics: readonly ResolvedDiagnostic[]): ResolvedDiagnostic[] {
  return diagnostics.filter(({ diagnostic }) => !isError(diagnostic));
}

/** Removes duplicates, which occur when several modules or packages share a file. */
export function dedupeDiagnostics(
  diagnostics: readonly ResolvedDiagnostic[],
): ResolvedDiagnostic[] {
  const byContent = new Map(
    diagnostics.map((resolved) => [JSON.stringify(resolved.diagnostic), resolved]),
  );
  return [...byContent.values()];
}
