/** Converts a checked expression to a required type, and checks its evaluation stage. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { EvaluationStage, Expression } from "../ast.ts";
import { getConcreteType, getLeafScalar, isConvertible } from "../builtins/conversions.ts";
import { convertValue } from "../constants/evaluate.ts";
import { INVALID, type ScalarType, type Type } from "../types.ts";
import { forEachChild } from "../walk.ts";
import { type CheckerContext, replaceHint, reportInvalid } from "./context.ts";
import * as messages from "./messages/expressions.ts";

/** Converts `expression` to the compatible type `to`. Reports an evaluated value that overflows. */
export function materializeExpression(
  context: CheckerContext,
  expression: Expression,
  to: Type,
): Type {
  const { type: from, value } = expression;
  if (from === to) return to;
  expression.type = to;
  if (value === undefined) return to;
  const target = getLeafScalar(to) as ScalarType;
  expression.value = convertValue(value, getLeafScalar(from) as ScalarType, target);
  if (expression.value === undefined && context.evaluating) {
    expression.type = reportInvalid(
      context,
      expression,
      messages.notRepresentable(expression, target),
    );
  }
  return expression.type;
}

export function concretizeExpression(context: CheckerContext, expression: Expression): Type {
  return materializeExpression(context, expression, getConcreteType(expression.type));
}

/** Converts `expression` to `to`, or reports `createMismatchError`. Returns true on success. */
export function coerceExpression(
  context: CheckerContext,
  expression: Expression,
  to: Type,
  createMismatchError: (expression: Expression, to: Type) => DiagnosticMessage,
): boolean {
  const { type } = expression;
  if (type === INVALID || to === INVALID) return false;
  if (type === to) return true;
  if (isConvertible(type, to)) return materializeExpression(context, expression, to) !== INVALID;
  const hint = context.environment?.getValueHint?.(to);
  context.report(expression, replaceHint(createMismatchError(expression, to), hint));
  return false;
}

export function hasValue({ value }: Expression): boolean {
  return value !== undefined;
}

export function getLaterStage(a: EvaluationStage, b: EvaluationStage): EvaluationStage {
  return a === "const" || b === "runtime" ? b : a;
}

/** Returns the latest evaluation stage among `expressions`. */
export function getLatestStage(expressions: readonly Expression[]): EvaluationStage {
  let stage: EvaluationStage = "const";
  for (const expression of expressions) stage = getLaterStage(stage, expression.stage);
  return stage;
}

/** Reports the innermost subexpression evaluated after `maxStage`. `consumer` names the use. */
export function requireStage(
  context: CheckerContext,
  expression: Expression,
  maxStage: "const" | "override",
  consumer: string,
): boolean {
  const isLate = ({ stage }: Expression): boolean => getLaterStage(maxStage, stage) !== maxStage;
  if (!isLate(expression)) return true;
  const nonConstant = findInnermost(expression, isLate);
  context.report(nonConstant, messages.notConstant(nonConstant, consumer));
  return false;
}

function findInnermost(
  expression: Expression,
  predicate: (part: Expression) => boolean,
): Expression {
  let match: Expression | undefined;
  forEachChild(expression, (child) => {
    if (predicate(child as Expression)) match ??= child as Expression;
  });
  return match ? findInnermost(match, predicate) : expression;
}
