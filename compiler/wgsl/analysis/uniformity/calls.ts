/** Uniformity of calls to constructors, builtins and (through their summaries) user functions. */

import type { CallExpression, Expression, FunctionDeclaration } from "../../ast.ts";
import type { Builtin } from "../../builtins/builtin.ts";
import { BUILTIN_FUNCTIONS } from "../../builtins/functions.ts";
import { hasExtension } from "../../extensions.ts";
import { VOID } from "../../types.ts";
import { getCallee } from "../call-graph.ts";
import {
  createFanOutNode,
  evaluateExpression,
  loadValue,
  resolveLocation,
  storeValue,
} from "./expressions.ts";
import {
  addEdge,
  addRequirement,
  linkNodeToValue,
  type TrackedValue,
  toTrackedValue,
  type UniformityNode,
  type UniformityRequirement,
} from "./graph.ts";
import type { MemoryLocation, UniformityScope, UniformityState } from "./state.ts";
import {
  listInputNodes,
  listOutputNodes,
  type ParameterNodes,
  type UniformitySummary,
} from "./summary.ts";

export function evaluateCall(
  state: UniformityState,
  call: CallExpression,
  target: TrackedValue,
): void {
  const callee = getCallee(call);
  if (callee) evaluateFunctionCall(state, call, callee, target);
  else if (call.calleeKind === "builtin") evaluateBuiltin(state, call, target);
  else evaluateConstructor(state, call, target);
}

function evaluateConstructor(
  state: UniformityState,
  { type, args }: CallExpression,
  target: TrackedValue,
): void {
  args.forEach((argument, index) => {
    const member = type.kind === "struct" ? type.members[index] : undefined;
    if (member && state.context.uniformMembers.has(member)) {
      evaluateExpression(state, argument, toTrackedValue(createFanOutNode(target)));
    } else {
      evaluateExpression(
        state,
        argument,
        member && !state.hasUniformMember(member.type) ? toTrackedValue(target.whole) : target,
      );
    }
  });
}

/** Every fragment-only builtin is a derivative, and every compute-only builtin is a barrier. */
function getUniformityRule(
  call: CallExpression,
): "derivative" | "barrier" | "subgroup" | undefined {
  const builtin =
    call.calleeKind === "builtin" ? BUILTIN_FUNCTIONS.get(call.callee.name) : undefined;
  if (builtin?.extension === "subgroups") return "subgroup";
  if (builtin?.stages?.length !== 1) return undefined;
  return builtin.stages[0] === "fragment" ? "derivative" : "barrier";
}

/** Returns the scope in which `call` requires uniform control flow, if it does. */
export function getRequiredScope(call: CallExpression): UniformityScope | undefined {
  const rule = getUniformityRule(call);
  return rule && (rule === "subgroup" ? "subgroup" : "group");
}

/** Whether a value counts as uniform in `declaration` if it is uniform within each subgroup. */
export function acceptsSubgroupUniform(
  scope: UniformityScope,
  declaration: FunctionDeclaration,
): boolean {
  return scope === "subgroup" && hasExtension(declaration, "subgroup_uniformity");
}

function evaluateSubgroupBuiltin(
  state: UniformityState,
  call: CallExpression,
  target: TrackedValue,
): void {
  const { context, declaration, severity } = state;
  const { lane, isSubgroupUniform } = BUILTIN_FUNCTIONS.get(call.callee.name) as Builtin;
  const requireUniform = (node: UniformityNode, rule: "subgroup" | "lane"): void => {
    if (context.scope === "subgroup" && severity !== "off")
      addRequirement(node, { call, rule, severity, condition: undefined });
  };
  requireUniform(state.flow, "subgroup");
  call.args.forEach((argument, index) => {
    const value = state.createValue(argument.type);
    evaluateExpression(state, argument, value);
    // As specified, even the result of a reduction is non-uniform if its argument is.
    linkNodeToValue(value.whole, target);
    if (index === 1 && lane?.mustBe === "uniform") requireUniform(value.whole, "lane");
  });
  if (!isSubgroupUniform || !acceptsSubgroupUniform(context.scope, declaration))
    linkNodeToValue(state.nonUniformSource, target);
}

