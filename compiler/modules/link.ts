/**
 * Joins a checked module and the files that it imports into one interface. Each file was checked
 * alone, so the rules that span a whole module are checked again here.
 */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type {
  Directive,
  FunctionDeclaration,
  ModuleDeclaration,
  VariableDeclaration,
  WgslModule,
} from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import {
  checkOverrideIds,
  checkResourceBindings,
  getResourceBindings,
  type ResourceBinding,
} from "../wgsl/check/resources.ts";
import { getShaderStage } from "../wgsl/check/stages.ts";
import { printDeclarations } from "../wgsl/print/print.ts";
import * as messages from "./messages.ts";

export interface LinkedModule {
  /** The root file's declarations and those that it imports by name. */
  readonly declarations: readonly ModuleDeclaration[];
  readonly directives: readonly Directive[];
  readonly entryPoints: readonly FunctionDeclaration[];
  readonly overrides: readonly VariableDeclaration[];
  readonly bindings: readonly ResourceBinding[];
  /** Returns the name of `declaration` in the root file, or else in its own. */
  getName(declaration: ModuleDeclaration): string;
}

/** Far above any device's `maxBindGroups`. It bounds the length of a record's `layouts`. */
const MAX_GROUP_INDEX = 255;

export function linkModule(
  root: WgslModule,
  libraries: readonly WgslModule[],
  environment: CheckerEnvironment,
  report: DiagnosticCallback,
): LinkedModule {
  const localNames = new Map(
    root.imports
      .flatMap(({ names }) => names)
      .map(({ local }) => [environment.lookup(local.text) as ModuleDeclaration, local.text]),
  );
  const declarations = [...root.declarations, ...localNames.keys()];
  const functions = declarations.filter((declaration) => declaration.kind === "function");
  const entryPoints = functions.filter(getShaderStage);
  const callees = sortCalleesFirst(entryPoints.length > 0 ? entryPoints : functions);
  // An override can also be used by a type or an attribute, which only the printer follows.
  const importedOverrides = libraries.some((library) => library.declarations.some(isOverride))
    ? printDeclarations(
        entryPoints.length > 0
          ? [...entryPoints, ...declarations.filter(isOverride)]
          : declarations,
        {},
      )
        .map(({ declaration }) => declaration)
        .filter(isOverride)
    : [];
  const usedGlobals = callees.flatMap(({ globals }) => [...globals.keys()]);
  const members = [...new Set([...declarations, ...usedGlobals, ...importedOverrides])];
  const linked: LinkedModule = {
    declarations,
    directives: mergeDirectives(root, libraries),
    entryPoints,
    overrides: members.filter(isOverride),
    bindings: getResourceBindings({ declarations: members }),
    getName: (declaration) => localNames.get(declaration) ?? declaration.name.text,
  };
  const variables = linked.bindings.map(({ variable }) => variable);
  for (const { variable, group } of linked.bindings) {
    if (group > MAX_GROUP_INDEX)
      report(variable.name, messages.bindingIndexTooLarge(group, MAX_GROUP_INDEX));
  }
  if (libraries.length > 0) {
    checkOverrideIds(linked.overrides, report);
    checkResourceBindings([...variables, ...callees], report);
    checkUniqueNames([...listPreservedDeclarations(linked)], linked, report);
    checkUniqueNames(variables, linked, report);
  }
  return linked;
}

/**
 * Returns the declarations that keep their names in the output. A file without entry points is
 * there to be concatenated with other code, which can refer to any of its declarations.
 */
export function listPreservedDeclarations({
  declarations,
  entryPoints,
  overrides,
}: LinkedModule): Set<ModuleDeclaration> {
  return new Set([...(entryPoints.length > 0 ? entryPoints : declarations), ...overrides]);
}

function isOverride(declaration: ModuleDeclaration): declaration is VariableDeclaration {
  return declaration.kind === "override";
}

/** Adds each `enable` and `requires` of `libraries` that has a name which is not yet listed. */
function mergeDirectives(root: WgslModule, libraries: readonly WgslModule[]): Directive[] {
  const listedNames = new Set<string>();
  return [root, ...libraries]
    .flatMap(({ directives }) => directives)
    .filter((directive) => {
      if (directive.kind === "diagnostic") return true;
      const previousCount = listedNames.size;
      for (const { text } of directive.names) listedNames.add(text);
      return listedNames.size > previousCount;
    });
}

function checkUniqueNames(
  declarations: readonly ModuleDeclaration[],
  { getName }: LinkedModule,
  report: DiagnosticCallback,
): void {
  const declarationsByName = new Map<string, ModuleDeclaration>();
  for (const declaration of declarations) {
    const name = getName(declaration);
    const previous = declarationsByName.get(name);
    if (previous)
      report(previous.name, messages.duplicatePublicName(name, declaration.source.file));
    else declarationsByName.set(name, declaration);
  }
}
