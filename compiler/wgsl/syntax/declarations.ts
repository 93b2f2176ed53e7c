/** Parses function, struct and alias declarations. */

import type {
  AliasDeclaration,
  Attribute,
  FunctionDeclaration,
  MemberDeclaration,
  Parameter,
  StructDeclaration,
} from "../ast.ts";
import { INVALID } from "../types.ts";
import { NO_ATTRIBUTES, parseAttributes } from "./attributes.ts";
import type { TokenCursor } from "./cursor.ts";
import { parseType } from "./expressions.ts";
import { rejectTypeFirst } from "./foreign-syntax.ts";
import { FOREIGN_SYNTAX } from "./foreign-syntax-messages.ts";
import { SYNTAX } from "./messages.ts";
import { parseBody } from "./statements.ts";

export function parseFunction(
  cursor: TokenCursor,
  attributes: readonly Attribute[],
): FunctionDeclaration {
  const { source, start } = cursor.advance();
  const name = cursor.expectName("the name of the function");
  const parameters = cursor.parseList("(", ")", parseParameter);
  const hasReturnType = cursor.accept("->");
  const returnAttributes = hasReturnType ? parseAttributes(cursor) : NO_ATTRIBUTES;
  const returnAnnotation = hasReturnType ? parseType(cursor) : undefined;
  const body = parseBody(cursor, "fn");
  return {
    kind: "function",
    source,
    start,
    end: cursor.end,
    name,
    attributes,
    type: INVALID,
    parameters,
    returnAttributes,
    returnAnnotation,
    body,
    calls: [],
    globals: new Map(),
  };
}

function parseParameter(cursor: TokenCursor): Parameter {
  return parseTypedName(cursor, "parameter");
}

function parseTypedName<Kind extends "parameter" | "struct-member">(
  cursor: TokenCursor,
  kind: Kind,
): Omit<Parameter, "kind"> & { kind: Kind } {
  const attributes = parseAttributes(cursor);
  rejectTypeFirst(cursor, kind);
  const name = cursor.expectName(kind === "parameter" ? "a parameter" : "a member");
  if (!cursor.accept(":")) cursor.fail(name, SYNTAX.missingType(name.text));
  const annotation = parseType(cursor);
  if (cursor.isAt("=")) cursor.fail(cursor.token, FOREIGN_SYNTAX.defaultArgument(name.text));
  const { source, start } = name;
  return { kind, source, start, end: cursor.end, name, attributes, type: INVALID, annotation };
}

export function parseStruct(cursor: TokenCursor): StructDeclaration {
  const { source, start } = cursor.advance();
  const name = cursor.expectName("the name of the struct");
  const members = cursor.parseList("{", "}", parseMember);
  if (members.length === 0) cursor.report(name, SYNTAX.emptyStruct(name.text));
  const { end } = cursor;
  const attributes = NO_ATTRIBUTES;
  return { kind: "struct", source, start, end, name, attributes, type: INVALID, members };
}

function parseMember(cursor: TokenCursor): MemberDeclaration {
  const member = parseTypedName(cursor, "struct-member");
  if (cursor.isAt(";")) cursor.fail(cursor.token, SYNTAX.semicolonInStruct());
  if (!cursor.isAt(",") && !cursor.isAt("}") && cursor.isAtLineStart()) {
    cursor.fail(member.annotation, SYNTAX.missingMemberSeparator(member.name.text));
  }
  return member;
}

export function parseAlias(cursor: TokenCursor): AliasDeclaration {
  const { source, start } = cursor.advance();
  const name = cursor.expectName("the name of the alias");
  cursor.expect("=");
  const annotation = parseType(cursor);
  const { end } = cursor;
  const attributes = NO_ATTRIBUTES;
  return { kind: "alias", source, start, end, name, attributes, type: INVALID, annotation };
}
