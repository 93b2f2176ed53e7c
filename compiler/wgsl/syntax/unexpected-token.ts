/** Chooses the error message for an unexpected token, based on the surrounding tokens. */

import type { DiagnosticMessage, SpannedDiagnostic } from "../../diagnostics/collector.ts";
import type { TokenCursor } from "./cursor.ts";
import { FOREIGN_SYNTAX } from "./foreign-syntax-messages.ts";
import { KEYWORDS } from "./keywords.ts";
import { SYNTAX } from "./messages.ts";
import { translateForeignType } from "./type-first.ts";

export const WORD_OPERATORS: ReadonlyMap<string, string> = new Map([
  ["and", "&&"],
  ["or", "||"],
]);

export type ExpectedTokenKind = "name" | "value";

/** Returns the most specific diagnostic for the next token, where `expected` was required. */
export function diagnoseUnexpectedToken(
  cursor: TokenCursor,
  expected: string,
  expectedKind: ExpectedTokenKind | undefined,
): SpannedDiagnostic {
  const previousTokenMessage = diagnosePreviousToken(cursor, expected);
  if (previousTokenMessage) return { ...previousTokenMessage, span: cursor.peek(-1) };
  return { ...diagnoseNextToken(cursor, expected, expectedKind), span: cursor.token };
}

/** Handles the errors that are reported at the last consumed token rather than the next one. */
function diagnosePreviousToken(
  cursor: TokenCursor,
  expected: string,
): DiagnosticMessage | undefined {
  const { text } = cursor.peek(-1);
  if (cursor.isAt("end")) return SYNTAX.unexpectedEndOfFile(expected);
  if (text === "not" && cursor.isAt("name")) return FOREIGN_SYNTAX.foreignOperator("not", "!");
  const isMethod = cursor.isAt("(") && cursor.peek(-2).kind === ".";
  return isMethod ? FOREIGN_SYNTAX.methodCall(cursor.peek(-3).text, text) : undefined;
}

function diagnoseNextToken(
  cursor: TokenCursor,
  expected: string,
  expectedKind: ExpectedTokenKind | undefined,
): DiagnosticMessage {
  const { kind, text } = cursor.token;
  if (expectedKind === "name" && KEYWORDS.has(kind) && !cursor.isAtLineStart()) {
    return SYNTAX.reservedWord(text);
  }
  const foreignSyntaxMessage =
    expectedKind === "value"
      ? diagnoseExpressionStart(cursor)
      : diagnoseAfterExpression(cursor, expected);
  return foreignSyntaxMessage ?? SYNTAX.unexpectedToken(expected, text);
}

function diagnoseExpressionStart(cursor: TokenCursor): DiagnosticMessage | undefined {
  const previousToken = cursor.peek(-1);
  switch (cursor.token.kind) {
    case "+":
      return FOREIGN_SYNTAX.unaryPlus();
    case "++":
      return FOREIGN_SYNTAX.incrementAsValue("++", cursor.peek(1));
    case "{":
    case "[":
      return previousToken.kind === "=" ? FOREIGN_SYNTAX.arrayLiteral("f32") : undefined;
    case "]":
      return previousToken.kind === "["
        ? FOREIGN_SYNTAX.arrayLiteral(translateForeignType(cursor.peek(-2).text))
        : undefined;
    case "^":
      return previousToken.kind === "^" ? FOREIGN_SYNTAX.foreignOperator("^^", "!=") : undefined;
    case "=":
      return /^[=!]=$/.test(previousToken.kind)
        ? FOREIGN_SYNTAX.foreignOperator(`${previousToken.text}=`, previousToken.text)
        : undefined;
    case "if":
      return FOREIGN_SYNTAX.conditionalExpression("if");
    case "string":
      return FOREIGN_SYNTAX.stringLiteral();
    default:
      return undefined;
  }
}

function diagnoseAfterExpression(
  cursor: TokenCursor,
  expected: string,
): DiagnosticMessage | undefined {
  const { kind, text } = cursor.token;
  const symbol = WORD_OPERATORS.get(text);
  if (symbol) return FOREIGN_SYNTAX.foreignOperator(text, symbol);
  if (text === "as")
    return FOREIGN_SYNTAX.castExpression(translateForeignType(cursor.peek(1).text));
  if (cursor.peek(-1).kind === "template-end" && kind !== "[")
    return SYNTAX.comparisonsAsTemplate();
  return diagnoseOperator(cursor, expected) ?? diagnoseConstructor(cursor);
}

function diagnoseOperator(cursor: TokenCursor, expected: string): DiagnosticMessage | undefined {
  const { kind } = cursor.token;
  const endsExpression = expected === "`;`" || expected === "`)`";
  switch (kind) {
    case "?":
      return FOREIGN_SYNTAX.conditionalExpression("?:");
    case "->":
      return endsExpression ? FOREIGN_SYNTAX.foreignOperator("->", ".") : undefined;
    case ":":
      return cursor.peek(1).kind === ":" ? FOREIGN_SYNTAX.scopeOperator() : undefined;
    case "++":
    case "--":
      return FOREIGN_SYNTAX.incrementAsValue(kind, cursor.peek(-1));
    case "=":
      return expected === "`;`"
        ? FOREIGN_SYNTAX.chainedAssignment()
        : FOREIGN_SYNTAX.assignmentAsValue();
    case ",":
      if (expected === "`)`" && cursor.peek(-2).kind === "(")
        return FOREIGN_SYNTAX.tupleExpression();
      return endsExpression ? FOREIGN_SYNTAX.commaOperator() : undefined;
    default:
      return undefined;
  }
}

/** Detects foreign constructors and casts: `S { a: 1 }`, `S(a: 1)`, `float[2](…)`, `(float) i`. */
function diagnoseConstructor(cursor: TokenCursor): DiagnosticMessage | undefined {
  const hasKindAt = (distance: number, kind: string): boolean =>
    cursor.peek(distance).kind === kind;
  const peekText = (distance: number): string => cursor.peek(distance).text;
  if (hasKindAt(-1, "name") && hasKindAt(0, "{") && hasKindAt(2, ":"))
    return FOREIGN_SYNTAX.namedArguments(peekText(-1));
  if (hasKindAt(-3, "name") && hasKindAt(-2, "(") && hasKindAt(0, ":"))
    return FOREIGN_SYNTAX.namedArguments(peekText(-3));
  if (hasKindAt(0, "["))
    return FOREIGN_SYNTAX.arraySizeSuffix(hasKindAt(1, "]") ? "N" : peekText(1));
  if (hasKindAt(-1, "]") && hasKindAt(0, "("))
    return FOREIGN_SYNTAX.arrayLiteral(translateForeignType(peekText(-4)));
  const isCast =
    hasKindAt(-3, "(") && hasKindAt(-1, ")") && (hasKindAt(0, "name") || hasKindAt(0, "number"));
  const type = translateForeignType(peekText(-2));
  return isCast && /^(?:[fiu]32|vec)/.test(type) ? FOREIGN_SYNTAX.castExpression(type) : undefined;
}
