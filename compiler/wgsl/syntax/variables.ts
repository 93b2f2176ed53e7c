/** Parses `const`, `override`, `let`, `var` and `const_assert`, at module or function scope. */

import type { Attribute, ConstAssert, VariableDeclaration } from "../ast.ts";
import { INVALID } from "../types.ts";
import type { TokenCursor } from "./cursor.ts";
import { parseExpression, parseTemplateArguments, parseType } from "./expressions.ts";
import { rejectTypeFirst } from "./foreign-syntax.ts";
import { FOREIGN_SYNTAX } from "./foreign-syntax-messages.ts";
import { SYNTAX } from "./messages.ts";

/** Does not consume the trailing `;`. */
export function parseVariable(
  cursor: TokenCursor,
  scope: VariableDeclaration["scope"],
  attributes: readonly Attribute[],
): VariableDeclaration {
  const { source, start, kind: keyword } = cursor.advance();
  const kind = keyword as VariableDeclaration["kind"];
  const templateArgs = kind === "var" ? parseTemplateArguments(cursor) : undefined;
  rejectTypeFirst(cursor, kind);
  if (cursor.isAt("(") || cursor.isAt("[") || cursor.isAt("{"))
    cursor.fail(cursor.token, FOREIGN_SYNTAX.destructuring(kind));
  const name = cursor.expectName("a name");
  const annotation = cursor.accept(":") ? parseType(cursor) : undefined;
  const initializer = cursor.accept("=") ? parseExpression(cursor) : undefined;
  if (!initializer && (kind === "let" || kind === "const")) {
    if (!cursor.isAt(";")) cursor.failUnexpected("`=`");
    cursor.fail(name, SYNTAX.missingInitializer(kind, name.text));
  }
  return {
    kind,
    source,
    start,
    end: cursor.end,
    name,
    attributes,
    type: INVALID,
    templateArgs,
    annotation,
    initializer,
    scope,
    view: undefined,
  };
}

export function parseConstAssert(cursor: TokenCursor): ConstAssert {
  const { source, start } = cursor.advance();
  const condition = parseExpression(cursor);
  return { kind: "const-assert", source, start, end: cursor.end, condition };
}
