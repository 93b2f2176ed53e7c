/**
 * Recognizes syntax from GLSL, HLSL, Godot, JavaScript and Rust, so that the error message can show
 * the WGSL equivalent. This does not change what the grammar accepts.
 */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { TokenCursor } from "./cursor.ts";
import { FOREIGN_SYNTAX } from "./foreign-syntax-messages.ts";
import { KEYWORDS } from "./keywords.ts";
import { SYNTAX } from "./messages.ts";
import {
  formatSignature,
  formatTypedName,
  peekTypeFirstDeclaration,
  type TypeFirstDeclaration,
} from "./type-first.ts";
import { WORD_OPERATORS } from "./unexpected-token.ts";

/** Keywords that begin a declaration in another language, whatever follows them. */
const FOREIGN_DECLARATION_KEYWORDS = new Map<string, (statement: string) => DiagnosticMessage>([
  ["shader_type", FOREIGN_SYNTAX.shaderType],
  ["render_mode", FOREIGN_SYNTAX.renderMode],
  ["cbuffer", FOREIGN_SYNTAX.constantBuffer],
  ["use", SYNTAX.malformedImport],
  ["precision", FOREIGN_SYNTAX.precisionStatement],
  ["layout", FOREIGN_SYNTAX.layoutQualifier],
  ["typedef", FOREIGN_SYNTAX.typedefDeclaration],
  ["type", FOREIGN_SYNTAX.typedefDeclaration],
  ["export", FOREIGN_SYNTAX.exportKeyword],
  ["pub", FOREIGN_SYNTAX.exportKeyword],
]);

const TYPE_NAME_PATTERN = /^(?:[fiu]32|bool|(?:vec|mat)\d|array|[A-Z][a-z])/;
const ELSE_IF_WORDS = new Set(["elif", "elseif"]);
const MODULE_KEYWORDS = new Set([
  "fn",
  "struct",
  "alias",
  "override",
  "enable",
  "requires",
  "diagnostic",
]);
const ASSIGNMENT_START_KINDS = new Set(["name", "reserved", "_", "(", "*", "&"]);
const STATEMENT_START_KINDS = new Set(
  "name return break continue discard let var if for case default * _".split(" "),
);

function getDeclarationSpan(cursor: TokenCursor, { nameDistance }: TypeFirstDeclaration): Span {
  return { source: cursor.source, start: cursor.token.start, end: cursor.peek(nameDistance).end };
}

/** Whether the token after the next one rules out a declaration that starts with its type. */
function isPlainName(cursor: TokenCursor): boolean {
  const { kind } = cursor.peek(1);
  return kind !== "name" && kind !== "reserved" && kind !== "[" && kind !== "template-start";
}

/** Rejects `float x` where `x: f32` is expected: in a variable, parameter or member declaration. */
export function rejectTypeFirst(cursor: TokenCursor, declarationKind: string): void {
  if (isPlainName(cursor)) return;
  const declaration = peekTypeFirstDeclaration(cursor);
  if (!declaration) return;
  if (cursor.token.text === "mut")
    cursor.fail(cursor.token, FOREIGN_SYNTAX.letMut(declaration.name));
  if (/^(?:out|inout)$/.test(cursor.token.text) && cursor.peek(2).kind === ":") {
    cursor.fail(cursor.token, FOREIGN_SYNTAX.outParameter(cursor.token.text, declaration.name));
  }
  if (TYPE_NAME_PATTERN.test(declaration.name) && !TYPE_NAME_PATTERN.test(declaration.type ?? "")) {
    cursor.fail(
      getDeclarationSpan(cursor, declaration),
      SYNTAX.missingColon(cursor.token.text, declaration.name),
    );
  }
  const keyword = KEYWORDS.has(declarationKind) ? `${declarationKind} ` : "";
  cursor.fail(
    getDeclarationSpan(cursor, declaration),
    FOREIGN_SYNTAX.typeBeforeName(keyword + formatTypedName(declaration)),
  );
}

