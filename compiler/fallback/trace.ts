/**
 * Executes a function symbolically, producing a dataflow graph without control flow. The sandbox
 * rules guarantee that loops can be unrolled and calls inlined. Both sides of a conditional are
 * executed, each under a lane mask, and a write preserves the old value in the inactive lanes.
 */

import { getIterationCount } from "../sandbox/loops.ts";
import { getCallee } from "../wgsl/analysis/call-graph.ts";
import { getExternalRoot } from "../wgsl/analysis/externals.ts";
import {
  type AssignmentStatement,
  BEHAVIOR,
  type BinaryExpression,
  type CallExpression,
  type Declaration,
  type Expression,
  type ForStatement,
  type FunctionDeclaration,
  type IfStatement,
  type IncrementStatement,
  type MemberAccess,
  type Statement,
  type SwitchStatement,
} from "../wgsl/ast.ts";
import { isOptionalMemberAccess } from "../wgsl/check/access.ts";
import { createZeroValue } from "../wgsl/constants/values.ts";
import { getPointeeType, type StructType } from "../wgsl/types.ts";
import { applyBuiltin, applySwizzle, traceConstructor } from "./builtins.ts";
import {
  addSizeSteps,
  type CallFrame,
  createVariable,
  enterNode,
  loadReference,
  resolveOptionalMember,
  type TraceEnvironment,
  type VariableReference,
} from "./call-frame.ts";
import { readComponent, selectValue, toTracedValue, writeComponent } from "./composites.ts";
import type { ExternalTracer } from "./externals.ts";
import { getSampleFrameValue } from "./frame-values.ts";
import {
  type TracedScalar,
  type TracedValue,
  traceAnd,
  traceEquals,
  traceNot,
  traceOr,
} from "./graph.ts";

export function traceFunction(
  entry: FunctionDeclaration,
  args: readonly TracedValue[],
  environment: TraceEnvironment,
): TracedValue {
  const references = entry.parameters.map(({ type }, index) =>
    createVariable(args[index] as TracedValue, type, 1),
  );
  return inlineCall(entry, references, { environment, stepCount: 0, depth: 0 }, 1);
}

function inlineCall(
  callee: FunctionDeclaration,
  args: readonly VariableReference[],
  context: CallFrame["context"],
  activeMask: TracedScalar,
): TracedValue {
  const references = new Map(
    callee.parameters.map((parameter, index) => [parameter, args[index] as VariableReference]),
  );
  const frame: CallFrame = {
    context,
    returnType: callee.type,
    references,
    activeMask,
    breakMask: 0,
    continueMask: 0,
    result: undefined,
  };
  executeStatement(callee.body, frame);
  return frame.result ?? toTracedValue(createZeroValue(callee.type));
}

function executeStatement(statement: Statement | undefined, frame: CallFrame): void {
  if (!statement || frame.activeMask === 0) return;
  enterNode(frame);
  switch (statement.kind) {
    case "block":
      for (const inner of statement.statements) executeStatement(inner, frame);
      break;
    case "let":
    case "var": {
      const { initializer, type } = statement;
      addSizeSteps(frame, type);
      const reference = initializer
        ? bindExpression(initializer, frame)
        : createVariable(toTracedValue(createZeroValue(type)), type, frame.activeMask);
      frame.references.set(statement, reference);
      break;
    }
    case "assignment":
    case "increment":
      executeAssignment(statement, frame);
      break;
    case "call-statement":
      evaluateExpression(statement.call, frame);
      break;
    case "if":
      executeIf(statement, frame);
      break;
    case "switch":
      executeSwitch(statement, frame);
      break;
    case "for":
      executeForLoop(statement, frame);
      break;
    case "return": {
      const value = statement.value ? evaluateExpression(statement.value, frame) : 0;
      frame.result =
        frame.result === undefined
          ? value
          : selectValue(frame.activeMask, value, frame.result, frame.returnType);
      frame.activeMask = 0;
      break;
    }
    case "break":
      frame.breakMask = traceOr(frame.breakMask, frame.activeMask);
      frame.activeMask = 0;
      break;
    case "continue":
      frame.continueMask = traceOr(frame.continueMask, frame.activeMask);
      frame.activeMask = 0;
      break;
  }
  frame.context.depth--;
}

