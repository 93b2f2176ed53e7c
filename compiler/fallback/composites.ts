/** Reads and writes the components of traced vectors, matrices, arrays and structs. */

import type { ConstValue } from "../wgsl/ast.ts";
import { getElementValue } from "../wgsl/constants/values.ts";
import { countElements, getElementType, type Type } from "../wgsl/types.ts";
import {
  isConstantScalar,
  selectScalar,
  type TracedScalar,
  type TracedValue,
  traceEquals,
} from "./graph.ts";

/** Builds a value of `type` by calling `createComponent` with each component index. */
export function buildComposite(
  type: Type,
  createComponent: (index: number) => TracedValue,
): TracedValue[] {
  const components: TracedValue[] = [];
  for (let index = 0, count = countElements(type); index < count; index++)
    components.push(createComponent(index));
  return components;
}

export function toTracedValue(value: ConstValue): TracedValue {
  return typeof value === "object" ? value.map(toTracedValue) : Number(value);
}

export function flattenScalars(value: TracedValue): TracedScalar[] {
  return Array.isArray(value) ? value.flatMap(flattenScalars) : [value as TracedScalar];
}

/** An out-of-bounds `index` reads the last component. */
export function readComponent(
  composite: TracedValue,
  type: Type,
  index: TracedScalar,
): TracedValue {
  const lastIndex = countElements(type) - 1;
  if (isConstantScalar(index)) {
    const position = index >= 0 && index <= lastIndex ? index : lastIndex;
    return (
      (composite as TracedValue[])[position] ?? toTracedValue(getElementValue([], type, position))
    );
  }
  let component = readComponent(composite, type, lastIndex);
  for (let position = 0; position < lastIndex; position++) {
    component = selectValue(
      traceEquals(index, position),
      readComponent(composite, type, position),
      component,
      getElementType(type, 0),
    );
  }
  return component;
}

/** Returns a copy of `composite` with `value` at `path`, in the lanes where `condition` is true. */
export function writeComponent(
  composite: TracedValue,
  type: Type,
  path: readonly TracedScalar[],
  value: TracedValue,
  condition: TracedScalar,
): TracedValue {
  const [index, ...rest] = path;
  if (index === undefined) return selectValue(condition, value, composite, type);
  return buildComposite(type, (position) => {
    const component = readComponent(composite, type, position);
    const isTarget = isConstantScalar(index)
      ? Number(index === position)
      : traceEquals(index, position);
    if (isTarget === 0) return component;
    return writeComponent(
      component,
      getElementType(type, position),
      rest,
      value,
      selectScalar(isTarget, condition, 0),
    );
  });
}

export function selectValue(
  condition: TracedScalar,
  ifTrue: TracedValue,
  ifFalse: TracedValue,
  type: Type,
): TracedValue {
  if (isConstantScalar(condition)) return condition ? ifTrue : ifFalse;
  if (ifTrue === ifFalse) return ifTrue;
  if (type.kind === "scalar")
    return selectScalar(condition, ifTrue as TracedScalar, ifFalse as TracedScalar);
  return buildComposite(type, (index) =>
    selectValue(
      condition,
      readComponent(ifTrue, type, index),
      readComponent(ifFalse, type, index),
      getElementType(type, index),
    ),
  );
}
