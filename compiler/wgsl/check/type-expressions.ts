/** Resolves type expressions, such as `array<vec3f, N>`, to types. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { Expression, Identifier } from "../ast.ts";
import { replaceLeafScalar } from "../builtins/conversions.ts";
import { getTypeSize } from "../layout.ts";
import { getTypeTraits } from "../traits.ts";
import {
  type AccessMode,
  type ArrayType,
  BOOL,
  F16,
  F32,
  getArrayType,
  getAtomicType,
  getBufferType,
  getPointerType,
  getScalarType,
  getTextureType,
  getVectorType,
  I32,
  INVALID,
  isInteger,
  type ScalarType,
  type Type,
  U32,
  type VectorType,
} from "../types.ts";
import { checkPointeeType, resolveAccess, resolveSpaceName } from "./address-spaces.ts";
import { concretizeExpression, requireStage } from "./coercion.ts";
import { type CheckerContext, getExtensionError, reportInvalid } from "./context.ts";
import { checkValue } from "./expressions.ts";
import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from "./limits.ts";
import * as bufferMessages from "./messages/buffers.ts";
import * as nameMessages from "./messages/names.ts";
import { f16NotEnabled } from "./messages/portability.ts";
import * as messages from "./messages/types.ts";
import {
  ACCESS_MODES,
  PREDECLARED,
  TEXEL_FORMATS,
  type TextureShape,
  type TypeGenerator,
} from "./predeclared.ts";

/** Template arguments whose count has been validated. */
type TemplateArguments = readonly [Expression, Expression?, Expression?];

export function resolveType(context: CheckerContext, expression: Expression): Type {
  expression.type =
    expression.kind === "identifier"
      ? resolveTypeName(context, expression)
      : reportInvalid(context, expression, messages.notAType(expression));
  return expression.type;
}

function resolveTypeName(context: CheckerContext, identifier: Identifier): Type {
  const { name, target, templateArgs } = identifier;
  const symbol = target ?? PREDECLARED.get(name);
  if (symbol === undefined || target?.type === INVALID) return INVALID;
  switch (symbol.kind) {
    case "generator":
      return instantiateGenerator(context, identifier, symbol);
    case "type":
    case "struct":
    case "alias":
      if (templateArgs)
        return reportInvalid(context, identifier, nameMessages.unexpectedTemplateArguments(name));
      if (!target && !context.extensions.has("f16") && getScalarType(symbol.type) === F16) {
        return reportInvalid(context, identifier, f16NotEnabled);
      }
      return symbol.type;
    default:
      return reportInvalid(context, identifier, nameMessages.notAType(name, symbol.kind));
  }
}

/** Returns the element of `choices` that `expression` names, such as an address space. */
export function resolveEnumerant<T extends string>(
  context: CheckerContext,
  expression: Expression,
  choices: readonly T[],
  description: string,
): T | undefined {
  if (
    expression.kind === "identifier" &&
    expression.target?.type === INVALID &&
    expression.target.kind === "external"
  )
    return undefined;
  if (expression.kind === "identifier" && !expression.target && !expression.templateArgs) {
    const choice = choices.find((name) => name === expression.name);
    if (choice || !PREDECLARED.has(expression.name)) return choice;
  }
  context.report(expression, messages.invalidEnumerant(expression, description, choices));
  return undefined;
}

function getValidArities(generator: TypeGenerator): readonly number[] {
  if (generator.category === "array") return [1, 2];
  if (generator.category === "buffer") return [0, 1];
  if (generator.category === "pointer") return [2, 3];
  return generator.category === "texture" && generator.shape.family === "storage" ? [2] : [1];
}

function instantiateGenerator(
  context: CheckerContext,
  identifier: Identifier,
  generator: TypeGenerator,
): Type {
  const { name, templateArgs = [] } = identifier;
  if (!getValidArities(generator).includes(templateArgs.length)) {
    return reportInvalid(
      context,
      identifier,
      messages.templateArityMismatch(name, templateArgs, generator.example),
    );
  }
  const args = templateArgs as TemplateArguments;
  const resolveWithElement = (
    choices: readonly ScalarType[],
    createType: (element: ScalarType) => Type,
  ): Type => {
    const element = resolveType(context, args[0]) as ScalarType;
    if (choices.includes(element)) return createType(element);
    return args[0].type === INVALID
      ? INVALID
      : reportInvalid(context, args[0], messages.invalidElementType(name, element, choices));
  };
  switch (generator.category) {
    case "numbers": {
      const { shape } = generator;
      const choices = shape.kind === "matrix" ? [F32, F16] : [F32, I32, U32, BOOL, F16];
      return resolveWithElement(choices, (element) => replaceLeafScalar(shape, element));
    }
    case "atomic":
      return resolveAtomicType(context, args[0]);
    case "buffer":
      return resolveBufferType(context, templateArgs[0]);
    case "texture":
      if (generator.shape.family === "storage") {
        return resolveStorageTexture(context, generator.shape, args);
      }
      return resolveWithElement([F32, I32, U32], (element) =>
        getTextureType({ ...generator.shape, element, format: undefined, access: "read" }),
      );
    case "array":
      return resolveArrayType(context, identifier, args);
    case "pointer":
      return resolvePointerType(context, args);
  }
}