function executeAssignment(
  statement: AssignmentStatement | IncrementStatement,
  frame: CallFrame,
): void {
  const { target } = statement;
  const reference = target && resolveReference(target, frame);
  const operator =
    statement.kind === "increment" ? statement.operator.charAt(0) : statement.operator;
  const oldValue = reference && operator ? loadReference(reference) : 0;
  let value = statement.kind === "increment" ? 1 : evaluateExpression(statement.value, frame);
  if (!target || !reference) return;
  if (operator) {
    const right = statement.kind === "increment" ? target : statement.value;
    value = applyBuiltin(operator, [oldValue, value], [target.type, right.type], target.type);
  }
  const { variable, path } = reference;
  variable.value = writeComponent(
    variable.value,
    variable.type,
    path,
    value,
    frame.activeMask === variable.laneMask ? 1 : frame.activeMask,
  );
}

/** Executes `statement` under `laneMask`, and returns the mask of the lanes that reach its end. */
function executeMasked(
  laneMask: TracedScalar,
  statement: Statement | undefined,
  frame: CallFrame,
): TracedScalar {
  frame.activeMask = laneMask;
  executeStatement(statement, frame);
  return frame.activeMask;
}

function executeIf(
  { condition, consequent, alternate, behaviors }: IfStatement,
  frame: CallFrame,
): void {
  const { activeMask } = frame;
  const conditionMask = evaluateExpression(condition, frame) as TracedScalar;
  const afterConsequent = executeMasked(traceAnd(conditionMask, activeMask), consequent, frame);
  const afterAlternate = executeMasked(
    traceAnd(traceNot(conditionMask), activeMask),
    alternate,
    frame,
  );
  frame.activeMask =
    behaviors === BEHAVIOR.next ? activeMask : traceOr(afterConsequent, afterAlternate);
}

function executeSwitch({ selector, clauses }: SwitchStatement, frame: CallFrame): void {
  const { activeMask, breakMask } = frame;
  const value = evaluateExpression(selector, frame) as TracedScalar;
  const matches = clauses.map(({ selectors }) =>
    selectors.reduce<TracedScalar>(
      (matchMask, caseSelector) =>
        caseSelector === "default"
          ? matchMask
          : traceOr(matchMask, traceEquals(value, Number(caseSelector.value))),
      0,
    ),
  );
  const defaultMask = traceNot(matches.reduce(traceOr, 0));
  let finishedMask: TracedScalar = 0;
  frame.breakMask = 0;
  clauses.forEach(({ selectors, body }, index) => {
    const clauseMask = traceOr(
      matches[index] as TracedScalar,
      selectors.includes("default") ? defaultMask : 0,
    );
    finishedMask = traceOr(
      finishedMask,
      executeMasked(traceAnd(clauseMask, activeMask), body, frame),
    );
  });
  frame.activeMask = traceOr(finishedMask, frame.breakMask);
  frame.breakMask = breakMask;
}

function executeForLoop(loop: ForStatement, frame: CallFrame): void {
  const { activeMask, breakMask, continueMask } = frame;
  executeStatement(loop.initializer, frame);
  frame.breakMask = 0;
  for (
    let remainingIterations = getIterationCount(loop);
    remainingIterations > 0 && frame.activeMask !== 0;
    remainingIterations--
  ) {
    const conditionMask = evaluateExpression(loop.condition as Expression, frame) as TracedScalar;
    frame.breakMask = traceOr(frame.breakMask, traceAnd(traceNot(conditionMask), frame.activeMask));
    frame.continueMask = 0;
    const runningMask = traceOr(
      executeMasked(traceAnd(conditionMask, frame.activeMask), loop.body, frame),
      frame.continueMask,
    );
    // A counter declared by the loop is also updated in exited lanes, which keeps it constant.
    executeMasked(loop.initializer?.kind === "var" ? activeMask : runningMask, loop.update, frame);
    frame.activeMask = runningMask;
  }
  frame.activeMask =
    loop.behaviors === BEHAVIOR.next ? activeMask : traceOr(frame.activeMask, frame.breakMask);
  frame.breakMask = breakMask;
  frame.continueMask = continueMask;
}

/** Returns the target of a pointer `expression`, or else a new variable holding its value. */
function bindExpression(expression: Expression, frame: CallFrame): VariableReference {
  if (expression.type.kind === "pointer") return resolveReference(expression, frame);
  return createVariable(evaluateExpression(expression, frame), expression.type, frame.activeMask);
}

