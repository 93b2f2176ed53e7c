/** Converts sRGB colors to the linear RGB that records and shaders use. */

const HEX_COLOR_PATTERN = /^#(?:[\da-f]{3}){1,2}$/i;
const HEX_ALPHA_COLOR_PATTERN = /^#(?:[\da-f]{4}){1,2}$/i;

/** With 4 channels, the color may end with an alpha. */
export function isHexColor(text: string, channelCount: number): boolean {
  return HEX_COLOR_PATTERN.test(text) || (channelCount > 3 && HEX_ALPHA_COLOR_PATTERN.test(text));
}

/** Returns linear components. `text` must satisfy `isHexColor`. Alpha is not sRGB-encoded. */
export function parseHexColor(text: string, channelCount: number): number[] {
  return parseHexBytes(text, channelCount).map((byte, channel) =>
    channel < 3 ? srgbToLinear(byte / 255) : byte / 255,
  );
}

/** Returns components from 0 to 255. As in CSS, `#f80` equals `#ff8800` and `#ff8800ff`. */
export function parseHexBytes(text: string, channelCount = 3): number[] {
  const expanded = `${text.length < 6 ? text.replace(/\w/g, "$&$&") : text}ff`;
  return [1, 3, 5, 7]
    .slice(0, channelCount)
    .map((start) => Number.parseInt(expanded.slice(start, start + 2), 16));
}

export function srgbToLinear(encoded: number): number {
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

export function linearToSrgb(linear: number): number {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
}
