/** WGSL's automatic conversions. Each one converts from an abstract numeric type. */

import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  BOOL,
  F16,
  F32,
  getArrayType,
  getElementType,
  getMatrixType,
  getScalarType,
  getVectorType,
  I32,
  type ScalarType,
  type Type,
} from "../types.ts";
import { convertResultStruct, isResultStruct } from "./result-structs.ts";

/** Returns the scalar type of `type`, including that of a builtin's (abstract) result struct. */
export function getLeafScalar(type: Type): ScalarType | undefined {
  const isComposite = type.kind === "array" || (type.kind === "struct" && isResultStruct(type));
  return isComposite ? getLeafScalar(getElementType(type)) : getScalarType(type);
}

/** Returns `type` with its scalar type replaced by `leaf`. `type` must have a leaf scalar. */
export function replaceLeafScalar(type: Type, leaf: ScalarType): Type {
  switch (type.kind) {
    case "vector":
      return getVectorType(type.width, leaf);
    case "matrix":
      return getMatrixType(type.columns, type.rows, leaf);
    case "array":
      return getArrayType(replaceLeafScalar(type.element, leaf), type.count);
    case "struct":
      return convertResultStruct(type, replaceLeafScalar(getElementType(type), leaf));
    default:
      return leaf;
  }
}

export function isAbstract(type: Type): boolean {
  const leaf = getLeafScalar(type);
  return leaf === ABSTRACT_INT || leaf === ABSTRACT_FLOAT;
}

export function isConvertible(from: Type, to: Type): boolean {
  if (from === to) return true;
  const source = getLeafScalar(from);
  const target = getLeafScalar(to);
  if (target === undefined || target === BOOL) return false;
  const widens =
    source === ABSTRACT_INT || (source === ABSTRACT_FLOAT && (target === F32 || target === F16));
  return widens && replaceLeafScalar(from, target) === to;
}

/** Returns the concretization of `type`: abstract floats become `f32`, abstract integers `i32`. */
export function getConcreteType(type: Type): Type {
  const leaf = getLeafScalar(type);
  if (leaf === ABSTRACT_FLOAT) return replaceLeafScalar(type, F32);
  return leaf === ABSTRACT_INT ? replaceLeafScalar(type, I32) : type;
}

/** Returns the element of `types` that all others convert to, or an arbitrary one if none does. */
export function findCommonType(types: readonly Type[]): Type {
  return types.reduce((common, type) => (isConvertible(common, type) ? type : common));
}
