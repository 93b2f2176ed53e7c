/** Extracts the documentation comment of a declaration. */

import type { Span } from "../../diagnostics/source.ts";
import type { Attribute } from "../../wgsl/ast.ts";
import { getSpanWithAttributes } from "../../wgsl/check/attributes.ts";

const TRAILING_COMMENT = /[,;]?[ \t]*\/\/+(.*)/y;
const LINE_COMMENT = /^\s*\/\/+(?![!/])(.*)/;

/**
 * Returns the trailing `//` comment of `declaration`, or else the comment lines directly above it.
 * Returns `undefined` unless the declaration is the first token on its line.
 */
export function getDocComment(
  declaration: Span & { readonly attributes: readonly Attribute[] },
): string | undefined {
  const { source, start, end } = getSpanWithAttributes(declaration);
  const { text } = source;
  const findLineStart = (offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;
  let position = findLineStart(start);
  if (text.slice(position, start).trim() !== "") return undefined;

  TRAILING_COMMENT.lastIndex = end;
  const trailing = TRAILING_COMMENT.exec(text)?.[1]?.trim();
  if (trailing) return trailing;
  const lines: string[] = [];
  while (position > 1) {
    const previousLineStart = findLineStart(position - 1);
    const comment = LINE_COMMENT.exec(text.slice(previousLineStart, position))?.[1];
    if (comment === undefined) break;
    lines.push(comment.trim());
    position = previousLineStart;
  }
  return lines.reverse().join(" ") || undefined;
}
