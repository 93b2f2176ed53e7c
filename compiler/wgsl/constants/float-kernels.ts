/** Component-wise float operators and builtins. */

import { getExponent, type RoundingFunction, truncateToF16 } from "./floats.ts";

/** Computes one component of the result from the same component of each argument. */
export type ScalarKernel = (...components: number[]) => number;

export function clamp(x: number, low: number, high: number): number {
  return Math.min(Math.max(x, low), high);
}

function roundTiesToEven(x: number): number {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** Takes two steps, since 2^exponent can overflow or underflow when the result does not. */
function scaleByPowerOfTwo(x: number, exponent: number): number {
  const half = Math.trunc(exponent / 2);
  return x * 2 ** half * 2 ** (exponent - half);
}

/** Returns the `exp` member of `frexp(x)`. */
export function getBinaryExponent(x: number): number {
  return x === 0 ? 0 : getExponent(x) + 1;
}

/** Returns the `fract` member of `frexp(x)`. */
export function getBinaryFraction(x: number): number {
  return scaleByPowerOfTwo(x, -getBinaryExponent(x));
}

/**
 * Creates the kernels for one precision; pass `Math.fround` for `f32`. `round` is applied after
 * every step. The inner steps of `%` use `roundWide`, since an `f16` quotient is computed as `f32`.
 */
export function createFloatKernels(
  round: RoundingFunction,
  roundWide: RoundingFunction = round,
): Readonly<Record<string, ScalarKernel>> {
  return {
    negate: (x) => -x,
    "+": (a, b) => round(a + b),
    "-": (a, b) => round(a - b),
    "*": (a, b) => round(a * b),
    "/": (a, b) => round(a / b),
    "%": (a, b) => round(a - roundWide(b * Math.trunc(roundWide(a / b)))),
    abs: Math.abs,
    acos: (x) => round(Math.acos(x)),
    acosh: (x) => round(Math.acosh(x)),
    asin: (x) => round(Math.asin(x)),
    asinh: (x) => round(Math.asinh(x)),
    atan: (x) => round(Math.atan(x)),
    atan2: (y, x) => round(Math.atan2(y, x)),
    atanh: (x) => round(Math.atanh(x)),
    ceil: Math.ceil,
    clamp,
    cos: (x) => round(Math.cos(x)),
    cosh: (x) => round(Math.cosh(x)),
    degrees: (x) => round(x * round(180 / round(Math.PI))),
    exp: (x) => round(Math.exp(x)),
    exp2: (x) => round(2 ** x),
    floor: Math.floor,
    fma: (a, b, c) => round(round(a * b) + c),
    fract: (x) => round(x - Math.floor(x)),
    inverseSqrt: (x) => round(1 / round(Math.sqrt(x))),
    ldexp: (x, exponent) => round(scaleByPowerOfTwo(x, Number(exponent))),
    log: (x) => round(Math.log(x)),
    log2: (x) => round(Math.log2(x)),
    max: Math.max,
    min: Math.min,
    mix: (a, b, t) => round(round(a * round(1 - t)) + round(b * t)),
    pow: (x, y) => (x < 0 || (x === 0 && y <= 0) ? NaN : round(x ** y)),
    quantizeToF16: truncateToF16,
    radians: (x) => round(x * round(round(Math.PI) / 180)),
    round: roundTiesToEven,
    saturate: (x) => clamp(x, 0, 1),
    sign: (x) => Math.sign(x) + 0,
    sin: (x) => round(Math.sin(x)),
    sinh: (x) => round(Math.sinh(x)),
    smoothstep: (low, high, x) => {
      const t = clamp(round(round(x - low) / round(high - low)), 0, 1);
      return round(round(t * t) * round(3 - round(2 * t)));
    },
    sqrt: (x) => round(Math.sqrt(x)),
    step: (edge, x) => (edge <= x ? 1 : 0),
    tan: (x) => round(Math.tan(x)),
    tanh: (x) => round(Math.tanh(x)),
    trunc: Math.trunc,
  };
}
