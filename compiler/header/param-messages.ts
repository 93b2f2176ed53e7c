/** Diagnostics for `param`, `instance` and `global` lines. They get the error code of the line's key. */

import { MAX_GLOBALS_BYTES, MAX_INSTANCE_FLOATS } from "../../format/limits.ts";
import {
  type ElementType,
  getElementLayout,
  getParamLayout,
  type ParamType,
  splitArrayType,
} from "../../format/param-types.ts";
import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import type { SourceLocation } from "../diagnostics/diagnostic.ts";
import type { ParamInfo } from "./header.ts";

const DEFAULT_VALUE_SYNTAX: Readonly<Record<ElementType, string>> = {
  f32: "a number, as in `0.5`",
  i32: "a 32-bit integer, as in `4`",
  u32: "an integer from 0 to 4294967295, as in `4`",
  bool: "`true` or `false`",
  vec2f: "two numbers, as in `(1, 0)`",
  vec3f: "three numbers, as in `(0, 1, 0)`",
  vec4f: "four numbers, as in `(0, 0, 0, 1)`",
  color: "three linear numbers, as in `(1, 0.5, 0)`, or `#RRGGBB` or `#RGB`",
  colorAlpha: "four linear numbers, as in `(1, 0.5, 0, 1)`, or `#RRGGBBAA` or `#RRGGBB`",
  mat3x3f: "9 numbers in parentheses, column by column, or omit the default for the identity",
  mat4x4f: "16 numbers in parentheses, column by column, or omit the default for the identity",
};

/** Longer values are truncated in messages. */
const MAX_VALUE_CHARACTERS = 80;

export function formatParamValue(value: unknown): string {
  return truncateText(JSON.stringify(value));
}

function truncateText(text: string): string {
  return text.length > MAX_VALUE_CHARACTERS ? `${text.slice(0, MAX_VALUE_CHARACTERS)}…` : text;
}

/** Returns the part of a type mismatch message that gives the length of `value`, if it is wrong. */
export function describeLengthMismatch(type: ParamType, value: unknown): string {
  const [, count] = splitArrayType(type);
  return count && Array.isArray(value) && value.length !== count
    ? `: expected ${count} elements, got ${value.length}`
    : "";
}

export const malformedArrayType: DiagnosticMessage = {
  message: "an array type has an element type and a length, and cannot contain another array",
  hint: "write it like `array<vec3f, 4>`",
};

export const invalidArrayLength = (actual: string): DiagnosticMessage => ({
  message: `the length of an array must be an integer literal of at least 1, got \`${actual}\``,
  hint: "write it like `array<vec3f, 4>`",
});

export const arrayTooLarge = (type: ParamType, bytes: number): DiagnosticMessage => ({
  message: `\`${type}\` takes ${bytes} bytes, and the limit for globals is ${MAX_GLOBALS_BYTES} bytes`,
  hint: "shorten the array, or store the values in a `data` texture",
});

export const unsupportedInstanceType = (actual: string, typeList: string): DiagnosticMessage => ({
  message: `an \`instance\` param consists of floats, so its type cannot be \`${actual}\``,
  hint: `use ${typeList}, and convert the value in code`,
});

export const paramsTooLarge = (name: string, bytes: number, limit: number): DiagnosticMessage => ({
  message: `\`${name}\` increases the size of the params to ${bytes} bytes, and the limit is ${limit} bytes`,
  hint: "declare a large array as a `global`, make values that no material changes a `const`, or put an `f32` after each `vec3f` and `color`, where it fills the padding",
});

export const instanceParamsTooLarge = (name: string, floatCount: number): DiagnosticMessage => ({
  message: `\`${name}\` increases the \`instance\` params to ${floatCount} floats, and the limit is ${MAX_INSTANCE_FLOATS}`,
  hint: "make values that all entities share a `param`",
});

export const globalsTooLarge = (name: string, bytes: number): DiagnosticMessage => ({
  message: `with \`${name}\`, the globals take ${bytes} bytes, and the limit for a project is ${MAX_GLOBALS_BYTES} bytes`,
  hint: "shorten an array, or store its values in a `data` texture",
});

export function defaultTypeMismatch(
  name: string,
  type: ParamType,
  value: unknown,
): DiagnosticMessage {
  const [elementType, count] = splitArrayType(type);
  const elementSyntax = DEFAULT_VALUE_SYNTAX[elementType];
  const hasAlpha = type === "color" && Array.isArray(value) && value.length === 4;
  return {
    message: `the default of \`${name}\` is not of type \`${type}\`${describeLengthMismatch(type, value)}`,
    hint: count
      ? `omit the default for zeros, or list ${count} elements in parentheses; for each, write ${elementSyntax.replace(/, or omit.*/, "")}`
      : `write ${elementSyntax}${hasAlpha ? "; for a color with alpha, use the type `colorAlpha`" : ""}`,
  };
}

export const defaultOutOfRange = ({
  name,
  default: value,
  min,
  max,
}: Omit<ParamInfo, "offset">): DiagnosticMessage =>
  min === undefined
    ? {
        message: `the default of \`${name}\` is too large for an \`f32\``,
        hint: "use a magnitude of at most 3.4e38",
      }
    : {
        message: `the default of \`${name}\` is outside its range, ${min} to ${max}: got ${formatParamValue(value)}`,
        hint: "change the default, or widen the range",
      };

export const rangeOnBool: DiagnosticMessage = {
  message: "a `bool` has no range",
  hint: "remove the brackets",
};

export const malformedRange: DiagnosticMessage = {
  message: "a range is two numbers, the smaller first",
  hint: "write it like `[0, 1]`",
};

export function rangeTypeMismatch(type: ParamType): DiagnosticMessage {
  const { scalar } = getElementLayout(getParamLayout(type));
  const integerHint = scalar === "u32" ? "use unsigned 32-bit integers" : "use 32-bit integers";
  return {
    message: `the bounds of this range are not representable as \`${type}\``,
    hint: scalar === "f32" ? "use a magnitude of at most 3.4e38" : integerHint,
  };
}

interface LocatedDeclaration {
  readonly signature: string;
  readonly location: SourceLocation;
}

export function declarationsDisagree(
  name: string,
  first: LocatedDeclaration,
  second: LocatedDeclaration,
): DiagnosticMessage {
  const describe = ({ signature, location: { file, line, col } }: LocatedDeclaration): string =>
    `\`${truncateText(signature)}\` in ${file}:${line}:${col}`;
  return {
    message: `\`${name}\` has two different declarations: ${describe(first)} and ${describe(second)}`,
    hint: "make them equal, declare it once in a file that both import, or rename one",
  };
}
