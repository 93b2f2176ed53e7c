/** Checks calls of user functions and builtins. `constructors.ts` checks value constructors. */

import type {
  CallExpression,
  ConstValue,
  Expression,
  FunctionDeclaration,
  Identifier,
} from "../ast.ts";
import { getBitcastBuiltin } from "../builtins/bitcast.ts";
import { BUFFER_VIEWS, createBufferViewBuiltin } from "../builtins/buffers.ts";
import type { Builtin, LaneArgument, OverloadSignature } from "../builtins/builtin.ts";
import { BUILTIN_FUNCTIONS } from "../builtins/functions.ts";
import { resolveOverload } from "../builtins/overloads.ts";
import { getComponents } from "../constants/values.ts";
import { INVALID, type Type, VOID } from "../types.ts";
import { applyOverload } from "./apply.ts";
import { findAttribute } from "./attributes.ts";
import { checkBufferView, isBufferPointerConvertible } from "./buffer-views.ts";
import { coerceExpression, getLatestStage, requireStage } from "./coercion.ts";
import { checkConstructor } from "./constructors.ts";
import { type CheckerContext, reportInvalid } from "./context.ts";
import { checkValues } from "./expressions.ts";
import { missingViewType } from "./messages/buffers.ts";
import * as messages from "./messages/calls.ts";
import * as nameMessages from "./messages/names.ts";
import { PREDECLARED } from "./predeclared.ts";
import { getShaderStage, inheritRestrictions, restrictStages } from "./stages.ts";
import { resolveType } from "./type-expressions.ts";

/** The texture builtin parameters that must be const-expressions, with their inclusive ranges. */
const CONSTANT_ROLES = new Map([
  ["offset", { min: -8, max: 7 }],
  ["component", { min: 0, max: 3 }],
]);

/** Returns the result type, which is `VOID` if the callee returns no value. */
export function checkCall(context: CheckerContext, call: CallExpression): Type {
  const { callee } = call;
  const { name, target } = callee;
  if (!checkValues(context, call.args) || target?.type === INVALID) return INVALID;
  const kind = target?.kind ?? PREDECLARED.get(name)?.kind;
  switch (kind) {
    case undefined:
      return INVALID;
    case "function":
      return checkFunctionCall(context, call, target as FunctionDeclaration);
    case "builtin": {
      const builtin = findBuiltin(context, callee);
      return builtin ? checkBuiltinCall(context, call, builtin) : INVALID;
    }
    case "struct":
    case "alias":
    case "type":
    case "generator":
      return checkConstructor(context, call);
    default:
      return reportInvalid(context, callee, nameMessages.notCallable(name, kind));
  }
}

/** Checks a call statement, which discards the result. */
export function checkCallStatement(context: CheckerContext, call: CallExpression): void {
  call.type = checkCall(context, call);
  if (call.type === INVALID || call.type === VOID) return;
  const { name, target } = call.callee;
  const isDiscardable =
    call.calleeKind === "function"
      ? !findAttribute(target?.attributes ?? [], "must_use")
      : call.calleeKind === "builtin" && BUILTIN_FUNCTIONS.get(name)?.discardable;
  if (!isDiscardable) context.report(call, messages.unusedResult(call));
}

function checkFunctionCall(
  context: CheckerContext,
  call: CallExpression,
  target: FunctionDeclaration,
): Type {
  const { callee, args } = call;
  const { parameters } = target;
  if (callee.templateArgs)
    return reportInvalid(context, callee, nameMessages.unexpectedTemplateArguments(callee.name));
  if (getShaderStage(target))
    return reportInvalid(context, callee, messages.entryPointCalled(callee.name));
  if (args.length !== parameters.length) {
    return reportInvalid(
      context,
      call,
      messages.argumentCountMismatch(callee.name, target, args.length),
    );
  }
  parameters.forEach((parameter, i) => {
    const argument = args[i] as Expression;
    if (isBufferPointerConvertible(argument.type, parameter.type)) return;
    coerceExpression(context, argument, parameter.type, (arg) =>
      messages.argumentTypeMismatch(callee.name, parameter, arg),
    );
  });
  call.calleeKind = "function";
  call.stage = "runtime";
  if (context.currentFunction) {
    context.currentFunction.calls.push(call);
    inheritRestrictions(context.currentFunction, target, call);
  }
  return target.type;
}

function findBuiltin(context: CheckerContext, callee: Identifier): Builtin | undefined {
  const { name, templateArgs } = callee;
  const isBufferView = BUFFER_VIEWS.has(name);
  if (name !== "bitcast" && !isBufferView) {
    if (templateArgs === undefined) return BUILTIN_FUNCTIONS.get(name);
    context.report(callee, nameMessages.unexpectedTemplateArguments(name));
    return undefined;
  }
  const result =
    templateArgs?.length === 1 ? resolveType(context, templateArgs[0] as Expression) : VOID;
  if (isBufferView) {
    if (result === VOID) context.report(callee, missingViewType(name));
    return result === VOID || result === INVALID
      ? undefined
      : createBufferViewBuiltin(name, result);
  }
  const bitcast = getBitcastBuiltin(result);
  if (bitcast === undefined && result !== INVALID)
    context.report(callee, messages.invalidBitcastType);
  return bitcast;
}

function checkBuiltinCall(context: CheckerContext, call: CallExpression, builtin: Builtin): Type {
  const { args } = call;
  call.stage = builtin.constant ? getLatestStage(args) : "runtime";
  const signature = resolveOverload(builtin, args, call.stage === "const");
  if (signature === undefined)
    return reportInvalid(context, call, messages.noOverload(call, builtin));
  call.calleeKind = "builtin";
  if (context.currentFunction) {
    context.currentFunction.calls.push(call);
    if (builtin.stages)
      restrictStages(context.currentFunction, builtin.stages, call.callee, `\`${builtin.name}\``);
  }
  const type = applyOverload(context, call, builtin, signature, args);
  if (type.kind === "pointer") return checkBufferView(context, call, type);
  if (type === INVALID) return INVALID;
  if (signature.roles) checkConstantArguments(context, args, signature);
  if (builtin.lane) checkLaneArgument(context, call, builtin.lane);
  return type;
}

function checkConstantArguments(
  context: CheckerContext,
  args: readonly Expression[],
  { roles }: OverloadSignature,
): void {
  roles?.forEach((role, i) => {
    const range = CONSTANT_ROLES.get(role);
    const arg = args[i] as Expression;
    if (range && requireStage(context, arg, "const", `a texture's ${role}`))
      checkArgumentRange(context, arg, role, range);
  });
}

function checkLaneArgument(
  context: CheckerContext,
  { callee, args }: CallExpression,
  { role, limit, mustBe }: LaneArgument,
): void {
  const arg = args[1] as Expression;
  const hasKnownValue =
    mustBe === "constant"
      ? requireStage(context, arg, "const", `the ${role} of \`${callee.name}\``)
      : arg.stage === "const" && context.evaluating;
  if (hasKnownValue) checkArgumentRange(context, arg, role, { min: 0, max: limit - 1 });
}

/** `arg` is a const-expression. */
function checkArgumentRange(
  context: CheckerContext,
  arg: Expression,
  role: string,
  range: { min: number; max: number },
): void {
  if (!context.evaluating) {
    context.report(arg, messages.unevaluatedArgument(role));
    return;
  }
  const components = getComponents(arg.value as ConstValue).map(Number);
  const invalid = components.find((value) => value < range.min || value > range.max);
  if (invalid !== undefined) context.report(arg, messages.outOfRange(role, invalid, range));
}
