/** `setGlobals()` only records values. The store that uploads them comes with the first declaration. */

import type { ParamValue } from "../../format/param-types.ts";
import { assertFinite, type ValueOwner } from "../materials/finite-check.ts";
import type { Values } from "../materials/types.ts";
import { registry } from "../registry.ts";

/** The project's globals. Each type file adds those that its shader declares. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be augmented.
export interface Globals {}

type UntypedGlobals = Record<
  string,
  ParamValue | string | ArrayLike<number | boolean | string | ArrayLike<number>> | undefined
>;

/** The argument of `setGlobals()`. Any name is accepted if no type file declares a global. */
export type GlobalValues = keyof Globals extends never ? UntypedGlobals : Values<Globals>;

export const GLOBALS_OWNER: ValueOwner = { record: { name: "globals" }, family: { record: {} } };

/**
 * Sets globals for all shaders in all runtimes, from the next frame on. With a wrong type or a value
 * out of range, the call changes nothing and is reported. NaN and infinities throw. The value of a
 * name that no loaded shader declares is kept until one does.
 */
export function setGlobals(values: GlobalValues): void {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) assertFinite(GLOBALS_OWNER, name, value);
  if (registry.globals?.tryWriteValues(entries) === false) return;
  registry.globalValues ??= new Map();
  for (const [name, value] of entries) registry.globalValues.set(name, copyValue(value));
}

/** Copies a value of unknown type, so that the caller can reuse its arrays. */
function copyValue(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return structuredClone(value);
  return Array.isArray(value) ? value.map(copyValue) : value;
}
