/** Checks the total size of the `var<private>`s that each entry point statically accesses. */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import { collectGlobals, sortCalleesFirst } from "../analysis/call-graph.ts";
import type { ModuleDeclaration, VariableDeclaration } from "../ast.ts";
import { getTypeSize } from "../layout.ts";
import { MAX_VARIABLE_BYTES } from "./limits.ts";
import * as messages from "./messages/variables.ts";
import { getShaderStage } from "./stages.ts";
import { computeAccessMasks } from "./static-access.ts";

export function checkPrivateMemory(
  declarations: readonly ModuleDeclaration[],
  report: DiagnosticCallback,
): void {
  const entryPoints = declarations
    .filter((declaration) => declaration.kind === "function")
    .filter(getShaderStage);
  const reachableFunctions = sortCalleesFirst(entryPoints);
  const accessedGlobals = collectGlobals(reachableFunctions);
  const variables = [...accessedGlobals].filter(({ view }) => view?.space === "private");
  if (sumSizes(variables) <= MAX_VARIABLE_BYTES) return;

  const accessMasks = computeAccessMasks(reachableFunctions, variables);
  for (const entryPoint of entryPoints) {
    const bits = (accessMasks.get(entryPoint) as bigint).toString(2);
    const bytes = sumSizes(variables.filter((_, index) => bits.at(-1 - index) === "1"));
    if (bytes > MAX_VARIABLE_BYTES) {
      report(
        entryPoint.name,
        messages.privateMemoryTooLarge(entryPoint.name.text, bytes, MAX_VARIABLE_BYTES),
      );
    }
  }
}

function sumSizes(variables: readonly VariableDeclaration[]): number {
  return variables.reduce((bytes, { type }) => bytes + getTypeSize(type), 0);
}
