/** Component-wise integer and boolean operators and builtins. */

import { clamp, type ScalarKernel } from "./float-kernels.ts";

const WORD_BITS = 32;

function countTrailingZeros(x: number): number {
  return x === 0 ? WORD_BITS : WORD_BITS - 1 - Math.clz32(x & -x);
}

function countOneBits(x: number): number {
  let count = 0;
  for (let rest = x | 0; rest !== 0; rest &= rest - 1) count++;
  return count;
}

function reverseBits(x: number): number {
  let reversed = 0;
  for (let bit = 0; bit < WORD_BITS; bit++) reversed = (reversed << 1) | ((x >>> bit) & 1);
  return reversed;
}

/** Clamps `count` so that the bit range starting at `offset` fits in 32 bits. */
function clampBitCount(offset: number, count: number): number {
  return clamp(WORD_BITS - offset, 0, count);
}

function createIntegerKernels(signed: boolean): Readonly<Record<string, ScalarKernel>> {
  const wrapToWord = signed ? (x: number): number => x | 0 : (x: number): number => x >>> 0;
  const shiftRight = (x: number, count: number): number => (signed ? x >> count : x >>> count);
  return {
    negate: (x) => wrapToWord(-x),
    "~": (x) => wrapToWord(~x),
    "+": (a, b) => wrapToWord(a + b),
    "-": (a, b) => wrapToWord(a - b),
    "*": (a, b) => wrapToWord(Math.imul(a, b)),
    "/": (a, b) => (b === 0 ? a : wrapToWord(a / b)),
    "%": (a, b) => wrapToWord(a % b),
    "&": (a, b) => wrapToWord(a & b),
    "|": (a, b) => wrapToWord(a | b),
    "^": (a, b) => wrapToWord(a ^ b),
    "<<": (a, b) => wrapToWord(a << b),
    ">>": shiftRight,
    abs: (x) => wrapToWord(Math.abs(x)),
    clamp,
    countLeadingZeros: Math.clz32,
    countOneBits,
    countTrailingZeros,
    extractBits: (x, offset, count) => {
      const width = clampBitCount(offset, count);
      return width === 0 ? 0 : shiftRight(x << (WORD_BITS - offset - width), WORD_BITS - width);
    },
    firstLeadingBit: (x) => wrapToWord(WORD_BITS - 1 - Math.clz32(x < 0 ? ~x : x)),
    firstTrailingBit: (x) => (x === 0 ? wrapToWord(-1) : countTrailingZeros(x)),
    insertBits: (x, bits, offset, count) => {
      const mask = (2 ** clampBitCount(offset, count) - 1) << offset;
      return wrapToWord((x & ~mask) | ((bits << offset) & mask));
    },
    max: Math.max,
    min: Math.min,
    reverseBits: (x) => wrapToWord(reverseBits(x)),
    sign: Math.sign,
  };
}

export const I32_KERNELS: Readonly<Record<string, ScalarKernel>> = createIntegerKernels(true);
export const U32_KERNELS: Readonly<Record<string, ScalarKernel>> = createIntegerKernels(false);

const getMax = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const getMin = (a: bigint, b: bigint): bigint => (a < b ? a : b);

/** Results are exact and can exceed 64 bits. A shift count is a `u32`, so it is a `number`. */
export const ABSTRACT_INT_KERNELS: Readonly<Record<string, (...components: bigint[]) => bigint>> = {
  negate: (x) => BigInt.asIntN(64, -x),
  "~": (x) => ~x,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0n ? a : a / b),
  "%": (a, b) => (b === 0n ? 0n : a % b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, count) => a << getMin(BigInt(count), 64n),
  ">>": (a, count) => a >> BigInt(count),
  abs: (x) => BigInt.asIntN(64, getMax(x, -x)),
  clamp: (x, low, high) => getMin(getMax(x, low), high),
  max: getMax,
  min: getMin,
  sign: (x) => getMin(getMax(x, -1n), 1n),
};

export const BOOL_KERNELS: Readonly<Record<string, (...components: boolean[]) => boolean>> = {
  "!": (x) => !x,
  "&": (a, b) => a && b,
  "&&": (a, b) => a && b,
  "|": (a, b) => a || b,
  "||": (a, b) => a || b,
};

/** Shared by all scalar types. */
export const COMPARISON_KERNELS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
