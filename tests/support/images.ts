import sharp from "sharp";

/** Encodes an 8x8 image filled with the color `background`. */
export function createSolidImage(background: string, format: "png" | "jpeg" | "webp" = "png") {
  return sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .toFormat(format)
    .toBuffer();
}
