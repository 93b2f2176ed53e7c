/**
 * Computes the iteration count of a `for` loop by running its initializer, condition and update in
 * the constant evaluator. Any direction, step and scalar type works, with WGSL's rounding and
 * wraparound. The start and the bound may also depend on header declarations that have a range.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { SpannedDiagnostic } from "../diagnostics/collector.ts";
import type {
  AssignmentStatement,
  ConstValue,
  Declaration,
  Expression,
  ForStatement,
  IncrementStatement,
} from "../wgsl/ast.ts";
import { type AstNode, walkAst } from "../wgsl/walk.ts";
import {
  applyToFormulas,
  type CounterFormula,
  getConstantValue,
  toFormula,
} from "./constant-propagation.ts";
import * as messages from "./messages.ts";
import { getValueRange } from "./value-ranges.ts";

/** The default of the `maxLoopIterations` option. */
export const DEFAULT_MAX_ITERATIONS = 32;

/** Simulation continues up to this count, so that an error can report the actual number. */
export const MAX_SIMULATED_ITERATIONS = 1024;

/** The iteration count of the loop suggested in hints. */
const SUGGESTED_ITERATIONS = 16;

const ORDERING_OPERATORS = new Set(["<", "<=", ">", ">="]);

export interface LoopBound {
  /** The maximum iteration count. */
  readonly count: number;
  /** Whether `count` holds only for values in a declared range, so the code must enforce it. */
  readonly needsGuard: boolean;
}

export interface LoopError extends SpannedDiagnostic {
  /** Set if the loop terminates, but exceeds the limit. */
  readonly excessiveCount?: number;
}

/** Returns the bound of `loop`, or a diagnostic. `body` is its function's body. */
export function countIterations(
  loop: ForStatement,
  body: AstNode,
  limit: number,
): LoopBound | LoopError {
  const { initializer, condition, update } = loop;
  const headerSpan = { source: loop.source, start: loop.start, end: (update ?? loop).end };
  const keywordSpan = { ...headerSpan, end: loop.start + "for".length };
  const counter =
    update && update.kind !== "call-statement" ? getScalarVariable(update.target) : undefined;
  const startExpression = counter && getStartExpression(initializer, counter);
  if (!counter || !startExpression || !condition)
    return { ...messages.missingLoopCounter, span: keywordSpan };
  const name = counter.name.text;

  const mutation = findCounterMutation(loop, counter, body);
  if (mutation) return { ...messages.loopCounterModified(name), span: mutation };
  const constantStart = getConstantValue(startExpression);
  const starts = constantStart === undefined ? getValueRange(startExpression) : [constantStart];
  if (!starts) return { ...messages.loopValueNotConstant("start", name), span: startExpression };
  const step = getStepFormula(update as AssignmentStatement | IncrementStatement, counter);
  if (!step) return { ...messages.loopValueNotConstant("step", name), span: update ?? keywordSpan };

  const conjuncts = splitConjunction(condition);
  const constantTests =
    constantStart === undefined ? [] : conjuncts.flatMap((test) => toFormula(test, counter) ?? []);
  const countWith = (tests: readonly CounterFormula[]): number =>
    Math.max(...starts.map((start) => simulateLoop(start, tests, step)));
  const constantCount = countWith(constantTests);
  if (constantCount <= limit) return { count: constantCount, needsGuard: false };

  const tests = [
    ...constantTests,
    ...conjuncts.flatMap((test) => toRangeTest(test, counter) ?? []),
  ];
  if (tests.length === 0) {
    const suggestion = suggestCondition(starts[0] as ConstValue, step);
    return { ...messages.loopBoundNotConstant(loop, name, suggestion), span: condition };
  }
  const count = countWith(tests);
  if (count <= limit) return { count, needsGuard: true };
  return {
    ...messages.tooManyIterations(count, limit),
    span: headerSpan,
    ...(Number.isFinite(count) && { excessiveCount: count }),
  };
}

/** Converts a test such as `i < params.steps` to one that holds if any value in range passes. */
function toRangeTest(test: Expression, counter: Declaration): CounterFormula | undefined {
  if (test.kind !== "binary" || !ORDERING_OPERATORS.has(test.operator)) return undefined;
  const { operator, left, right, type } = test;
  const toOperandFormulas = (operand: Expression): CounterFormula[] => {
    const formula = toFormula(operand, counter);
    return formula ? [formula] : (getValueRange(operand) ?? []).map((end) => () => end);
  };
  const corners = toOperandFormulas(left).flatMap((leftFormula) =>
    toOperandFormulas(right).flatMap(
      (rightFormula) =>
        applyToFormulas(operator, [left.type, right.type], type, [leftFormula, rightFormula]) ?? [],
    ),
  );
  if (corners.length === 0) return undefined;
  return (value) => corners.some((corner) => corner(value) !== false);
}

