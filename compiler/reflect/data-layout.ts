import type { StoredLayoutMember, StoredValueLayout } from "../../format/module.ts";
import { getArrayStride } from "../wgsl/layout.ts";
import { F16, getScalarType, getVectorWidth, type ScalarType, type Type } from "../wgsl/types.ts";

/** Limits the types visited: a few lines of nested structs can expand to millions of members. */
const MAX_TYPE_NODES = 512;

interface DataLayoutOptions {
  readonly allowsF16?: boolean;
  readonly maxTypeNodes?: number;
}

/**
 * Returns `undefined` if `rootType` exceeds `maxTypeNodes`, or contains an `f16` without
 * `allowsF16`. The value of such a binding must be set as raw bytes.
 */
export function computeDataLayout(
  rootType: Type,
  { allowsF16 = false, maxTypeNodes = MAX_TYPE_NODES }: DataLayoutOptions = {},
): StoredValueLayout | undefined {
  let nodeCount = 0;
  const computeLayout = (type: Type): StoredValueLayout | undefined => {
    if (++nodeCount > maxTypeNodes) return undefined;
    if (!allowsF16 && getScalarType(type) === F16) return undefined;
    switch (type.kind) {
      case "scalar":
        return createNumericLayout(type, 1, 1);
      case "atomic":
        return computeLayout(type.element);
      case "vector":
        return createNumericLayout(type.element, getVectorWidth(type), 1);
      case "matrix":
        return createNumericLayout(type.element, type.rows, type.columns);
      case "array": {
        const element = computeLayout(type.element);
        const count: [number?] = typeof type.count === "number" ? [type.count] : [];
        return element && ["array", element, getArrayStride(type.element), ...count];
      }
      case "struct": {
        const members = type.members.flatMap(({ name, offset, type }): StoredLayoutMember[] => {
          const layout = computeLayout(type);
          return layout ? [[name, offset, layout]] : [];
        });
        return members.length === type.members.length ? ["struct", members] : undefined;
      }
      default:
        return undefined;
    }
  };
  return computeLayout(rootType);
}

function createNumericLayout(
  { name }: ScalarType,
  rows: number,
  columns: number,
): StoredValueLayout | undefined {
  return name === "f32" || name === "f16" || name === "i32" || name === "u32"
    ? [name, rows, columns]
    : undefined;
}