/** Rejects tokens that cannot begin an assignment, an increment or a call. */
export function rejectForeignStatement(cursor: TokenCursor): void {
  const { token } = cursor;
  if (token.kind === "name" && isPlainName(cursor)) {
    if (ELSE_IF_WORDS.has(token.text) && cursor.peek(-1).kind === "}") rejectElseIf(cursor);
    return;
  }
  if (token.kind === "++" || token.kind === "--") {
    const operand = cursor.peek(1).kind === "name" ? cursor.peek(1).text : "i";
    cursor.fail(token, FOREIGN_SYNTAX.prefixIncrement(token.kind, operand));
  }
  if (token.text === "do" && cursor.peek(1).kind === "{") failDoWhile(cursor);
  if (token.text === "fallthrough") cursor.fail(token, FOREIGN_SYNTAX.fallthrough());
  if (token.kind === "[") cursor.fail(token, FOREIGN_SYNTAX.statementAttribute());
  if (token.kind === "else") cursor.fail(token, SYNTAX.unmatchedElse());
  if (MODULE_KEYWORDS.has(token.kind) && cursor.peek(1).kind !== "=") {
    cursor.fail(token, SYNTAX.moduleScopeOnly(token.text));
  }
  if (!ASSIGNMENT_START_KINDS.has(token.kind)) cursor.failUnexpected("a statement");
  const declaration = peekTypeFirstDeclaration(cursor);
  if (declaration)
    cursor.fail(
      getDeclarationSpan(cursor, declaration),
      getLocalDeclarationMessage(cursor, declaration),
    );
}

/** `elif` is a valid function name, so it is rejected only if a block follows. */
function rejectElseIf(cursor: TokenCursor): void {
  let distance = 1;
  while (![";", "{", "}", "end"].includes(cursor.peek(distance).kind)) distance++;
  if (cursor.peek(distance).kind === "{")
    cursor.fail(cursor.token, FOREIGN_SYNTAX.foreignElseIf(cursor.token.text));
}

/** Advances past the closing `while` first, so that recovery skips it as part of the same error. */
function failDoWhile(cursor: TokenCursor): never {
  const keyword = cursor.advance();
  let braceDepth = 0;
  do {
    const { kind } = cursor.advance();
    if (kind === "{") braceDepth++;
    if (kind === "}") braceDepth--;
  } while (braceDepth > 0 && !cursor.isAt("end"));
  cursor.accept("while");
  return cursor.fail(keyword, FOREIGN_SYNTAX.doWhile());
}

function getLocalDeclarationMessage(
  cursor: TokenCursor,
  declaration: TypeFirstDeclaration,
): DiagnosticMessage {
  if (ELSE_IF_WORDS.has(cursor.token.text)) return FOREIGN_SYNTAX.foreignElseIf(cursor.token.text);
  const isLoopCounter = cursor.peek(-2).kind === "for";
  const hasValue = cursor.peek(declaration.nextDistance).kind === "=";
  return FOREIGN_SYNTAX.typeBeforeLocalName(formatTypedName(declaration), hasValue, isLoopCounter);
}

/** Rejects a token that cannot begin a module-scope declaration. */
export function rejectForeignDeclaration(cursor: TokenCursor): never {
  const { token } = cursor;
  const createMessage = FOREIGN_DECLARATION_KEYWORDS.get(token.text);
  if (createMessage) cursor.fail(token, createMessage(getStatementText(cursor)));
  if (token.kind === "let") cursor.fail(token, FOREIGN_SYNTAX.moduleScopeLet(cursor.peek(1).text));
  if (token.kind === "}") cursor.fail(token, SYNTAX.unmatchedBrace());
  if (token.kind === "[") cursor.fail(token, FOREIGN_SYNTAX.bracketAttribute());
  if (/^(?:function|func|def)$/.test(token.text)) {
    cursor.fail(token, FOREIGN_SYNTAX.foreignFunctionKeyword(token.text));
  }
  const declaration = peekTypeFirstDeclaration(cursor);
  if (declaration)
    cursor.fail(
      getDeclarationSpan(cursor, declaration),
      getGlobalDeclarationMessage(cursor, declaration),
    );
  if (token.text === "uniform")
    cursor.fail(token, FOREIGN_SYNTAX.uniformDeclaration("name", "f32", ""));
  return cursor.fail(token, SYNTAX.expectedDeclaration(token.text));
}