function evaluateBuiltin(state: UniformityState, call: CallExpression, target: TrackedValue): void {
  const { name } = call.callee;
  const rule = getUniformityRule(call);
  if (rule === "subgroup") {
    evaluateSubgroupBuiltin(state, call, target);
    return;
  }
  const isRequired = rule && state.context.scope === "group";
  const severity = rule === "derivative" ? state.severity : "error";
  if (isRequired && severity !== "off")
    addRequirement(state.flow, { call, rule, severity, condition: undefined });
  if (name === "arrayLength" || name === "bufferLength" || name === "workgroupUniformLoad") {
    // The result depends on the pointer's address, not on the value stored there.
    const [pointer] = call.args as [Expression];
    const address = state.createFlowDependentValue(call.type).whole;
    resolveLocation(state, pointer, address);
    linkNodeToValue(address, target);
    if (isRequired)
      addRequirement(address, { call, rule: "pointer", severity: "error", condition: undefined });
    return;
  }
  for (const argument of call.args) evaluateExpression(state, argument, target);
  const texture = call.args[0]?.type;
  const readsSharedTexels =
    name === "textureLoad" && texture?.kind === "texture" && texture.access === "read_write";
  if (rule === "derivative" || readsSharedTexels) linkNodeToValue(state.nonUniformSource, target);
}

interface CallArgument extends ParameterNodes {
  /** Set only for a pointer argument. */
  readonly location: MemoryLocation | undefined;
}

function evaluateFunctionCall(
  state: UniformityState,
  call: CallExpression,
  callee: FunctionDeclaration,
  target: TrackedValue,
): void {
  const args = call.args.map((argument) => evaluateArgument(state, argument));
  // The callee reads through a pointer after all the arguments are evaluated.
  for (const { location, value } of args) if (location) loadValue(state, location, value);
  const writtenValues = args.flatMap(({ location, address }, index) => {
    const { type } = call.args[index] as Expression;
    if (!location || type.kind !== "pointer" || type.space !== "function") return [];
    const value = state.createFlowDependentValue(type);
    linkNodeToValue(address, value);
    storeValue(state, location, value);
    return value;
  });
  const inputs = listInputNodes(state.nonUniformSource, state.flow, args);
  const outputs = listOutputNodes(target, writtenValues);
  const { effects } = state.context.summaries.get(callee) as UniformitySummary;
  effects.forEach(({ violations, outputs: outputIndices }, index) => {
    const input = inputs[index] as UniformityNode;
    for (const output of outputIndices) addEdge(input, outputs[output] as UniformityNode);
    for (const requirement of violations)
      propagateRequirement(state, input, call, callee, requirement);
  });
}

function evaluateArgument(state: UniformityState, argument: Expression): CallArgument {
  const value = state.createFlowDependentValue(argument.type);
  if (argument.type.kind !== "pointer") {
    evaluateExpression(state, argument, value);
    return { value, address: value.whole, location: undefined };
  }
  const address = state.createFlowDependentValue(VOID).whole;
  linkNodeToValue(address, value);
  const location = resolveLocation(state, argument, address);
  // Tint also reads the pointee here, although a later argument may still overwrite it.
  if (location) loadValue(state, location, value);
  return { value, address, location };
}

/** Propagates a `requirement` of `callee` to the caller's `input` node that it depends on. */
function propagateRequirement(
  state: UniformityState,
  input: UniformityNode,
  call: CallExpression,
  callee: FunctionDeclaration,
  requirement: UniformityRequirement,
): void {
  const { context, declaration } = state;
  const { rule } = requirement;
  // An imported function is linked into the caller's module, so that module's directives apply.
  const isFilterable = rule !== "barrier" && rule !== "pointer";
  const usesCallerDirectives = isFilterable && callee.source !== declaration.source;
  const moduleSeverity = context.getModuleSeverity(declaration);
  const severity =
    usesCallerDirectives && moduleSeverity !== "error" ? moduleSeverity : requirement.severity;
  if (severity === "off") return;
  const origin = context.isForeign(callee) ? { call, condition: undefined } : requirement;
  addRequirement(input, { call: origin.call, rule, severity, condition: origin.condition });
}
