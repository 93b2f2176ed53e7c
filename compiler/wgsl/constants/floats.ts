/** The binary32 and binary16 formats: rounding, and bit patterns. */

/** Rounds the exact result of one operation to the precision of a float type. */
export type RoundingFunction = (x: number) => number;

export const MAX_F32 = 3.4028234663852886e38;
export const MAX_F16 = 65504;

const F16_FRACTION_BITS = 10;
/** Subnormal values have the same spacing as the values with this exponent. */
const F16_MIN_EXPONENT = -14;

const conversionView = new DataView(new ArrayBuffer(8));

/** Returns the `e` for which |x| is in [2^e, 2^(e+1)), or -1023 for zero. */
export function getExponent(x: number): number {
  if (x !== 0 && Math.abs(x) < 2 ** -1022) return getExponent(x * 2 ** 64) - 64;
  conversionView.setFloat64(0, x);
  return ((conversionView.getUint16(0) >> 4) & 0x7ff) - 1023;
}

/**
 * Rounds toward zero, as Tint does, whereas `Math.f16round` rounds to nearest. WGSL allows both.
 * A magnitude above `MAX_F16` gives infinity.
 */
export function truncateToF16(x: number): number {
  if (Math.abs(x) > MAX_F16) return x * Infinity;
  const ulp = 2 ** (Math.max(getExponent(x), F16_MIN_EXPONENT) - F16_FRACTION_BITS);
  return Math.trunc(x / ulp) * ulp;
}

export function encodeF16(x: number): number {
  conversionView.setFloat16(0, truncateToF16(x));
  return conversionView.getUint16(0);
}

export function decodeF16(bits: number): number {
  conversionView.setUint16(0, bits);
  return conversionView.getFloat16(0);
}

export function encodeF32(x: number): number {
  conversionView.setFloat32(0, x);
  return conversionView.getUint32(0);
}

export function decodeF32(bits: number): number {
  conversionView.setUint32(0, bits);
  return conversionView.getFloat32(0);
}
