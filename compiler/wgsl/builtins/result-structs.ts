/** The structs that `frexp`, `modf` and `atomicCompareExchangeWeak` return. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import { computeStructLayout, type StructField } from "../layout.ts";
import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  BOOL,
  formatType,
  getScalarOrVectorType,
  getScalarType,
  getVectorWidth,
  I32,
  type StructType,
  type Type,
} from "../types.ts";

const FIELDS = {
  frexp: (type: Type): StructField[] => [
    { name: "fract", type },
    {
      name: "exp",
      type: getScalarOrVectorType(
        getScalarType(type) === ABSTRACT_FLOAT ? ABSTRACT_INT : I32,
        getVectorWidth(type),
      ),
    },
  ],
  modf: (type: Type): StructField[] => [
    { name: "fract", type },
    { name: "whole", type },
  ],
  atomicCompareExchangeWeak: (type: Type): StructField[] => [
    { name: "old_value", type },
    { name: "exchanged", type: BOOL },
  ],
};

type BuiltinName = keyof typeof FIELDS;

const structCache = new Map<string, StructType>();
const builtinByStruct = new Map<StructType, BuiltinName>();

/** Returns the result struct of `builtinName` for a scalar or vector argument of `type`. */
export function getResultStruct(
  builtinName: "frexp" | "modf" | "atomicCompareExchangeWeak",
  type: Type,
): StructType {
  const key = `${builtinName} ${getVectorWidth(type)} ${getScalarType(type)?.name}`;
  return getOrInsertComputed(structCache, key, () => {
    const struct = computeStructLayout(
      `${builtinName}(${formatType(type)})`,
      FIELDS[builtinName](type),
    );
    builtinByStruct.set(struct, builtinName);
    return struct;
  });
}

export function isResultStruct(struct: StructType): boolean {
  return builtinByStruct.has(struct);
}

/** Returns the result struct of the same builtin as `struct`, for an argument of `type`. */
export function convertResultStruct(struct: StructType, type: Type): StructType {
  return getResultStruct(builtinByStruct.get(struct) as BuiltinName, type);
}
