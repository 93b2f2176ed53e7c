/** Attributes a shader's cost to source lines, for the hint shown when it exceeds a cap. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { getPosition } from "../diagnostics/position.ts";
import type { Source } from "../diagnostics/source.ts";
import { isUserCode } from "../prelude/prelude.ts";
import { getIterationCount } from "../sandbox/loops.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { type AstNode, forEachChild } from "../wgsl/walk.ts";
import { getCallCost, isConstant } from "./estimate.ts";
import { type Cost, getOperationCost } from "./operation-costs.ts";

export interface LineCost {
  readonly source: Source;
  readonly line: number;
  amount: number;
}

/**
 * Returns the cost of each user-written line, most expensive first. A line's cost is that of its
 * operations and the prelude functions it calls, times its maximum execution count. `entries` must
 * already have been passed to `estimateFunctionCost`.
 */
export function computeLineCosts(
  entries: readonly FunctionDeclaration[],
  metric: keyof Cost,
): LineCost[] {
  const callCounts = new Map(entries.map((entry) => [entry, 1]));
  const lines = new Map<string, LineCost>();

  const addLineCost = ({ source, start }: AstNode, amount: number): void => {
    const [line] = getPosition(source, start);
    getOrInsertComputed(lines, `${source.file}:${line}`, () => ({
      source,
      line,
      amount: 0,
    })).amount += amount;
  };
  const visitNode = (node: AstNode, executionCount: number): void => {
    if (isConstant(node) || executionCount === 0) return;
    const callee = node.kind === "call" ? getCallee(node) : undefined;
    if (callee && isUserCode(callee))
      callCounts.set(callee, (callCounts.get(callee) ?? 0) + executionCount);
    const nodeCost = node.kind === "call" ? getCallCost(node) : getOperationCost(node);
    if (nodeCost[metric] > 0 && !(callee && isUserCode(callee)))
      addLineCost(node, nodeCost[metric] * executionCount);
    const childExecutionCount =
      node.kind === "for" ? executionCount * getIterationCount(node) : executionCount;
    forEachChild(node, (child) => visitNode(child, childExecutionCount));
  };

  for (const declaration of sortCalleesFirst(entries).reverse()) {
    visitNode(declaration.body, callCounts.get(declaration) ?? 0);
  }
  return [...lines.values()].sort((a, b) => b.amount - a.amount);
}
