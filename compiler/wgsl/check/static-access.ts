/** Finds the module-scope variables that a function accesses, directly or through its callees. */

import type { FunctionDeclaration, VariableDeclaration } from "../ast.ts";

/**
 * Returns a bit mask per function, in which bit `i` is set if it accesses `variables[i]`.
 * `functions` must be sorted callees first. Masks keep unions cheap in long call chains.
 */
export function computeAccessMasks(
  functions: readonly FunctionDeclaration[],
  variables: readonly (VariableDeclaration | undefined)[],
): Map<FunctionDeclaration, bigint> {
  const bitIndices = new Map(variables.map((variable, bitIndex) => [variable, BigInt(bitIndex)]));
  const masks = new Map<FunctionDeclaration, bigint>();
  for (const declaration of functions) {
    let mask = 0n;
    for (const variable of declaration.globals.keys()) {
      const bitIndex = bitIndices.get(variable);
      if (bitIndex !== undefined) mask |= 1n << bitIndex;
    }
    for (const { callee } of declaration.calls) {
      if (callee.target?.kind === "function") mask |= masks.get(callee.target) ?? 0n;
    }
    masks.set(declaration, mask);
  }
  return masks;
}
