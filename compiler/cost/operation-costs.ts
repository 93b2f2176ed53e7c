/** The cost of each operation, without its operands. Vectors cost the same as scalars. */

import type { Type } from "../wgsl/types.ts";
import type { AstNode } from "../wgsl/walk.ts";

export interface Cost {
  readonly units: number;
  readonly fetches: number;
}

export const ZERO_COST: Cost = { units: 0, fetches: 0 };
const OPERATION_COST: Cost = { units: 1, fetches: 0 };
const TRANSCENDENTAL_COST: Cost = { units: 4, fetches: 0 };
const FETCH_COST: Cost = { units: 8, fetches: 1 };

/** The last row lists the builtins that compute a square root internally. */
const TRANSCENDENTAL_BUILTINS = [
  ...["sin", "cos", "tan", "asin", "acos", "atan", "atan2"],
  ...["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"],
  ...["exp", "exp2", "log", "log2", "pow", "sqrt", "inverseSqrt"],
  ...["length", "distance", "normalize", "refract"],
];

const FETCH_BUILTINS = ["textureSample", "textureSampleLevel", "textureSampleGrad", "textureLoad"];

/** Builtins that are not listed cost `OPERATION_COST`. */
const BUILTIN_COSTS = new Map<string, Cost>([
  ...TRANSCENDENTAL_BUILTINS.map((name) => [name, TRANSCENDENTAL_COST] as const),
  ...FETCH_BUILTINS.map((name) => [name, FETCH_COST] as const),
  ["bitcast", ZERO_COST],
]);

export function addCosts(a: Cost, b: Cost): Cost {
  if (b === ZERO_COST) return a;
  return { units: a.units + b.units, fetches: a.fetches + b.fetches };
}

export function getMaxCost(a: Cost, b: Cost): Cost {
  return { units: Math.max(a.units, b.units), fetches: Math.max(a.fetches, b.fetches) };
}

export function multiplyCost({ units, fetches }: Cost, count: number): Cost {
  return count === 0 ? ZERO_COST : { units: units * count, fetches: fetches * count };
}

/** Returns zero for a call of a declared function, whose cost is computed from its body. */
export function getOperationCost(node: AstNode): Cost {
  switch (node.kind) {
    case "unary":
      return node.operator === "*" || node.operator === "&" ? ZERO_COST : OPERATION_COST;
    case "binary":
      return getOperatorCost(node.left.type, node.right.type);
    case "assignment":
      return node.operator && node.target
        ? getOperatorCost(node.target.type, node.value.type)
        : ZERO_COST;
    case "increment":
      return OPERATION_COST;
    case "call":
      return node.calleeKind === "builtin"
        ? (BUILTIN_COSTS.get(node.callee.name) ?? OPERATION_COST)
        : ZERO_COST;
    default:
      return ZERO_COST;
  }
}

/** An operator with a matrix operand costs one operation per column. */
function getOperatorCost(left: Type, right: Type): Cost {
  if (right.kind === "matrix") return multiplyCost(OPERATION_COST, right.columns);
  return left.kind === "matrix" ? multiplyCost(OPERATION_COST, left.columns) : OPERATION_COST;
}
