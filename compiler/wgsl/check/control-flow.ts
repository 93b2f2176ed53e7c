/**
 * Checks blocks, branches and loops with WGSL's behavior analysis: each check returns the ways in
 * which control can exit the statement. The analysis is structural and ignores condition values.
 */

import {
  BEHAVIOR,
  type Behaviors,
  type BlockStatement,
  type Expression,
  type ForStatement,
  type FunctionDeclaration,
  type IfStatement,
  type JumpStatement,
  type LoopStatement,
  type ReturnStatement,
  type Statement,
  type SwitchStatement,
  type WhileStatement,
} from "../ast.ts";
import { findCommonType, getConcreteType } from "../builtins/conversions.ts";
import { INVALID, isInteger } from "../types.ts";
import { checkAttributes } from "./attributes.ts";
import { checkCallStatement } from "./calls.ts";
import { coerceExpression, requireStage } from "./coercion.ts";
import type { CheckerContext } from "./context.ts";
import { checkValue, checkValues } from "./expressions.ts";
import { MAX_CASE_SELECTORS } from "./limits.ts";
import * as messages from "./messages/control-flow.ts";
import { restrictStages } from "./stages.ts";
import {
  checkAssertion,
  checkAssignment,
  checkCondition,
  checkIncrement,
  checkReturn,
} from "./statements.ts";
import { checkVariable } from "./variables.ts";

/** The jump statements that are allowed in the current block. */
interface AllowedJumps {
  readonly break?: boolean;
  readonly continue?: boolean;
  readonly return?: boolean | undefined;
  /** The only statement that may be a `break if`. */
  readonly breakIf?: Statement | undefined;
}

export const FUNCTION_BODY_JUMPS: AllowedJumps = { return: true };

export function checkBlock(
  context: CheckerContext,
  block: BlockStatement,
  allowedJumps: AllowedJumps,
): Behaviors {
  checkAttributes(context, block.attributes, "statement");
  let behaviors: Behaviors = BEHAVIOR.next;
  for (const statement of block.statements) {
    const statementBehaviors = checkStatement(context, statement, allowedJumps);
    if (behaviors & BEHAVIOR.next) behaviors = (behaviors & ~BEHAVIOR.next) | statementBehaviors;
  }
  block.behaviors = behaviors;
  return behaviors;
}

function checkStatement(
  context: CheckerContext,
  statement: Statement,
  allowedJumps: AllowedJumps,
): Behaviors {
  switch (statement.kind) {
    case "block":
      return checkBlock(context, statement, allowedJumps);
    case "if":
    case "switch":
    case "loop":
    case "for":
    case "while":
      checkAttributes(context, statement.attributes, "statement");
      statement.behaviors = checkCompoundStatement(context, statement, allowedJumps);
      return statement.behaviors;
    case "return":
      checkReturn(context, statement);
      return checkJump(context, statement, "return", allowedJumps);
    case "break":
    case "continue":
      return checkJump(context, statement, statement.kind, allowedJumps);
    case "break-if":
      checkCondition(context, statement.condition);
      if (statement !== allowedJumps.breakIf) context.report(statement, messages.misplacedBreakIf);
      return BEHAVIOR.break | BEHAVIOR.next;
    case "discard":
      restrictStages(
        context.currentFunction as FunctionDeclaration,
        ["fragment"],
        statement,
        "`discard`",
      );
      break;
    case "assignment":
      checkAssignment(context, statement);
      break;
    case "increment":
      checkIncrement(context, statement);
      break;
    case "call-statement":
      checkCallStatement(context, statement.call);
      break;
    case "const-assert":
      checkAssertion(context, statement);
      break;
    default:
      checkVariable(context, statement);
  }
  return BEHAVIOR.next;
}

function checkJump(
  context: CheckerContext,
  statement: JumpStatement | ReturnStatement,
  kind: "break" | "continue" | "return",
  allowedJumps: AllowedJumps,
): Behaviors {
  if (!allowedJumps[kind]) {
    context.report(
      statement,
      allowedJumps.return ? messages.jumpOutsideLoop(kind) : messages.jumpOutOfContinuing(kind),
    );
  }
  return BEHAVIOR[kind];
}

