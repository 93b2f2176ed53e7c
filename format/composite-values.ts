/** Validates and writes nested arrays and structs, which only the buffers of programs and modules have. */

import {
  type ArrayLayout,
  createTypeMismatch,
  findNumericMismatch,
  getComponentOffset,
  type NumericLayout,
  type RangePredicate,
  type StructLayout,
  type ValueLayout,
  type ValueMismatch,
} from "./value-layout.ts";
import { type BufferViews, writeNumericValue } from "./write-value.ts";

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object(value) === value && Object.getPrototypeOf(value) === Object.prototype;
}

/** Returns `undefined`, and allocates nothing for a numeric layout, if `value` is valid. */
export function findMismatch(
  layout: ValueLayout,
  value: unknown,
  isInRange?: RangePredicate,
): ValueMismatch | undefined {
  switch (layout.kind) {
    case "numeric":
      return findNumericMismatch(layout, value, isInRange);
    case "array":
      return findArrayMismatch(layout, value, isInRange);
    case "struct":
      return findStructMismatch(layout, value, isInRange);
  }
}

function findArrayMismatch(
  layout: ArrayLayout,
  value: unknown,
  isInRange: RangePredicate | undefined,
): ValueMismatch | undefined {
  const { element, count = Infinity } = layout;
  const elements = value as ArrayLike<unknown>;
  const isValidArray = typeof value === "object" && value !== null && elements.length <= count;
  if (!isValidArray) return createTypeMismatch(layout);
  for (let index = 0; index < elements.length; index++) {
    const mismatch = findMismatch(element, elements[index], isInRange);
    if (mismatch) return { ...mismatch, path: `[${index}]${mismatch.path}` };
  }
  return undefined;
}

function findStructMismatch(
  layout: StructLayout,
  value: unknown,
  isInRange: RangePredicate | undefined,
): ValueMismatch | undefined {
  if (!isPlainObject(value)) return createTypeMismatch(layout);
  for (const name of Object.keys(value)) {
    const member = layout.members.find((candidate) => candidate.name === name);
    if (!member) return { path: "", reason: "unknown-member", name };
    if (value[name] === undefined) continue;
    const mismatch = findMismatch(member.layout, value[name], isInRange);
    if (mismatch) return { ...mismatch, path: `.${name}${mismatch.path}` };
  }
  return undefined;
}

/** `value` must match `layout`. Padding, omitted members and omitted elements are left unchanged. */
export function writeValue(
  views: BufferViews,
  byteOffset: number,
  layout: ValueLayout,
  value: unknown,
): void {
  if (layout.kind === "array")
    writeElements(views, byteOffset, layout, value as ArrayLike<unknown>);
  else if (layout.kind === "struct")
    writeMembers(views, byteOffset, layout, value as Record<string, unknown>);
  else if (layout.scalar === "f16")
    writeHalves(views, byteOffset, layout, value as number | ArrayLike<number>);
  else writeNumericValue(views, byteOffset, layout, value);
}

function writeHalves(
  views: BufferViews,
  byteOffset: number,
  layout: NumericLayout,
  value: number | ArrayLike<number>,
): void {
  views.halves ??= new Float16Array(views.floats.buffer);
  const components = typeof value === "number" ? [value] : Array.from(value);
  for (const [index, component] of components.entries()) {
    const offset = byteOffset + getComponentOffset(layout, index);
    views.halves[offset / Float16Array.BYTES_PER_ELEMENT] = component;
  }
}

function writeElements(
  views: BufferViews,
  byteOffset: number,
  { element, stride }: ArrayLayout,
  elements: ArrayLike<unknown>,
): void {
  for (let index = 0; index < elements.length; index++) {
    writeValue(views, byteOffset + index * stride, element, elements[index]);
  }
}

function writeMembers(
  views: BufferViews,
  byteOffset: number,
  { members }: StructLayout,
  values: Readonly<Record<string, unknown>>,
): void {
  for (const { name, offset, layout } of members) {
    if (Object.hasOwn(values, name) && values[name] !== undefined)
      writeValue(views, byteOffset + offset, layout, values[name]);
  }
}
