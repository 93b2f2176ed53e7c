/**
 * The types that a header can give a param. A type is its value layout: its size, alignment, WGSL
 * type, TypeScript type, JSON Schema and editor input are each derived from that, where they are
 * needed. Conversion and range checks are shared by headers, material files and `set()`.
 */

import { parseHexColor } from "./color.ts";
import {
  type ArrayLayout,
  findNumericMismatch,
  getByteAlignment,
  getComponentCount,
  type NumericLayout,
} from "./value-layout.ts";

/** In the order that messages and completions list them. */
const ELEMENT_LAYOUTS = {
  f32: { kind: "numeric", scalar: "f32", rows: 1, columns: 1, isColor: false },
  i32: { kind: "numeric", scalar: "i32", rows: 1, columns: 1, isColor: false },
  u32: { kind: "numeric", scalar: "u32", rows: 1, columns: 1, isColor: false },
  bool: { kind: "numeric", scalar: "bool", rows: 1, columns: 1, isColor: false },
  vec2f: { kind: "numeric", scalar: "f32", rows: 2, columns: 1, isColor: false },
  vec3f: { kind: "numeric", scalar: "f32", rows: 3, columns: 1, isColor: false },
  color: { kind: "numeric", scalar: "f32", rows: 3, columns: 1, isColor: true },
  vec4f: { kind: "numeric", scalar: "f32", rows: 4, columns: 1, isColor: false },
  colorAlpha: { kind: "numeric", scalar: "f32", rows: 4, columns: 1, isColor: true },
  mat3x3f: { kind: "numeric", scalar: "f32", rows: 3, columns: 3, isColor: false },
  mat4x4f: { kind: "numeric", scalar: "f32", rows: 4, columns: 4, isColor: false },
} as const;

/** Every type but an array. */
export type ElementType = keyof typeof ELEMENT_LAYOUTS;
export type ParamType = ElementType | `array<${ElementType}, ${number}>`;

/** Colors are linear. A matrix lists its components column by column. */
export type ElementValue = number | boolean | readonly number[];
export type ParamValue = ElementValue | readonly ElementValue[];

export interface ParamArrayLayout extends ArrayLayout {
  readonly element: NumericLayout;
  readonly count: number;
}

export type ParamLayout = NumericLayout | ParamArrayLayout;

export interface ParamDeclaration {
  readonly name: string;
  readonly type: ParamType;
  /** In bytes, from the end of the param block's header, or from the first instance param. 0 for a global. */
  readonly offset: number;
  readonly default: ParamValue;
  /** The range of each component. A param has both bounds or neither. */
  readonly min?: number;
  readonly max?: number;
}

/** A declaration with its type's layout, so that `set()` and each frame skip the lookup. */
export interface Param extends ParamDeclaration {
  readonly layout: ParamLayout;
}

export function listElementTypes(): ElementType[] {
  return Object.keys(ELEMENT_LAYOUTS) as ElementType[];
}

/** Returns an array's element type and length, or any other `type` with the length 0. */
export function splitArrayType(type: ParamType): [elementType: ElementType, count: number] {
  const [, elementType = type, count = 0] = /<(\w+), (\d+)/.exec(type) ?? [];
  return [elementType as ElementType, Number(count)];
}

export function getParamLayout(type: ElementType): NumericLayout;
export function getParamLayout(type: ParamType): ParamLayout;
export function getParamLayout(type: ParamType): ParamLayout {
  const [elementType, count] = splitArrayType(type);
  const element = ELEMENT_LAYOUTS[elementType];
  if (!count) return element;
  return { kind: "array", element, count, stride: element.columns * getByteAlignment(element) };
}

/** Returns the layout of an array's elements, or any other `layout` itself. */
export function getElementLayout(layout: ParamLayout): NumericLayout {
  return layout.kind === "array" ? layout.element : layout;
}

export function createParam({
  name,
  type,
  offset,
  default: value,
  min,
  max,
}: ParamDeclaration): Param {
  return { name, type, layout: getParamLayout(type), offset, default: value, min, max };
}

/** Converts `value` to `type`, with a hex color as linear RGB. `undefined` on a type mismatch. */
export function toParamValue(type: ParamType, value: unknown): ParamValue | undefined {
  return convertParamValue(getParamLayout(type), value);
}

/** `toParamValue` for a caller that has the layout. The result may share lists with `value`. */
export function convertParamValue(layout: ParamLayout, value: unknown): ParamValue | undefined {
  if (layout.kind === "numeric") return convertElementValue(layout, value);
  return isList(value) ? convertArray(layout, value as unknown[]) : undefined;
}

/** A layout also matches a scalar in a list, and any array-like object. A param takes neither. */
const isList = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value);

/** `convertParamValue` for every type but an array. */
export function convertElementValue(
  layout: NumericLayout,
  value: unknown,
): ElementValue | undefined {
  if (findNumericMismatch(layout, value)) return undefined;
  if (typeof value === "string") return parseHexColor(value, layout.rows);
  if (typeof value !== "object") return value as number | boolean;
  return isList(value) && layout.rows > 1 ? (value as readonly number[]) : undefined;
}

/** Takes a list of exactly `count` elements, or one typed array with all of their components. */
function convertArray(
  { element, count }: ParamArrayLayout,
  list: readonly unknown[],
): ParamValue | undefined {
  const stride = ArrayBuffer.isView(list) ? getComponentCount(element) : 1;
  if (list.length !== count * stride) return undefined;
  const elements = Array.from({ length: count }, (_, index) =>
    convertElementValue(
      element,
      stride > 1 ? list.slice(index * stride, (index + 1) * stride) : list[index],
    ),
  );
  return elements.includes(undefined) ? undefined : (elements as ElementValue[]);
}

/** The largest number that still rounds to a finite `f32`. */
const F32_MAX = 3.4028235e38;
const F32_MIN = -F32_MAX;

/** Compares floats as `f32`, so that a bound read back from a `Float32Array` is still in range. */
export function isInRange(param: Param, value: ParamValue): boolean {
  if (typeof value !== "object") return isComponentInRange(param, Number(value));
  // `every` would allocate a closure on each call, and a heap number for each component.
  for (let index = 0; index < value.length; index++) {
    const item = value[index] as ElementValue;
    if (!(typeof item === "number" ? isComponentInRange(param, item) : isInRange(param, item)))
      return false;
  }
  return true;
}

function isComponentInRange(
  { layout, min = F32_MIN, max = F32_MAX }: Param,
  component: number,
): boolean {
  if (getElementLayout(layout).scalar !== "f32") return component >= min && component <= max;
  const rounded = Math.fround(component);
  return rounded >= Math.fround(min) && rounded <= Math.fround(max);
}