function simulateLoop(
  start: ConstValue,
  tests: readonly CounterFormula[],
  step: CounterFormula,
): number {
  let current: ConstValue | undefined = start;
  for (
    let iterationCount = 0;
    iterationCount <= MAX_SIMULATED_ITERATIONS && current !== undefined;
    iterationCount++
  ) {
    const value = current;
    if (tests.some((test) => test(value) === false)) return iterationCount;
    current = step(value);
  }
  return Number.POSITIVE_INFINITY;
}

/** Returns a comparison such as `< 16` that ends a loop of `start` and `step` before it wraps. */
function suggestCondition(start: ConstValue, step: CounterFormula): string {
  const isIncreasing = Number(step(start)) >= Number(start);
  let bound = Number(start);
  for (let iterationCount = 0; iterationCount < SUGGESTED_ITERATIONS; iterationCount++) {
    const next = Number(step(bound));
    if (!(isIncreasing ? next > bound : next < bound)) break;
    bound = next;
  }
  const rounded = Number.isInteger(bound) ? bound : Number(bound.toPrecision(5));
  return `${isIncreasing ? "<" : ">"} ${rounded}`;
}

function getScalarVariable(expression: Expression | undefined): Declaration | undefined {
  const isScalar = expression?.kind === "identifier" && expression.type.kind === "scalar";
  return isScalar ? expression.target : undefined;
}

/** Returns the counter's initial value expression, from `var i = 0` or `i = 0`. */
function getStartExpression(
  initializer: ForStatement["initializer"],
  counter: Declaration,
): Expression | undefined {
  if (initializer?.kind === "assignment") {
    const setsCounter = !initializer.operator && getScalarVariable(initializer.target) === counter;
    return setsCounter ? initializer.value : undefined;
  }
  if (initializer?.kind !== "var" || initializer !== counter) return undefined;
  const { source, start, end, type } = initializer;
  const zero = { kind: "literal", stage: "const", value: 0, view: undefined } as const;
  return initializer.initializer ?? { ...zero, source, start, end, type };
}

/** Splits `a && b` into its operands. Any of them ends the loop, so the constant ones bound it. */
function splitConjunction(condition: Expression): Expression[] {
  const isConjunction = condition.kind === "binary" && condition.operator.startsWith("&");
  return isConjunction
    ? [...splitConjunction(condition.left), ...splitConjunction(condition.right)]
    : [condition];
}

function getStepFormula(
  update: AssignmentStatement | IncrementStatement,
  counter: Declaration,
): CounterFormula | undefined {
  const { type } = counter;
  const getCounter: CounterFormula = (value) => value;
  if (update.kind === "increment") {
    return applyToFormulas(update.operator.charAt(0), [type, type], type, [getCounter, () => 1]);
  }
  const operand = toFormula(update.value, counter);
  if (!update.operator) return operand;
  return applyToFormulas(update.operator, [type, update.value.type], type, [getCounter, operand]);
}

/** Finds a write to `counter` in the loop body, or an address-of anywhere in `functionBody`. */
function findCounterMutation(
  loop: ForStatement,
  counter: Declaration,
  functionBody: AstNode,
): AstNode | undefined {
  const mutations = getOrInsertComputed(mutationsByBody, functionBody, () =>
    collectMutations(functionBody),
  );
  return mutations
    .get(counter)
    ?.find(
      ({ kind, start }) => kind === "unary" || (start >= loop.body.start && start < loop.body.end),
    );
}

const mutationsByBody = new WeakMap<AstNode, Map<Declaration, AstNode[]>>();

/** Maps each variable to the nodes that write it or take its address. */
function collectMutations(body: AstNode): Map<Declaration, AstNode[]> {
  const mutations = new Map<Declaration, AstNode[]>();
  walkAst(body, (node) => {
    const isWrite = node.kind === "assignment" || node.kind === "increment";
    const isAddress = node.kind === "unary" && node.operator === "&";
    const view = isWrite ? node.target?.view : isAddress ? node.view : undefined;
    if (view) getOrInsertComputed(mutations, view.root, () => []).push(node);
  });
  return mutations;
}
