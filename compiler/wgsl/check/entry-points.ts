/** Checks a function's pipeline interface: its stage, workgroup size, inputs and outputs. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { Attribute, Expression, FunctionDeclaration } from "../ast.ts";
import type { ShaderStage } from "../builtins/builtin.ts";
import { findCommonType, getConcreteType } from "../builtins/conversions.ts";
import { getScalarType, isInteger, type Type } from "../types.ts";
import { findAttribute } from "./attributes.ts";
import { coerceExpression, concretizeExpression, requireStage } from "./coercion.ts";
import type { CheckerContext } from "./context.ts";
import { checkValues } from "./expressions.ts";
import { MAX_STAGE_IO_VALUES } from "./limits.ts";
import * as messages from "./messages/entry-points.ts";
import {
  BUILTIN_VALUES,
  checkIoAttributes,
  formatLocation,
  getAttributeKeywords,
  type StageInterface,
} from "./stage-io.ts";
import { getShaderStage, isStageAttribute } from "./stages.ts";

/** A parameter, a return value, or a member of a struct that is used as either. */
interface IoValue {
  readonly name: Span;
  readonly attributes: readonly Attribute[];
  readonly type: Type;
}

/** Requires that the function's types are valid and its attributes are well formed. */
export function checkInterface(context: CheckerContext, declaration: FunctionDeclaration): void {
  const { name, attributes, parameters, returnAnnotation, returnAttributes, type } = declaration;
  const stage = getShaderStage(declaration);
  const results = returnAnnotation
    ? [{ name: returnAnnotation, attributes: returnAttributes, type }]
    : [];
  const secondStage = attributes.filter(isStageAttribute)[1];
  if (secondStage) context.report(secondStage, messages.multipleStages(name.text));
  checkWorkgroupSize(context, declaration, stage);
  checkSubgroupSize(context, declaration, stage);
  if (stage === undefined) {
    const misplaced =
      parameters.find((ioValue) => ioValue.attributes[0])?.attributes[0] ?? returnAttributes[0];
    if (misplaced) context.report(misplaced, messages.notAnEntryPoint(name.text, misplaced.name));
    return;
  }
  checkStageInterface(context, `${stage} input`, parameters);
  const outputs = checkStageInterface(context, `${stage} output`, results);
  if (stage === "vertex" && outputs?.has("@builtin(position)") === false) {
    context.report(name, messages.missingPosition(name.text));
  }
}

function checkWorkgroupSize(
  context: CheckerContext,
  { name, attributes }: FunctionDeclaration,
  stage: ShaderStage | undefined,
): void {
  const attribute = findAttribute(attributes, "workgroup_size");
  if ((attribute !== undefined) !== (stage === "compute")) {
    context.report(
      attribute ?? name,
      attribute ? messages.misplacedWorkgroupSize : messages.missingWorkgroupSize(name.text),
    );
  }
  if (attribute === undefined || !checkValues(context, attribute.args)) return;
  const type = getConcreteType(findCommonType(attribute.args.map((arg) => arg.type)));
  let invocationCount = 1;
  for (const arg of attribute.args) {
    if (!requireStage(context, arg, "override", "`@workgroup_size`")) return;
    if (!coerceExpression(context, arg, type, () => messages.invalidWorkgroupSize)) return;
    const size = Number(arg.value ?? 1);
    invocationCount *= size;
    if (!isInteger(type) || size < 1 || invocationCount >= 2 ** 32) {
      context.report(arg, messages.invalidWorkgroupSize);
      return;
    }
  }
}

function checkSubgroupSize(
  context: CheckerContext,
  { attributes }: FunctionDeclaration,
  stage: ShaderStage | undefined,
): void {
  const attribute = findAttribute(attributes, "subgroup_size");
  if (attribute === undefined || !checkValues(context, attribute.args)) return;
  const [arg] = attribute.args as [Expression];
  if (stage !== "compute") context.report(attribute, messages.misplacedSubgroupSize);
  else if (requireStage(context, arg, "override", "`@subgroup_size`")) {
    const isPowerOfTwo = Number.isInteger(Math.log2(Number(arg.value ?? 1)));
    if (isInteger(arg.type) && isPowerOfTwo) concretizeExpression(context, arg);
    else context.report(arg, messages.invalidSubgroupSize);
  }
}

/** Returns the `@builtin(…)` and `@location(…)` attributes in use, or undefined on an error. */
function checkStageInterface(
  context: CheckerContext,
  stageInterface: StageInterface,
  ioValues: readonly IoValue[],
): Set<string> | undefined {
  const usedAttributes = new Set<string>();
  let isValid = true;
  for (const ioValue of ioValues) {
    if (!checkIoAttributes(context, ioValue.attributes, ioValue.type)) return undefined;
    const members = ioValue.type.kind === "struct" ? ioValue.type.declaration?.members : undefined;
    const valueCount = usedAttributes.size + (members?.length ?? 1);
    if (valueCount > MAX_STAGE_IO_VALUES) {
      context.report(
        ioValue.name,
        messages.tooManyIoValues(stageInterface, valueCount, MAX_STAGE_IO_VALUES),
      );
      return undefined;
    }
    for (const leaf of members ?? [ioValue]) {
      const error = registerIoValue(leaf, stageInterface, usedAttributes);
      if (error) context.report(leaf.name, error);
      isValid &&= !error;
    }
  }
  return isValid ? usedAttributes : undefined;
}

function registerIoValue(
  { name, attributes, type }: IoValue,
  stageInterface: StageInterface,
  usedAttributes: Set<string>,
): DiagnosticMessage | undefined {
  const [builtin] = getAttributeKeywords(attributes, "builtin");
  const ioAttribute = builtin ? `@builtin(${builtin})` : formatLocation(attributes);
  if (ioAttribute === undefined) return messages.missingIoAttribute(name, type, stageInterface);
  if (usedAttributes.has(ioAttribute))
    return messages.duplicateIoAttribute(ioAttribute, stageInterface);
  usedAttributes.add(ioAttribute);
  if (builtin) {
    const allowedInterfaces = BUILTIN_VALUES.get(builtin)?.interfaces ?? [];
    return allowedInterfaces.includes(stageInterface)
      ? undefined
      : messages.misplacedBuiltin(ioAttribute, stageInterface, allowedInterfaces);
  }
  if (stageInterface.startsWith("compute")) return messages.locationInComputeShader;
  if (stageInterface !== "fragment output" && findAttribute(attributes, "blend_src"))
    return messages.misplacedBuiltin("@blend_src", stageInterface, ["fragment output"]);

  const isInterpolated = stageInterface === "vertex output" || stageInterface === "fragment input";
  const needsFlat = isInterpolated && isInteger(getScalarType(type));
  return needsFlat && !findAttribute(attributes, "interpolate")
    ? messages.integerNotFlat
    : undefined;
}
