/** Writes a mesh's `instance` params. Separate from `set()`, which `packModel` does not need. */

import { BASE_INSTANCE_FLOATS } from "./limits.ts";
import { isInRange, type Param, type ParamDeclaration } from "./param-types.ts";
import { type NumericLayout, SCALAR_BYTES } from "./value-layout.ts";

type InstanceValue = number | ArrayLike<number>;

interface StoredInstanceValue {
  /** The last declaration for which `components` was valid. */
  param: Param;
  readonly components: number[];
}

/** Keyed by name, so values survive a change of material or header. An invalid one is skipped. */
export type InstanceParams = Map<string, StoredInstanceValue>;

/** Whether `params` continue past the model record's `floats`. */
export function hasMoreInstanceFloats(params: readonly ParamDeclaration[]): boolean {
  const last = params.at(-1);
  if (!last) return false;
  const floatCount = typeof last.default === "object" ? last.default.length : 1;
  return last.offset / SCALAR_BYTES + floatCount > BASE_INSTANCE_FLOATS;
}

/** `value` must be valid for `param`. Allocates only for a name's first value. */
export function storeInstanceValue(
  instanceParams: InstanceParams,
  param: Param,
  value: InstanceValue,
): void {
  const stored = instanceParams.get(param.name) ?? { param, components: [] };
  instanceParams.set(param.name, stored);
  stored.param = param;
  stored.components.length = (param.layout as NumericLayout).rows;
  copyComponents(stored.components, 0, value);
}

/** Writes the value or the default of each of `params`, from index `offset` of `floats` on. */
export function writeInstanceParams(
  floats: Float32Array,
  offset: number,
  params: readonly Param[],
  instanceParams?: InstanceParams,
): void {
  for (let index = 0; index < params.length; index++) {
    const param = params[index] as Param;
    const stored = instanceParams?.get(param.name);
    if (stored && stored.param !== param && isValidFor(param, stored)) stored.param = param;
    const value = stored?.param === param ? stored.components : (param.default as InstanceValue);
    copyComponents(floats, offset + param.offset / SCALAR_BYTES, value);
  }
}

function isValidFor(param: Param, { components }: StoredInstanceValue): boolean {
  return components.length === (param.layout as NumericLayout).rows && isInRange(param, components);
}

function copyComponents(out: number[] | Float32Array, offset: number, value: InstanceValue): void {
  if (typeof value === "number") out[offset] = value;
  else
    for (let index = 0; index < value.length; index++) out[offset + index] = value[index] as number;
}
