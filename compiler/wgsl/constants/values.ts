/** Construction, element access and conversion of const-expression values. */

import type { ConstValue } from "../ast.ts";
import {
  ABSTRACT_INT,
  BOOL,
  F32,
  getElementType,
  isInteger,
  type ScalarType,
  type Type,
  U32,
} from "../types.ts";
import { clamp } from "./float-kernels.ts";
import { truncateToF16 } from "./floats.ts";

export type ScalarValue = number | bigint | boolean;

export function isList(value: ConstValue): value is readonly ConstValue[] {
  return typeof value === "object";
}

/** Returns the components of a vector, or a one-element list for a scalar. */
export function getComponents(value: ConstValue): readonly ScalarValue[] {
  return isList(value) ? (value as readonly ScalarValue[]) : [value];
}

export function createZeroValue(type: Type): ConstValue {
  switch (type.kind) {
    case "scalar":
      if (type === BOOL) return false;
      return type === ABSTRACT_INT ? 0n : 0;
    case "vector":
      return Array(type.width).fill(createZeroValue(type.element));
    case "matrix":
      return Array(type.columns).fill(Array(type.rows).fill(0));
    default:
      return [];
  }
}

/** Returns a component, column, element or member of `value`. `index` must be in bounds. */
export function getElementValue(value: ConstValue, type: Type, index: number): ConstValue {
  return (value as readonly ConstValue[])[index] ?? createZeroValue(getElementType(type, index));
}

/** Truncates `x`, saturating at the largest in-range integer that `from` can represent. */
function convertFloatToInteger(x: number, from: ScalarType, to: ScalarType): number {
  const [low, end] = to === U32 ? [0, 2 ** 32] : [-(2 ** 31), 2 ** 31];
  const ulp = from === F32 ? end / 2 ** 24 : 1;
  return Math.trunc(clamp(x, low, end - ulp)) + 0;
}

/** Converts `x` as the value constructor of `to` does. A float overflow gives infinity. */
export function convertScalar(x: ScalarValue, from: ScalarType, to: ScalarType): ScalarValue {
  const number = Number(x);
  switch (to.name) {
    case "bool":
      return number !== 0;
    case "i32":
      return isInteger(from) ? number | 0 : convertFloatToInteger(number, from, to);
    case "u32":
      return isInteger(from) ? number >>> 0 : convertFloatToInteger(number, from, to);
    case "f32":
      return Math.fround(number);
    case "f16":
      return truncateToF16(number);
    case "abstract-float":
      return number;
    case "abstract-int":
      return x;
  }
}
