/** Completion and symbol lookup for WGSL keywords, predeclared types and builtin functions. */

import { isForbiddenName } from "../../sandbox/forbidden.ts";
import { BUILTIN_FUNCTIONS } from "../../wgsl/builtins/functions.ts";
import { isPredeclared, PREDECLARED } from "../../wgsl/check/predeclared.ts";
import { type ExtensionSet, getEnabledExtensions } from "../../wgsl/extensions.ts";
import { KEYWORDS } from "../../wgsl/syntax/keywords.ts";
import { F16, getScalarType, type Type } from "../../wgsl/types.ts";
import { joinParagraphs, type SymbolInfo } from "../cursor-context.ts";
import { BUILTIN_DOCS } from "./builtin-docs.ts";
import type { ModuleOutline, WgslDialect } from "./outline.ts";

const splitWords = (list: string): string[] => list.split(" ");

const KEYWORDS_BY_REGION = {
  module: {
    sandboxed: splitWords("fn const struct alias import const_assert"),
    plain: splitWords("fn const struct alias var override enable requires diagnostic const_assert"),
  },
  body: {
    sandboxed: splitWords("let var const if else for return break continue switch case default"),
    plain: splitWords(
      "let var const if else for return break continue switch case default while loop continuing discard",
    ),
  },
};

/** The keywords that can begin a declaration or a statement. */
export function getStatementKeywords(
  region: "module" | "body",
  { isSandboxed }: WgslDialect,
): string[] {
  return KEYWORDS_BY_REGION[region][isSandboxed ? "sandboxed" : "plain"];
}

function getExtensions({ module, environment }: ModuleOutline): ExtensionSet {
  return getEnabledExtensions(module.directives, environment.allowsExtensions);
}

export function getPredeclaredNames(outline: ModuleOutline): string[] {
  const extensions = getExtensions(outline);
  const names = [...PREDECLARED.keys()]
    .filter((name) => isPredeclared(name, extensions))
    .concat("true", "false");
  return outline.dialect.isSandboxed ? names.filter(isAllowedInSandbox) : names;
}

function isAllowedInSandbox(name: string): boolean {
  const predeclared = PREDECLARED.get(name);
  // `f16` types need a directive, and the only usable enumerant is the one in `ptr<function, T>`.
  if (predeclared?.kind === "type" && getScalarType(predeclared.type) === F16) return false;
  return predeclared?.kind === "enumerant" ? name === "function" : !isForbiddenName(name);
}

export function describePredeclared(name: string, outline: ModuleOutline): SymbolInfo | undefined {
  if (KEYWORDS.has(name) || name === "import") return { kind: "keyword" };
  const predeclared = PREDECLARED.get(name);
  if (predeclared?.extension && !getExtensions(outline).has(predeclared.extension))
    return undefined;
  switch (predeclared?.kind) {
    case undefined:
      return undefined;
    case "builtin":
      return describeBuiltin(name);
    case "enumerant":
      return { kind: "value" };
    case "generator":
      return { kind: "type", signature: predeclared.example };
    case "type":
      return { kind: "type", signature: formatTypeAlias(name, predeclared.type) };
  }
}

function describeBuiltin(name: string): SymbolInfo {
  const { call = `${name}(…)`, doc } = BUILTIN_DOCS.get(name) ?? {};
  const usage = BUILTIN_FUNCTIONS.get(name)?.describeUsage([]);
  return {
    kind: "function",
    signature: `fn ${call}`,
    detail: call.slice(name.length),
    doc: joinParagraphs(doc, usage && `Takes ${usage}.`),
  };
}

function formatTypeAlias(name: string, type: Type): string {
  const isShorthand = type.kind === "vector" || type.kind === "matrix";
  return isShorthand ? `alias ${name} = ${name.slice(0, -1)}<${type.element.name}>` : name;
}
