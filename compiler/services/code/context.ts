/** Computes the cursor context in WGSL code from the previous token and the names in scope. */

import { ignoreDiagnostic } from "../../diagnostics/collector.ts";
import type { Source } from "../../diagnostics/source.ts";
import type { FileResolver } from "../../options.ts";
import type { MemberDeclaration, Parameter, WgslModule } from "../../wgsl/ast.ts";
import { type Token, tokenizeSource } from "../../wgsl/syntax/lexer.ts";
import {
  type CompletionSource,
  type CursorContext,
  createLookupOnlySource,
  type SymbolInfo,
} from "../cursor-context.ts";
import { describeDeclaration } from "./describe.ts";
import { getImportCompletions } from "./imports.ts";
import { getMemberCompletions } from "./members.ts";
import { createOutline, type ModuleOutline, type WgslDialect } from "./outline.ts";
import { describePredeclared, getPredeclaredNames, getStatementKeywords } from "./predeclared.ts";
import { type CursorScope, getScopeAtToken } from "./scope.ts";

const WORD = /^[_"\p{XID_Start}]/u;
const BEFORE_NEW_NAME = new Set("let var const override fn struct alias as".split(" "));
const BEFORE_TYPE = new Set([":", "->"]);
const BEFORE_STATEMENT = new Set([";", "{", "}"]);

export function getCodeContext(
  source: Source,
  offset: number,
  dialect: WgslDialect,
  files: FileResolver | undefined,
): CursorContext | undefined {
  const outline = createOutline(source, dialect, files);
  const word = findWordAtOffset(outline.tokens, offset);
  if (!word) return undefined;
  const { index, start, end } = word;
  const completions =
    getImportCompletions(outline, index, files) ?? getCodeCompletions(outline, index);
  return completions && { start, end, ...completions };
}

/** Returns the word at `offset`, or an empty range there with the index of the next token. */
function findWordAtOffset(
  tokens: readonly Token[],
  offset: number,
): { index: number; start: number; end: number } | undefined {
  const isWord = ({ text }: Token): boolean => WORD.test(text);
  const index = tokens.findIndex(
    (token) =>
      token.end > offset || token.kind === "end" || (token.end === offset && isWord(token)),
  );
  const token = tokens[index] as Token;
  if (token.start <= offset && isWord(token)) return { index, start: token.start, end: token.end };

  const previousToken = tokens[index - 1];
  const isInLiteral =
    token.start < offset || (previousToken?.kind === "number" && previousToken.end === offset);
  if (isInLiteral || previousToken?.kind === "invalid") return undefined;
  // Only whitespace and comments separate tokens. Lex a probe `_` to detect an enclosing comment.
  const probe = { file: "", text: `${token.source.text.slice(previousToken?.end ?? 0, offset)}_` };
  return tokenizeSource(probe, ignoreDiagnostic)[0]?.kind === "_"
    ? { index, start: offset, end: offset }
    : undefined;
}

function getCodeCompletions(outline: ModuleOutline, index: number): CompletionSource | undefined {
  const { tokens, module } = outline;
  const previousText = tokens[index - 1]?.text ?? ";";
  if (previousText === "@") return undefined;
  const scope = getScopeAtToken(outline, index);
  if (previousText === ".") return getMemberCompletions(outline, scope, index - 1);

  const declared = findParameterOrMember(module, tokens[index] as Token);
  const resolveSymbol = (name: string): SymbolInfo | undefined => {
    const declaration = declared?.name.text === name ? declared : scope.environment.lookup(name);
    return declaration
      ? describeDeclaration(declaration, outline)
      : describePredeclared(name, outline);
  };
  const isType = (name: string): boolean => resolveSymbol(name)?.kind === "type";
  const getNames = (): string[] => [
    ...scope.environment.listNames(),
    ...getPredeclaredNames(outline),
  ];
  if (BEFORE_TYPE.has(previousText) || (scope.region === "head" && previousText === "<")) {
    return { getLabels: () => getNames().filter(isType), resolveSymbol };
  }
  if (BEFORE_NEW_NAME.has(previousText) || scope.region === "head")
    return createLookupOnlySource({ resolveSymbol });
  return {
    getLabels: () =>
      BEFORE_STATEMENT.has(previousText)
        ? getStatementStarters(scope, outline, getNames)
        : getNames(),
    resolveSymbol,
  };
}

/** Returns the keywords and names that can start a statement or a module-scope declaration. */
function getStatementStarters(
  { region }: CursorScope,
  { dialect }: ModuleOutline,
  getNames: () => string[],
): string[] {
  return region === "body"
    ? [...getStatementKeywords("body", dialect), ...getNames()]
    : getStatementKeywords("module", dialect);
}

/** Returns the parameter or member that `token` declares. Neither is in scope at that token. */
function findParameterOrMember(
  module: WgslModule,
  token: Token,
): Parameter | MemberDeclaration | undefined {
  const enclosingDeclaration = module.declarations.find(
    ({ start, end }) => start < token.start && token.start < end,
  );
  const candidates: readonly (Parameter | MemberDeclaration)[] =
    enclosingDeclaration?.kind === "function"
      ? enclosingDeclaration.parameters
      : enclosingDeclaration?.kind === "struct"
        ? enclosingDeclaration.members
        : [];
  return candidates.find(({ name }) => name.start === token.start);
}
