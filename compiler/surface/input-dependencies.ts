/**
 * Finds the inputs that an entry function's result can depend on, by backward dataflow analysis
 * from its return values. The analysis is flow- and context-insensitive, so it is conservative: it
 * can report extra inputs, but never misses one.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { isInPrelude, isUserCode } from "../prelude/prelude.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { Declaration, Expression, FunctionDeclaration } from "../wgsl/ast.ts";
import { type AstNode, forEachChild, walkAst } from "../wgsl/walk.ts";
import { getInterfaceStruct } from "../wrapped/usage.ts";

/** The name of a struct member, or undefined for the whole value. */
type MemberName = string | undefined;

/** One definition of a variable, a parameter or a function's return value. */
interface Write {
  /** The member that is written, or undefined if the whole value is. */
  readonly memberName: MemberName;
  readonly value: Expression | Declaration | undefined;
  /** The conditions and indices that determine whether and where the write happens. */
  readonly guard: Guard;
}

/** Nested, so that all statements under one condition share the same array. */
type Guard = readonly (Expression | Guard)[];

/** The prelude functions that read an input other than their arguments. */
const INPUTS_BY_FUNCTION = new Map([
  ["scene_color", "sceneColor"],
  ["scene_depth", "depth"],
  ["scene_depth_behind", "depth"],
  ["surface_base", "textures"],
  ["scene_normal", "depth"],
  ["time_phase", "time"],
]);

/** The members of its argument that such a function reads, if not the whole argument. */
const MEMBERS_BY_FUNCTION = new Map<string, readonly MemberName[]>([
  ["scene_depth_behind", []],
  ["surface_base", ["uv", "color"]],
]);

type DataflowNode = Expression | Declaration | Guard;

/**
 * Returns the sorted inputs that the result of `entry` depends on: fields of its input struct,
 * values such as `params` and `camera`, `textures`, `depth` and `sceneColor`. With `member`,
 * considers only that result member.
 */
export function findInputDependencies(entry: FunctionDeclaration, member?: string): string[] {
  const writes = collectWrites(entry);
  const inputs = new Set<string>();
  const visitedByMember = new Map<MemberName, Set<DataflowNode>>();
  const worklist: { dataflowNode: DataflowNode; memberName: MemberName }[] = [];
  const enqueueNode = (dataflowNode: DataflowNode | undefined, memberName?: MemberName): void => {
    const visitedNodes = getOrInsertComputed(
      visitedByMember,
      memberName,
      () => new Set<DataflowNode>(),
    );
    if (!dataflowNode || visitedNodes.has(dataflowNode)) return;
    visitedNodes.add(dataflowNode);
    worklist.push({ dataflowNode, memberName });
  };

  enqueueNode(entry, member);
  for (const { dataflowNode, memberName } of worklist) {
    if (dataflowNode === entry.parameters[0] && memberName) inputs.add(memberName);
    if (!("kind" in dataflowNode)) {
      for (const condition of dataflowNode) enqueueNode(condition);
    } else if ("stage" in dataflowNode) {
      const input = visitExpression(dataflowNode, memberName, enqueueNode);
      if (input) inputs.add(input);
    } else {
      for (const write of writes.get(dataflowNode) ?? []) {
        if (memberName && write.memberName && memberName !== write.memberName) continue;
        enqueueNode(write.value, write.memberName ? undefined : memberName);
        enqueueNode(write.guard);
      }
    }
  }
  return [...inputs].sort();
}

