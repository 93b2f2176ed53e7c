/**
 * Annotates each expression with its type, its stage, its value if constant, and its memory view if
 * any. Expressions are typed bottom-up, and a parent then converts its abstract operands.
 */

import type { Declaration, Expression, Identifier, Literal } from "../ast.ts";
import { getTypeTraits } from "../traits.ts";
import { F16, INVALID, type Type, VOID } from "../types.ts";
import { checkAddressOf, checkDereference, checkIndex, checkMember } from "./access.ts";
import { checkCall } from "./calls.ts";
import { type CheckerContext, reportInvalid } from "./context.ts";
import * as memoryMessages from "./messages/memory.ts";
import * as nameMessages from "./messages/names.ts";
import { f16NotEnabled } from "./messages/portability.ts";
import { checkBinary, checkUnary } from "./operators.ts";
import { PREDECLARED } from "./predeclared.ts";
import { restrictByVariable } from "./stages.ts";

/** Checks `expression` without applying the load rule, so it may remain a reference. */
export function checkExpression(context: CheckerContext, expression: Expression): Type {
  const type = inferType(context, expression);
  expression.type = type;
  return type;
}

/** Checks `expression` as a value, applying the load rule if it is a reference. */
export function checkValue(context: CheckerContext, expression: Expression): Type {
  const type = checkExpression(context, expression);
  return type.kind === "scalar" || type.kind === "vector"
    ? type
    : applyLoadRule(context, expression);
}

/** Checks all `expressions`, even after an error, and returns whether all are valid. */
export function checkValues(context: CheckerContext, expressions: readonly Expression[]): boolean {
  let isValid = true;
  for (const expression of expressions)
    isValid = checkValue(context, expression) !== INVALID && isValid;
  return isValid;
}

/** The load rule: only a reference to a constructible type can be read. */
function applyLoadRule(context: CheckerContext, expression: Expression): Type {
  const { view, type } = expression;
  if (view === undefined || view.space === "handle" || type.kind === "pointer") return type;
  if (type !== INVALID && !getTypeTraits(type).constructible) {
    expression.type = reportInvalid(context, expression, memoryMessages.notLoadable(expression));
  }
  return expression.type;
}

function inferType(context: CheckerContext, expression: Expression): Type {
  switch (expression.kind) {
    case "literal":
      return checkLiteral(context, expression);
    case "identifier":
      return checkIdentifier(context, expression);
    case "call": {
      const type = checkCall(context, expression);
      if (type !== VOID) return type;
      return reportInvalid(
        context,
        expression,
        nameMessages.voidCallAsValue(expression.callee.name),
      );
    }
    case "member":
      return checkMember(context, expression);
    case "index":
      return checkIndex(context, expression);
    case "binary":
      return checkBinary(context, expression);
    case "unary":
      if (expression.operator === "&") return checkAddressOf(context, expression);
      if (expression.operator === "*") return checkDereference(context, expression);
      return checkUnary(context, expression, expression.operator);
  }
}

function checkLiteral(context: CheckerContext, literal: Literal): Type {
  return literal.type === F16 && !context.extensions.has("f16")
    ? reportInvalid(context, literal, f16NotEnabled)
    : literal.type;
}

function checkIdentifier(context: CheckerContext, identifier: Identifier): Type {
  const { name, target } = identifier;
  if (target === undefined) {
    const kind = PREDECLARED.get(name)?.kind;
    return kind ? reportInvalid(context, identifier, nameMessages.notAValue(name, kind)) : INVALID;
  }
  if (target.type === INVALID) return INVALID;
  if (target.kind === "function" || target.kind === "struct" || target.kind === "alias") {
    return reportInvalid(context, identifier, nameMessages.notAValue(name, target.kind));
  }
  if (identifier.templateArgs)
    return reportInvalid(context, identifier, nameMessages.unexpectedTemplateArguments(name));
  bindIdentifier(context, identifier, target);
  return target.type;
}

function bindIdentifier(
  context: CheckerContext,
  identifier: Identifier,
  target: Declaration,
): void {
  identifier.stage =
    target.kind === "const" || target.kind === "override" ? target.kind : "runtime";
  switch (target.kind) {
    case "const":
      identifier.value = target.initializer?.value;
      break;
    case "parameter":
      if (target.type.kind === "pointer") {
        identifier.view = { space: target.type.space, access: target.type.access, root: target };
      }
      break;
    case "let":
    case "var":
    case "override": {
      const { currentFunction } = context;
      identifier.view = target.view;
      if (target.scope === "module" && currentFunction && !currentFunction.globals.has(target)) {
        currentFunction.globals.set(target, identifier);
        restrictByVariable(currentFunction, target, identifier);
      }
    }
  }
}
