import sharp from "sharp";
import { afterAll, beforeAll, vi } from "vitest";

/** Node has no image decoder. The runtime uploads this one's result as it does an `ImageData`. */
export function stubImageDecoder(): void {
  beforeAll(() => {
    vi.stubGlobal("createImageBitmap", async (blob: Blob) => {
      const image = sharp(await blob.bytes()).ensureAlpha();
      const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
      return { width: info.width, height: info.height, data, close() {} };
    });
  });
  afterAll(() => vi.unstubAllGlobals());
}
