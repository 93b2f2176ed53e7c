/** The state of the uniformity analysis at one point in a function body. */

import { getOrInsertComputed } from "../../../../format/get-or-insert.ts";
import type {
  Attribute,
  Declaration,
  DiagnosticFilter,
  Expression,
  FunctionDeclaration,
  MemoryView,
} from "../../ast.ts";
import type { StructMember, Type } from "../../types.ts";
import {
  addEdge,
  createGraphNode,
  linkNodeToValue,
  type TrackedValue,
  toTrackedValue,
  type UniformityNode,
} from "./graph.ts";
import type { UniformitySummary } from "./summary.ts";

/** Subgroup builtins are analyzed in the `subgroup` scope, and all others in the `group` scope. */
export type UniformityScope = "group" | "subgroup";

/** The diagnostic rule that filters the violations of each scope. */
const FILTERED_RULES = { group: "derivative_uniformity", subgroup: "subgroup_uniformity" };

/** The severity of a scope's diagnostic rule. `info` is treated as `off`. */
export type UniformitySeverity = "error" | "warning" | "off";

/** Options and caches shared by all functions in one run of the analysis. */
export interface UniformityContext {
  readonly scope: UniformityScope;
  readonly uniformMembers: ReadonlySet<StructMember>;
  readonly summaries: WeakMap<FunctionDeclaration, UniformitySummary>;
  isForeign(declaration: FunctionDeclaration): boolean;
  /** Returns the severity that the directives of the function's module set. */
  getModuleSeverity(declaration: FunctionDeclaration): UniformitySeverity;
}

/** The memory location that a reference or a pointer refers to. */
export interface MemoryLocation {
  readonly root: MemoryView["root"];
  readonly isWhole: boolean;
  /** Whether the location is inside a uniform member, contains none, or may contain both kinds. */
  readonly memberKind: "uniform-member" | "other-member" | "mixed";
}

export class UniformityState {
  readonly context: UniformityContext;
  readonly declaration: FunctionDeclaration;
  /** The source node of every value that may differ between invocations. */
  readonly nonUniformSource: UniformityNode = createGraphNode();
  /** The control flow that reaches this point. */
  flow: UniformityNode = createGraphNode();
  severity: UniformitySeverity;
  /** Values of parameters, `let`s and local `var`s; for a pointer parameter, its pointee. */
  readonly values: Map<Declaration, TrackedValue> = new Map();
  readonly pointers: Map<Declaration, { location: MemoryLocation; address: UniformityNode }> =
    new Map();

  constructor(context: UniformityContext, declaration: FunctionDeclaration) {
    this.context = context;
    this.declaration = declaration;
    const { attributes, body } = declaration;
    this.severity = context.getModuleSeverity(declaration);
    this.applyAttributes([...attributes, ...body.attributes]);
  }

  /** Updates `severity` with the diagnostic filters among `attributes`. */
  applyAttributes(attributes: readonly Attribute[]): void {
    for (const { filter } of attributes)
      if (filter) this.severity = applyFilter(this.context.scope, this.severity, filter);
  }

  hasUniformMember(type: Type): boolean {
    return hasAnyMember(type, this.context.uniformMembers);
  }

  /** Creates a value of `type` with no dependencies. */
  createValue(type: Type): TrackedValue {
    const whole = createGraphNode();
    return this.hasUniformMember(type)
      ? { whole, uniformPart: createGraphNode() }
      : toTrackedValue(whole);
  }

  /** Creates a value of `type` that depends on the current control flow. */
  createFlowDependentValue(type: Type): TrackedValue {
    const value = this.createValue(type);
    linkNodeToValue(this.flow, value);
    return value;
  }

  /** Creates the control flow node that `condition` guards. The caller links its value to it. */
  createBranch(condition: Expression): UniformityNode {
    const node = createGraphNode({ condition, outerFlow: this.flow });
    addEdge(this.flow, node);
    return node;
  }
}

export function applyFilter(
  scope: UniformityScope,
  outerSeverity: UniformitySeverity,
  { rule, severity }: DiagnosticFilter,
): UniformitySeverity {
  if (rule.text !== FILTERED_RULES[scope]) return outerSeverity;
  return severity.text === "error" || severity.text === "warning" ? severity.text : "off";
}

/** Cache keyed by member set, then by struct type. Nested structs can expand exponentially. */
const hasMemberCache = new WeakMap<ReadonlySet<StructMember>, WeakMap<Type, boolean>>();

function hasAnyMember(type: Type, members: ReadonlySet<StructMember>): boolean {
  if (type.kind === "array" || type.kind === "pointer") return hasAnyMember(type.element, members);
  if (type.kind !== "struct" || members.size === 0) return false;
  const resultsByType = getOrInsertComputed(
    hasMemberCache,
    members,
    () => new WeakMap<Type, boolean>(),
  );
  return getOrInsertComputed(resultsByType, type, () =>
    type.members.some((member) => members.has(member) || hasAnyMember(member.type, members)),
  );
}
