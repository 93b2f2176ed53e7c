/**
 * Computes the names in scope at a token. The statement being edited rarely parses, and the parser
 * drops it with its nested statements. Scopes are therefore derived from braces, each local
 * declaration is parsed separately, and the locals are type-checked in a synthetic function.
 */

import { ignoreDiagnostic } from "../../diagnostics/collector.ts";
import type {
  Expression,
  FunctionDeclaration,
  Statement,
  VariableDeclaration,
} from "../../wgsl/ast.ts";
import { typeCheckModule } from "../../wgsl/check/check.ts";
import {
  type CheckerEnvironment,
  extendEnvironment,
  indexByName,
} from "../../wgsl/check/environment.ts";
import { NO_ATTRIBUTES } from "../../wgsl/syntax/attributes.ts";
import { parseExpression } from "../../wgsl/syntax/expressions.ts";
import type { Token } from "../../wgsl/syntax/lexer.ts";
import { MAX_STATEMENT_DEPTH } from "../../wgsl/syntax/limits.ts";
import { parseVariable } from "../../wgsl/syntax/variables.ts";
import { INVALID } from "../../wgsl/types.ts";
import { type ModuleOutline, parseTokens } from "./outline.ts";

export interface CursorScope {
  /** `head` is a function signature or a whole struct declaration. */
  readonly region: "module" | "head" | "body";
  readonly environment: CheckerEnvironment;
}

const DECLARATION_KEYWORDS = new Set(["let", "var", "const"]);
/** A declaration ends before any of these tokens, even if its `;` is missing. */
const BOUNDARIES = new Set([
  ...DECLARATION_KEYWORDS,
  ..."; { } if for switch loop while return".split(" "),
]);

export function getScopeAtToken(outline: ModuleOutline, index: number): CursorScope {
  const { tokens, module } = outline;
  let { environment } = outline;
  const startIndex = tokens.findLastIndex(
    ({ kind }, tokenIndex) => tokenIndex < index && (kind === "fn" || kind === "struct"),
  );
  const keyword = tokens[startIndex];
  const blocks = keyword && findOpenBlocks(tokens, startIndex, index);
  if (!keyword || !blocks) return { region: "module", environment };
  if (keyword.kind === "struct" || blocks.length === 0) return { region: "head", environment };

  const enclosingDeclaration = module.declarations.find(({ start }) => start === keyword.start);
  if (enclosingDeclaration?.kind === "function")
    environment = extendEnvironment(indexByName(enclosingDeclaration.parameters), environment);
  for (const block of blocks.slice(0, MAX_STATEMENT_DEPTH)) {
    const locals = block.flatMap((start) => parseLocal(tokens, start) ?? []);
    checkStatementsInIsolation(locals, outline, environment);
    environment = extendEnvironment(indexByName(locals), environment);
  }
  return { region: "body", environment };
}

/** Parses `tokens` as an expression and type-checks it. */
export function checkExpressionTokens(
  tokens: readonly Token[],
  outline: ModuleOutline,
  { environment }: CursorScope,
): Expression | undefined {
  const value = parseTokens(tokens, parseExpression);
  if (!value) return undefined;
  const { source, start, end } = value;
  const assignment = { source, start, end, target: undefined, operator: undefined, value };
  checkStatementsInIsolation([{ kind: "assignment", ...assignment }], outline, environment);
  return value;
}

/**
 * Returns, for each block that is open at `index` (outermost first), the token indices of its
 * declarations. Returns `undefined` if the declaration at `startIndex` ends before `index`.
 */
function findOpenBlocks(
  tokens: readonly Token[],
  startIndex: number,
  index: number,
): number[][] | undefined {
  const blocks: number[][] = [];
  let declaration: number | undefined;
  let isInLoopHeader = false;
  for (let tokenIndex = startIndex; tokenIndex < index; tokenIndex++) {
    const { kind } = tokens[tokenIndex] as Token;
    if (!BOUNDARIES.has(kind)) continue;
    if (declaration !== undefined) blocks.at(-1)?.push(declaration);
    declaration = DECLARATION_KEYWORDS.has(kind) ? tokenIndex : undefined;
    // A `for` header opens a scope that ends with the loop body.
    if (kind === "for" || (kind === "{" && !isInLoopHeader)) blocks.push([]);
    if (kind === "for" || kind === "{") isInLoopHeader = kind === "for";
    if (kind === "}") blocks.pop();
    if (kind === "}" && blocks.length === 0) return undefined;
  }
  // A local is not in scope in its initializer, but must resolve at its declared name.
  if (declaration === index - 1) blocks.at(-1)?.push(declaration);
  return blocks;
}

function parseLocal(tokens: readonly Token[], start: number): VariableDeclaration | undefined {
  let end = start + 1;
  while (end < tokens.length && !BOUNDARIES.has((tokens[end] as Token).kind)) end++;
  const declarationTokens = tokens.slice(start, end);
  const parseDeclaration = (part: readonly Token[]): VariableDeclaration | undefined =>
    parseTokens(part, (cursor) => parseVariable(cursor, "function", NO_ATTRIBUTES));
  // If the initializer is invalid, keep the name and type. Only a `var` may omit the initializer.
  const equalsIndex = declarationTokens.findIndex(({ kind }) => kind === "=");
  const [keyword, ...nameTokens] = declarationTokens.slice(
    0,
    equalsIndex < 0 ? 2 : equalsIndex,
  ) as [Token, ...Token[]];
  return (
    parseDeclaration(declarationTokens) ??
    parseDeclaration([{ ...keyword, kind: "var" }, ...nameTokens])
  );
}

function checkStatementsInIsolation(
  statements: Statement[],
  { module }: ModuleOutline,
  environment: CheckerEnvironment,
): void {
  const emptySpan = { source: module.source, start: 0, end: 0, attributes: NO_ATTRIBUTES };
  const syntheticFunction: FunctionDeclaration = {
    ...emptySpan,
    kind: "function",
    name: { ...emptySpan, text: "" },
    type: INVALID,
    parameters: [],
    returnAttributes: NO_ATTRIBUTES,
    returnAnnotation: undefined,
    body: { ...emptySpan, kind: "block", statements, behaviors: 0 },
    calls: [],
    globals: new Map(),
  };
  typeCheckModule(
    { ...module, declarations: [syntheticFunction], assertions: [] },
    ignoreDiagnostic,
    environment,
  );
}
