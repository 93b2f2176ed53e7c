/** Applies a resolved overload to its arguments, for both operators and builtin calls. */

import type { Span } from "../../diagnostics/source.ts";
import type { ConstValue, Expression } from "../ast.ts";
import type { Builtin, OverloadSignature } from "../builtins/builtin.ts";
import { findDomainError } from "../constants/domains.ts";
import { evaluateOperation } from "../constants/evaluate.ts";
import { getScalarType, INVALID, type Type } from "../types.ts";
import { hasValue, materializeExpression } from "./coercion.ts";
import { type CheckerContext, reportInvalid } from "./context.ts";
import * as messages from "./messages/expressions.ts";

/** Converts `args` to the parameter types, and rejects constants outside the builtin's domain. */
export function convertArguments(
  context: CheckerContext,
  span: Span,
  builtin: Builtin,
  { parameters }: OverloadSignature,
  args: readonly Expression[],
): boolean {
  for (let i = 0; i < args.length; i++) {
    const arg = args[i] as Expression;
    if (materializeExpression(context, arg, parameters[i] as Type) === INVALID) return false;
  }
  const scalar = context.evaluating && args.some(hasValue) && getScalarType(parameters[0] as Type);
  const error = scalar && findDomainError(builtin.name, args, scalar);
  if (error) context.report(span, error);
  return !error;
}

/** Returns the result type, and constant-folds `expression` if all `args` have values. */
export function applyOverload(
  context: CheckerContext,
  expression: Expression,
  builtin: Builtin,
  signature: OverloadSignature,
  args: readonly Expression[],
): Type {
  if (!convertArguments(context, expression, builtin, signature, args)) return INVALID;
  if (builtin.constant && context.evaluating && args.every(hasValue)) {
    const values = args.map(({ value }) => value as ConstValue);
    expression.value = evaluateOperation(builtin.name, signature, values);
    if (expression.value === undefined) {
      return reportInvalid(
        context,
        expression,
        messages.nonFiniteResult(expression, builtin.name, signature.result),
      );
    }
  }
  return signature.result;
}
