/** Control flow merge points (phi nodes): a variable depends on its value on each incoming path. */

import type { Declaration, Statement } from "../../ast.ts";
import { walkAst } from "../../walk.ts";
import { linkValues, type TrackedValue } from "./graph.ts";
import type { UniformityState } from "./state.ts";

/** Returns the local variables and pointer parameters that `statement` may write to. */
export function findWrittenVariables(statement: Statement): Declaration[] {
  const written = new Set<Declaration>();
  walkAst(statement, (node) => {
    if (node.kind === "assignment" || node.kind === "increment") {
      if (node.target?.view?.space === "function") written.add(node.target.view.root);
    } else if (node.kind === "call") {
      for (const { type, view } of node.args) {
        if (type.kind === "pointer" && view?.space === "function") written.add(view.root);
      }
    }
  });
  return [...written];
}

/** Returns a function that restores `variables` to their current values. */
export function saveVariables(
  { values }: UniformityState,
  variables: readonly Declaration[],
): () => void {
  const saved = variables.map((variable) => values.get(variable));
  return () => {
    saved.forEach((value, index) => {
      if (value) values.set(variables[index] as Declaration, value);
    });
  };
}

export class MergePoint {
  readonly #state: UniformityState;
  readonly #variables: readonly Declaration[];
  readonly #mergedValues: readonly TrackedValue[];
  /** The values on the previous incoming path. An unchanged value needs no new edge. */
  readonly #previousValues: (TrackedValue | undefined)[] = [];

  constructor(state: UniformityState, variables: readonly Declaration[]) {
    this.#state = state;
    this.#variables = variables;
    this.#mergedValues = variables.map(({ type }) => state.createValue(type));
  }

  /** Adds the current control flow path as a predecessor. */
  addPredecessor(): this {
    this.#variables.forEach((variable, index) => {
      const value = this.#state.values.get(variable);
      if (value && value !== this.#previousValues[index])
        linkValues(value, this.#mergedValues[index] as TrackedValue);
      this.#previousValues[index] = value;
    });
    return this;
  }

  /** Makes the merged values current. Later predecessors, such as a back edge, still apply. */
  applyMergedValues(): void {
    this.#variables.forEach((variable, index) => {
      this.#state.values.set(variable, this.#mergedValues[index] as TrackedValue);
    });
  }
}
