/** Writes scalars, vectors, matrices and arrays of them to GPU memory. */

import { parseHexColor } from "./color.ts";
import type { ParamLayout } from "./param-types.ts";
import { getByteAlignment, type NumericLayout, SCALAR_BYTES } from "./value-layout.ts";

/** Views of one buffer. Typed arrays, because a `DataView` is slower in per-frame loops. */
export interface BufferViews {
  readonly floats: Float32Array<ArrayBuffer>;
  readonly words: Uint32Array<ArrayBuffer>;
  /** Created by the first write of an `f16`, because older WebGPU browsers lack the type. */
  halves?: Float16Array<ArrayBuffer>;
}

export function createBufferViews(buffer: ArrayBuffer): BufferViews {
  return { floats: new Float32Array(buffer), words: new Uint32Array(buffer) };
}

/** `value` must match `layout`. Padding is left unchanged. */
export function writeNumericValue(
  views: BufferViews,
  byteOffset: number,
  layout: NumericLayout,
  value: unknown,
): void {
  if (typeof value === "object")
    writeComponents(views, byteOffset, layout, value as ArrayLike<number>);
  else if (typeof value === "string")
    writeComponents(views, byteOffset, layout, parseHexColor(value, layout.rows));
  else writeComponent(views, byteOffset, layout, Number(value));
}

/** `value` must match `layout`. The elements that it omits are left unchanged. */
export function writeParamValue(
  views: BufferViews,
  byteOffset: number,
  layout: ParamLayout,
  value: unknown,
): void {
  if (layout.kind === "numeric") {
    writeNumericValue(views, byteOffset, layout, value);
    return;
  }
  const elements = value as ArrayLike<unknown>;
  for (let index = 0; index < elements.length; index++)
    writeNumericValue(views, byteOffset + index * layout.stride, layout.element, elements[index]);
}

function writeComponents(
  views: BufferViews,
  byteOffset: number,
  layout: NumericLayout,
  components: ArrayLike<number>,
): void {
  const { rows, columns } = layout;
  for (let column = 0; column < columns; column++) {
    const columnOffset = byteOffset + column * getByteAlignment(layout);
    for (let row = 0; row < rows; row++) {
      const component = components[column * rows + row] as number;
      writeComponent(views, columnOffset + row * SCALAR_BYTES, layout, component);
    }
  }
}

function writeComponent(
  views: BufferViews,
  byteOffset: number,
  { scalar }: NumericLayout,
  component: number,
): void {
  // A `Uint32Array` wraps a negative `i32` to its two's complement.
  if (scalar === "f32") views.floats[byteOffset / SCALAR_BYTES] = component;
  else views.words[byteOffset / SCALAR_BYTES] = component;
}
