/** Formats a diagnostic as text: message, source location, code frame and hint. */

import type { Diagnostic } from "./diagnostic.ts";
import { createLineSlicer } from "./position.ts";
import { createSource } from "./source.ts";

/** A longer source line is truncated to the columns around the error. */
const MAX_COLUMNS = 120;

/** Control characters except tab. A terminal would interpret them as escape sequences. */
const CONTROL_CHARACTER = /[^\P{Cc}\t]/gu;
const ZERO_WIDTH = /[\p{M}\p{Cf}]/u;
const DOUBLE_WIDTH =
  /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\uff01-\uff60]/u;

/** Formats the diagnostic's line of `text` as a code frame, with carets under its span. */
export function formatFrame(diagnostic: Diagnostic, text: string): string {
  const { file, line, col, endLine, endCol } = diagnostic;
  const sliceColumns = createLineSlicer(createSource(file, text), line);
  const firstColumn = col > MAX_COLUMNS - 20 ? col - 1 - MAX_COLUMNS / 2 : 0;
  const visible = [...sliceColumns(firstColumn, firstColumn + MAX_COLUMNS)];
  const before = visible.slice(0, col - 1 - firstColumn);
  const marked = visible.slice(
    before.length,
    endLine === line ? endCol - 1 - firstColumn : undefined,
  );
  const indent = before.map((character) =>
    character === "\t" ? "\t" : repeatToWidth(character, " "),
  );
  const carets = marked.map((character) => repeatToWidth(character, "^")).join("") || "^";
  const gutter = " ".repeat(String(line).length);
  return `${line} | ${toPrintable(visible.join(""))}\n${gutter} | ${indent.join("")}${carets}`;
}

/** Formats the complete diagnostic. The code frame is omitted if `text` is undefined. */
export function formatDiagnostic(diagnostic: Diagnostic, text?: string): string {
  const { severity, code, message, file, line, col, hint } = diagnostic;
  const frame = text === undefined ? [] : formatFrame(diagnostic, text).split("\n");
  const title = `${severity}[${code}]: ${message}`;
  return [title, `${file}:${line}:${col}`, ...frame, `hint: ${hint}`].map(toPrintable).join("\n  ");
}

/** Repeats `mark` once per terminal column that `character` occupies (0, 1 or 2). */
function repeatToWidth(character: string, mark: string): string {
  if (ZERO_WIDTH.test(character)) return "";
  return DOUBLE_WIDTH.test(character) ? mark + mark : mark;
}

export function toPrintable(text: string): string {
  return text.replace(CONTROL_CHARACTER, "\uFFFD");
}
