export const BLACK = [0, 0, 0];
export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const YELLOW = [255, 255, 0];
export const CYAN = [0, 255, 255];
export const MAGENTA = [255, 0, 255];
export const WHITE = [255, 255, 255];

/** Encodes a `linear` value as sRGB, clamped to at most 1. */
export function toSrgb(linear: number): number {
  return Math.min(linear < 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055, 1);
}

export const toSrgbByte = (linear: number): number => 255 * toSrgb(linear);

/** Returns the name of the largest channel of `color`: "r", "g" or "b". */
export const getDominantChannel = (color: number[]): string =>
  "rgb"[color.indexOf(Math.max(...color))];
