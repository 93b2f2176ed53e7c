/**
 * Serializes the data of a buffer binding. A type mismatch throws `TypeError`, and a number that is
 * not finite as an `f32` throws `RangeError`.
 */

import { findMismatch, isPlainObject, writeValue } from "../../format/composite-values.ts";
import { formatMessage } from "../../format/messages.ts";
import {
  getComponentCount,
  type LayoutMember,
  type ValueLayout,
  type ValueMismatch,
} from "../../format/value-layout.ts";
import { createBufferViews } from "../../format/write-value.ts";

/** The result has at least `minSize` bytes, and its length is a multiple of 4. */
export function packData(
  name: string,
  value: unknown,
  layout: ValueLayout | undefined,
  minSize: number,
): Uint8Array<ArrayBuffer> {
  const allocateBytes = (size: number): Uint8Array<ArrayBuffer> =>
    new Uint8Array(Math.ceil(Math.max(size, minSize) / 4) * 4);
  const rawBytes = getRawBytes(value, layout);
  if (rawBytes) {
    const bytes = allocateBytes(rawBytes.length);
    bytes.set(rawBytes);
    return bytes;
  }
  if (!layout) throw new TypeError(formatMessage`${name} takes bytes or a buffer`);
  const mismatch = findMismatch(layout, value, isFiniteF32);
  if (mismatch) throw createMismatchError(name, mismatch);
  const bytes = allocateBytes(getDynamicByteLength(value, layout));
  writeValue(createBufferViews(bytes.buffer), 0, layout, value);
  return bytes;
}

/** Returns raw bytes, unless `value` is a typed array with the component count of `layout`. */
function getRawBytes(value: unknown, layout: ValueLayout | undefined): Uint8Array | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) return undefined;
  if (layout?.kind === "numeric" && "length" in value && value.length === getComponentCount(layout))
    return undefined;
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

function isFiniteF32(component: number): boolean {
  return Number.isFinite(Math.fround(component));
}

/** Returns the end offset of the trailing runtime-sized array, if `layout` has one. */
function getDynamicByteLength(value: unknown, layout: ValueLayout): number {
  if (layout.kind === "array")
    return layout.count ? 0 : ((value as ArrayLike<unknown>)?.length ?? 0) * layout.stride;
  if (layout.kind !== "struct" || !isPlainObject(value)) return 0;
  const last = layout.members.at(-1) as LayoutMember;
  return last.offset + getDynamicByteLength(value[last.name], last.layout);
}

export function createMismatchError(name: string, mismatch: ValueMismatch): Error {
  const path = name + mismatch.path;
  switch (mismatch.reason) {
    case "type":
      return new TypeError(`${path} takes ${describeLayout(mismatch.layout)}`);
    case "range":
      return new RangeError(
        formatMessage`${path} must be finite as an f32, got ${mismatch.component}.`,
      );
    case "unknown-member":
      return new TypeError(formatMessage`${path} has no member "${mismatch.name}"`);
  }
}

function describeLayout(layout: ValueLayout): string {
  if (layout.kind === "struct") return "an object";
  if (layout.kind === "array")
    return layout.count ? formatMessage`an array of at most ${layout.count} elements` : "an array";
  const count = getComponentCount(layout);
  return `${count} ${layout.scalar} ${count === 1 ? "value" : "values"}`;
}
