/** Recognizes the accesses of an external struct that load a value without copying the rest. */

import type { Expression, Identifier } from "../ast.ts";

/**
 * Returns the external's identifier if `expression` is an external, a member of one, or an element
 * of such a member that is an array.
 */
export function getExternalRoot(expression: Expression): Identifier | undefined {
  const isElement = expression.kind === "index" && expression.base.type.kind === "array";
  const field = isElement ? expression.base : expression;
  const root = field.kind === "member" ? field.base : field;
  return root.kind === "identifier" && root.target?.kind === "external" ? root : undefined;
}
