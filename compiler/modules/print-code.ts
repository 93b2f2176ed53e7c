/** Prints a linked module, so that a device sees the same interface as in the source. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { PositionMap } from "../../format/wgsl-module.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { getPosition } from "../diagnostics/position.ts";
import type { Span } from "../diagnostics/source.ts";
import { isUserCode } from "../prelude/prelude.ts";
import { findPredeclaredNames } from "../reflect/module.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type {
  AssignmentStatement,
  Declaration,
  Expression,
  FunctionDeclaration,
  Identifier,
  MemoryView,
  ModuleDeclaration,
} from "../wgsl/ast.ts";
import { PREDECLARED } from "../wgsl/check/predeclared.ts";
import {
  type PrintedDeclaration,
  printDeclarations,
  printDirectives,
} from "../wgsl/print/print.ts";
import { getPointerType } from "../wgsl/types.ts";
import { type LinkedModule, listPreservedDeclarations } from "./link.ts";
import * as messages from "./messages.ts";

interface PrintedModule {
  readonly code: string;
  readonly positions?: PositionMap;
}

/** Delimits the index of a span in the printed text. WGSL cannot contain this character. */
const MARKER = "\0";

export function printLinkedModule(
  module: LinkedModule,
  hasPositions: boolean,
  report: DiagnosticCallback,
): PrintedModule {
  const roots = [...listPreservedDeclarations(module)];
  checkShadowedBuiltins(roots, module, report);
  const replacements = new Map<ModuleDeclaration, ModuleDeclaration>();
  for (const root of roots) {
    const text = module.getName(root);
    if (text !== root.name.text) replacements.set(root, { ...root, name: { ...root.name, text } });
  }
  const spans: Span[] = [];
  const markSpan = (span: Span): string =>
    hasPositions && isUserCode(span) ? `${MARKER}${spans.push(span) - 1}${MARKER}` : "";
  const printRoots = (): PrintedDeclaration[] => {
    const preserved = new Set([...roots, ...replacements.values()]);
    return printDeclarations(roots, {
      shouldPreserveName: (declaration) => preserved.has(declaration),
      replacements,
      markStatement: markSpan,
    });
  };

  let printed = printRoots();
  const usesByDeclaration = new Map(printed.map(({ declaration, uses }) => [declaration, uses]));
  let hasDroppedUses = false;
  for (const entryPoint of module.entryPoints) {
    const renamed = (replacements.get(entryPoint) ?? entryPoint) as FunctionDeclaration;
    const droppedUses = findDroppedUses(renamed, usesByDeclaration);
    if (droppedUses.length === 0) continue;
    const statements = [...droppedUses.map(createPhonyUse), ...renamed.body.statements];
    replacements.set(entryPoint, { ...renamed, body: { ...renamed.body, statements } });
    hasDroppedUses = true;
  }
  if (hasDroppedUses) printed = printRoots();

  const text =
    printDirectives(module.directives) +
    printed.map(({ declaration, code }) => markSpan(declaration.name) + code).join("");
  return hasPositions ? extractPositions(text, spans) : { code: text };
}

/** A file's own declaration hides a built-in from that file, but not from the files it imports. */
function checkShadowedBuiltins(
  roots: readonly ModuleDeclaration[],
  { getName }: LinkedModule,
  report: DiagnosticCallback,
): void {
  const shadowing = roots.filter((root) => PREDECLARED.has(getName(root)));
  if (shadowing.length === 0) return;
  const usedNames = findPredeclaredNames(printDeclarations(roots, {}));
  for (const root of shadowing)
    if (usedNames.has(getName(root))) report(root.name, messages.shadowedBuiltin(getName(root)));
}

/**
 * Returns a use of each binding that `entryPoint` accesses only in code that the printer omits,
 * such as after a `return`. Such an access still adds the binding to `layout: "auto"`.
 */
function findDroppedUses(
  entryPoint: FunctionDeclaration,
  usesByDeclaration: ReadonlyMap<Declaration, ReadonlySet<Declaration>>,
): Identifier[] {
  const reachable = new Set<Declaration>([entryPoint]);
  for (const declaration of reachable)
    for (const used of usesByDeclaration.get(declaration) ?? []) reachable.add(used);
  const uses = new Map(sortCalleesFirst([entryPoint]).flatMap(({ globals }) => [...globals]));
  // Of the variables, only bindings have attributes.
  return [...uses].flatMap(([variable, use]) =>
    variable.kind === "var" && variable.attributes.length > 0 && !reachable.has(variable)
      ? [use]
      : [],
  );
}

/** Returns `_ = variable;` for a texture or a sampler, and `_ = &variable;` for a buffer. */
function createPhonyUse(use: Identifier): AssignmentStatement {
  const { source, start, end, type, view } = use;
  const variable: Identifier = { ...use, stage: "runtime", value: undefined };
  const isHandle = type.kind === "texture" || type.kind === "sampler";
  const value: Expression = isHandle
    ? variable
    : {
        ...variable,
        kind: "unary",
        operator: "&",
        operand: variable,
        type: getPointerType((view as MemoryView).space, type, (view as MemoryView).access),
      };
  return { kind: "assignment", source, start, end, target: undefined, operator: undefined, value };
}

function extractPositions(markedText: string, spans: readonly Span[]): PrintedModule {
  const fileIndices = new Map<string, number>();
  // A statement that prints as nothing has the offset of the next one, which replaces it.
  const segments = new Map<number, PositionMap["segments"][number]>();
  let code = "";
  markedText.split(MARKER).forEach((part, index) => {
    if (index % 2 === 0) {
      code += part;
      return;
    }
    const { source, start } = spans[Number(part)] as Span;
    const fileIndex = getOrInsertComputed(fileIndices, source.file, () => fileIndices.size);
    segments.set(code.length, [code.length, fileIndex, ...getPosition(source, start)]);
  });
  return { code, positions: { files: [...fileIndices.keys()], segments: [...segments.values()] } };
}
