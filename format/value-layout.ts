/**
 * How a JS value maps to GPU memory. Params, instance params and the buffers of programs are all
 * validated by `findNumericMismatch` and written by `writeNumericValue`. What to do about a mismatch,
 * and which numbers are in range, is the caller's policy. Sizes, offsets and strides are in bytes.
 */

import { isHexColor } from "./color.ts";

export type ValueLayout = NumericLayout | ArrayLayout | StructLayout;

/** A scalar has one row and one column, and a vector one column. A matrix is column-major. */
export interface NumericLayout {
  readonly kind: "numeric";
  /** A `bool` is written as the `u32` 0 or 1. Only a plain WGSL module's layouts have `f16`. */
  readonly scalar: "f32" | "f16" | "i32" | "u32" | "bool";
  readonly rows: number;
  readonly columns: number;
  /** Whether the value may also be a hex color, which is written as linear RGB or RGBA. */
  readonly isColor: boolean;
}

/** A value may have fewer than `count` elements. */
export interface ArrayLayout {
  readonly kind: "array";
  readonly element: ValueLayout;
  readonly stride: number;
  /** `undefined` for a runtime-sized array. */
  readonly count: number | undefined;
}

/** A value may omit members. */
export interface StructLayout {
  readonly kind: "struct";
  readonly members: readonly LayoutMember[];
}

export interface LayoutMember {
  readonly name: string;
  readonly offset: number;
  readonly layout: ValueLayout;
}

/** The first part of a value that does not match its layout. */
export type ValueMismatch = {
  /** The accessors from the whole value to the part, as in `.lights[2]`. Empty for the whole. */
  readonly path: string;
} & (
  | { readonly reason: "type"; readonly layout: ValueLayout }
  | { readonly reason: "range"; readonly component: number }
  | { readonly reason: "unknown-member"; readonly name: string }
);

export type RangePredicate = (component: number) => boolean;

export const SCALAR_BYTES = 4;

export function getComponentCount({ rows, columns }: NumericLayout): number {
  return rows * columns;
}

export function getScalarBytes({ scalar }: NumericLayout): number {
  return scalar === "f16" ? 2 : SCALAR_BYTES;
}

/** Also the stride of a matrix's columns. Three rows are aligned like four. */
export function getByteAlignment(layout: NumericLayout): number {
  return (layout.rows === 3 ? 4 : layout.rows) * getScalarBytes(layout);
}

/** `index` counts the components in column-major order. */
export function getComponentOffset(layout: NumericLayout, index: number): number {
  const column = Math.floor(index / layout.rows);
  return column * getByteAlignment(layout) + (index % layout.rows) * getScalarBytes(layout);
}

export function getByteSize(layout: NumericLayout): number {
  const { rows, columns } = layout;
  return columns === 1 ? rows * getScalarBytes(layout) : columns * getByteAlignment(layout);
}

/** Returns `undefined`, and allocates nothing, if `value` is valid. */
export function findNumericMismatch(
  layout: NumericLayout,
  value: unknown,
  isInRange?: RangePredicate,
): ValueMismatch | undefined {
  const { scalar, isColor } = layout;
  if (typeof value === "string")
    return isColor && isHexColor(value, layout.rows) ? undefined : createTypeMismatch(layout);
  if (scalar === "bool") return typeof value === "boolean" ? undefined : createTypeMismatch(layout);
  const components = typeof value === "object" ? (value as ArrayLike<unknown> | null) : undefined;
  const count = components ? components.length : 1;
  if (count !== getComponentCount(layout)) return createTypeMismatch(layout);
  for (let index = 0; index < count; index++) {
    const component = components ? components[index] : value;
    if (typeof component !== "number") return createTypeMismatch(layout);
    if (isInRange && !isInRange(component)) return { path: "", reason: "range", component };
    const isInteger = scalar === "i32" || scalar === "u32";
    if (isInteger && component !== (scalar === "i32" ? component | 0 : component >>> 0))
      return createTypeMismatch(layout);
  }
  return undefined;
}

export function createTypeMismatch(layout: ValueLayout): ValueMismatch {
  return { path: "", reason: "type", layout };
}
