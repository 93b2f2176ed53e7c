/** Equirectangular environment images: longitude along X, latitude along Y. */

import { formatMessage } from "../../format/messages.ts";
import type { Color } from "../../runtime/index.ts";
import { toLinear } from "../tree/color.ts";
import type { Stage } from "../view/extension.ts";

/** Linear RGBA, row by row from the top. */
export interface HdrPixels {
  readonly width: number;
  readonly height: number;
  readonly data: Float32Array<ArrayBuffer>;
}

/** An image or a canvas is read as sRGB. The center of the image faces -Z. */
export type Panorama =
  HdrPixels | GPUTexture | ImageBitmap | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas;

export interface SkyColors {
  readonly zenith?: Color;
  readonly horizon?: Color;
  readonly ground?: Color;
}

const SKY_ROWS = 256;

/** Creates a gradient panorama from zenith to ground. The defaults are daylight colors. */
export function sky({
  zenith = [0.2, 0.32, 0.56],
  horizon = [0.62, 0.7, 0.78],
  ground = [0.16, 0.14, 0.12],
}: SkyColors = {}): HdrPixels {
  const data = new Float32Array(SKY_ROWS * 4);
  for (let row = 0; row < SKY_ROWS; row++) {
    const height = Math.cos(((row + 0.5) / SKY_ROWS) * Math.PI);
    const poleColor = toLinear(height > 0 ? zenith : ground);
    const horizonWeight = (1 - Math.abs(height)) ** 4;
    data.set(
      toLinear(horizon).map(
        (horizonValue, channel) =>
          horizonValue * horizonWeight + poleColor[channel]! * (1 - horizonWeight),
      ),
      row * 4,
    );
  }
  return { width: 1, height: SKY_ROWS, data };
}

/** Uploads `source` to a new texture. A `GPUTexture` is returned unchanged. */
export function uploadPanorama({ device, resources }: Stage, source: Panorama): GPUTexture {
  if ("createView" in source) return source;
  const { COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const size: [number, number] =
    "naturalWidth" in source
      ? [source.naturalWidth, source.naturalHeight]
      : [source.width, source.height];
  const maxSize = device.limits.maxTextureDimension2D;
  if (size.some((side) => !(side > 0 && side <= maxSize))) {
    throw new RangeError(
      formatMessage`environment(): the panorama must be loaded and 1 to ${maxSize} pixels per side, got ${size.join("x")}.`,
    );
  }
  if ("data" in source) {
    const expectedLength = size[0] * size[1] * 4;
    if (!(source.data instanceof Float32Array) || source.data.length !== expectedLength) {
      throw new TypeError(
        formatMessage`environment(): the panorama's \`data\` must be a Float32Array of length ${expectedLength} (width * height * 4).`,
      );
    }
    const texture = resources.texture({ size, format: "rgba32float", usage: COPY_DST });
    const bytesPerRow = source.data.byteLength / size[1];
    device.queue.writeTexture({ texture }, source.data, { bytesPerRow }, size);
    return texture;
  }
  const usage = COPY_DST | RENDER_ATTACHMENT;
  const texture = resources.texture({ size, format: "rgba8unorm-srgb", usage });
  device.queue.copyExternalImageToTexture({ source }, { texture }, size);
  return texture;
}
