/**
 * Constant propagation beyond WGSL's const-expressions. A `let` initialized with a constant is also
 * constant, and so is an expression of a loop counter once the counter's value is fixed.
 */

import type { ConstValue, Declaration, Expression } from "../wgsl/ast.ts";
import { createEvaluator } from "../wgsl/constants/evaluate.ts";
import { convertScalar, type ScalarValue } from "../wgsl/constants/values.ts";
import { INVALID, type Type } from "../wgsl/types.ts";

/** Evaluates an expression for one value of `counter`. Returns undefined on overflow. */
export type CounterFormula = (counter: ConstValue) => ConstValue | undefined;

const letValues = new WeakMap<Declaration, ConstValue | undefined>();

/** Call for each `let` in source order, so that long `let` chains do not recurse deeply. */
export function recordLetValue(
  declaration: Declaration & { readonly initializer?: Expression },
): void {
  letValues.set(declaration, declaration.initializer && getConstantValue(declaration.initializer));
}

export function getConstantValue(expression: Expression): ConstValue | undefined {
  return expression.value ?? toFormula(expression, undefined)?.(0);
}

/** Converts `expression` to a function of `counter`. Undefined if it has other variable inputs. */
export function toFormula(
  expression: Expression,
  counter: Declaration | undefined,
): CounterFormula | undefined {
  const { value, type } = expression;
  if (value !== undefined) return () => value;
  const toOperandFormula = (operand: Expression): CounterFormula | undefined =>
    toFormula(operand, counter);
  switch (expression.kind) {
    case "identifier": {
      if (counter && expression.target === counter) return (current) => current;
      const letValue = expression.target && letValues.get(expression.target);
      return letValue === undefined ? undefined : () => letValue;
    }
    case "unary": {
      const { operator, operand } = expression;
      if (operator === "*" || operator === "&") return undefined;
      return applyToFormulas(operator === "-" ? "negate" : operator, [operand.type], type, [
        toOperandFormula(operand),
      ]);
    }
    case "binary": {
      const { operator, left, right } = expression;
      return applyToFormulas(operator, [left.type, right.type], type, [
        toOperandFormula(left),
        toOperandFormula(right),
      ]);
    }
    case "call": {
      const { args, calleeKind, callee } = expression;
      const types = args.map((argument) => argument.type);
      const [sourceType] = types;
      if (type.kind !== "scalar" || sourceType?.kind !== "scalar") return undefined;
      if (calleeKind === "builtin" && EXACT_BUILTINS.has(callee.name)) {
        return applyToFormulas(callee.name, types, type, args.map(toOperandFormula));
      }
      const operand =
        calleeKind === "constructor" ? toOperandFormula(args[0] as Expression) : undefined;
      return (
        operand &&
        combineFormulas([operand], ([x]) => convertScalar(x as ScalarValue, sourceType, type))
      );
    }
    default:
      return undefined;
  }
}

/** The builtins whose results are the same on every GPU. */
const EXACT_BUILTINS = new Set(["abs", "min", "max", "clamp", "floor", "ceil", "round", "trunc"]);

/** Returns a formula that applies the operator or builtin `name` to `operands`. */
export function applyToFormulas(
  name: string,
  parameters: readonly Type[],
  result: Type,
  operands: readonly (CounterFormula | undefined)[],
): CounterFormula | undefined {
  if (result === INVALID || parameters.includes(INVALID)) return undefined;
  if (!operands.every((operand) => operand !== undefined)) return undefined;
  return combineFormulas(operands, createEvaluator(name, { parameters, result }));
}

function combineFormulas(
  operands: readonly CounterFormula[],
  combine: (values: ConstValue[]) => ConstValue | undefined,
): CounterFormula {
  return (counter) => {
    const values = operands.map((operand) => operand(counter));
    return values.every((value) => value !== undefined) ? combine(values) : undefined;
  };
}
