/** Converts diagnostics to the formats that bundlers accept. */

import type { OnLoadResult, PartialMessage } from "esbuild";
import type { RollupLog } from "rollup";
import { formatDiagnostic, formatFrame } from "../compiler/diagnostics/format.ts";
import { createLineSlicer } from "../compiler/diagnostics/position.ts";
import { createSource } from "../compiler/diagnostics/source.ts";
import {
  filterErrors,
  filterWarnings,
  formatResolvedDiagnostic,
  type ResolvedDiagnostic,
} from "../project/resolved-diagnostics.ts";
import type { ModuleBuildResult, PluginSession } from "./session.ts";

/** The error format of Rollup, Rolldown and Vite. */
type BuildError = Error & Required<Pick<RollupLog, "id" | "loc">> & Pick<RollupLog, "frame">;

/** Combines the errors in `diagnostics` into one, with the location of the first. */
export function toBuildError(diagnostics: readonly ResolvedDiagnostic[]): BuildError | undefined {
  const errors = filterErrors(diagnostics);
  const [first] = errors;
  if (!first) return undefined;
  if (errors.length > 1)
    return Object.assign(createStacklessError(formatReports(errors)), getLogLocation(first));
  const { diagnostic, text } = first;
  const frame = formatFrame(diagnostic, text);
  return Object.assign(createStacklessError(formatDiagnostic(diagnostic)), getLogLocation(first), {
    frame,
  });
}

/** Rollup's columns are 0-based UTF-16 offsets. */
export function getLogLocation(resolved: ResolvedDiagnostic): Pick<BuildError, "id" | "loc"> {
  const { path, diagnostic } = resolved;
  const [before] = splitLineAtSpan(resolved);
  return { id: path, loc: { file: path, line: diagnostic.line, column: before.length } };
}

/** Returns the files that esbuild must watch for `module`, and its unreported diagnostics. */
export function toEsbuildResult(module: ModuleBuildResult, session: PluginSession): OnLoadResult {
  const diagnostics = session.takeUnreported(module.diagnostics);
  return {
    watchFiles: [...module.dependencies, session.trigger.path],
    errors: filterErrors(diagnostics).map(toEsbuildMessage),
    warnings: filterWarnings(diagnostics).map(toEsbuildMessage),
  };
}

/** esbuild's columns are 0-based UTF-8 byte offsets. It renders the code frame itself. */
function toEsbuildMessage(resolved: ResolvedDiagnostic): PartialMessage {
  const { code, message, line, hint } = resolved.diagnostic;
  const [before, span, after] = splitLineAtSpan(resolved);
  const column = Buffer.byteLength(before);
  const length = Buffer.byteLength(span);
  return {
    text: `${message} [${code}]`,
    location: { file: resolved.path, line, column, length, lineText: before + span + after },
    notes: [{ text: `hint: ${hint}` }],
  };
}

/** Splits the source line around the diagnostic's span. Bundlers differ in their column unit. */
function splitLineAtSpan(
  resolved: ResolvedDiagnostic,
): [before: string, span: string, after: string] {
  const { file, line, col, endLine, endCol } = resolved.diagnostic;
  const sliceColumns = createLineSlicer(createSource(file, resolved.text), line);
  const end = endLine === line ? endCol - 1 : Infinity;
  return [sliceColumns(0, col - 1), sliceColumns(col - 1, end), sliceColumns(end)];
}

export function formatReports(diagnostics: readonly ResolvedDiagnostic[]): string {
  return diagnostics.map(formatResolvedDiagnostic).join("\n\n");
}

/** For errors in user source files, where a stack trace would obscure the message. */
export function createStacklessError(message: string): Error {
  return Object.assign(new Error(message), { stack: "" });
}
