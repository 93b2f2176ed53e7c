/**
 * Interval analysis of scalar expressions over constants and header declarations with a range.
 * Every supported operation is monotonic in each operand, so its extremes are at the corners.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { ConstValue, Declaration, Expression, MemberAccess } from "../wgsl/ast.ts";
import { createEvaluator } from "../wgsl/constants/evaluate.ts";
import { convertScalar } from "../wgsl/constants/values.ts";
import { isInteger, U32 } from "../wgsl/types.ts";
import { getConstantValue } from "./constant-propagation.ts";

/** Both ends are inclusive. */
export type ValueRange = readonly [min: number, max: number];

type Evaluate = (operands: number[]) => ConstValue | undefined;

/** Each computes a result without wraparound, which would make the operation non-monotonic. */
const ARITHMETIC_OPERATORS: Readonly<Record<string, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
};

const MONOTONIC_BUILTINS = new Set(["min", "max", "clamp", "floor", "ceil", "round", "trunc"]);

const letRanges = new WeakMap<Declaration, ValueRange | undefined>();

/** Returns the values that `expression` can have, or undefined if they have no known bound. */
export function getValueRange(expression: Expression): ValueRange | undefined {
  const { type } = expression;
  if (type.kind !== "scalar") return undefined;
  const constant = getConstantValue(expression);
  if (constant !== undefined) return [Number(constant), Number(constant)];
  const evaluateOperation = (name: string, operands: readonly Expression[]): Evaluate =>
    createEvaluator(name, { parameters: operands.map((operand) => operand.type), result: type });

  switch (expression.kind) {
    case "identifier": {
      const { target } = expression;
      if (target?.kind !== "let") return undefined;
      const { initializer } = target;
      return (
        initializer && getOrInsertComputed(letRanges, target, () => getValueRange(initializer))
      );
    }
    case "member":
      return getDeclaredRange(expression);
    case "unary": {
      const operands = [expression.operand];
      if (expression.operator !== "-") return undefined;
      return evaluateCorners(operands.map(getValueRange), evaluateOperation("negate", operands));
    }
    case "binary": {
      const { operator, left, right } = expression;
      const computeExact = ARITHMETIC_OPERATORS[operator];
      const rightRange = computeExact && getValueRange(right);
      if (!computeExact || !rightRange) return undefined;
      if (operator === "/" && containsZero(rightRange)) return undefined;
      const evaluate = evaluateOperation(operator, [left, right]);
      return evaluateCorners([getValueRange(left), rightRange], (operands) => {
        const result = evaluate(operands);
        const exactResult = computeExact(...(operands as [number, number]));
        return isInteger(type) && result !== Math.trunc(exactResult) ? undefined : result;
      });
    }
    case "call": {
      const { args, calleeKind, callee } = expression;
      const sourceType = args[0]?.type;
      if (sourceType?.kind !== "scalar") return undefined;
      const ranges = args.map(getValueRange);
      if (calleeKind === "builtin" && MONOTONIC_BUILTINS.has(callee.name))
        return evaluateCorners(ranges, evaluateOperation(callee.name, args));
      if (calleeKind !== "constructor") return undefined;
      return evaluateCorners(ranges, ([value = 0]) => {
        const result = convertScalar(value, sourceType, type);
        return isInteger(sourceType) && isInteger(type) && result !== value ? undefined : result;
      });
    }
    default:
      return undefined;
  }
}

/** Returns the range of a field such as `params.steps`, or of one of its components. */
function getDeclaredRange({ base, member, type }: MemberAccess): ValueRange | undefined {
  if (base.kind === "member") return getDeclaredRange({ ...base, type });
  if (base.kind !== "identifier" || base.target?.kind !== "external") return undefined;
  const range = base.target.fieldRanges?.get(member.text);
  if (!range) return undefined;
  const [min, max] = range;
  if (!isInteger(type)) return [Math.fround(min), Math.fround(max)];
  return [Math.ceil(type === U32 ? Math.max(min, 0) : min), Math.floor(max)];
}

function containsZero([min, max]: ValueRange): boolean {
  return min <= 0 && max >= 0;
}

function evaluateCorners(
  ranges: readonly (ValueRange | undefined)[],
  evaluate: Evaluate,
): ValueRange | undefined {
  if (!ranges.every((range) => range !== undefined)) return undefined;
  const corners = ranges.reduce<number[][]>(
    (prefixes, range) => prefixes.flatMap((prefix) => range.map((end) => [...prefix, end])),
    [[]],
  );
  const results = corners.map(evaluate);
  if (!results.every((result) => typeof result === "number")) return undefined;
  return [Math.min(...results), Math.max(...results)];
}
