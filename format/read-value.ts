/** Reads GPU memory as JS values: the inverse of `writeValue`. Offsets are in bytes. */

import {
  getComponentCount,
  getComponentOffset,
  type NumericLayout,
  type ValueLayout,
} from "./value-layout.ts";

const SCALAR_GETTERS = {
  f32: "getFloat32",
  f16: "getFloat16",
  i32: "getInt32",
  u32: "getUint32",
  bool: "getUint32",
} as const;

/** A runtime-sized array gets `runtimeLength` elements, or by default as many as `view` holds. */
export function readValue(
  view: DataView,
  offset: number,
  layout: ValueLayout,
  runtimeLength?: number,
): unknown {
  if (layout.kind === "numeric") return readNumericValue(view, offset, layout);
  if (layout.kind === "array") {
    const { element, stride, count } = layout;
    const length = count ?? runtimeLength ?? (view.byteLength - offset) / stride;
    return Array.from({ length }, (_, index) => readValue(view, offset + index * stride, element));
  }
  return Object.fromEntries(
    layout.members.map((member) => [
      member.name,
      readValue(view, offset + member.offset, member.layout, runtimeLength),
    ]),
  );
}

/** A matrix is read in column-major order, without padding. */
function readNumericValue(
  view: DataView,
  offset: number,
  layout: NumericLayout,
): number | number[] {
  const readComponent = (index: number): number =>
    view[SCALAR_GETTERS[layout.scalar]](offset + getComponentOffset(layout, index), true);
  const length = getComponentCount(layout);
  return length === 1
    ? readComponent(0)
    : Array.from({ length }, (_, index) => readComponent(index));
}
