/**
 * Domain checks that WGSL applies to constant arguments even if other arguments are not constant,
 * such as a zero divisor, a shift count of 32 or more, or reversed `clamp` bounds.
 */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { ConstValue } from "../ast.ts";
import {
  ABSTRACT_INT,
  F16,
  F32,
  formatType,
  I32,
  isInteger,
  type ScalarType,
  U32,
} from "../types.ts";
import { MAX_F16, MAX_F32 } from "./floats.ts";
import { isList, type ScalarValue } from "./values.ts";

/** Checks one component of each argument. `scalar` is the scalar type of the first argument. */
type DomainCheck = (
  components: readonly (ScalarValue | undefined)[],
  scalar: ScalarType,
) => DiagnosticMessage | undefined;

/** Rounds a non-integer `x` to 7 significant digits, which hides `f32` rounding error. */
function roundForDisplay(x: ScalarValue): ScalarValue {
  return typeof x === "number" && !Number.isInteger(x) ? Number(x.toPrecision(7)) : x;
}

const MESSAGES = {
  zeroDivisor: {
    message: "this divides an integer by zero",
    hint: "use a divisor other than 0",
  },
  quotientOverflow: {
    message: "dividing the most negative integer by -1 overflows",
    hint: "use a different dividend or divisor, or divide as `f32`",
  },
  shiftCountTooLarge: (count: ScalarValue): DiagnosticMessage => ({
    message: `a 32-bit integer cannot be shifted by ${count}`,
    hint: "shift by 31 at most",
  }),
  shiftOverflow: (scalar: ScalarType): DiagnosticMessage => ({
    message: `this shift overflows \`${formatType(scalar)}\``,
    hint: scalar === I32 ? "shift a `u32`, as in `1u << 31`" : "mask off the high bits first",
  }),
  reversedBounds: (low: ScalarValue, high: ScalarValue): DiagnosticMessage => ({
    message: `the low bound of \`clamp\`, ${roundForDisplay(low)}, is above its high bound, ${roundForDisplay(high)}`,
    hint: "the order is `clamp(x, low, high)`",
  }),
  equalEdges: (edge: ScalarValue): DiagnosticMessage => ({
    message: `both edges of \`smoothstep\` are ${roundForDisplay(edge)}, so it would divide by zero`,
    hint: "move the edges apart, or use `step(edge, x)` for a hard edge",
  }),
  edgeDistanceOverflow: (scalar: ScalarType): DiagnosticMessage => ({
    message: `the distance between the edges of \`smoothstep\` overflows \`${formatType(scalar)}\``,
    hint: "move the edges closer together",
  }),
  bitRangeOverflow: (offset: ScalarValue, count: ScalarValue): DiagnosticMessage => ({
    message: `${count} bits from offset ${offset} do not fit in 32`,
    hint: "keep the offset plus the count at 32 or less",
  }),
  exponentTooLarge: (exponent: ScalarValue, limit: number): DiagnosticMessage => ({
    message: `the exponent ${exponent} is too large for \`ldexp\``,
    hint: `use ${limit} at most`,
  }),
  f16Overflow: (x: ScalarValue): DiagnosticMessage => ({
    message: `${roundForDisplay(x)} does not fit in a 16-bit float`,
    hint: `keep each component between -${MAX_F16} and ${MAX_F16}`,
  }),
};

const checkDivision: DomainCheck = ([dividend, divisor], scalar) => {
  if (!isInteger(scalar)) return undefined;
  if (Number(divisor) === 0) return MESSAGES.zeroDivisor;
  const minInteger = scalar === I32 ? -(2 ** 31) : -(2n ** 63n);
  return dividend === minInteger && Number(divisor) === -1 ? MESSAGES.quotientOverflow : undefined;
};

const checkShiftCount: DomainCheck = ([, count = 0], scalar) =>
  scalar !== ABSTRACT_INT && Number(count) >= 32 ? MESSAGES.shiftCountTooLarge(count) : undefined;

const checkLeftShift: DomainCheck = (components, scalar) => {
  const [x, count = 0] = components;
  const countError = checkShiftCount(components, scalar);
  if (countError || typeof x !== "number") return countError;
  const exact = x * 2 ** Number(count);
  return exact === (scalar === U32 ? exact >>> 0 : exact | 0)
    ? undefined
    : MESSAGES.shiftOverflow(scalar);
};

const checkBitRange: DomainCheck = (components) => {
  const [offset, count] = components.slice(-2);
  if (offset === undefined || count === undefined) return undefined;
  return Number(offset) + Number(count) > 32 ? MESSAGES.bitRangeOverflow(offset, count) : undefined;
};

const DOMAIN_CHECKS = new Map<string, DomainCheck>(
  Object.entries<DomainCheck>({
    "/": checkDivision,
    "%": checkDivision,
    "<<": checkLeftShift,
    ">>": checkShiftCount,
    clamp: ([, low, high]) =>
      low !== undefined && high !== undefined && low > high
        ? MESSAGES.reversedBounds(low, high)
        : undefined,
    smoothstep: ([low, high], scalar) => {
      if (low === undefined || high === undefined) return undefined;
      if (low === high) return MESSAGES.equalEdges(low);
      const maxWidth = scalar === F16 ? MAX_F16 : scalar === F32 ? MAX_F32 : Infinity;
      const width = Math.abs(Number(high) - Number(low));
      return width > maxWidth ? MESSAGES.edgeDistanceOverflow(scalar) : undefined;
    },
    extractBits: checkBitRange,
    insertBits: checkBitRange,
    ldexp: ([, exponent = 0], scalar) => {
      const limit = scalar === F16 ? 16 : scalar === F32 ? 128 : 1024;
      return Number(exponent) > limit ? MESSAGES.exponentTooLarge(exponent, limit) : undefined;
    },
    pack2x16float: ([x = 0]) =>
      Math.abs(Number(x)) > MAX_F16 ? MESSAGES.f16Overflow(x) : undefined,
  }),
);

/** Returns the domain error in the constant `args` of the operator or builtin `name`, if any. */
export function findDomainError(
  name: string,
  args: readonly { readonly value: ConstValue | undefined }[],
  scalar: ScalarType,
): DiagnosticMessage | undefined {
  const checkDomain = DOMAIN_CHECKS.get(name);
  if (checkDomain === undefined) return undefined;
  let width = 1;
  for (const { value } of args) if (value && isList(value)) width = value.length;
  for (let i = 0; i < width; i++) {
    const components = args.map(({ value }) => (value && isList(value) ? value[i] : value));
    const error = checkDomain(components as (ScalarValue | undefined)[], scalar);
    if (error) return error;
  }
  return undefined;
}
