/** Converts a diagnostic's lines and columns to the UTF-16 offsets that editors use. */

import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { LINE_BREAK } from "../diagnostics/position.ts";

/** In UTF-16 units. `end` is exclusive. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** `text` is the content of the diagnostic's file. */
export function rangeOf({ line, col, endLine, endCol }: Diagnostic, text: string): TextRange {
  return { start: computeOffset(text, line, col), end: computeOffset(text, endLine, endCol) };
}

function computeOffset(text: string, line: number, col: number): number {
  let offset = text.startsWith("\uFEFF") ? 1 : 0;
  const breaks = text.matchAll(LINE_BREAK);
  for (let position = 1; position < line; position++) {
    const { value } = breaks.next();
    offset = value ? value.index + value[0].length : text.length;
  }
  for (let position = 1; position < col && offset < text.length; position++) {
    offset += (text.codePointAt(offset) as number) > 0xffff ? 2 : 1;
  }
  return offset;
}
