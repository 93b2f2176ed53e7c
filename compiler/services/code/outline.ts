/** Error-tolerant parsing and type checking of a file's module-scope declarations. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import { DEFAULT_QUALITY, type Quality } from "../../../format/quality.ts";
import { DiagnosticCollector, ignoreDiagnostic } from "../../diagnostics/collector.ts";
import type { Source } from "../../diagnostics/source.ts";
import { loadImports } from "../../imports/load.ts";
import { getSandboxedRules, type ImportRules, UNSANDBOXED_RULES } from "../../imports/rules.ts";
import type { FileResolver } from "../../options.ts";
import { checkSandboxed, type SandboxSettings } from "../../sandbox/check-sandboxed.ts";
import { MAX_SIMULATED_ITERATIONS } from "../../sandbox/iteration-count.ts";
import { addQualityConstant } from "../../sandbox/quality.ts";
import type { FunctionDeclaration, WgslModule } from "../../wgsl/ast.ts";
import { typeCheckModule } from "../../wgsl/check/check.ts";
import {
  type CheckerEnvironment,
  extendEnvironment,
  indexByName,
} from "../../wgsl/check/environment.ts";
import { NO_ATTRIBUTES } from "../../wgsl/syntax/attributes.ts";
import { TokenCursor } from "../../wgsl/syntax/cursor.ts";
import { parseFunction } from "../../wgsl/syntax/declarations.ts";
import { createToken, type Token, tokenizeSource } from "../../wgsl/syntax/lexer.ts";
import { parseWgsl } from "../../wgsl/syntax/parse.ts";
import { discoverTemplates } from "../../wgsl/syntax/templates.ts";
import type { TokenizedHeader } from "../header/symbols.ts";

/** The predeclared names and the sandbox setting of one kind of WGSL file. */
export interface WgslDialect {
  readonly environment: CheckerEnvironment;
  readonly isSandboxed: boolean;
  /** The parsed header, if the file is a sandboxed shader. */
  readonly parsedHeader?: TokenizedHeader;
}

export interface ModuleOutline {
  readonly dialect: WgslDialect;
  readonly tokens: readonly Token[];
  readonly module: WgslModule;
  /** Resolves the module's declarations first, then its imports, then the dialect's names. */
  readonly environment: CheckerEnvironment;
  /** True if the file is sandboxed and has no errors, so that function costs can be estimated. */
  readonly canEstimateCost: boolean;
  /** Returns the outline of the same file at another tier. This one is at `medium` by default. */
  getTierOutline(quality: Quality): ModuleOutline;
}

export function getImportRules(
  { isSandboxed }: WgslDialect,
  settings: SandboxSettings,
): ImportRules {
  return isSandboxed ? getSandboxedRules(settings) : UNSANDBOXED_RULES;
}

export function createOutline(
  source: Source,
  dialect: WgslDialect,
  files: FileResolver | undefined,
  quality: Quality = DEFAULT_QUALITY,
): ModuleOutline {
  // A cost is shown for any loop that a project can allow.
  const settings = { quality, maxLoopIterations: MAX_SIMULATED_ITERATIONS };
  const tierOutlines = new Map<Quality, ModuleOutline>();
  const collector = new DiagnosticCollector();
  const tokens = discoverTemplates(tokenizeSource(source, ignoreDiagnostic));
  const parsed = parseWgsl(source, collector.report);
  const declarations = [...parsed.declarations, ...recoverUnclosedFunctions(parsed, tokens)];
  const module = { ...parsed, declarations };
  const importEnvironment = loadImports(
    module,
    dialect.environment,
    files,
    collector.report,
    getImportRules(dialect, settings),
  );
  if (dialect.isSandboxed) checkSandboxed(module, importEnvironment, collector.report, settings);
  else typeCheckModule(module, ignoreDiagnostic, importEnvironment);
  const canEstimateCost = dialect.isSandboxed && !collector.hasErrors();
  return {
    dialect,
    tokens,
    module,
    environment: extendEnvironment(
      indexByName(declarations),
      dialect.isSandboxed
        ? addQualityConstant(importEnvironment, source, quality)
        : importEnvironment,
    ),
    canEstimateCost,
    getTierOutline: (tier) =>
      getOrInsertComputed(tierOutlines, tier, () => createOutline(source, dialect, files, tier)),
  };
}

/** Parses `tokens` with one grammar rule. Returns `undefined` if no prefix matches `rule`. */
export function parseTokens<Parsed>(
  tokens: readonly Token[],
  rule: (cursor: TokenCursor) => Parsed,
): Parsed | undefined {
  const last = tokens.at(-1);
  if (!last) return undefined;
  const { source, end } = last;
  const cursor = new TokenCursor(
    source,
    [...tokens, createToken("end", "", source, end)],
    ignoreDiagnostic,
    {},
  );
  return cursor.parseWithRecovery(rule, () => {});
}

/** Recovers the functions that the parser drops for unclosed braces, with empty bodies. */
function recoverUnclosedFunctions(
  module: WgslModule,
  tokens: readonly Token[],
): FunctionDeclaration[] {
  const parsedStarts = new Set(module.declarations.map(({ start }) => start));
  const signatures: Token[][] = [];
  let signature: Token[] | undefined;
  for (const token of tokens) {
    if (token.kind === "fn") signature = parsedStarts.has(token.start) ? undefined : [];
    signature?.push(token);
    if (signature && token.kind === "{") {
      signatures.push([...signature, { ...token, kind: "}" }]);
      signature = undefined;
    }
  }
  return signatures.flatMap(
    (signatureTokens) =>
      parseTokens(signatureTokens, (cursor) => parseFunction(cursor, NO_ATTRIBUTES)) ?? [],
  );
}
