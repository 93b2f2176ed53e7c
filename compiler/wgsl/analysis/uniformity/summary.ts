/** Function summaries: the effect on callers of each input being non-uniform. */

import type { FunctionDeclaration, Parameter } from "../../ast.ts";

import { isUntracked } from "./expressions.ts";
import {
  computeEffects,
  createGraphNode,
  type TrackedValue,
  type UniformityEffects,
  type UniformityNode,
  type UniformityRequirement,
} from "./graph.ts";
import { MergePoint } from "./merge-point.ts";
import { type UniformityContext, UniformityState } from "./state.ts";
import { visitStatements } from "./statements.ts";

export interface UniformitySummary {
  /** The requirements that the function violates regardless of its caller. */
  readonly violations: readonly UniformityRequirement[];
  /** In the order of `listInputNodes`. Each has at most one violation, to bound the size. */
  readonly effects: readonly UniformityEffects[];
}

/** An argument or a parameter. For a pointer, `value` is the pointee. */
export interface ParameterNodes {
  readonly value: TrackedValue;
  readonly address: UniformityNode;
}

const NO_EFFECTS: UniformityEffects = { violations: [], outputs: [] };

/** Lists a function's input nodes in the order that caller and callee share. */
export function listInputNodes(
  nonUniformSource: UniformityNode,
  flow: UniformityNode,
  parameterNodes: readonly ParameterNodes[],
): UniformityNode[] {
  const inputs = [nonUniformSource, flow];
  for (const { value, address } of parameterNodes)
    inputs.push(value.whole, value.uniformPart, address);
  return inputs;
}

/** Lists a function's output nodes: its result, then the pointee of each `function` pointer. */
export function listOutputNodes(
  result: TrackedValue,
  writtenValues: readonly TrackedValue[],
): UniformityNode[] {
  const outputs = [result.whole, result.uniformPart];
  for (const value of writtenValues) outputs.push(value.whole, value.uniformPart);
  return outputs;
}

/** Returns the violations if parameter `index` is non-uniform, apart from its uniform members. */
export function getParameterViolations(
  { effects }: UniformitySummary,
  index: number,
): readonly UniformityRequirement[] {
  return effects[2 + 3 * index]?.violations ?? [];
}

/** Requires the summaries of all callees of `declaration` to be in `context.summaries`. */
export function summarizeFunction(
  context: UniformityContext,
  declaration: FunctionDeclaration,
): UniformitySummary {
  const { parameters, body, type } = declaration;
  const state = new UniformityState(context, declaration);
  const parameterNodes = parameters.map((parameter) => declareParameter(state, parameter));
  const inputs = listInputNodes(state.nonUniformSource, state.flow, parameterNodes);
  const pointers = parameters.filter(
    ({ type }) => type.kind === "pointer" && type.space === "function",
  );

  const result = state.createValue(type);
  const returnTarget = new MergePoint(state, pointers);
  visitStatements(state, body, { result, returnTarget });
  returnTarget.addPredecessor().applyMergedValues();
  const writtenValues = pointers.map((pointer) => state.values.get(pointer) as TrackedValue);
  listOutputNodes(result, writtenValues).forEach((node, index) => {
    node.outputIndex ??= index;
  });

  const inputEffects = inputs.map((input, index) =>
    inputs.indexOf(input) < index ? NO_EFFECTS : computeEffects(input),
  );
  return {
    violations: inputEffects[0]?.violations ?? [],
    effects: inputEffects.map(({ violations, outputs }, index) => ({
      violations: index === 0 ? [] : selectMostSevere(violations),
      outputs,
    })),
  };
}

function declareParameter(state: UniformityState, parameter: Parameter): ParameterNodes {
  const { type } = parameter;
  const value = state.createValue(type);
  if (type.kind !== "pointer" || !isUntracked(type)) state.values.set(parameter, value);
  if (type.kind !== "pointer") return { value, address: value.whole };
  const address = createGraphNode();
  state.pointers.set(parameter, {
    location: { root: parameter, isWhole: true, memberKind: "mixed" },
    address,
  });
  return { value, address };
}

function selectMostSevere(violations: readonly UniformityRequirement[]): UniformityRequirement[] {
  const error = violations.find(({ severity }) => severity === "error");
  return error ? [error] : violations.slice(0, 1);
}
