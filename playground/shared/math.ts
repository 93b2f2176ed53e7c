export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Hermite interpolation, as in WGSL: 0 when `value` is at `from`, and 1 at `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const fraction = clamp((value - from) / (to - from), 0, 1);
  return fraction * fraction * (3 - 2 * fraction);
}
