/** Error recovery: finds where parsing can resume, so that each error produces one diagnostic. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { TokenCursor } from "./cursor.ts";
import type { Token } from "./lexer.ts";

/** In characters. Deeper indentation is clamped to this. */
const MAX_INDENT = 40;

const STATEMENT_KEYWORDS = new Set(
  "let var const return if for while loop switch break continue discard".split(" "),
);

const bracesBalancedCache = new WeakMap<readonly Token[], boolean>();

/** Whether the open block lacks its `}`. If all braces balance, a nested `fn` is just misplaced. */
export function isPastBlock(cursor: TokenCursor): boolean {
  if (!isAtDeclaration(cursor)) return false;
  const { tokens } = cursor;
  const countBraces = (brace: string): number => tokens.filter(({ kind }) => kind === brace).length;
  return (
    cursor.isAt("end") ||
    !getOrInsertComputed(bracesBalancedCache, tokens, () => countBraces("{") === countBraces("}"))
  );
}

/** Whether the next token is the end of the file or starts a `fn` or `struct` declaration. */
function isAtDeclaration(cursor: TokenCursor): boolean {
  if (cursor.isAt("end")) return true;
  return (cursor.isAt("fn") || cursor.isAt("struct")) && cursor.peek(1).kind === "name";
}

/** Advances from the first token of a statement to the first token after it. */
export function skipStatement(cursor: TokenCursor, errorIndex: number): void {
  const first = cursor.index;
  let isForLoop = false;
  let braceDepth = 0;
  while (!isPastBlock(cursor)) {
    const isPastError = cursor.index >= errorIndex;
    if (braceDepth === 0 && cursor.isAt("}")) return;
    if (braceDepth === 0 && isPastError && cursor.index > first && isAtStatementStart(cursor))
      return;
    const { kind } = cursor.advance();
    if (kind === "{") braceDepth++;
    if (kind === "}") braceDepth--;
    isForLoop ||= kind === "for" && braceDepth === 0;
    const mayEnd = kind === "}" || (kind === ";" && !isForLoop);
    if (mayEnd && braceDepth === 0 && isPastError && !isAtStatementContinuation(cursor)) return;
  }
}

function isAtStatementStart(cursor: TokenCursor): boolean {
  const previousKind = cursor.peek(-1).kind;
  return (
    STATEMENT_KEYWORDS.has(cursor.token.kind) && previousKind !== "else" && cursor.isAtLineStart()
  );
}

function isAtStatementContinuation(cursor: TokenCursor): boolean {
  return cursor.isAt("else") || cursor.isAt(",") || cursor.isAt(")") || cursor.isAt("=");
}

/** Advances from a `(` past its matching `)`, or to the next brace if the `)` is missing. */
export function skipParentheses(cursor: TokenCursor): void {
  let depth = 0;
  do {
    const { kind } = cursor.advance();
    if (kind === "(") depth++;
    if (kind === ")") depth--;
  } while (depth > 0 && !cursor.isAt("{") && !cursor.isAt("}") && !isPastBlock(cursor));
}

/** Advances from the first token of a declaration to the first token of the next one. */
export function skipDeclaration(cursor: TokenCursor, errorIndex: number): void {
  const baseIndent = measureIndent(cursor.source.text, (cursor.tokens[0] as Token).start);
  let braceDepth = 0;
  do {
    const { kind } = cursor.advance();
    if (kind === "{") braceDepth++;
    if (kind === "}") braceDepth--;
    if (cursor.index < errorIndex) continue;
    if (isAtDeclaration(cursor)) return;
    // Indented lines are the rest of a body that an extra `}` closed early.
    const mayEnd = braceDepth <= 0 && (kind === ";" || kind === "}") && !cursor.isAt("}");
    if (
      mayEnd &&
      cursor.isAtLineStart() &&
      measureIndent(cursor.source.text, cursor.token.start) <= baseIndent
    )
      return;
  } while (!cursor.isAt("end"));
}

/**
 * Returns the `{` that most likely lacks its `}`, given that the one at `openIndex` is unclosed:
 * the first nested `{` whose matching `}` has a smaller indent, and so belongs to an outer block.
 */
export function findUnclosedBrace(cursor: TokenCursor, openIndex: number): Token {
  const { text } = cursor.source;
  const openBraces: { brace: Token; indent: number }[] = [];
  let indent = 0;
  let previousEnd = (cursor.tokens[openIndex] as Token).start;
  for (const token of cursor.tokens.slice(openIndex, cursor.index)) {
    if (text.slice(previousEnd, token.start).includes("\n"))
      indent = measureIndent(text, token.start);
    if (token.kind === "{") openBraces.push({ brace: token, indent });
    const closed = token.kind === "}" ? openBraces.pop() : undefined;
    if (closed && indent < closed.indent) return closed.brace;
    previousEnd = token.end;
  }
  return cursor.tokens[openIndex] as Token;
}

function measureIndent(text: string, offset: number): number {
  const before = text.slice(Math.max(0, offset - MAX_INDENT), offset);
  return before.length - before.search(/[ \t]*$/);
}
