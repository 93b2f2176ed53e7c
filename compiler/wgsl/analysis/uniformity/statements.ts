/**
 * Uniformity of statements. Control flow reconverges after an `if` or `switch` whose only behavior
 * is `next`, and after a loop that cannot return. Unreachable statements are ignored.
 *
 * Tint also follows some infeasible paths, so it rejects more than the specification does. After a
 * statement that never falls through, it restores the values from before the statement and passes
 * them to the end of the function or to the next loop iteration. This pass matches that behavior.
 */

import {
  type AssignmentStatement,
  BEHAVIOR,
  type BlockStatement,
  type Expression,
  type ForStatement,
  type IfStatement,
  type IncrementStatement,
  type LoopStatement,
  type Statement,
  type SwitchStatement,
  type VariableDeclaration,
  type WhileStatement,
} from "../../ast.ts";
import { getFullySwizzledVector } from "../../check/swizzle-targets.ts";
import { VOID } from "../../types.ts";
import { canFallThrough, canReachNextIteration } from "../reachability.ts";
import {
  createFanOutNode,
  evaluateCondition,
  evaluateExpression,
  loadValue,
  resolveLocation,
  storeValue,
} from "./expressions.ts";
import { addEdge, createGraphNode, linkValues, type TrackedValue } from "./graph.ts";
import { findWrittenVariables, MergePoint, saveVariables } from "./merge-point.ts";
import type { UniformityState } from "./state.ts";

/** The merge points that `return`, `break` and `continue` jump to, and the return value. */
export interface JumpTargets {
  readonly result: TrackedValue;
  readonly returnTarget: MergePoint;
  readonly breakTarget?: MergePoint;
  readonly continueTarget?: MergePoint;
}

function visitStatement(state: UniformityState, statement: Statement, targets: JumpTargets): void {
  const { severity } = state;
  if ("attributes" in statement) state.applyAttributes(statement.attributes);
  switch (statement.kind) {
    case "block":
      visitBlock(state, statement, targets);
      break;
    case "let":
    case "var":
      visitVariable(state, statement);
      break;
    case "assignment":
    case "increment":
      visitUpdate(state, statement);
      break;
    case "call-statement":
      evaluateExpression(state, statement.call, state.createValue(VOID));
      break;
    case "if":
    case "switch":
      visitBranches(state, statement, targets);
      break;
    case "loop":
    case "for":
    case "while":
      visitLoop(state, statement, targets);
      break;
    case "return":
      if (statement.value) linkValues(evaluateToValue(state, statement.value), targets.result);
      targets.returnTarget.addPredecessor();
      break;
    case "break-if":
      visitConditionalBreak(state, statement.condition, targets);
      break;
    case "break":
      targets.breakTarget?.addPredecessor();
      break;
    case "continue":
      targets.continueTarget?.addPredecessor();
      break;
  }
  state.severity = severity;
}

function visitBlock(state: UniformityState, block: BlockStatement, targets: JumpTargets): void {
  const restoreVariables = canFallThrough(block)
    ? undefined
    : saveVariables(state, findWrittenVariables(block));
  visitStatements(state, block, targets);
  restoreVariables?.();
}

export function visitStatements(
  state: UniformityState,
  { statements }: BlockStatement,
  targets: JumpTargets,
): void {
  for (const statement of statements) {
    visitStatement(state, statement, targets);
    if (!canFallThrough(statement)) break;
  }
}

function evaluateToValue(state: UniformityState, expression: Expression): TrackedValue {
  const value = state.createFlowDependentValue(expression.type);
  evaluateExpression(state, expression, value);
  return value;
}

function visitVariable(state: UniformityState, variable: VariableDeclaration): void {
  const { initializer, type } = variable;
  if (initializer && type.kind === "pointer") {
    const address = state.createFlowDependentValue(VOID).whole;
    state.pointers.set(variable, {
      location: resolveLocation(state, initializer, address),
      address,
    });
  } else {
    state.values.set(
      variable,
      initializer ? evaluateToValue(state, initializer) : state.createFlowDependentValue(type),
    );
  }
}

