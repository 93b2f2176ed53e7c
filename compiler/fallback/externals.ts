/**
 * Traces `params`, `instance` and `globals`. Params vary by material. The other two have their
 * defaults, because their values are set in code.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import {
  getElementLayout,
  getParamLayout,
  type ParamArrayLayout,
  type ParamLayout,
} from "../../format/param-types.ts";
import { getComponentCount } from "../../format/value-layout.ts";
import type { Family } from "../family.ts";
import type { ParamInfo } from "../header/header.ts";
import { getExternalFields } from "../wrapped/externals.ts";
import {
  createOperation,
  isConstantScalar,
  type LaneBuffer,
  type TracedScalar,
  type TracedValue,
  VARIES_BY_MATERIAL,
} from "./graph.ts";

/** `owner` is `params`, `instance` or `globals`. */
export interface ExternalTracer {
  readField(owner: string, name: string): TracedValue;
  /** Reads one element of an array field. Like the shader, it clamps `index`. */
  readElement(owner: string, name: string, index: TracedScalar): TracedValue;
}

/** Returns all components of `value` in order, at the precision that the shader reads them. */
export function flattenParamValue({ type }: ParamInfo, value: unknown): number[] {
  const numbers = [value].flat(2).map(Number);
  const { scalar } = getElementLayout(getParamLayout(type));
  return scalar === "f32" ? numbers.map(Math.fround) : numbers;
}

export function createExternalTracer(family: Family): ExternalTracer {
  const fieldValues = new Map<string, TracedValue>();
  const defaults = new Map<ParamInfo, number[]>();
  const getDefault = (field: ParamInfo): number[] =>
    getOrInsertComputed(defaults, field, () => flattenParamValue(field, field.default));
  const getField = (owner: string, name: string): ParamInfo =>
    getExternalFields(owner, family).find((field) => field.name === name) as ParamInfo;

  const readField = (owner: string, name: string): TracedValue =>
    getOrInsertComputed(fieldValues, name, () => {
      const field = getField(owner, name);
      return buildValue(getParamLayout(field.type), 0, (component) =>
        owner === "params"
          ? traceParamComponent(name, component)
          : (getDefault(field)[component] as number),
      );
    });

  const readElement = (owner: string, name: string, index: TracedScalar): TracedValue => {
    const field = getField(owner, name);
    const { element, count } = getParamLayout(field.type) as ParamArrayLayout;
    const clampIndex = (value: number): number => Math.min(Math.max(value, 0), count - 1);
    if (isConstantScalar(index))
      return (readField(owner, name) as TracedValue[])[clampIndex(index)] as TracedValue;
    const stride = getComponentCount(element);
    return buildValue(element, 0, (component) =>
      createOperation(
        (out, [indices], laneCount, { params }) => {
          const components = params.get(name) ?? getDefault(field);
          for (let lane = 0; lane < laneCount; lane++) {
            const first = clampIndex((indices as LaneBuffer)[lane] as number) * stride;
            out[lane] = components[first + component] as number;
          }
        },
        [index],
        owner === "params" ? VARIES_BY_MATERIAL : 0,
      ),
    );
  };

  return { readField, readElement };
}

function traceParamComponent(name: string, component: number): TracedScalar {
  return createOperation(
    (out, _, count, { params }) => out.fill(params.get(name)?.[component] as number, 0, count),
    [],
    VARIES_BY_MATERIAL,
  );
}

/** Nests the components from index `first` on by element, column and row. */
function buildValue(
  layout: ParamLayout,
  first: number,
  getComponent: (index: number) => TracedScalar,
): TracedValue {
  const buildParts = (length: number, part: ParamLayout, stride: number): TracedValue[] =>
    Array.from({ length }, (_, index) => buildValue(part, first + index * stride, getComponent));
  if (layout.kind === "array")
    return buildParts(layout.count, layout.element, getComponentCount(layout.element));
  const { rows, columns } = layout;
  if (columns > 1) return buildParts(columns, { ...layout, columns: 1 }, rows);
  return rows > 1 ? buildParts(rows, { ...layout, rows: 1 }, 1) : getComponent(first);
}
