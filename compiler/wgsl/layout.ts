/** Memory layout of WGSL types: sizes, alignments and strides, in bytes. */

import { F16, getElementType, type StructMember, type StructType, type Type } from "./types.ts";

export function roundUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment;
}

export function getTypeAlignment(type: Type): number {
  switch (type.kind) {
    case "vector":
      return (type.width === 2 ? 2 : 4) * getTypeSize(type.element);
    case "matrix":
    case "array":
      return getTypeAlignment(getElementType(type));
    case "struct":
      return type.alignment;
    default:
      return getTypeSize(type);
  }
}

/** An array whose length is not a constant counts as one element, and such a buffer as empty. */
export function getTypeSize(type: Type): number {
  switch (type.kind) {
    case "vector":
      return type.width * getTypeSize(type.element);
    case "matrix":
      return type.columns * getArrayStride(getElementType(type));
    case "array":
      return (typeof type.count === "number" ? type.count : 1) * getArrayStride(type.element);
    case "struct":
      return type.size;
    case "atomic":
      return getTypeSize(type.element);
    case "buffer":
      return typeof type.size === "number" ? type.size : 0;
    default:
      return type === F16 ? 2 : 4;
  }
}

/** Returns the stride of an array of `element`. */
export function getArrayStride(element: Type): number {
  return element.kind === "array"
    ? getTypeSize(element)
    : roundUp(getTypeSize(element), getTypeAlignment(element));
}

/** A struct member before layout, with its optional `@align` and `@size` values. */
export interface StructField {
  readonly name: string;
  readonly type: Type;
  readonly alignment?: number | undefined;
  readonly size?: number | undefined;
}

export function computeStructLayout(
  name: string,
  fields: readonly StructField[],
  declaration?: StructType["declaration"],
): StructType {
  const members: StructMember[] = [];
  let end = 0;
  let alignment = 1;
  for (const field of fields) {
    const fieldAlignment = field.alignment ?? getTypeAlignment(field.type);
    const offset = roundUp(end, fieldAlignment);
    members.push({ name: field.name, type: field.type, offset });
    end = offset + (field.size ?? getTypeSize(field.type));
    alignment = Math.max(alignment, fieldAlignment);
  }
  return { kind: "struct", name, members, size: roundUp(end, alignment), alignment, declaration };
}
