/**
 * Uniformity of expressions, loads and stores. An expression has no graph node: its operands are
 * linked directly to the `target` value, which already depends on the control flow.
 */

import type { Expression, Identifier, MemberAccess, MemoryView } from "../../ast.ts";
import { getPointeeType } from "../../types.ts";
import { evaluateCall } from "./calls.ts";
import {
  addEdge,
  createGraphNode,
  linkNodeToValue,
  linkValues,
  type TrackedValue,
  toTrackedValue,
  type UniformityNode,
} from "./graph.ts";
import type { MemoryLocation, UniformityState } from "./state.ts";

export function evaluateExpression(
  state: UniformityState,
  expression: Expression,
  target: TrackedValue,
): void {
  if (expression.stage !== "runtime") return;
  if (expression.view) {
    loadValue(state, resolveLocation(state, expression, createFanOutNode(target)), target);
    return;
  }
  switch (expression.kind) {
    case "identifier": {
      const value = expression.target && state.values.get(expression.target);
      if (value) linkValues(value, target);
      break;
    }
    case "member": {
      const isUniformMember = classifyMember(state, expression) === "uniform-member";
      evaluateExpression(
        state,
        expression.base,
        isUniformMember
          ? { whole: createGraphNode(), uniformPart: createFanOutNode(target) }
          : target,
      );
      break;
    }
    case "index":
      evaluateExpression(state, expression.base, target);
      evaluateExpression(state, expression.index, toTrackedValue(createFanOutNode(target)));
      break;
    case "unary":
      evaluateExpression(state, expression.operand, target);
      break;
    case "binary": {
      const { left, operator, right } = expression;
      const { flow } = state;
      if (operator === "&&" || operator === "||") {
        state.flow = evaluateCondition(state, left);
        linkNodeToValue(state.flow, target);
      } else {
        evaluateExpression(state, left, target);
      }
      evaluateExpression(state, right, target);
      state.flow = flow;
      break;
    }
    case "call":
      evaluateCall(state, expression, target);
      break;
  }
}

/** Returns the node for the control flow that `condition` guards. */
export function evaluateCondition(state: UniformityState, condition: Expression): UniformityNode {
  const guardedFlow = state.createBranch(condition);
  evaluateExpression(state, condition, toTrackedValue(guardedFlow));
  return guardedFlow;
}

/** Returns a node on which both nodes of `target` depend. */
export function createFanOutNode(target: TrackedValue): UniformityNode {
  if (target.whole === target.uniformPart) return target.whole;
  const node = createGraphNode();
  linkNodeToValue(node, target);
  return node;
}

function classifyMember(
  state: UniformityState,
  { base, indices }: MemberAccess,
): MemoryLocation["memberKind"] {
  const baseType = getPointeeType(base.type);
  const member = baseType.kind === "struct" ? baseType.members[indices[0] as number] : undefined;
  if (!member) return "other-member";
  if (state.context.uniformMembers.has(member)) return "uniform-member";
  return state.hasUniformMember(member.type) ? "mixed" : "other-member";
}

/** Resolves a reference or pointer to its memory location, and links its indices to `address`. */
export function resolveLocation(
  state: UniformityState,
  expression: Expression,
  address: UniformityNode,
): MemoryLocation {
  switch (expression.kind) {
    case "unary":
      return resolveLocation(state, expression.operand, address);
    case "index": {
      const location = resolveLocation(state, expression.base, address);
      evaluateExpression(state, expression.index, toTrackedValue(address));
      return { ...location, isWhole: false };
    }
    case "call": {
      // A buffer view: its arguments are a pointer, then an offset and a size.
      const [pointer, ...integers] = expression.args as [Expression, ...Expression[]];
      const location = resolveLocation(state, pointer, address);
      for (const integer of integers) evaluateExpression(state, integer, toTrackedValue(address));
      return { ...location, isWhole: false };
    }
    case "member": {
      const { root, memberKind } = resolveLocation(state, expression.base, address);
      return {
        root,
        isWhole: false,
        memberKind: memberKind === "mixed" ? classifyMember(state, expression) : memberKind,
      };
    }
    default: {
      const { target, view } = expression as Identifier;
      const pointer = target && state.pointers.get(target);
      if (!pointer) return { root: (view as MemoryView).root, isWhole: true, memberKind: "mixed" };
      addEdge(pointer.address, address);
      return pointer.location;
    }
  }
}

/** Whether this is mutable module-scope memory, whose contents always count as non-uniform. */
export function isUntracked({ space, access }: Pick<MemoryView, "space" | "access">): boolean {
  return space !== "function" && space !== "handle" && access !== "read";
}

export function loadValue(
  state: UniformityState,
  { root, memberKind }: MemoryLocation,
  target: TrackedValue,
): void {
  const value = state.values.get(root);
  if (value) {
    if (memberKind === "uniform-member") linkNodeToValue(value.uniformPart, target);
    else linkValues(value, target);
  } else if (root.kind === "parameter" || isUntracked(root.view as MemoryView)) {
    linkNodeToValue(state.nonUniformSource, target);
  }
}

/** `value` must have the type of the location and already depend on its address. */
export function storeValue(
  state: UniformityState,
  { root, isWhole, memberKind }: MemoryLocation,
  value: TrackedValue,
): void {
  const previous = state.values.get(root);
  if (!previous) return;
  if (isWhole) {
    state.values.set(root, value);
    return;
  }
  const merged = state.createValue(root.type);
  linkValues(previous, merged);
  if (memberKind === "other-member") addEdge(value.whole, merged.whole);
  else if (memberKind === "uniform-member") linkNodeToValue(value.whole, merged);
  else linkValues(value, merged);
  state.values.set(root, merged);
}
