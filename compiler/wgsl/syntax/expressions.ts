/**
 * Parses expressions and types (identifiers with template arguments). WGSL's operator precedence is
 * a partial order: adjacent operators with no relative precedence require parentheses.
 *
 * Each node is a full object literal with the common fields in the same order. That is much faster
 * than spreading a shared base, and keeps one hidden class per node kind for later passes.
 */

import type { Span } from "../../diagnostics/source.ts";
import type {
  BinaryExpression,
  BinaryOperator,
  CallExpression,
  ConstValue,
  Expression,
  Identifier,
  Literal,
  UnaryOperator,
} from "../ast.ts";
import { BOOL, INVALID, type Type } from "../types.ts";
import type { TokenCursor } from "./cursor.ts";
import { rejectReservedExpression } from "./foreign-syntax.ts";
import { MAX_EXPRESSION_DEPTH, MAX_NESTING } from "./limits.ts";
import { LIMIT_MESSAGES, SYNTAX } from "./messages.ts";
import { parseNumberLiteral } from "./numbers.ts";
import { BINARY_OPERATORS, needsParentheses, type OperatorGroup } from "./operators.ts";

const NO_INDICES: readonly number[] = [];

export function parseExpression(cursor: TokenCursor): Expression {
  return parseBinary(cursor, 0);
}

/** Precedence climbing over the operators that bind at least as tightly as `precedence`. */
function parseBinary(cursor: TokenCursor, precedence: number): Expression {
  const { start } = cursor.token;
  let left = parseUnary(cursor);
  let unparenthesizedLeft: BinaryExpression | undefined;
  for (let group = peekOperatorGroup(cursor); group && group.precedence >= precedence;) {
    const leftDepth = cursor.expressionDepth;
    const operatorToken = cursor.token;
    const operator = readOperator(cursor);
    const rightStart = cursor.token.start;
    const right = parseBinary(cursor, group.precedence + 1);
    if (unparenthesizedLeft && needsParentheses(unparenthesizedLeft.operator, operator, "left")) {
      cursor.fail(operatorToken, SYNTAX.mixedOperators(unparenthesizedLeft.operator, operator));
    }
    const isUnparenthesized = right.kind === "binary" && right.start === rightStart;
    if (isUnparenthesized && needsParentheses(right.operator, operator, "right")) {
      cursor.fail(operatorToken, SYNTAX.mixedOperators(operator, right.operator));
    }
    unparenthesizedLeft = {
      kind: "binary",
      source: cursor.source,
      start,
      end: cursor.end,
      type: INVALID,
      stage: "runtime",
      value: undefined,
      view: undefined,
      operator,
      left,
      right,
    };
    left = unparenthesizedLeft;
    recordExpressionDepth(cursor, Math.max(leftDepth, cursor.expressionDepth), operatorToken);
    group = peekOperatorGroup(cursor);
  }
  return left;
}

function peekOperatorGroup(cursor: TokenCursor): OperatorGroup | undefined {
  const { kind } = cursor.token;
  if (kind !== "--") return BINARY_OPERATORS.get(kind);
  // `a--b` subtracts a negation, but `f(a--)` is an error with a dedicated message.
  return /^[;,)\]]/.test(cursor.peek(1).kind) ? undefined : BINARY_OPERATORS.get("-");
}

function readOperator(cursor: TokenCursor): BinaryOperator {
  if (!cursor.isAt("--")) return cursor.advance().kind as BinaryOperator;
  cursor.advanceOneCharacter();
  return "-";
}

/** Records the depth of a node whose deepest operand has `depth`, and enforces the limit. */
function recordExpressionDepth(cursor: TokenCursor, depth: number, span: Span): void {
  if (depth >= MAX_EXPRESSION_DEPTH)
    cursor.fail(span, LIMIT_MESSAGES.expressionTooDeep(MAX_EXPRESSION_DEPTH));
  cursor.expressionDepth = depth + 1;
}

/** `prefixCount` is the number of prefix operators directly before this expression. */
export function parseUnary(cursor: TokenCursor, prefixCount = 0): Expression {
  const { token } = cursor;
  switch (token.kind) {
    case "-":
    case "--":
    case "!":
    case "~":
    case "*":
    case "&":
      break;
    default:
      return parsePostfix(cursor);
  }
  const { maxPrefixOperators = MAX_NESTING } = cursor.options;
  if (prefixCount >= maxPrefixOperators)
    cursor.fail(token, LIMIT_MESSAGES.tooManyPrefixOperators(maxPrefixOperators));
  cursor.advanceOneCharacter();
  cursor.enterNesting(token);
  const operand = parseUnary(cursor, prefixCount + 1);
  cursor.exitNesting();
  recordExpressionDepth(cursor, cursor.expressionDepth, token);
  return {
    kind: "unary",
    source: cursor.source,
    start: token.start,
    end: cursor.end,
    type: INVALID,
    stage: "runtime",
    value: undefined,
    view: undefined,
    operator: token.text[0] as UnaryOperator,
    operand,
  };
}

