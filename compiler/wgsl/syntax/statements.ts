/** Parses blocks and control flow. An invalid statement is dropped, and its block continues. */

import type {
  Attribute,
  BlockStatement,
  Expression,
  ForStatement,
  IfStatement,
  LoopStatement,
  Statement,
  SwitchClause,
  SwitchStatement,
  WhileStatement,
} from "../ast.ts";
import { NO_ATTRIBUTES, parseAttributes, rejectAttributes } from "./attributes.ts";
import type { TokenCursor } from "./cursor.ts";
import { parseExpression } from "./expressions.ts";
import { rejectMissingBraces } from "./foreign-syntax.ts";
import { SYNTAX } from "./messages.ts";
import { findUnclosedBrace, isPastBlock, skipParentheses, skipStatement } from "./recovery.ts";
import { parseSimpleStatement, parseUpdate, parseVariableOrUpdate } from "./simple-statements.ts";

type Attributes = readonly Attribute[];

const COMPOUND_STATEMENTS = new Map<
  string,
  (cursor: TokenCursor, attributes: Attributes) => Statement
>([
  ["if", parseIf],
  ["switch", parseSwitch],
  ["loop", parseLoop],
  ["for", parseForLoop],
  ["while", parseWhile],
]);

/** Parses the body of a function or a control statement. `keyword` is the keyword before it. */
export function parseBody(cursor: TokenCursor, keyword: string): BlockStatement {
  return parseBlock(cursor, parseBodyAttributes(cursor, keyword));
}

function parseBodyAttributes(cursor: TokenCursor, keyword: string): Attributes {
  const attributes = parseAttributes(cursor);
  if (!cursor.isAt("{")) rejectMissingBraces(cursor, keyword);
  return attributes;
}

/** `parseTail` parses what can follow the last statement: a loop's `continuing` block. */
function parseBlock(
  cursor: TokenCursor,
  attributes: Attributes,
  parseTail?: () => void,
): BlockStatement {
  const { token: brace, index } = cursor;
  const statements: Statement[] = [];
  cursor.enterStatement();
  cursor.openBracket("{");
  while (!cursor.isAt("}") && !(parseTail && cursor.isAt("continuing"))) {
    if (isPastBlock(cursor)) failUnclosedBlock(cursor, index);
    if (cursor.accept(";")) continue;
    const statement = cursor.parseWithRecovery(parseStatement, skipStatement);
    if (statement) statements.push(statement);
  }
  parseTail?.();
  cursor.closeBracket("}");
  cursor.exitStatement();
  const { source, start } = brace;
  return { kind: "block", source, start, end: cursor.end, attributes, statements, behaviors: 0 };
}

function failUnclosedBlock(cursor: TokenCursor, openIndex: number): never {
  if (cursor.peek(-1).kind === "invalid") cursor.failUnexpected("`}`");
  return cursor.fail(findUnclosedBrace(cursor, openIndex), SYNTAX.unclosedBrace(cursor.token.text));
}

function parseStatement(cursor: TokenCursor): Statement | undefined {
  const attributes = parseAttributes(cursor);
  if (cursor.isAt("{")) return parseBlock(cursor, attributes);
  // The attributes belong to the next function. `parseBlock` reports the missing `}`.
  if (isPastBlock(cursor)) return undefined;
  cursor.enterStatement();
  let statement = COMPOUND_STATEMENTS.get(cursor.token.kind)?.(cursor, attributes);
  if (!statement) {
    rejectAttributes(cursor, attributes);
    statement = parseSimpleStatement(cursor);
    cursor.expectSemicolon();
  }
  cursor.exitStatement();
  return statement;
}

function parseIf(cursor: TokenCursor, attributes: Attributes): IfStatement {
  const { source, start } = cursor.advance();
  const condition = parseExpression(cursor);
  const consequent = parseBody(cursor, "if");
  const alternate = cursor.accept("else") ? parseElse(cursor) : undefined;
  const { end } = cursor;
  return {
    kind: "if",
    source,
    start,
    end,
    attributes,
    condition,
    consequent,
    alternate,
    behaviors: 0,
  };
}

