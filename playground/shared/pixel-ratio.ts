/** A higher ratio gives no visible improvement. */
const MAX_PIXEL_RATIO = 2;

/** Returns the canvas pixels per CSS pixel at full resolution. */
export function getPixelRatio(): number {
  return Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
}