function parsePostfix(cursor: TokenCursor): Expression {
  const { start } = cursor.token;
  let base = parsePrimary(cursor);
  for (;;) {
    if (cursor.isAt(".")) base = parseMemberAccess(cursor, start, base);
    else if (cursor.isAt("[")) base = parseIndexAccess(cursor, start, base);
    else return base;
  }
}

function parseMemberAccess(cursor: TokenCursor, start: number, base: Expression): Expression {
  cursor.advance();
  const member = cursor.expectName("the name of a member");
  recordExpressionDepth(cursor, cursor.expressionDepth, member);
  return {
    kind: "member",
    source: cursor.source,
    start,
    end: cursor.end,
    type: INVALID,
    stage: "runtime",
    value: undefined,
    view: undefined,
    base,
    member,
    indices: NO_INDICES,
  };
}

function parseIndexAccess(cursor: TokenCursor, start: number, base: Expression): Expression {
  const baseDepth = cursor.expressionDepth;
  cursor.openBracket("[");
  const index = parseExpression(cursor);
  cursor.closeBracket("]");
  recordExpressionDepth(cursor, Math.max(baseDepth, cursor.expressionDepth), index);
  return {
    kind: "index",
    source: cursor.source,
    start,
    end: cursor.end,
    type: INVALID,
    stage: "runtime",
    value: undefined,
    view: undefined,
    base,
    index,
  };
}

function parsePrimary(cursor: TokenCursor): Expression {
  const { token } = cursor;
  switch (token.kind) {
    case "name":
      return parseIdentifierOrCall(cursor);
    case "reserved":
      rejectReservedExpression(cursor);
      return parseIdentifierOrCall(cursor);
    case "number": {
      const number = parseNumberLiteral(token.text);
      if ("value" in number) return readLiteral(cursor, number.type, number.value);
      cursor.report(token, number);
      return readLiteral(cursor, INVALID, undefined);
    }
    case "true":
    case "false":
      return readLiteral(cursor, BOOL, token.kind === "true");
    case "(": {
      cursor.openBracket("(");
      const inner = parseExpression(cursor);
      cursor.closeBracket(")");
      return inner;
    }
    default:
      return cursor.failUnexpected("a value", "value");
  }
}

function readLiteral(cursor: TokenCursor, type: Type, value: ConstValue | undefined): Literal {
  const { source, start, end } = cursor.advance();
  cursor.expressionDepth = 0;
  return { kind: "literal", source, start, end, type, stage: "const", value, view: undefined };
}

function parseIdentifierOrCall(cursor: TokenCursor): Identifier | CallExpression {
  const callee = parseIdentifier(cursor, "a value");
  if (!cursor.isAt("(")) return callee;
  const args = parseArguments(cursor, "(", ")", cursor.expressionDepth);
  return {
    kind: "call",
    source: cursor.source,
    start: callee.start,
    end: cursor.end,
    type: INVALID,
    stage: "runtime",
    value: undefined,
    view: undefined,
    callee,
    args,
    calleeKind: undefined,
  };
}

export function parseType(cursor: TokenCursor): Identifier {
  return parseIdentifier(cursor, "a type");
}

function parseIdentifier(cursor: TokenCursor, description: string): Identifier {
  const { source, start, text } = cursor.expectName(description);
  cursor.expressionDepth = 0;
  const templateArgs = parseTemplateArguments(cursor);
  return {
    kind: "identifier",
    source,
    start,
    end: cursor.end,
    type: INVALID,
    stage: "runtime",
    value: undefined,
    view: undefined,
    name: text,
    templateArgs,
    target: undefined,
  };
}

export function parseTemplateArguments(cursor: TokenCursor): Expression[] | undefined {
  if (!cursor.isAt("template-start")) return undefined;
  if (cursor.peek(1).kind === "template-end") cursor.fail(cursor.token, SYNTAX.emptyTemplate());
  return parseArguments(cursor, "template-start", "template-end", 0);
}

function parseArguments(
  cursor: TokenCursor,
  opener: string,
  closer: string,
  calleeDepth: number,
): Expression[] {
  const { token } = cursor;
  let depth = calleeDepth;
  const args = cursor.parseList(opener, closer, () => {
    const argument = parseExpression(cursor);
    depth = Math.max(depth, cursor.expressionDepth);
    return argument;
  });
  recordExpressionDepth(cursor, depth, token);
  return args;
}
