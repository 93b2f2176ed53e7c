/** Parses `param`, `instance` and `global` lines after the `:`, and computes their packed layout. */

import { MAX_GLOBALS_BYTES, MAX_INSTANCE_FLOATS } from "../../format/limits.ts";
import { getParamByteSize, getParamsEndOffset } from "../../format/param-block.ts";
import {
  createParam,
  type ElementType,
  getElementLayout,
  getParamLayout,
  isInRange,
  listElementTypes,
  type ParamType,
  type ParamValue,
  toParamValue,
} from "../../format/param-types.ts";
import { findNumericMismatch, getByteAlignment, SCALAR_BYTES } from "../../format/value-layout.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList } from "../diagnostics/suggest.ts";
import { roundUp } from "../wgsl/layout.ts";
import { checkColorScale } from "./color-scale.ts";
import { type HeaderCursor, HeaderSyntaxError } from "./cursor.ts";
import type { ParamInfo } from "./header.ts";
import { findKeyword } from "./keys.ts";
import * as messages from "./param-messages.ts";
import {
  flattenMatrixColumns,
  getImplicitDefault,
  isArrayTypeNext,
  parseArrayType,
  parseDefaultValue,
} from "./param-syntax.ts";
import { MAX_PARAMS_BYTES } from "./stock-limits.ts";

/** The field of `ShaderHeader` that lists the lines of each key. */
export const PARAM_LIST_NAMES = {
  param: "params",
  instance: "instances",
  global: "globals",
} as const;

export type ParamKeyName = keyof typeof PARAM_LIST_NAMES;

/** A declaration before `appendParam` assigns its offset. */
type ParsedParam = Omit<ParamInfo, "offset">;

export function isParamKeyName(name: string): name is ParamKeyName {
  return Object.hasOwn(PARAM_LIST_NAMES, name);
}

/** Returns the types, other than arrays, that a line with `key` may declare. */
export function listDeclarableTypes(key: ParamKeyName): readonly ElementType[] {
  return listElementTypes().filter((type) => {
    const { scalar, columns } = getParamLayout(type);
    return key !== "instance" || (scalar === "f32" && columns === 1);
  });
}

/** Parses `f32 = 1 [0, 4]`. */
export function parseParamDeclaration(
  cursor: HeaderCursor,
  key: ParamKeyName,
  name: string,
  report: DiagnosticCallback,
): ParsedParam {
  const typeToken = cursor.peek();
  const type = parseParamType(cursor, key);
  const layout = getParamLayout(type);
  let value = ["", "["].includes(cursor.peek().text) ? getImplicitDefault(layout) : undefined;
  let valueSpan = cursor.getSpanFrom(typeToken);
  if (value === undefined) {
    cursor.expectToken("=");
    const firstToken = cursor.peek();
    const writtenValue = flattenMatrixColumns(layout, parseDefaultValue(cursor, layout));
    valueSpan = cursor.getSpanFrom(firstToken);
    value = toParamValue(type, writtenValue);
    if (value === undefined)
      throw new HeaderSyntaxError(
        valueSpan,
        messages.defaultTypeMismatch(name, type, writtenValue),
      );
  }

  const size = getParamByteSize(layout);
  const param = { name, type, size, default: value as ParamValue, ...parseRange(cursor, type) };
  if (!isInRange(createParam({ ...param, offset: 0 }), value)) {
    throw new HeaderSyntaxError(valueSpan, messages.defaultOutOfRange(param));
  }
  checkColorScale(param, value, valueSpan, report);
  return param;
}

/** Appends `param` to `list` at its offset. Returns a diagnostic if it crosses the key's limit. */
export function appendParam(
  key: ParamKeyName,
  list: ParamInfo[],
  { name, type, ...param }: ParsedParam,
  maxParamsBytes: number = MAX_PARAMS_BYTES,
): DiagnosticMessage | undefined {
  // Only params have std430 padding. Each global has its own address, so its offset is 0.
  const isGlobal = key === "global";
  const previousEnd = isGlobal
    ? list.reduce((bytes, { size }) => bytes + size, 0)
    : getParamsEndOffset(list);
  const alignment = key === "param" ? getByteAlignment(getElementLayout(getParamLayout(type))) : 1;
  const start = roundUp(previousEnd, alignment);
  list.push({ name, type, ...param, offset: isGlobal ? 0 : start });

  const end = start + param.size;
  const [limit, diagnostic] = (
    {
      param: [maxParamsBytes, messages.paramsTooLarge(name, end, maxParamsBytes)],
      instance: [
        MAX_INSTANCE_FLOATS * SCALAR_BYTES,
        messages.instanceParamsTooLarge(name, end / SCALAR_BYTES),
      ],
      global: [MAX_GLOBALS_BYTES, messages.globalsTooLarge(name, end)],
    } as const
  )[key];
  return end > limit && previousEnd <= limit ? diagnostic : undefined;
}

function parseParamType(cursor: HeaderCursor, key: ParamKeyName): ParamType {
  const types = listDeclarableTypes(key);
  const firstToken = cursor.peek();
  const type = isArrayTypeNext(cursor)
    ? parseArrayType(cursor, listElementTypes())
    : cursor.readKeyword(
        "the type",
        findKeyword(firstToken.text, listElementTypes()) ? listElementTypes() : types,
      );
  if (key !== "instance" || types.includes(type as ElementType)) return type;
  throw new HeaderSyntaxError(
    cursor.getSpanFrom(firstToken),
    messages.unsupportedInstanceType(type, formatNameList(types)),
  );
}

function parseRange(
  cursor: HeaderCursor,
  type: ParamType,
): { min: number; max: number } | undefined {
  const firstToken = cursor.peek();
  if (!cursor.consumeIf("[")) return undefined;
  const bounds = cursor.readNumberList("]");
  const [min = 0, max = 0] = bounds;
  const span = cursor.getSpanFrom(firstToken);
  const layout = getElementLayout(getParamLayout(type));
  if (layout.scalar === "bool") throw new HeaderSyntaxError(span, messages.rangeOnBool);
  if (bounds.length !== 2 || min > max) throw new HeaderSyntaxError(span, messages.malformedRange);
  const isRepresentable = (bound: number): boolean =>
    layout.scalar === "f32"
      ? Number.isFinite(Math.fround(bound))
      : !findNumericMismatch({ ...layout, rows: 1, columns: 1 }, bound);
  if (!bounds.every(isRepresentable))
    throw new HeaderSyntaxError(span, messages.rangeTypeMismatch(type));
  return { min, max };
}
