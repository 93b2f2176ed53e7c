/** Evaluates override-expressions as a pipeline without `constants` would. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { ignoreDiagnostic } from "../diagnostics/collector.ts";
import type { ConstValue, Declaration, Expression, VariableDeclaration } from "../wgsl/ast.ts";
import type { CheckerContext } from "../wgsl/check/context.ts";
import { checkValue } from "../wgsl/check/expressions.ts";

/** An error, such as an overflow, leaves the value unknown: the application may set another. */
const CONTEXT: CheckerContext = {
  report: ignoreDiagnostic,
  environment: undefined,
  extensions: new Set(["f16"]),
  currentFunction: undefined,
  localBytes: 0,
  evaluating: true,
};

const defaultValues = new WeakMap<Declaration, ConstValue | undefined>();

/** Returns `undefined` if the checked scalar `expression` needs an override that has no default. */
export function evaluateAtDefaults(expression: Expression): number | boolean | undefined {
  const folded = substituteDefaults(expression);
  if (folded.value === undefined) checkValue({ ...CONTEXT }, folded);
  return typeof folded.value === "bigint"
    ? Number(folded.value)
    : (folded.value as number | boolean | undefined);
}

function getDefaultValue(override: VariableDeclaration): ConstValue | undefined {
  const { initializer } = override;
  return getOrInsertComputed(
    defaultValues,
    override,
    () => initializer && evaluateAtDefaults(initializer),
  );
}

/** Returns a copy, because the checker annotates nodes in place. Known values become literals. */
function substituteDefaults(expression: Expression): Expression {
  const isOverride = expression.kind === "identifier" && expression.target?.kind === "override";
  const value = isOverride
    ? getDefaultValue(expression.target as VariableDeclaration)
    : expression.value;
  if (value !== undefined) return { ...expression, kind: "literal", stage: "const", value };
  switch (expression.kind) {
    case "call":
      return { ...expression, args: expression.args.map(substituteDefaults) };
    case "member":
      return { ...expression, base: substituteDefaults(expression.base) };
    case "index": {
      const { base, index } = expression;
      return { ...expression, base: substituteDefaults(base), index: substituteDefaults(index) };
    }
    case "unary":
      return { ...expression, operand: substituteDefaults(expression.operand) };
    case "binary": {
      const { left, right } = expression;
      return { ...expression, left: substituteDefaults(left), right: substituteDefaults(right) };
    }
    default:
      return { ...expression };
  }
}
