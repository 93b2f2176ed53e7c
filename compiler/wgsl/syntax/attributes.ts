/** Parses attributes, and the filter shared by `@diagnostic` and the `diagnostic` directive. */

import type { Attribute, DiagnosticFilter, Expression, SpannedName } from "../ast.ts";
import type { TokenCursor } from "./cursor.ts";
import { parseExpression, parseType } from "./expressions.ts";
import { SYNTAX } from "./messages.ts";

export const NO_ATTRIBUTES: readonly Attribute[] = [];

/** Attributes whose arguments are context-dependent names rather than expressions. */
const ATTRIBUTES_WITH_NAME_ARGUMENTS = new Set(["builtin", "interpolate"]);

export function parseAttributes(cursor: TokenCursor): readonly Attribute[] {
  if (!cursor.isAt("@")) return NO_ATTRIBUTES;
  const attributes: Attribute[] = [];
  while (cursor.isAt("@")) attributes.push(parseAttribute(cursor));
  return attributes;
}

/** Reports the first of `attributes`, for a construct that accepts none. */
export function rejectAttributes(cursor: TokenCursor, attributes: readonly Attribute[]): void {
  const [first] = attributes;
  if (first) cursor.report(first, SYNTAX.misplacedAttribute(first.name, cursor.token.text));
}

function parseAttribute(cursor: TokenCursor): Attribute {
  const { source, start } = cursor.advance();
  const isKeyword = cursor.isAt("diagnostic") || cursor.isAt("const");
  const name = (isKeyword ? cursor.advance() : cursor.expectName("the name of an attribute")).text;
  let args: Expression[] = [];
  let filter: DiagnosticFilter | undefined;
  if (name === "diagnostic") {
    filter = parseDiagnosticFilter(cursor);
  } else if (cursor.isAt("(")) {
    args = cursor.parseList(
      "(",
      ")",
      ATTRIBUTES_WITH_NAME_ARGUMENTS.has(name) ? parseType : parseExpression,
    );
    if (args.length === 0) cursor.report(cursor.getSpanFrom(start), SYNTAX.emptyAttribute(name));
  }
  return { source, start, end: cursor.end, name, args, filter };
}

export function parseDiagnosticFilter(cursor: TokenCursor): DiagnosticFilter {
  cursor.openBracket("(");
  const severity = cursor.expectName("a severity, such as `off`");
  cursor.expect(",");
  let rule: SpannedName = cursor.expectName("the name of a rule");
  if (cursor.accept(".")) {
    const text = `${rule.text}.${cursor.expectName("the name of a rule").text}`;
    rule = { ...cursor.getSpanFrom(rule.start), text };
  }
  cursor.accept(",");
  cursor.closeBracket(")");
  return { severity, rule };
}
