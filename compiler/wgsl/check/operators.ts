import type { BinaryExpression, UnaryExpression } from "../ast.ts";
import { BINARY_OPERATORS, UNARY_OPERATORS } from "../builtins/operators.ts";
import { resolveOverload } from "../builtins/overloads.ts";
import { BOOL, INVALID, type Type } from "../types.ts";
import { applyOverload } from "./apply.ts";
import { getLaterStage } from "./coercion.ts";
import { type CheckerContext, reportInvalid } from "./context.ts";
import { checkValue } from "./expressions.ts";
import * as messages from "./messages/operators.ts";

export function checkUnary(
  context: CheckerContext,
  unary: UnaryExpression,
  operator: "-" | "!" | "~",
): Type {
  const { operand } = unary;
  if (checkValue(context, operand) === INVALID) return INVALID;
  const builtin = UNARY_OPERATORS[operator];
  const args = [operand];
  unary.stage = operand.stage;
  const signature = resolveOverload(builtin, args, unary.stage === "const");
  if (signature === undefined)
    return reportInvalid(context, unary, messages.invalidOperand(operator, operand));
  return applyOverload(context, unary, builtin, signature, args);
}

export function checkBinary(context: CheckerContext, binary: BinaryExpression): Type {
  const { operator, left, right } = binary;
  const { evaluating } = context;
  checkValue(context, left);
  const isShortCircuited =
    (operator === "&&" && left.value === false) || (operator === "||" && left.value === true);
  if (isShortCircuited) context.evaluating = false;
  checkValue(context, right);
  context.evaluating = evaluating;
  if (left.type === INVALID || right.type === INVALID) return INVALID;

  const builtin = BINARY_OPERATORS[operator];
  const args = [left, right];
  binary.stage = getLaterStage(left.stage, right.stage);
  const signature = resolveOverload(builtin, args, binary.stage === "const");
  if (signature === undefined) {
    return reportInvalid(context, binary, messages.invalidOperands(operator, left, right));
  }
  if (!isShortCircuited) return applyOverload(context, binary, builtin, signature, args);
  // Tint folds a short-circuited expression even if the right operand is not constant.
  binary.value = left.value;
  return BOOL;
}
