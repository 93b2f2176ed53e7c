/** Synthetic AST nodes for the declarations that the printer hoists. They have no source text. */

import type { Span } from "../../diagnostics/source.ts";
import type {
  AliasDeclaration,
  FunctionDeclaration,
  Identifier,
  VariableDeclaration,
} from "../ast.ts";
import type { Type } from "../types.ts";

const EMPTY_SPAN: Span = { source: { file: "", text: "" }, start: 0, end: 0 };

export function createSyntheticVariable(
  kind: "const" | "var",
  text: string,
  type: Type,
): VariableDeclaration {
  return {
    kind,
    ...EMPTY_SPAN,
    name: { ...EMPTY_SPAN, text },
    attributes: [],
    type,
    templateArgs: undefined,
    annotation: undefined,
    initializer: undefined,
    scope: "module",
    view: undefined,
  };
}

/** Stands for a function that is already printed, so its signature and body are left empty. */
export function createSyntheticFunction(text: string, type: Type): FunctionDeclaration {
  return {
    kind: "function",
    ...EMPTY_SPAN,
    name: { ...EMPTY_SPAN, text },
    attributes: [],
    type,
    parameters: [],
    returnAttributes: [],
    returnAnnotation: undefined,
    body: { kind: "block", ...EMPTY_SPAN, attributes: [], statements: [], behaviors: 0 },
    calls: [],
    globals: new Map(),
  };
}

export function createSyntheticAlias(text: string, type: Type): AliasDeclaration {
  const annotation: Identifier = {
    kind: "identifier",
    ...EMPTY_SPAN,
    type,
    stage: "runtime",
    value: undefined,
    view: undefined,
    name: text,
    templateArgs: undefined,
    target: undefined,
  };
  return {
    kind: "alias",
    ...EMPTY_SPAN,
    name: { ...EMPTY_SPAN, text },
    attributes: [],
    type,
    annotation,
  };
}
