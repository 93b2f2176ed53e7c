/** Messages about names that are undefined, redeclared, or of the wrong kind for their use. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { Declaration, ModuleDeclaration } from "../../ast.ts";
import { PREDECLARED, type PredeclaredSymbol } from "../predeclared.ts";
import type { IdentifierUsage } from "../undefined-names.ts";

type SymbolKind = Declaration["kind"] | PredeclaredSymbol["kind"];

const KIND_DESCRIPTIONS: Readonly<Record<SymbolKind, string>> = {
  const: "a `const`",
  override: "an `override`",
  let: "a `let`",
  var: "a `var`",
  parameter: "a parameter",
  external: "a value",
  function: "a function",
  builtin: "a builtin function",
  struct: "a struct",
  alias: "a type",
  type: "a type",
  generator: "a type",
  enumerant: "a predeclared enumerant",
};

/** The maximum number of declarations that a cycle message lists. */
const MAX_LISTED_CYCLE_LENGTH = 6;

export const notDefined = (name: string, hint: string): DiagnosticMessage => ({
  message: `\`${name}\` is not defined`,
  hint,
});

export function getDeclarationHint(
  name: string,
  usage: IdentifierUsage,
  keyword: "let" | "var" | "const",
): string {
  if (usage === "value") return `declare it first: \`${keyword} ${name} = …;\``;
  if (usage === "callee") return `declare it: \`fn ${name}(…) { … }\``;
  return `use a type such as \`f32\` or \`vec3f\`, or declare \`${name}\``;
}

export const usedBeforeDeclaration = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is used before it is declared`,
  hint: `move the declaration of \`${name}\` above this line`,
});

export const outOfScope = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is out of scope here`,
  hint: `a name is scoped to its \`{ }\` block: declare \`var ${name}\` before that block`,
});

export const duplicateDeclaration = (
  { name, kind }: Declaration,
  previous: Declaration,
): DiagnosticMessage => ({
  message: `\`${name.text}\` is already declared`,
  hint:
    kind === "function"
      ? `functions cannot be overloaded: use a unique name, such as \`${name.text}2\``
      : previous.kind === "var" && previous.scope === "function"
        ? `rename one of them, or assign to the first: \`${name.text} = …;\``
        : "rename one of them",
});

export function dependencyCycle(path: readonly ModuleDeclaration[]): DiagnosticMessage {
  const names = path.map(({ name }) => `\`${name.text}\``);
  const intermediates = names.slice(1, MAX_LISTED_CYCLE_LENGTH).join(", then ");
  const pathText =
    intermediates &&
    `, through ${intermediates}${path.length > MAX_LISTED_CYCLE_LENGTH ? " and more" : ""}`;
  return path.every(({ kind }) => kind === "function")
    ? {
        message: `${names[0]} calls itself${pathText}`,
        hint: "WGSL has no recursion: use a loop, or rename the function if it shadows a builtin",
      }
    : {
        message: `${names[0]} is defined in terms of itself${pathText}`,
        hint: "remove one of the uses that form the cycle",
      };
}

export const skippedByContinue = (name: string): DiagnosticMessage => ({
  message: `a \`continue\` can skip the declaration of \`${name}\`, which \`continuing\` uses`,
  hint: `declare \`${name}\` before the first \`continue\``,
});

export const notAValue = (name: string, kind: SymbolKind): DiagnosticMessage => ({
  message: `\`${name}\` is ${KIND_DESCRIPTIONS[kind]}, not a value`,
  hint: kind === "enumerant" ? `declare it first: \`let ${name} = …;\`` : `call it: \`${name}(…)\``,
});

function isPredeclaredType(name: string): boolean {
  const kind = PREDECLARED.get(name)?.kind;
  return kind === "type" || kind === "generator";
}

export const notAType = (name: string, kind: SymbolKind): DiagnosticMessage => ({
  message: `\`${name}\` is ${KIND_DESCRIPTIONS[kind]}, not a type`,
  hint: isPredeclaredType(name)
    ? `rename the \`${name}\` that shadows the type`
    : "write a type, such as `f32` or `vec3f`",
});

export const notCallable = (name: string, kind: SymbolKind): DiagnosticMessage => ({
  message: `\`${name}\` is ${KIND_DESCRIPTIONS[kind]} here, so it cannot be called`,
  hint:
    PREDECLARED.has(name) && kind !== "enumerant"
      ? `rename the \`${name}\` that shadows the predeclared name`
      : `if it shadows a function, rename it; to multiply, write \`${name} * (…)\``,
});

export const unexpectedTemplateArguments = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` takes no template arguments`,
  hint: `write \`${name}\` alone; if the \`<\` is a comparison, put it in parentheses`,
});

export const voidCallAsValue = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` returns nothing, so its call has no value`,
  hint: `call it as a statement, \`${name}(…);\`, or add a return type`,
});