function checkCompoundStatement(
  context: CheckerContext,
  statement: IfStatement | SwitchStatement | LoopStatement | ForStatement | WhileStatement,
  allowedJumps: AllowedJumps,
): Behaviors {
  if (statement.kind === "switch") return checkSwitch(context, statement, allowedJumps);
  if (statement.kind !== "if") return checkLoop(context, statement, allowedJumps);
  const { condition, consequent, alternate } = statement;
  checkCondition(context, condition);
  const consequentBehaviors = checkBlock(context, consequent, allowedJumps);
  return (
    consequentBehaviors |
    (alternate ? checkStatement(context, alternate, allowedJumps) : BEHAVIOR.next)
  );
}

/** Returns the behaviors of the enclosing loop or `switch`, where `break` becomes `next`. */
export function resolveBreak(behaviors: Behaviors): Behaviors {
  return behaviors & BEHAVIOR.break ? (behaviors & ~BEHAVIOR.break) | BEHAVIOR.next : behaviors;
}

function checkLoop(
  context: CheckerContext,
  loop: LoopStatement | ForStatement | WhileStatement,
  allowedJumps: AllowedJumps,
): Behaviors {
  const repeatMask = BEHAVIOR.next | BEHAVIOR.continue;
  let behaviors = 0;
  if (loop.kind === "for" && loop.initializer)
    checkStatement(context, loop.initializer, allowedJumps);
  if (loop.kind !== "loop" && loop.condition) {
    checkCondition(context, loop.condition);
    behaviors = BEHAVIOR.break;
  }
  behaviors |= checkBlock(context, loop.body, {
    break: true,
    continue: true,
    return: allowedJumps.return,
  });
  if (loop.kind === "for" && loop.update) checkStatement(context, loop.update, allowedJumps);
  if (loop.kind === "loop" && loop.continuing) {
    const continuing = checkBlock(context, loop.continuing, {
      breakIf: loop.continuing.statements.at(-1),
    });
    if (behaviors & repeatMask) behaviors |= continuing;
  }
  behaviors = resolveBreak(behaviors & ~repeatMask);
  if (behaviors !== 0) return behaviors;
  const headerSpan = { source: loop.source, start: loop.start, end: loop.body.start + 1 };
  context.report(headerSpan, messages.infiniteLoop);
  return BEHAVIOR.return;
}

function checkSwitch(
  context: CheckerContext,
  statement: SwitchStatement,
  allowedJumps: AllowedJumps,
): Behaviors {
  const { selector, clauses } = statement;
  checkAttributes(context, statement.bodyAttributes, "statement");
  const selectors = clauses.flatMap((clause) => clause.selectors);
  const cases = selectors.filter((value) => value !== "default");
  const defaultCount = selectors.length - cases.length;
  if (defaultCount !== 1) context.report(selector, messages.invalidDefaultCount(defaultCount));
  if (selectors.length > MAX_CASE_SELECTORS) {
    context.report(selector, messages.tooManyCases(selectors.length, MAX_CASE_SELECTORS));
  }
  checkValue(context, selector);
  if (checkValues(context, cases) && selector.type !== INVALID) {
    checkCases(context, selector, cases);
  }
  let behaviors = 0;
  for (const { body } of clauses)
    behaviors |= checkBlock(context, body, { ...allowedJumps, break: true });
  return resolveBreak(behaviors);
}

function checkCases(
  context: CheckerContext,
  selector: Expression,
  cases: readonly Expression[],
): void {
  if (!isInteger(selector.type)) {
    context.report(selector, messages.nonIntegerSelector(selector));
    return;
  }
  const types = [selector, ...cases].map(({ type }) => type);
  const type = getConcreteType(findCommonType(types.filter(isInteger)));
  coerceExpression(context, selector, type, messages.caseTypeMismatch);
  const seen = new Set<Expression["value"]>();
  for (const label of cases) {
    if (!requireStage(context, label, "const", "`case`")) continue;
    if (!coerceExpression(context, label, type, messages.caseTypeMismatch)) continue;
    if (seen.has(label.value)) context.report(label, messages.duplicateCase(Number(label.value)));
    seen.add(label.value);
  }
}
