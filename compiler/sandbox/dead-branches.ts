/**
 * Removes the code that constant conditions make unreachable from a checked function, in place.
 * Later passes then neither cost nor print it, nor the functions that only it calls.
 */

import {
  BEHAVIOR,
  type Behaviors,
  type BlockStatement,
  type ConstValue,
  type Expression,
  type ForStatement,
  type FunctionDeclaration,
  type IfStatement,
  type Statement,
  type SwitchClause,
  type SwitchStatement,
} from "../wgsl/ast.ts";
import { resolveBreak } from "../wgsl/check/control-flow.ts";
import { createZeroValue } from "../wgsl/constants/values.ts";
import { type AstNode, forEachChild, walkAst } from "../wgsl/walk.ts";
import { getConstantValue, recordLetValue } from "./constant-propagation.ts";
import { countIterations } from "./iteration-count.ts";

/** `declaration` must have no type errors. */
export function removeDeadBranches(declaration: FunctionDeclaration): void {
  const { body, calls } = declaration;
  foldOperands(body);
  Object.assign(body, pruneBlock(body, body));
  const liveNodes = new Set<AstNode>();
  const collectLiveNodes = (node: AstNode): void => {
    liveNodes.add(node);
    if (!("stage" in node && node.stage === "const")) forEachChild(node, collectLiveNodes);
  };
  collectLiveNodes(body);
  calls.splice(0, calls.length, ...calls.filter((call) => liveNodes.has(call)));
}

/** Replaces with a constant each `&&`, `||` and `select` operand that cannot affect the result. */
function foldOperands(node: AstNode): void {
  forEachChild(node, foldOperands);
  if (node.kind === "let") recordLetValue(node);
  else if (node.kind === "binary" && (node.operator === "&&" || node.operator === "||")) {
    const decidingValue = node.operator === "||";
    const isDecided =
      getConstantValue(node.left) === decidingValue ||
      (getConstantValue(node.right) === decidingValue && !hasSideEffects(node.left));
    if (isDecided) replaceWithConstant(node, decidingValue);
  } else if (node.kind === "call" && node.calleeKind === "builtin") {
    if (node.callee.name !== "select" || node.stage === "const") return;
    const condition = getConstantValue(node.args[2] as Expression);
    const unused = typeof condition === "boolean" ? node.args[condition ? 0 : 1] : undefined;
    if (unused && !hasSideEffects(unused))
      replaceWithConstant(unused, createZeroValue(unused.type));
  }
}

function replaceWithConstant(expression: Expression, value: ConstValue): void {
  expression.value = value;
  expression.stage = "const";
}

/** Sandboxed code has no module-scope variables, so a call can write only through a pointer. */
function hasSideEffects(expression: Expression): boolean {
  let passesPointer = false;
  walkAst(expression, (node) => {
    passesPointer ||= node.kind === "call" && node.args.some(({ type }) => type.kind === "pointer");
  });
  return passesPointer;
}

function pruneBlock(block: BlockStatement, functionBody: BlockStatement): BlockStatement {
  const statements: Statement[] = [];
  let behaviors: Behaviors = BEHAVIOR.next;
  for (const original of block.statements) {
    const statement = pruneStatement(original, functionBody);
    if (!statement) continue;
    statements.push(statement);
    behaviors = (behaviors & ~BEHAVIOR.next) | getStatementBehaviors(statement);
    if (!(behaviors & BEHAVIOR.next)) break;
  }
  return { ...block, statements, behaviors };
}

function getStatementBehaviors(statement: Statement): Behaviors {
  if ("behaviors" in statement) return statement.behaviors;
  const { kind } = statement;
  return kind === "return" || kind === "break" || kind === "continue"
    ? BEHAVIOR[kind]
    : BEHAVIOR.next;
}

function pruneStatement(statement: Statement, functionBody: BlockStatement): Statement | undefined {
  switch (statement.kind) {
    case "block":
    case "if":
      return pruneBranch(statement, functionBody);
    case "switch":
      return pruneSwitch(statement, functionBody);
    case "for":
      return pruneForLoop(statement, functionBody);
    default:
      return statement;
  }
}

function pruneBranch(
  branch: IfStatement["alternate"],
  functionBody: BlockStatement,
): IfStatement["alternate"] {
  if (branch?.kind !== "if") return branch && pruneBlock(branch, functionBody);
  const condition = getConstantValue(branch.condition);
  if (condition !== undefined) {
    const taken = pruneBranch(condition ? branch.consequent : branch.alternate, functionBody);
    return taken?.attributes.length === 0 ? { ...taken, attributes: branch.attributes } : taken;
  }
  const consequent = pruneBlock(branch.consequent, functionBody);
  const alternate = pruneBranch(branch.alternate, functionBody);
  const behaviors = consequent.behaviors | (alternate?.behaviors ?? BEHAVIOR.next);
  return { ...branch, consequent, alternate, behaviors };
}

function pruneSwitch(statement: SwitchStatement, functionBody: BlockStatement): Statement {
  const value = getConstantValue(statement.selector);
  const liveClauses = value === undefined ? statement.clauses : [selectClause(statement, value)];
  const clauses = liveClauses.map((clause) => ({
    ...clause,
    body: pruneBlock(clause.body, functionBody),
  }));
  const behaviors = clauses.reduce((union, { body }) => union | body.behaviors, 0);
  // A `break` in the selected clause still needs a `switch` to leave.
  if (value !== undefined && !(behaviors & BEHAVIOR.break))
    return (clauses[0] as SwitchClause).body;
  return { ...statement, clauses, behaviors: resolveBreak(behaviors) };
}

/** Returns the clause that `value` selects, as a `default` clause. */
function selectClause({ clauses }: SwitchStatement, value: ConstValue): SwitchClause {
  const clause =
    clauses.find(({ selectors }) =>
      selectors.some((selector) => selector !== "default" && selector.value === value),
    ) ?? clauses.find(({ selectors }) => selectors.includes("default"));
  return { ...(clause as SwitchClause), selectors: ["default"] };
}

function pruneForLoop(loop: ForStatement, functionBody: BlockStatement): Statement | undefined {
  const { initializer, condition } = loop;
  if (!condition) return loop;
  const bound = countIterations(loop, functionBody, 0);
  if ("count" in bound && !bound.needsGuard && !hasSideEffects(condition))
    return initializer?.kind === "var" ? undefined : initializer;
  const body = pruneBlock(loop.body, functionBody);
  return { ...loop, body, behaviors: BEHAVIOR.next | (body.behaviors & BEHAVIOR.return) };
}
