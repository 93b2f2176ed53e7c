/** Parses the type and the default value in a `param`, `instance` or `global` line. */

import { MAX_GLOBALS_BYTES } from "../../format/limits.ts";
import { getParamByteSize } from "../../format/param-block.ts";
import {
  type ElementType,
  getElementLayout,
  getParamLayout,
  type ParamLayout,
  type ParamType,
  type ParamValue,
} from "../../format/param-types.ts";
import { getComponentCount, type NumericLayout } from "../../format/value-layout.ts";
import { type HeaderCursor, HeaderSyntaxError } from "./cursor.ts";
import { findKeyword } from "./keys.ts";
import { unknownKeyword } from "./messages.ts";
import * as messages from "./param-messages.ts";

/** The cursor does not split at angle brackets, so this matches the type's concatenated tokens. */
const ARRAY_TYPE_PATTERN = /^array<([^,]+),([^,]+),?>$/i;

export function isArrayTypeNext(cursor: HeaderCursor): boolean {
  return /^array\b/i.test(cursor.peek().text);
}

/** Parses `array<T, N>`, where `T` is one of `elementTypes`. */
export function parseArrayType(
  cursor: HeaderCursor,
  elementTypes: readonly ElementType[],
): ParamType {
  const firstToken = cursor.peek();
  let text = "";
  while (!["=", "[", ""].includes(cursor.peek().text)) text += cursor.next().text;
  const span = cursor.getSpanFrom(firstToken);
  const [, elementText, lengthText = ""] = ARRAY_TYPE_PATTERN.exec(text) ?? [];
  if (!elementText) throw new HeaderSyntaxError(span, messages.malformedArrayType);
  const elementType = findKeyword(elementText, elementTypes);
  if (!elementType)
    throw new HeaderSyntaxError(
      span,
      unknownKeyword("the element type", elementText, elementTypes),
    );
  if (!/^[1-9]\d{0,8}[iu]?$/.test(lengthText))
    throw new HeaderSyntaxError(span, messages.invalidArrayLength(lengthText));
  const type: ParamType = `array<${elementType}, ${Number.parseInt(lengthText, 10)}>`;
  const bytes = getParamByteSize(getParamLayout(type));
  if (bytes > MAX_GLOBALS_BYTES)
    throw new HeaderSyntaxError(span, messages.arrayTooLarge(type, bytes));
  return type;
}

/** Returns the default of a line that omits it, or `undefined` if `layout` requires one. */
export function getImplicitDefault(layout: ParamLayout): ParamValue | undefined {
  const element = getElementLayout(layout);
  const zeros: number[] = Array(getComponentCount(element)).fill(0);
  if (layout.kind === "array") {
    const scalarZero = element.scalar === "bool" ? false : 0;
    return Array(layout.count).fill(zeros.length > 1 ? zeros : scalarZero);
  }
  if (layout.columns === 1) return undefined;
  return zeros.map((_, index) => Number(index % (layout.rows + 1) === 0));
}

/** Returns the value as written. The caller checks it against the type. */
export function parseDefaultValue(cursor: HeaderCursor, layout: ParamLayout): unknown {
  if (cursor.consumeIf("(")) {
    if (layout.kind === "array")
      return cursor.readList(")", () => parseDefaultValue(cursor, layout.element));
    const parseComponentOrColumn = (): number | number[] =>
      layout.columns > 1 && cursor.consumeIf("(")
        ? cursor.readNumberList(")")
        : cursor.readNumber();
    return cursor.readList(")", parseComponentOrColumn);
  }
  if (cursor.consumeIf("true")) return true;
  if (cursor.consumeIf("false")) return false;
  if (/^[+\-.\d]/.test(cursor.peek().text)) return cursor.readNumber();
  return cursor.next().text.replace(/^["']|["']$/g, "");
}

/** A source file may write a matrix as a list of columns. Returns `value` with those flattened. */
export function flattenMatrixColumns(layout: ParamLayout, value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  if (layout.kind === "array")
    return value.map((element) => flattenMatrixColumns(layout.element, element));
  return isColumnList(layout, value) ? value.flat() : value;
}

function isColumnList({ rows, columns }: NumericLayout, list: readonly unknown[]): boolean {
  return columns > 1 && list.every((column) => Array.isArray(column) && column.length === rows);
}
