/** Parses statements that contain no block. The caller consumes the trailing `;`. */

import type { AssignableOperator, ForStatement, Statement } from "../ast.ts";
import { NO_ATTRIBUTES } from "./attributes.ts";
import type { TokenCursor } from "./cursor.ts";
import { parseExpression, parseUnary } from "./expressions.ts";
import { rejectForeignStatement } from "./foreign-syntax.ts";
import { SYNTAX } from "./messages.ts";
import { BINARY_OPERATORS } from "./operators.ts";
import { parseConstAssert, parseVariable } from "./variables.ts";

const ASSIGNMENT_OPERATORS = new Set("= += -= *= /= %= &= |= ^= <<= >>=".split(" "));

export function parseSimpleStatement(cursor: TokenCursor): Statement {
  const { kind, source, start } = cursor.token;
  switch (kind) {
    case "return": {
      cursor.advance();
      const value = cursor.isAt(";") || cursor.isAt("}") ? undefined : parseExpression(cursor);
      return { kind, source, start, end: cursor.end, value };
    }
    case "break":
    case "continue":
    case "discard": {
      cursor.advance();
      if (kind !== "break" || !cursor.accept("if")) return { kind, source, start, end: cursor.end };
      const condition = parseExpression(cursor);
      return { kind: "break-if", source, start, end: cursor.end, condition };
    }
    case "const_assert":
      return parseConstAssert(cursor);
    default:
      return parseVariableOrUpdate(cursor);
  }
}

export function parseVariableOrUpdate(
  cursor: TokenCursor,
): NonNullable<ForStatement["initializer"]> {
  return cursor.isAt("let") || cursor.isAt("var") || cursor.isAt("const")
    ? parseVariable(cursor, "function", NO_ATTRIBUTES)
    : parseUpdate(cursor);
}

/** Parses an assignment, an increment, a decrement or a call statement. */
export function parseUpdate(cursor: TokenCursor): NonNullable<ForStatement["update"]> {
  rejectForeignStatement(cursor);
  const { source, start } = cursor.token;
  const target = cursor.accept("_") ? undefined : parseUnary(cursor);
  const { kind } = cursor.token;
  if (target ? ASSIGNMENT_OPERATORS.has(kind) : kind === "=") {
    cursor.advance();
    const operator = kind === "=" ? undefined : (kind.slice(0, -1) as AssignableOperator);
    const value = parseExpression(cursor);
    return { kind: "assignment", source, start, end: cursor.end, target, operator, value };
  }
  if (!target) return cursor.failUnexpected("`=`");
  if (kind === "++" || kind === "--") {
    cursor.advance();
    return { kind: "increment", source, start, end: cursor.end, target, operator: kind };
  }
  if (target.kind === "call" && target.start === start) {
    return { kind: "call-statement", source, start, end: cursor.end, call: target };
  }
  return cursor.isAt(";") || cursor.isAt("}") || BINARY_OPERATORS.has(kind)
    ? cursor.fail(cursor.getSpanFrom(start), SYNTAX.unusedValue())
    : cursor.failUnexpected("`=`");
}
