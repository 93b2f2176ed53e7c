/** Checks assignments, increments, conditions, `const_assert` and `return`. */

import type {
  AssignableOperator,
  AssignmentStatement,
  ConstAssert,
  Expression,
  FunctionDeclaration,
  IncrementStatement,
  ReturnStatement,
} from "../ast.ts";
import { BINARY_OPERATORS } from "../builtins/operators.ts";
import { resolveOverload } from "../builtins/overloads.ts";
import { getTypeTraits } from "../traits.ts";
import { BOOL, INVALID, isInteger, VOID } from "../types.ts";
import { isReference } from "./access.ts";
import { checkValueType } from "./address-spaces.ts";
import { convertArguments } from "./apply.ts";
import { coerceExpression, requireStage } from "./coercion.ts";
import { type CheckerContext, suggestExtension } from "./context.ts";
import { checkExpression, checkValue } from "./expressions.ts";
import * as messages from "./messages/assignments.ts";
import * as flowMessages from "./messages/control-flow.ts";
import * as functionMessages from "./messages/functions.ts";
import { resolveSwizzleView } from "./swizzle-targets.ts";

/** Returns whether `target` is a writable reference to a constructible type. */
function checkAssignmentTarget(
  context: CheckerContext,
  statement: AssignmentStatement | IncrementStatement,
  target: Expression,
): boolean {
  const type = checkExpression(context, target);
  if (type === INVALID) return false;
  const swizzle = target.view ? undefined : resolveSwizzleView(target);
  if (swizzle && context.extensions.has("swizzle_assignment")) {
    // The analyses treat a target with a view as a reference.
    target.view = swizzle.view;
    if (new Set(swizzle.components).size < swizzle.components.length) {
      context.report(target, messages.repeatedComponent(target));
      return false;
    }
  }
  if (!isReference(target)) {
    const error = messages.notAssignable(statement, target);
    context.report(
      target,
      swizzle ? suggestExtension(context, error, "swizzle_assignment") : error,
    );
  } else if (target.view?.access === "read")
    context.report(target, messages.readOnlyTarget(target.view));
  else if (!getTypeTraits(type).constructible) context.report(target, messages.notCopyable(target));
  else return true;
  return false;
}

export function checkAssignment(context: CheckerContext, assignment: AssignmentStatement): void {
  const { target, operator, value } = assignment;
  if (target === undefined) {
    const type = checkValue(context, value);
    if (getTypeTraits(type).plain) checkValueType(context, value, type);
    return;
  }
  const isWritable = checkAssignmentTarget(context, assignment, target);
  if (checkValue(context, value) === INVALID || !isWritable) return;
  if (operator) checkCompoundAssignment(context, assignment, operator, target);
  else
    coerceExpression(context, value, target.type, () =>
      messages.assignmentTypeMismatch(target, value),
    );
}

function checkCompoundAssignment(
  context: CheckerContext,
  assignment: AssignmentStatement,
  operator: AssignableOperator,
  target: Expression,
): void {
  const builtin = BINARY_OPERATORS[operator];
  const args = [target, assignment.value];
  const signature = resolveOverload(builtin, args, false);
  if (signature?.result === target.type) {
    convertArguments(context, assignment, builtin, signature, args);
  } else {
    context.report(
      assignment,
      messages.compoundAssignmentMismatch(operator, target, assignment.value),
    );
  }
}

export function checkIncrement(context: CheckerContext, increment: IncrementStatement): void {
  const { target } = increment;
  if (checkAssignmentTarget(context, increment, target) && !isInteger(target.type)) {
    context.report(increment, messages.nonIntegerIncrement(increment));
  }
}

export function checkCondition(context: CheckerContext, condition: Expression): boolean {
  checkValue(context, condition);
  return coerceExpression(context, condition, BOOL, flowMessages.notACondition);
}

export function checkAssertion(context: CheckerContext, { condition }: ConstAssert): void {
  if (!checkCondition(context, condition)) return;
  if (requireStage(context, condition, "const", "`const_assert`") && condition.value === false) {
    context.report(condition, flowMessages.assertionFailed(condition));
  }
}

export function checkReturn(context: CheckerContext, statement: ReturnStatement): void {
  const { name, type } = context.currentFunction as FunctionDeclaration;
  const { value } = statement;
  if (value === undefined) {
    if (type === VOID || type === INVALID) return;
    context.report(statement, functionMessages.missingReturnValue(name.text, type));
  } else if (checkValue(context, value) !== INVALID) {
    coerceExpression(context, value, type, () =>
      functionMessages.returnTypeMismatch(name.text, type, value),
    );
  }
}
