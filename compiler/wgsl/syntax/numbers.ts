/** Parses numeric literals into a type and a value. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import { MAX_F16, MAX_F32, truncateToF16 } from "../constants/floats.ts";
import { ABSTRACT_FLOAT, ABSTRACT_INT, F16, F32, I32, type ScalarType, U32 } from "../types.ts";
import { LEXICAL } from "./messages.ts";

interface NumberLiteral {
  readonly type: ScalarType;
  readonly value: number | bigint;
}

const INTEGER = /^(?:0|[1-9]\d*|0[xX][\da-fA-F]+)[iu]?$/;
const DECIMAL_FLOAT =
  /^(?:(?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][+-]?\d+)?[fh]?|(?:0|[1-9]\d*)[fh])$/;
const HEX_FLOAT =
  /^0[xX](?=\.?[\da-fA-F])([\da-fA-F]*)(?:\.([\da-fA-F]*))?(?:[pP]([+-]?\d+)([fh]?))?$/;

const INTEGER_FORMATS = {
  i: { type: I32, max: 2n ** 31n - 1n },
  u: { type: U32, max: 2n ** 32n - 1n },
  abstract: { type: ABSTRACT_INT, max: 2n ** 63n - 1n },
};

const FLOAT_FORMATS = {
  f: { type: F32, max: MAX_F32, round: Math.fround },
  h: { type: F16, max: MAX_F16, round: truncateToF16 },
  abstract: { type: ABSTRACT_FLOAT, max: Number.MAX_VALUE, round: (value: number) => value },
};

/** Tint stores a hexadecimal significand in 64 bits, and its exponent in 32. */
const MAX_HEX_DIGITS = 16;
const MAX_HEX_EXPONENT = 2 ** 30;

/** Returns the type and value of a `number` token, or an error message if `text` is invalid. */
export function parseNumberLiteral(text: string): NumberLiteral | DiagnosticMessage {
  if (DECIMAL_FLOAT.test(text)) return toFloatLiteral(text, Number.parseFloat(text), text.at(-1));
  if (INTEGER.test(text)) return parseIntegerLiteral(text);
  const parts = HEX_FLOAT.exec(text);
  return parts ? parseHexFloat(parts) : LEXICAL.malformedNumber(text);
}

function parseIntegerLiteral(text: string): NumberLiteral | DiagnosticMessage {
  const suffix = text.at(-1);
  const isConcrete = suffix === "i" || suffix === "u";
  const { type, max } = INTEGER_FORMATS[isConcrete ? suffix : "abstract"];
  const value = BigInt(isConcrete ? text.slice(0, -1) : text);
  if (value > max) return LEXICAL.numberTooLarge(text, type, max);
  return { type, value: isConcrete ? Number(value) : value };
}

function parseHexFloat(parts: RegExpExecArray): NumberLiteral | DiagnosticMessage {
  const [text, integerPart = "", fraction = "", exponent = "0", suffix] = parts;
  const significand = integerPart + fraction;
  const lastDigit = significand.search(/(?<!0)0*$/);
  const digits = significand.slice(0, lastDigit).replace(/^0+/, "");
  if (digits === "") return toFloatLiteral(text, 0, suffix);
  if (digits.length > MAX_HEX_DIGITS || Math.abs(Number(exponent)) > MAX_HEX_EXPONENT) {
    return LEXICAL.hexFloatTooLong(text);
  }
  // Scale in two steps, since 2^power can underflow when the product does not.
  const power = Number(exponent) + 4 * (integerPart.length - lastDigit);
  const half = Math.trunc(power / 2);
  const exact = Number(`0x${digits}`) * 2 ** half * 2 ** (power - half);
  const literal = toFloatLiteral(text, exact, suffix);
  return "value" in literal && literal.value !== exact
    ? LEXICAL.hexFloatInexact(text, literal.type)
    : literal;
}

function toFloatLiteral(
  text: string,
  exact: number,
  suffix?: string,
): NumberLiteral | DiagnosticMessage {
  const { type, max, round } =
    FLOAT_FORMATS[suffix === "f" || suffix === "h" ? suffix : "abstract"];
  return exact > max ? LEXICAL.numberTooLarge(text, type, max) : { type, value: round(exact) };
}
