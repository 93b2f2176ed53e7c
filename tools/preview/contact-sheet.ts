import sharp from "sharp";
import { CELL_SIZE } from "./captures.ts";

/** Composes `images` into one PNG grid in row-major order, each scaled to fit `CELL_SIZE`. */
export async function composeSheet(images: readonly Buffer[], columns: number): Promise<Buffer> {
  const cells = images.map(async (image, index) => ({
    input: await sharp(image).resize(CELL_SIZE, CELL_SIZE, { fit: "contain" }).toBuffer(),
    left: (index % columns) * CELL_SIZE,
    top: Math.floor(index / columns) * CELL_SIZE,
  }));
  const size = {
    width: columns * CELL_SIZE,
    height: Math.ceil(images.length / columns) * CELL_SIZE,
  };
  return sharp({ create: { ...size, channels: 3, background: "black" } })
    .composite(await Promise.all(cells))
    .png()
    .toBuffer();
}