/** Enqueues the operands of `expression`. Returns its input name if it is itself an input. */
function visitExpression(
  expression: Expression,
  memberName: MemberName,
  enqueueNode: (dataflowNode: DataflowNode | undefined, memberName?: MemberName) => void,
): string | undefined {
  if (expression.stage === "const") return undefined;
  if (expression.kind === "identifier") {
    if (expression.target?.kind === "external") return expression.name;
    enqueueNode(expression.target, memberName);
  } else if (expression.kind === "member") {
    const isInterface = getInterfaceStruct(expression.base.type) !== undefined;
    enqueueNode(expression.base, isInterface ? expression.member.text : memberName);
  } else if (expression.kind !== "call") {
    forEachChild(expression, (child) => enqueueNode(child as Expression, memberName));
  } else {
    const callee = getCallee(expression);
    const constructedStruct =
      expression.calleeKind === "constructor" ? getInterfaceStruct(expression.type) : undefined;
    const memberIndex =
      constructedStruct?.members.findIndex(({ name }) => name === memberName) ?? -1;
    const input = callee && isInPrelude(callee) && INPUTS_BY_FUNCTION.get(callee.name.text);
    if (input) {
      for (const member of MEMBERS_BY_FUNCTION.get(callee.name.text) ?? [undefined])
        for (const argument of expression.args) enqueueNode(argument, member);
      return input;
    }
    if (callee && (isUserCode(callee) || isInPrelude(callee))) enqueueNode(callee, memberName);
    else if (memberIndex >= 0) enqueueNode(expression.args[memberIndex]);
    else for (const argument of expression.args) enqueueNode(argument, memberName);
    if (callee && !isUserCode(callee) && !isInPrelude(callee)) return "textures";
  }
  return undefined;
}

function collectWrites(entry: FunctionDeclaration): Map<Declaration, Write[]> {
  const writes = new Map<Declaration, Write[]>();
  const addWrite = (target: Declaration | undefined, write: Write): void => {
    if (target) getOrInsertComputed(writes, target, () => []).push(write);
  };

  for (const enclosingFunction of sortCalleesFirst([entry])) {
    // Code after a conditional `return` is control-dependent on its condition.
    let returnGuard: Guard = [];
    const visitNode = (node: AstNode, outerGuard: Guard): void => {
      const isGuardUnchanged = "stage" in node || node.kind === "block";
      const guard = isGuardUnchanged
        ? outerGuard
        : [outerGuard, returnGuard, ...getControlConditions(node)];
      if (node.kind === "let" || node.kind === "var") {
        addWrite(node, { memberName: undefined, value: node.initializer, guard: [] });
      } else if (node.kind === "return") {
        addWrite(enclosingFunction, { memberName: undefined, value: node.value, guard });
        returnGuard = guard;
      } else if ((node.kind === "assignment" || node.kind === "increment") && node.target) {
        const value = node.kind === "assignment" ? node.value : undefined;
        const [memberName, indices] = getAccessPath(node.target);
        addWrite(node.target.view?.root, { memberName, value, guard: [guard, indices] });
      } else if (node.kind === "call") {
        getCallee(node)?.parameters.forEach((parameter, index) => {
          const argument = node.args[index] as Expression;
          addWrite(parameter, { memberName: undefined, value: argument, guard: [] });
          if (argument.type.kind !== "pointer") return;
          addWrite(argument.view?.root, {
            memberName: getAccessPath(argument)[0],
            value: parameter,
            guard,
          });
        });
      }
      forEachChild(node, (child) => visitNode(child, guard));
    };
    visitNode(enclosingFunction.body, []);
  }
  return writes;
}

/** Returns the conditions that control `node`. Any branch in a loop may change its iterations. */
function getControlConditions(node: AstNode): Expression[] {
  if (node.kind === "if") return [node.condition];
  if (node.kind === "switch") return [node.selector];
  if (node.kind !== "for") return [];
  const conditions = node.condition ? [node.condition] : [];
  walkAst(node.body, (inner) => {
    if (inner.kind !== "for") conditions.push(...getControlConditions(inner));
  });
  return conditions;
}

/** Returns the interface struct member that contains `target`, and the indices in its path. */
function getAccessPath(target: Expression): [MemberName, Expression[]] {
  if (target.kind === "unary") return getAccessPath(target.operand);
  if (target.kind !== "member" && target.kind !== "index") return [undefined, []];
  const [memberName, indices] = getAccessPath(target.base);
  if (target.kind === "index") return [memberName, [...indices, target.index]];
  return [getInterfaceStruct(target.base.type) ? target.member.text : memberName, indices];
}
