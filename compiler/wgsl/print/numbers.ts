/** Prints a number as the shortest literal that round-trips exactly. */

import type { ConstValue } from "../ast.ts";
import { MAX_F32 } from "../constants/floats.ts";
import type { ScalarType } from "../types.ts";

const SUFFIXES = {
  bool: "",
  i32: "i",
  u32: "u",
  f32: "f",
  f16: "h",
  "abstract-int": "",
  "abstract-float": "",
};

const MIN_I32 = -(2 ** 31);
const MIN_ABSTRACT_INT = -(2n ** 63n);

/** Prints `value` as a literal whose type is exactly `type`. */
export function printScalar(value: ConstValue, type: ScalarType): string {
  const digits = printDigits(value, type);
  // Literals are unsigned, so `-2147483648i` would negate an out-of-range literal.
  if (type.name === "i32" && Number(value) === MIN_I32) return `i32(${digits})`;
  if (type.name === "abstract-float" && !/[.e]/.test(digits)) return `${digits}.`;
  return digits + SUFFIXES[type.name];
}

/** Prints `value` without a suffix, for a context that converts it to `type`. */
export function printDigits(value: ConstValue, type: ScalarType): string {
  if (value === MIN_ABSTRACT_INT) return `(${value + 1n}-1)`;
  if (typeof value !== "number" || type.name === "i32" || type.name === "u32") return `${value}`;
  if (value === 0) return Object.is(value, -0) ? "-0." : "0";
  const magnitude = Math.abs(value);
  const digits = formatShortest(type.name === "f32" ? roundForF32(magnitude) : magnitude);
  return value < 0 ? `-${digits}` : digits;
}

/** Returns the shortest decimal that parses to the same `f32`. Tint rejects any above `MAX_F32`. */
function roundForF32(magnitude: number): number {
  if (magnitude < 1000 && Number.isInteger(magnitude * 8)) return magnitude;
  for (let precision = 6; precision <= 9; precision++) {
    const rounded = Number(magnitude.toPrecision(precision));
    if (Math.fround(rounded) === magnitude && rounded <= MAX_F32) return rounded;
  }
  return magnitude;
}

function formatShortest(magnitude: number): string {
  const decimal = magnitude < 1 ? `${magnitude}`.replace(/^0/, "") : `${magnitude}`;
  if (magnitude >= 0.001 && magnitude < 1000) return decimal;
  const [significand = "", exponent] = magnitude.toExponential().split("e");
  const digits = significand.replace(".", "");
  const scientific = `${digits}e${Number(exponent) - digits.length + 1}`;
  // Above 2^53, decimal digits would parse as an integer that is inexact or out of range.
  return scientific.length < decimal.length || magnitude > Number.MAX_SAFE_INTEGER
    ? scientific
    : decimal;
}
