import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import { BEHAVIOR, type FunctionDeclaration, type Identifier, type Parameter } from "../ast.ts";
import { setFunctionExtensions } from "../extensions.ts";
import { getTypeTraits } from "../traits.ts";
import { INVALID, type Type, VOID } from "../types.ts";
import { checkValueType } from "./address-spaces.ts";
import { checkAttributes, findAttribute } from "./attributes.ts";
import type { CheckerContext } from "./context.ts";
import { checkBlock, FUNCTION_BODY_JUMPS } from "./control-flow.ts";
import { checkInterface } from "./entry-points.ts";
import { MAX_PARAMETERS } from "./limits.ts";
import * as messages from "./messages/functions.ts";
import { checkRestrictions } from "./stages.ts";
import { resolveType } from "./type-expressions.ts";

export function checkFunction(context: CheckerContext, declaration: FunctionDeclaration): void {
  const { name, attributes, parameters, returnAttributes, body } = declaration;
  setFunctionExtensions(declaration, context.extensions);
  const wellFormed = [
    checkAttributes(context, attributes, "function"),
    ...parameters.map((parameter) => checkParameter(context, parameter)),
    checkAttributes(context, returnAttributes, "return type"),
  ];
  const returnType = resolveReturnType(context, declaration);
  if (parameters.length > MAX_PARAMETERS) {
    context.report(name, messages.tooManyParameters(name.text, parameters.length, MAX_PARAMETERS));
  }
  declaration.type = returnType;
  if (wellFormed.every(Boolean) && returnType !== INVALID) checkInterface(context, declaration);

  context.currentFunction = declaration;
  context.localBytes = 0;
  const behaviors = checkBlock(context, body, FUNCTION_BODY_JUMPS);
  context.currentFunction = undefined;
  if (behaviors & BEHAVIOR.next && returnType !== VOID && returnType !== INVALID) {
    const closingBrace = { source: body.source, start: body.end - 1, end: body.end };
    context.report(closingBrace, messages.missingReturn(name.text, returnType));
  }
  checkRestrictions(declaration, context.report);
}

function checkParameter(context: CheckerContext, parameter: Parameter): boolean {
  const { annotation, attributes } = parameter;
  const type = resolveType(context, annotation);
  const isValid =
    (!getTypeTraits(type).plain && type.kind !== "buffer") ||
    checkPassedByValue(context, annotation, messages.invalidParameterType);
  parameter.type = isValid ? type : INVALID;
  return checkAttributes(context, attributes, "parameter") && parameter.type !== INVALID;
}

function resolveReturnType(context: CheckerContext, declaration: FunctionDeclaration): Type {
  const { name, attributes, returnAnnotation } = declaration;
  if (returnAnnotation === undefined) {
    const mustUse = findAttribute(attributes, "must_use");
    if (mustUse) context.report(mustUse, messages.mustUseWithoutReturnType(name.text));
    return VOID;
  }
  const type = resolveType(context, returnAnnotation);
  if (type === INVALID) return INVALID;
  return checkPassedByValue(context, returnAnnotation, messages.invalidReturnType) ? type : INVALID;
}

function checkPassedByValue(
  context: CheckerContext,
  annotation: Identifier,
  createError: (type: Type) => DiagnosticMessage,
): boolean {
  const { type } = annotation;
  if (getTypeTraits(type).constructible) return checkValueType(context, annotation, type);
  context.report(annotation, createError(type));
  return false;
}
