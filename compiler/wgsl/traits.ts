/** Type classification, such as constructible or host-shareable. Cached per array and struct. */

import { BOOL, type Type } from "./types.ts";

interface TypeTraits {
  /** A WGSL plain type: a scalar, vector, matrix, atomic, array or struct. Valid as an element. */
  readonly plain: boolean;
  /** Values of the type can be constructed, copied, passed and returned. */
  readonly constructible: boolean;
  /** The type can be stored in a buffer. */
  readonly hostShareable: boolean;
  readonly hasAtomic: boolean;
  readonly hasVectorAtomic: boolean;
  /** When the size of the type is determined. */
  readonly sizedBy: "constant" | "override" | "runtime";
  /** The nesting depth of composite types. */
  readonly depth: number;
  /** The largest constant element count of any array in the type. */
  readonly maxArrayLength: number;
}

const NUMBER: TypeTraits = {
  plain: true,
  constructible: true,
  hostShareable: true,
  hasAtomic: false,
  hasVectorAtomic: false,
  sizedBy: "constant",
  depth: 0,
  maxArrayLength: 0,
};
const BOOLEAN: TypeTraits = { ...NUMBER, hostShareable: false };
const NUMBER_VECTOR: TypeTraits = { ...NUMBER, depth: 1 };
const BOOLEAN_VECTOR: TypeTraits = { ...BOOLEAN, depth: 1 };
const MATRIX: TypeTraits = { ...NUMBER, depth: 2 };
const ATOMIC: TypeTraits = { ...NUMBER, constructible: false, hasAtomic: true };
const VECTOR_ATOMIC: TypeTraits = { ...ATOMIC, hasVectorAtomic: true };
const OPAQUE: TypeTraits = { ...BOOLEAN, plain: false, constructible: false };

const compositeTraitsCache = new WeakMap<Type, TypeTraits>();

function combineTraits(
  parts: readonly TypeTraits[],
  count: number | "runtime" | object,
): TypeTraits {
  const countSizing = typeof count === "object" ? "override" : count;
  const sizedBy = typeof countSizing === "number" ? (parts.at(-1) ?? NUMBER).sizedBy : countSizing;
  const findMax = (selectValue: (part: TypeTraits) => number): number =>
    parts.reduce((max, part) => Math.max(max, selectValue(part)), 0);
  return {
    plain: true,
    constructible: sizedBy === "constant" && parts.every((part) => part.constructible),
    hostShareable: parts.every((part) => part.hostShareable),
    hasAtomic: parts.some((part) => part.hasAtomic),
    hasVectorAtomic: parts.some((part) => part.hasVectorAtomic),
    sizedBy,
    depth: findMax((part) => part.depth) + 1,
    maxArrayLength: Math.max(
      findMax((part) => part.maxArrayLength),
      typeof count === "number" ? count : 0,
    ),
  };
}

export function getTypeTraits(type: Type): TypeTraits {
  switch (type.kind) {
    case "scalar":
      return type === BOOL ? BOOLEAN : NUMBER;
    case "vector":
      return type.element === BOOL ? BOOLEAN_VECTOR : NUMBER_VECTOR;
    case "matrix":
      return MATRIX;
    case "atomic":
      return type.element.kind === "vector" ? VECTOR_ATOMIC : ATOMIC;
    case "array":
    case "struct": {
      let traits = compositeTraitsCache.get(type);
      if (traits === undefined) {
        traits =
          type.kind === "array"
            ? combineTraits([getTypeTraits(type.element)], type.count)
            : combineTraits(
                type.members.map((member) => getTypeTraits(member.type)),
                0,
              );
        compositeTraitsCache.set(type, traits);
      }
      return traits;
    }
    default:
      return OPAQUE;
  }
}
