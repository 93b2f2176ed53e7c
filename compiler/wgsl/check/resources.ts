/** Checks that override IDs, binding points and an entry point's immediate variable are unique. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import { collectGlobals, sortCalleesFirst } from "../analysis/call-graph.ts";
import type {
  FunctionDeclaration,
  ModuleDeclaration,
  VariableDeclaration,
  WgslModule,
} from "../ast.ts";
import { getAttributeNumber } from "./attributes.ts";
import { MAX_OVERRIDE_ID } from "./limits.ts";
import * as messages from "./messages/variables.ts";
import { getShaderStage } from "./stages.ts";
import { computeAccessMasks } from "./static-access.ts";

export interface ResourceBinding {
  readonly variable: VariableDeclaration;
  readonly group: number;
  readonly binding: number;
}

export function getResourceBindings({
  declarations,
}: Pick<WgslModule, "declarations">): ResourceBinding[] {
  return declarations.flatMap((variable) => {
    if (variable.kind !== "var") return [];
    const group = getAttributeNumber(variable.attributes, "group");
    const binding = getAttributeNumber(variable.attributes, "binding");
    return group === undefined || binding === undefined ? [] : [{ variable, group, binding }];
  });
}

export function checkOverrideIds(
  declarations: readonly ModuleDeclaration[],
  report: DiagnosticCallback,
): void {
  const namesById = new Map<number, string>();
  for (const { kind, name, attributes } of declarations) {
    const id = kind === "override" ? getAttributeNumber(attributes, "id") : undefined;
    if (id === undefined) continue;
    const previousName = namesById.get(id);
    if (id > MAX_OVERRIDE_ID) report(name, messages.idTooLarge(id, MAX_OVERRIDE_ID));
    else if (previousName !== undefined) report(name, messages.duplicateId(id, previousName));
    namesById.set(id, name.text);
  }
}

/** Returns the `var<immediate>`s that `entryPoint` accesses, directly or through its callees. */
export function findImmediates(entryPoint: FunctionDeclaration): VariableDeclaration[] {
  const globals = collectGlobals(sortCalleesFirst([entryPoint]));
  return [...globals].filter(({ view }) => view?.space === "immediate");
}

export function checkImmediates(
  declarations: readonly ModuleDeclaration[],
  report: DiagnosticCallback,
): void {
  for (const declaration of declarations) {
    if (declaration.kind !== "function" || !getShaderStage(declaration)) continue;
    const [first, second] = findImmediates(declaration);
    if (first && second)
      report(declaration.name, messages.multipleImmediates(first, second, declaration.name.text));
  }
}

/** Groups the resources by binding point, and returns the groups with more than one resource. */
function findSharedBindingPoints(
  declarations: readonly ModuleDeclaration[],
): VariableDeclaration[][] {
  const points = new Map<string, VariableDeclaration[]>();
  for (const { variable, group, binding } of getResourceBindings({ declarations })) {
    getOrInsertComputed(points, `${group} ${binding}`, () => []).push(variable);
  }
  return [...points.values()].filter((resources) => resources.length > 1);
}

/**
 * Two resources may share a binding point if no entry point accesses both. Each shared point gets a
 * bit field with one bit per resource, followed by a guard bit, and each function gets the mask of
 * the resources that it accesses. Subtracting 1 in all fields at once clears the lowest set bit of
 * each, so any remaining bit is a conflict. `declarations` must be in dependency order.
 */
export function checkResourceBindings(
  declarations: readonly ModuleDeclaration[],
  report: DiagnosticCallback,
): void {
  const sharedPoints = findSharedBindingPoints(declarations);
  if (sharedPoints.length === 0) return;
  const resources = sharedPoints.flatMap((point) => [...point, undefined]);
  const guardDigits = resources.map((resource) => (resource ? "0" : "1")).reverse();
  const guardBits = BigInt(`0b${guardDigits.join("")}`);
  const lowestBits = BigInt.asUintN(resources.length, (guardBits << 1n) | 1n);

  const functions = declarations.filter((declaration) => declaration.kind === "function");
  for (const [declaration, mask] of computeAccessMasks(functions, resources)) {
    const conflicts = getShaderStage(declaration) ? mask & ((mask | guardBits) - lowestBits) : 0n;
    if (conflicts === 0n) continue;
    const secondIndex = conflicts.toString(2).length - 1;
    const firstIndex = BigInt.asUintN(secondIndex, mask).toString(2).length - 1;
    const [first, second] = [resources[firstIndex], resources[secondIndex]] as [
      VariableDeclaration,
      VariableDeclaration,
    ];
    report(second.name, messages.bindingConflict(first, second, declaration.name.text));
  }
}