function visitUpdate(
  state: UniformityState,
  statement: AssignmentStatement | IncrementStatement,
): void {
  const { target, operator } = statement;
  const value = state.createFlowDependentValue(target?.type ?? VOID);
  const reference = target && (getFullySwizzledVector(target) ?? target);
  const location = reference && resolveLocation(state, reference, createFanOutNode(value));
  if (location && operator) loadValue(state, location, value);
  if (statement.kind === "assignment") evaluateExpression(state, statement.value, value);
  if (location) storeValue(state, location, value);
}

/** A missing `else` is treated as an empty branch. */
function visitBranches(
  state: UniformityState,
  statement: IfStatement | SwitchStatement,
  outerTargets: JumpTargets,
): void {
  const { flow } = state;
  const isIf = statement.kind === "if";
  const guardedFlow = evaluateCondition(state, isIf ? statement.condition : statement.selector);
  const branches = isIf
    ? [statement.consequent, statement.alternate]
    : statement.clauses.map(({ body }) => body);
  if (!isIf) state.applyAttributes(statement.bodyAttributes);

  const variables = findWrittenVariables(statement);
  const restoreVariables = saveVariables(state, variables);
  const mergePoint = new MergePoint(state, variables);
  const targets = isIf ? outerTargets : { ...outerTargets, breakTarget: mergePoint };
  const divergedFlow = createGraphNode();
  for (const branch of branches) {
    state.flow = guardedFlow;
    if (branch) visitStatement(state, branch, targets);
    if (!branch || canFallThrough(branch)) mergePoint.addPredecessor();
    addEdge(state.flow, divergedFlow);
    restoreVariables();
  }
  if (canFallThrough(statement)) mergePoint.applyMergedValues();
  state.flow = statement.behaviors === BEHAVIOR.next ? flow : divergedFlow;
}

function visitLoop(
  state: UniformityState,
  loop: LoopStatement | ForStatement | WhileStatement,
  outerTargets: JumpTargets,
): void {
  if (loop.kind === "for" && loop.initializer)
    visitStatement(state, loop.initializer, outerTargets);
  const variables = findWrittenVariables(loop);
  const [breakTarget, continueTarget] = [
    new MergePoint(state, variables),
    new MergePoint(state, variables),
  ];
  const targets = { ...outerTargets, breakTarget, continueTarget };
  const { flow } = state;
  const loopHeader = new MergePoint(state, variables).addPredecessor();
  const headerFlow = createGraphNode();
  addEdge(flow, headerFlow);
  state.flow = headerFlow;
  loopHeader.applyMergedValues();

  const continuing = visitIteration(state, loop, targets);
  const canRepeat = canReachNextIteration(loop.body);
  if (canFallThrough(loop.body) || !continuing) continueTarget.addPredecessor();
  if (canRepeat) continueTarget.applyMergedValues();
  if (canRepeat && continuing) visitStatement(state, continuing, targets);
  if (canRepeat || loop.kind !== "loop") loopHeader.addPredecessor();
  if (canRepeat || loop.kind === "while") addEdge(state.flow, headerFlow);

  (canFallThrough(loop) ? breakTarget : loopHeader).applyMergedValues();
  if (!(loop.behaviors & BEHAVIOR.return)) state.flow = flow;
}

/** Visits the condition and the body. Returns the `continuing` block or the `for` update. */
function visitIteration(
  state: UniformityState,
  loop: LoopStatement | ForStatement | WhileStatement,
  targets: JumpTargets,
): Statement | undefined {
  if (loop.kind === "loop") {
    // The `continuing` block is nested in the body, so the body's attributes apply to it.
    state.applyAttributes(loop.body.attributes);
    visitStatements(state, loop.body, targets);
    return loop.continuing?.statements.length ? loop.continuing : undefined;
  }
  if (loop.condition) visitConditionalBreak(state, loop.condition, targets);
  visitStatement(state, loop.body, targets);
  return loop.kind === "for" ? loop.update : undefined;
}

/** Handles `break if` and loop conditions alike: negation does not affect uniformity. */
function visitConditionalBreak(
  state: UniformityState,
  condition: Expression,
  targets: JumpTargets,
): void {
  state.flow = evaluateCondition(state, condition);
  targets.breakTarget?.addPredecessor();
}