function resolveAtomicType(context: CheckerContext, elementArg: Expression): Type {
  const element = resolveType(context, elementArg);
  if (element === INVALID) return INVALID;
  const error =
    element === getVectorType(2, U32)
      ? getExtensionError(context, "`atomic<vec2u>`", "atomic_vec2u_min_max")
      : element !== U32 &&
        element !== I32 &&
        messages.invalidElementType("atomic", element, [U32, I32]);
  return error
    ? reportInvalid(context, elementArg, error)
    : getAtomicType(element as ScalarType | VectorType);
}

function resolveBufferType(context: CheckerContext, sizeArg: Expression | undefined): Type {
  if (sizeArg === undefined) return getBufferType("runtime");
  const granularity = context.extensions.has("f16") ? 2 : 4;
  const error = bufferMessages.invalidBufferSize(granularity);
  const size = resolveCount(context, sizeArg, "a buffer's size", () => error);
  if (size === undefined) return INVALID;
  const isAligned = typeof size !== "number" || size % granularity === 0;
  return isAligned ? getBufferType(size) : reportInvalid(context, sizeArg, error);
}

function resolveStorageTexture(
  context: CheckerContext,
  shape: TextureShape,
  args: TemplateArguments,
): Type {
  const format = resolveEnumerant(context, args[0], [...TEXEL_FORMATS.keys()], "a texel format");
  const access = resolveEnumerant(context, args[1] as Expression, ACCESS_MODES, "an access mode");
  const element = TEXEL_FORMATS.get(format ?? "");
  return element && access ? getTextureType({ ...shape, element, format, access }) : INVALID;
}

function resolvePointerType(
  context: CheckerContext,
  [spaceArg, elementArg, accessArg]: TemplateArguments,
): Type {
  const space = resolveSpaceName(context, spaceArg);
  const element = resolveType(context, elementArg as Expression);
  const access: AccessMode | undefined = space && resolveAccess(context, space, accessArg);
  if (!space || !access || element === INVALID) return INVALID;
  const isStorable = checkPointeeType(context, elementArg as Expression, element, space, access);
  return isStorable ? getPointerType(space, element, access) : INVALID;
}

function resolveArrayType(
  context: CheckerContext,
  span: Span,
  [elementArg, countArg]: TemplateArguments,
): Type {
  const element = resolveType(context, elementArg);
  // The element count is evaluated even inside a short-circuited operand.
  const count = countArg
    ? resolveCount(
        { ...context, evaluating: true },
        countArg,
        "an array's length",
        messages.invalidArrayLength,
      )
    : "runtime";
  if (element === INVALID || count === undefined) return INVALID;
  return createCheckedArray(context, span, element, count);
}

/** Resolves a positive integer or an override-expression. `consumer` names it in messages. */
function resolveCount(
  context: CheckerContext,
  count: Expression,
  consumer: string,
  createError: (count: Expression) => DiagnosticMessage,
): ArrayType["count"] | undefined {
  const type = checkValue(context, count);
  if (type === INVALID || !requireStage(context, count, "override", consumer)) {
    return undefined;
  }
  if (!isInteger(type) || Number(count.value) < 1) {
    context.report(count, createError(count));
    return undefined;
  }
  if (count.stage === "override") return count.kind === "identifier" ? count.target : count;
  return concretizeExpression(context, count) === INVALID ? undefined : Number(count.value);
}

export function createCheckedArray(
  context: CheckerContext,
  span: Span,
  element: Type,
  count: ArrayType["count"],
): Type {
  const { plain, sizedBy } = getTypeTraits(element);
  if (!plain || sizedBy !== "constant")
    return reportInvalid(context, span, messages.invalidArrayElement(element));
  return checkTypeLimits(context, span, getArrayType(element, count));
}

export function checkTypeLimits(context: CheckerContext, span: Span, type: Type): Type {
  const { depth } = getTypeTraits(type);
  if (depth > MAX_TYPE_DEPTH)
    return reportInvalid(context, span, messages.typeTooDeep(depth, MAX_TYPE_DEPTH));
  return getTypeSize(type) > MAX_TYPE_BYTES
    ? reportInvalid(context, span, messages.typeTooLarge(type))
    : type;
}