function resolveReference(expression: Expression, frame: CallFrame): VariableReference {
  if (expression.kind === "member" && isOptionalMemberAccess(expression))
    return resolveOptionalMember(expression, frame);
  if (expression.kind === "unary") return resolveReference(expression.operand, frame);
  if (expression.kind !== "member" && expression.kind !== "index") {
    return frame.references.get(
      (expression as { target: Declaration }).target,
    ) as VariableReference;
  }
  const { variable, path } = resolveReference(expression.base, frame);
  const index =
    expression.kind === "index"
      ? evaluateExpression(expression.index, frame)
      : expression.indices[0];
  return { variable, path: [...path, index as TracedScalar] };
}

/** A pointer expression evaluates to its pointee's value. */
function evaluateExpression(expression: Expression, frame: CallFrame): TracedValue {
  addSizeSteps(frame, expression.type);
  if (expression.value !== undefined) return toTracedValue(expression.value);
  enterNode(frame);
  const owner = getExternalRoot(expression)?.name;
  const value = owner
    ? evaluateExternal(expression, owner, frame)
    : evaluateNonConstant(expression, frame);
  frame.context.depth--;
  return value;
}

function evaluateExternal(expression: Expression, owner: string, frame: CallFrame): TracedValue {
  const frameValue = getSampleFrameValue(owner) as TracedValue[] | undefined;
  if (frameValue && expression.kind === "member")
    return frameValue[expression.indices[0] as number] as TracedValue;
  if (frameValue) return frameValue;
  const { readField, readElement } = frame.context.environment.externals as ExternalTracer;
  if (expression.kind === "member") return readField(owner, expression.member.text);
  if (expression.kind !== "index")
    return (expression.type as StructType).members.map(({ name }) => readField(owner, name));
  const index = evaluateExpression(expression.index, frame) as TracedScalar;
  return readElement(owner, (expression.base as MemberAccess).member.text, index);
}

function evaluateNonConstant(expression: Expression, frame: CallFrame): TracedValue {
  switch (expression.kind) {
    case "member": {
      const base = evaluateExpression(expression.base, frame);
      return isOptionalMemberAccess(expression)
        ? loadReference(resolveOptionalMember(expression, frame))
        : applySwizzle(base, getPointeeType(expression.base.type), expression.indices);
    }
    case "index": {
      const base = evaluateExpression(expression.base, frame);
      return readComponent(
        base,
        getPointeeType(expression.base.type),
        evaluateExpression(expression.index, frame) as TracedScalar,
      );
    }
    case "unary": {
      const { operator, operand, type } = expression;
      const value = evaluateExpression(operand, frame);
      if (operator === "*" || operator === "&") return value;
      return applyBuiltin(operator === "-" ? "negate" : operator, [value], [operand.type], type);
    }
    case "binary":
      return evaluateBinary(expression, frame);
    case "call":
      return evaluateCall(expression, frame);
    default:
      return loadReference(resolveReference(expression, frame));
  }
}

function evaluateBinary(
  { operator, left, right, type }: BinaryExpression,
  frame: CallFrame,
): TracedValue {
  const leftValue = evaluateExpression(left, frame);
  if (operator !== "&&" && operator !== "||") {
    return applyBuiltin(
      operator,
      [leftValue, evaluateExpression(right, frame)],
      [left.type, right.type],
      type,
    );
  }
  const { activeMask } = frame;
  frame.activeMask = traceAnd(
    operator === "&&" ? (leftValue as TracedScalar) : traceNot(leftValue as TracedScalar),
    activeMask,
  );
  const rightValue =
    frame.activeMask === 0 ? 0 : (evaluateExpression(right, frame) as TracedScalar);
  frame.activeMask = activeMask;
  return (operator === "&&" ? traceAnd : traceOr)(leftValue as TracedScalar, rightValue);
}

function evaluateCall(expression: CallExpression, frame: CallFrame): TracedValue {
  const { args, calleeKind, type } = expression;
  const callee = getCallee(expression);
  if (callee) {
    const references = args.map((argument) => bindExpression(argument, frame));
    return (
      frame.context.environment.interceptCall(callee, references.map(loadReference)) ??
      inlineCall(callee, references, frame.context, frame.activeMask)
    );
  }
  const values = args.map((argument) => evaluateExpression(argument, frame));
  const types = args.map((argument) => argument.type);
  if (calleeKind === "constructor") return traceConstructor(type, values, types);
  return applyBuiltin(expression.callee.name, values, types, type);
}
