/** Call graph traversal. */

import type { CallExpression, FunctionDeclaration, VariableDeclaration } from "../ast.ts";

export function getCallee({ callee }: CallExpression): FunctionDeclaration | undefined {
  return callee.target?.kind === "function" ? callee.target : undefined;
}

/**
 * Returns `roots` and their transitive callees in post-order (callees first). Skips functions in
 * `cache` and those reachable only through them. A pass that iterates in this order can look up
 * each callee's result without recursion, so a long call chain cannot overflow the stack.
 */
export function sortCalleesFirst(
  roots: Iterable<FunctionDeclaration>,
  cache?: WeakMap<FunctionDeclaration, unknown>,
): FunctionDeclaration[] {
  const ordered = new Set<FunctionDeclaration>();
  const visited = new Set<FunctionDeclaration>();
  const stack = [...roots];
  for (let current = stack.pop(); current; current = stack.pop()) {
    if (visited.has(current)) ordered.add(current);
    else if (!cache?.has(current)) {
      visited.add(current);
      stack.push(current);
      for (const call of current.calls) {
        const callee = getCallee(call);
        if (callee && !visited.has(callee)) stack.push(callee);
      }
    }
  }
  return [...ordered];
}

/** Returns the module-scope variables that `functions` reference directly. */
export function collectGlobals(
  functions: readonly FunctionDeclaration[],
): Set<VariableDeclaration> {
  const variables = new Set<VariableDeclaration>();
  for (const { globals } of functions)
    for (const variable of globals.keys()) variables.add(variable);
  return variables;
}

/** Returns the summary of `root`. Each callee is in `cache` before its caller is summarized. */
export function summarizeCalleesFirst<Summary>(
  root: FunctionDeclaration,
  cache: WeakMap<FunctionDeclaration, Summary>,
  computeSummary: (declaration: FunctionDeclaration) => Summary,
): Summary {
  if (!cache.has(root)) {
    for (const declaration of sortCalleesFirst([root], cache))
      cache.set(declaration, computeSummary(declaration));
  }
  return cache.get(root) as Summary;
}
