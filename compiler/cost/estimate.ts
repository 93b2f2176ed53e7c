/**
 * Static cost estimation. A function costs the sum of its operations, each multiplied by the
 * iteration counts of the enclosing loops. A conditional costs its most expensive branch, and
 * const-expressions cost nothing. Results are cached per function.
 */

import { getFrameValueAccessors } from "../prelude/frame-values.ts";
import { isInPrelude, isUserCode } from "../prelude/prelude.ts";
import { getConstantValue } from "../sandbox/constant-propagation.ts";
import { getIterationCount } from "../sandbox/loops.ts";
import { getCallee, summarizeCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { CallExpression, FunctionDeclaration } from "../wgsl/ast.ts";
import { type AstNode, forEachChild } from "../wgsl/walk.ts";
import {
  addCosts,
  type Cost,
  getMaxCost,
  getOperationCost,
  multiplyCost,
  ZERO_COST,
} from "./operation-costs.ts";

/** Prelude functions whose iteration count is set by an argument, with that argument's index. */
const ITERATION_ARGUMENT_INDEX = new Map([
  ["fbm2", 1],
  ["fbm3", 1],
]);

/** The prelude functions whose cost does not follow from their source. */
const FIXED_COSTS = new Map<string, Cost>([
  // The param block lookup is shared by all param and texture reads.
  ["pl_words", ZERO_COST],
  // A base belongs to the material.
  ["surface_base", ZERO_COST],
  // The body depends on the host and the shader's kind, so the estimate must not follow one of them.
  ["scene_depth", { units: 18, fetches: 1 }],
  // The same. Its taps are adjacent texels, so they count as one fetch.
  ["sun_shadow", { units: 80, fetches: 1 }],
]);

const functionCosts = new WeakMap<FunctionDeclaration, Cost>();

/** Returns the cost of one call of `entry`, which must have passed `checkLoops`. */
export function estimateFunctionCost(entry: FunctionDeclaration | undefined): Cost {
  if (!entry) return ZERO_COST;
  return summarizeCalleesFirst(entry, functionCosts, (declaration) => {
    const fixedCost = isInPrelude(declaration) && FIXED_COSTS.get(declaration.name.text);
    return fixedCost || computeNodeCost(declaration.body, Number.POSITIVE_INFINITY);
  });
}

/** Returns the cost of `call` without its arguments. The callee must already be estimated. */
export function getCallCost(call: CallExpression): Cost {
  const callee = getCallee(call);
  if (!callee) return getOperationCost(call);
  const cost = functionCosts.get(callee) ?? ZERO_COST;
  // Drivers inline every call. A minimum of 1 unit bounds call graphs of empty functions too.
  if (isUserCode(callee)) return getMaxCost(cost, { units: 1, fetches: 0 });
  const argument = call.args[ITERATION_ARGUMENT_INDEX.get(callee.name.text) ?? -1];
  const iterationCount = argument && getConstantValue(argument);
  return iterationCount === undefined
    ? cost
    : computeNodeCost(callee.body, Math.max(1, Number(iterationCount)));
}

export function isConstant(node: AstNode): boolean {
  return "stage" in node && node.stage === "const";
}

function computeNodeCost(node: AstNode, maxIterations: number): Cost {
  if (isConstant(node)) return ZERO_COST;
  const accessors = getFrameValueAccessors(node);
  if (accessors) return accessors.map(estimateFunctionCost).reduce(addCosts);
  const computeChildCost = (child: AstNode | undefined): Cost =>
    child ? computeNodeCost(child, maxIterations) : ZERO_COST;
  switch (node.kind) {
    case "if":
      return addCosts(
        computeChildCost(node.condition),
        getMaxCost(computeChildCost(node.consequent), computeChildCost(node.alternate)),
      );
    case "switch":
      return addCosts(
        computeChildCost(node.selector),
        node.clauses.map(({ body }) => computeChildCost(body)).reduce(getMaxCost, ZERO_COST),
      );
    case "for": {
      const iterationCost = addCosts(
        addCosts(computeChildCost(node.condition), computeChildCost(node.body)),
        computeChildCost(node.update),
      );
      return addCosts(
        computeChildCost(node.initializer),
        multiplyCost(iterationCost, Math.min(getIterationCount(node), maxIterations)),
      );
    }
    default: {
      let cost = node.kind === "call" ? getCallCost(node) : getOperationCost(node);
      forEachChild(node, (child) => {
        cost = addCosts(cost, computeNodeCost(child, maxIterations));
      });
      return cost;
    }
  }
}
