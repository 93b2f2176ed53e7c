/**
 * The uniformity graph. A node is a value or a point in the control flow. An edge means that its
 * target is non-uniform (can differ between invocations) if its source is.
 */

import type { CallExpression, Expression } from "../../ast.ts";

export interface UniformityNode {
  readonly dependents: UniformityNode[];
  /** Set on a control flow node that a condition guards. */
  readonly branch: Branch | undefined;
  /** This node's index in the function's outputs, if it is one. */
  outputIndex: number | undefined;
  /** The calls that require this node to be uniform. */
  requirements: UniformityRequirement[] | undefined;
  /** The source of the last traversal to reach this node, and the last condition on its path. */
  reachedFrom: UniformityNode | undefined;
  causeCondition: Expression | undefined;
}

interface Branch {
  readonly condition: Expression;
  /** The control flow in which the condition is evaluated. */
  readonly outerFlow: UniformityNode;
}

export interface UniformityRequirement {
  /** The innermost call in user code. */
  readonly call: CallExpression;
  readonly rule: "derivative" | "barrier" | "pointer" | "subgroup" | "lane";
  readonly severity: "error" | "warning";
  /** The condition that makes `call` non-uniform, once a traversal has found it. */
  readonly condition: Expression | undefined;
}

/**
 * A value with two nodes: one for the whole value and one for its uniform members only. Both are
 * the same node if the type has no uniform members or the distinction is not needed.
 */
export interface TrackedValue {
  readonly whole: UniformityNode;
  readonly uniformPart: UniformityNode;
}

/** The requirements violated and the outputs made non-uniform if one node is non-uniform. */
export interface UniformityEffects {
  readonly violations: readonly UniformityRequirement[];
  readonly outputs: readonly number[];
}

export function createGraphNode(branch?: Branch): UniformityNode {
  return {
    dependents: [],
    branch,
    outputIndex: undefined,
    requirements: undefined,
    reachedFrom: undefined,
    causeCondition: undefined,
  };
}

export function toTrackedValue(node: UniformityNode): TrackedValue {
  return { whole: node, uniformPart: node };
}

export function addEdge(source: UniformityNode, target: UniformityNode): void {
  if (source.dependents.at(-1) !== target) source.dependents.push(target);
}

/** Makes both nodes of `target` depend on `source`. */
export function linkNodeToValue(source: UniformityNode, target: TrackedValue): void {
  addEdge(source, target.whole);
  if (target.uniformPart !== target.whole) addEdge(source, target.uniformPart);
}

/** Links corresponding nodes, for a copy of `source` that preserves its members. */
export function linkValues(source: TrackedValue, target: TrackedValue): void {
  addEdge(source.whole, target.whole);
  if (target.uniformPart !== target.whole) addEdge(source.uniformPart, target.uniformPart);
}

export function addRequirement(node: UniformityNode, requirement: UniformityRequirement): void {
  node.requirements ??= [];
  node.requirements.push(requirement);
}

/**
 * Traverses the graph breadth-first from `source`. A branch is the cause only if its condition is
 * reached before its `outerFlow`, so a uniform condition in a non-uniform branch is not reported.
 */
export function computeEffects(source: UniformityNode): UniformityEffects {
  const violations: UniformityRequirement[] = [];
  const outputs: number[] = [];
  const queue = [source];
  source.reachedFrom = source;
  source.causeCondition = undefined;
  for (const node of queue) {
    const { outputIndex, requirements, dependents, causeCondition } = node;
    if (outputIndex !== undefined) outputs.push(outputIndex);
    for (const requirement of requirements ?? []) {
      const keepsCondition = requirement.condition || !causeCondition;
      violations.push(keepsCondition ? requirement : { ...requirement, condition: causeCondition });
    }
    for (const dependent of dependents) {
      if (dependent.reachedFrom === source) continue;
      const { branch } = dependent;
      dependent.reachedFrom = source;
      dependent.causeCondition =
        branch && branch.outerFlow !== node ? branch.condition : causeCondition;
      queue.push(dependent);
    }
  }
  return { violations, outputs };
}
