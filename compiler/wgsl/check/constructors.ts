/**
 * Checks value constructors. A call with no arguments yields the zero value. A call with one
 * argument of the same shape is a conversion. Otherwise the arguments are the components, each
 * converted automatically. `vec3(…)`, `mat2x2(…)` and `array(…)` first infer their type from them.
 */

import type { CallExpression, ConstValue, Expression } from "../ast.ts";
import {
  findCommonType,
  getConcreteType,
  getLeafScalar,
  replaceLeafScalar,
} from "../builtins/conversions.ts";
import { convertValue } from "../constants/evaluate.ts";
import { createZeroValue } from "../constants/values.ts";
import { getTypeTraits } from "../traits.ts";
import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  countElements,
  F32,
  getElementType,
  getScalarOrVectorType,
  getVectorWidth,
  INVALID,
  isFloat,
  type MatrixType,
  type ScalarType,
  type Type,
  type VectorType,
} from "../types.ts";
import { checkValueType } from "./address-spaces.ts";
import { coerceExpression, getLatestStage, hasValue } from "./coercion.ts";
import { type CheckerContext, replaceHint, reportInvalid } from "./context.ts";
import { MAX_CONSTRUCTOR_ARGUMENTS } from "./limits.ts";
import * as messages from "./messages/constructors.ts";
import { notRepresentable } from "./messages/expressions.ts";
import { PREDECLARED } from "./predeclared.ts";
import { createCheckedArray, resolveType } from "./type-expressions.ts";

export function checkConstructor(context: CheckerContext, call: CallExpression): Type {
  call.calleeKind = "constructor";
  call.stage = getLatestStage(call.args);
  const type = inferType(context, call) ?? resolveType(context, call.callee);
  call.callee.type = type;
  if (type === INVALID) return INVALID;
  if (!getTypeTraits(type).constructible) {
    return reportInvalid(context, call.callee, messages.notConstructible(type));
  }
  const isValid = checkValueType(context, call.callee, type);
  return isValid && constructValue(context, call, type) ? type : INVALID;
}

function inferType(context: CheckerContext, call: CallExpression): Type | undefined {
  const { callee, args } = call;
  const generator = callee.target || callee.templateArgs ? undefined : PREDECLARED.get(callee.name);
  if (generator?.kind !== "generator") return undefined;
  const concretizeIfRuntime = (type: Type): Type =>
    call.stage === "const" ? type : getConcreteType(type);
  if (generator.category === "array" && args.length > 0) {
    const element = concretizeIfRuntime(findCommonType(args.map(({ type }) => type)));
    return createCheckedArray(context, call, element, args.length);
  }
  if (generator.category !== "numbers") return undefined;
  const { shape } = generator;
  if (shape.kind === "matrix" && args.length === 0) return undefined;
  const leaves = args.map(({ type }) => getLeafScalar(type) ?? ABSTRACT_INT);
  // Prefer a float type, so that a mismatch is reported on the integer arguments.
  const preferred = leaves.find(isFloat) ?? leaves[0] ?? ABSTRACT_INT;
  const leaf = findCommonType([preferred, ...leaves]) as ScalarType;
  if (shape.kind !== "matrix" || isFloat(leaf))
    return concretizeIfRuntime(replaceLeafScalar(shape, leaf));
  return replaceLeafScalar(shape, leaf === ABSTRACT_INT ? ABSTRACT_FLOAT : F32);
}

function constructValue(context: CheckerContext, call: CallExpression, type: Type): boolean {
  const { args } = call;
  const [first] = args;
  if (first === undefined) {
    call.value = createZeroValue(type);
    return true;
  }
  if (args.length === 1 && isConversion(first.type, type)) {
    return convertArgument(context, call, first, type);
  }
  switch (type.kind) {
    case "vector":
      return constructVector(context, call, type);
    case "matrix":
      return constructMatrix(context, call, type);
    case "array":
    case "struct":
      return constructAggregate(context, call, type);
    default:
      context.report(call, messages.notAScalar(call, type));
      return false;
  }
}

function isConversion(from: Type, to: Type): boolean {
  const isScalarVectorOrMatrix =
    to.kind === "scalar" || to.kind === "vector" || to.kind === "matrix";
  return (
    isScalarVectorOrMatrix &&
    from.kind === to.kind &&
    replaceLeafScalar(from, getLeafScalar(to) as ScalarType) === to
  );
}

function convertArgument(
  context: CheckerContext,
  call: CallExpression,
  arg: Expression,
  type: Type,
): boolean {
  if (arg.value === undefined || !context.evaluating) return true;
  const to = getLeafScalar(type) as ScalarType;
  call.value = convertValue(arg.value, getLeafScalar(arg.type) as ScalarType, to);
  if (call.value === undefined) context.report(arg, notRepresentable(arg, to));
  return call.value !== undefined;
}

/** Converts each argument to its component type, and builds the value if all have values. */
function constructFromComponents(
  context: CheckerContext,
  call: CallExpression,
  type: Type,
  getComponentType: (arg: Expression, index: number) => Type,
  buildValue = (components: ConstValue[]): ConstValue => components,
): boolean {
  const { args } = call;
  const isValid = args.every((arg, index) =>
    coerceExpression(context, arg, getComponentType(arg, index), (_, to) =>
      messages.componentTypeMismatch(type, index, arg, to),
    ),
  );
  if (isValid && context.evaluating && args.every(hasValue)) {
    call.value = buildValue(args.map(({ value }) => value as ConstValue));
  }
  return isValid;
}

function constructVector(context: CheckerContext, call: CallExpression, type: VectorType): boolean {
  const { width, element } = type;
  let count = 0;
  for (const arg of call.args) count += getVectorWidth(arg.type);
  if (count !== width && count !== 1) {
    context.report(call, messages.componentCountMismatch(call, type, count));
    return false;
  }
  return constructFromComponents(
    context,
    call,
    type,
    (arg) => getScalarOrVectorType(element, getVectorWidth(arg.type)),
    (components) =>
      count === 1 ? Array(width).fill(components[0]) : ([] as ConstValue[]).concat(...components),
  );
}

function constructMatrix(context: CheckerContext, call: CallExpression, type: MatrixType): boolean {
  const { columns, rows, element } = type;
  const count = call.args.length;
  if (count === columns && call.args[0]?.type.kind !== "scalar") {
    return constructFromComponents(context, call, type, () => getElementType(type));
  }
  if (count !== columns * rows) {
    context.report(call, messages.invalidMatrixArguments(call, type));
    return false;
  }
  const toColumns = (components: ConstValue[]): ConstValue =>
    [0, 1, 2, 3].slice(0, columns).map((i) => components.slice(i * rows, (i + 1) * rows));
  return constructFromComponents(context, call, type, () => element, toColumns);
}

function constructAggregate(context: CheckerContext, call: CallExpression, type: Type): boolean {
  const count = countElements(type);
  if (call.args.length !== count) {
    const message = messages.valueCountMismatch(type, count, call.args.length);
    context.report(call, replaceHint(message, context.environment?.getValueHint?.(type)));
    return false;
  }
  if (count > MAX_CONSTRUCTOR_ARGUMENTS) {
    context.report(call.callee, messages.tooManyElements(count, MAX_CONSTRUCTOR_ARGUMENTS));
    return false;
  }
  return constructFromComponents(context, call, type, (_, index) => getElementType(type, index));
}
