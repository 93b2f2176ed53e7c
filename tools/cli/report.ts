/** Output formatting for the commands. Diagnostics go to stderr, and results to stdout. */

import { isError } from "../../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../../compiler/diagnostics/format.ts";
import type { Project } from "../../project/project.ts";
import {
  filterErrors,
  type ResolvedDiagnostic,
  resolveDiagnostic,
} from "../../project/resolved-diagnostics.ts";

// A static import would evaluate all lazy exports of `node:util` at every startup.
const { styleText } = process.getBuiltinModule("node:util");

/** Limits the number of code frames printed, because each one requires a scan of its file. */
const MAX_CODE_FRAMES = 200;

/** Resolves the project's config diagnostics, followed by `diagnostics`. */
export function resolveDiagnostics(
  project: Project,
  diagnostics: readonly Diagnostic[],
): ResolvedDiagnostic[] {
  return [...project.diagnostics, ...diagnostics].map((diagnostic) =>
    resolveDiagnostic(diagnostic, project),
  );
}

export function hasError(diagnostics: readonly ResolvedDiagnostic[]): boolean {
  return filterErrors(diagnostics).length > 0;
}

export function printDiagnostics(diagnostics: readonly ResolvedDiagnostic[]): void {
  diagnostics.forEach(({ diagnostic, text }, index) => {
    const color = isError(diagnostic) ? "red" : "yellow";
    const styleTitle = (title: string): string =>
      styleText(["bold", color], title, { stream: process.stderr });
    const report = formatDiagnostic(diagnostic, index < MAX_CODE_FRAMES ? text : undefined);
    console.error(`${report.replace(/^[^:]*/, styleTitle)}\n`);
  });
}

/** Returns a string such as "2 errors, 1 warning". */
export function formatDiagnosticCounts(diagnostics: readonly ResolvedDiagnostic[]): string {
  const errorCount = filterErrors(diagnostics).length;
  return `${formatCount(errorCount, "error")}, ${formatCount(diagnostics.length - errorCount, "warning")}`;
}

export function formatCount(
  count: number,
  singular: string,
  plural: string = `${singular}s`,
): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** Returns `title` followed by the indented `lines`, or `[]` if `lines` is empty. */
export function formatSection(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}:`, ...lines.map((line) => `  ${line}`)];
}