/** Returns the source text from the cursor to the next `;`, or to the end of the line. */
function getStatementText({ source, token }: TokenCursor): string {
  const pattern = /[^;\n]*/y;
  pattern.lastIndex = token.start;
  return pattern.exec(source.text)?.[0] ?? "";
}

function getGlobalDeclarationMessage(
  cursor: TokenCursor,
  declaration: TypeFirstDeclaration,
): DiagnosticMessage {
  const { name, type = "f32", qualifier } = declaration;
  if (cursor.peek(declaration.nextDistance).kind === "(") {
    if (/^(?:main|mainImage|frag|fragment|surf)$/.test(name))
      return FOREIGN_SYNTAX.foreignEntryPoint(name, "fragment");
    if (name === "vertex" || name === "vert")
      return FOREIGN_SYNTAX.foreignEntryPoint(name, "vertex");
    return FOREIGN_SYNTAX.returnTypeBeforeName(formatSignature(cursor, declaration));
  }
  if (type === "sampler") return FOREIGN_SYNTAX.samplerDeclaration(name);
  if ((qualifier && /^(?:uniform|global|instance)$/.test(qualifier)) || type.startsWith("texture"))
    return FOREIGN_SYNTAX.uniformDeclaration(name, type, getStatementText(cursor));
  if (qualifier && /^(?:varying|attribute|in|out|flat)$/.test(qualifier)) {
    return FOREIGN_SYNTAX.varyingDeclaration(qualifier, name, type);
  }
  return FOREIGN_SYNTAX.typeBeforeName(`const ${name}: ${type} = …;`);
}

/** Reports a missing `{` at the start of a body. */
export function rejectMissingBraces(cursor: TokenCursor, keyword: string): never {
  if (keyword === "fn") {
    if (cursor.isAt(";")) cursor.fail(cursor.token, FOREIGN_SYNTAX.missingFunctionBody());
    if (cursor.isAt(":") || cursor.isAt("=") || cursor.isAt("name"))
      cursor.fail(cursor.token, FOREIGN_SYNTAX.missingReturnArrow());
  } else if (isAtUnbracedBody(cursor)) {
    const isClause = keyword === "case" || keyword === "default";
    const message = isClause
      ? FOREIGN_SYNTAX.clauseWithoutBraces()
      : FOREIGN_SYNTAX.bodyWithoutBraces(keyword);
    const { token } = cursor;
    // Advance so that recovery skips the unbraced body as part of this error.
    cursor.advance();
    cursor.fail(token, message);
  }
  return cursor.failUnexpected("`{`");
}

function isAtUnbracedBody(cursor: TokenCursor): boolean {
  const { kind, text } = cursor.token;
  const previousToken = cursor.peek(-1);
  const continuesCondition =
    WORD_OPERATORS.has(text) ||
    previousToken.text === "not" ||
    previousToken.kind === "template-end";
  return STATEMENT_START_KINDS.has(kind) && !continuesCondition;
}

/** Reports a reserved word that starts a foreign expression. `mod(…)` still parses as a call. */
export function rejectReservedExpression(cursor: TokenCursor): void {
  const { token } = cursor;
  const next = cursor.peek(1);
  if (token.text === "mod" && next.kind === "(") cursor.report(token, FOREIGN_SYNTAX.modFunction());
  if (token.text === "new" && next.kind === "name")
    cursor.fail(token, FOREIGN_SYNTAX.newKeyword(next.text));
}
