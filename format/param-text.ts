/** Formats params as a header declares them. */

import type { ParamDeclaration, ParamValue } from "./param-types.ts";

/** Formats a value as a header writes it. An array stored as `[]` consists of zeros. */
export function formatHeaderValue(value: ParamValue): string {
  if (typeof value !== "object") return `${value}`;
  return value.length === 0 ? "zeros" : `(${value.map(formatHeaderValue).join(", ")})`;
}

/** Two declarations of a name agree if they have the same signature, such as `f32 = 0 [0, 1]`. */
export function formatParamSignature({ type, default: value, min, max }: ParamDeclaration): string {
  return `${type} = ${formatHeaderValue(value)}${min === undefined ? "" : ` [${min}, ${max}]`}`;
}