function parseElse(cursor: TokenCursor): IfStatement | BlockStatement {
  if (!cursor.isAt("if")) return parseBody(cursor, "else");
  cursor.enterStatement();
  const alternate = parseIf(cursor, NO_ATTRIBUTES);
  cursor.exitStatement();
  return alternate;
}

function parseSwitch(cursor: TokenCursor, attributes: Attributes): SwitchStatement {
  const { source, start } = cursor.advance();
  const selector = parseExpression(cursor);
  const bodyAttributes = parseBodyAttributes(cursor, "switch");
  const clauses: SwitchClause[] = [];
  cursor.openBracket("{");
  do clauses.push(parseClause(cursor));
  while (!cursor.isAt("}"));
  cursor.closeBracket("}");
  const { end } = cursor;
  return {
    kind: "switch",
    source,
    start,
    end,
    attributes,
    selector,
    bodyAttributes,
    clauses,
    behaviors: 0,
  };
}

function parseClause(cursor: TokenCursor): SwitchClause {
  const { source, start, kind } = cursor.token;
  const selectors: (Expression | "default")[] = [];
  cursor.enterStatement();
  if (cursor.accept("default")) {
    selectors.push("default");
  } else {
    if (!cursor.accept("case")) cursor.failUnexpected("`case` or `default`");
    do selectors.push(cursor.accept("default") ? "default" : parseExpression(cursor));
    while (cursor.accept(",") && !cursor.isAt(":") && !cursor.isAt("{") && !cursor.isAt("@"));
  }
  cursor.accept(":");
  const body = parseBody(cursor, kind);
  cursor.exitStatement();
  return { source, start, end: cursor.end, selectors, body };
}

function parseLoop(cursor: TokenCursor, attributes: Attributes): LoopStatement {
  const { source, start } = cursor.advance();
  let continuing: BlockStatement | undefined;
  const body = parseBlock(cursor, parseBodyAttributes(cursor, "loop"), () => {
    if (cursor.accept("continuing")) continuing = parseBody(cursor, "continuing");
  });
  const { end } = cursor;
  return { kind: "loop", source, start, end, attributes, body, continuing, behaviors: 0 };
}

function parseForLoop(cursor: TokenCursor, attributes: Attributes): ForStatement {
  const { source, start } = cursor.advance();
  if (!cursor.isAt("(")) cursor.fail(cursor.token, SYNTAX.forWithoutHeader());
  // A C-style header is a common error. Recover here so that errors in the body are reported too.
  const { initializer, condition, update } =
    cursor.parseWithRecovery(parseForHeader, skipParentheses) ?? {};
  const body = parseBody(cursor, "for");
  const { end } = cursor;
  return {
    kind: "for",
    source,
    start,
    end,
    attributes,
    initializer,
    condition,
    update,
    body,
    behaviors: 0,
  };
}

function parseForHeader(
  cursor: TokenCursor,
): Pick<ForStatement, "initializer" | "condition" | "update"> {
  cursor.openBracket("(");
  const initializer = cursor.isAt(";") ? undefined : parseVariableOrUpdate(cursor);
  cursor.expect(";");
  const condition = cursor.isAt(";") ? undefined : parseExpression(cursor);
  cursor.expect(";");
  const update = cursor.isAt(")") ? undefined : parseUpdate(cursor);
  cursor.closeBracket(")");
  return { initializer, condition, update };
}

function parseWhile(cursor: TokenCursor, attributes: Attributes): WhileStatement {
  const { source, start } = cursor.advance();
  const condition = parseExpression(cursor);
  const body = parseBody(cursor, "while");
  const { end } = cursor;
  return { kind: "while", source, start, end, attributes, condition, body, behaviors: 0 };
}
