/** Dynamic resolution: lowers the pixel count at low frame rates and raises it at high ones. */

import { getPixelRatio } from "../shared/pixel-ratio.ts";

/** Frame rate thresholds, in frames per second. Between them, the resolution is unchanged. */
const LOW_FRAME_RATE = 24;
const HIGH_FRAME_RATE = 50;

/** Lower bound of the pixel budget. Below it, the image is too blurry. */
const MIN_PIXEL_COUNT = 560 * 320;
/** Multipliers for the pixel budget, which decreases faster than it increases. */
const DECREASE_FACTOR = 0.65;
const INCREASE_FACTOR = 1.2;

export class DynamicResolution {
  /** Whether to render at full resolution regardless of the frame rate. */
  isFullResolution = false;

  readonly #canvas: HTMLCanvasElement;
  #pixelBudget: number;

  constructor(canvas: HTMLCanvasElement, startsAtMinimum: boolean) {
    this.#canvas = canvas;
    this.#pixelBudget = startsAtMinimum ? MIN_PIXEL_COUNT : Number.POSITIVE_INFINITY;
  }

  /** Canvas pixels per CSS pixel. */
  get scale(): number {
    const maxScale = getPixelRatio();
    return this.isFullResolution
      ? maxScale
      : Math.min(Math.sqrt(this.#pixelBudget / this.#cssArea), maxScale);
  }

  adaptToFrameRate(frameRate: number): void {
    if (this.isFullResolution) return;
    const pixelCount = this.#cssArea * this.scale ** 2;
    if (frameRate < LOW_FRAME_RATE)
      this.#pixelBudget = Math.max(pixelCount * DECREASE_FACTOR, MIN_PIXEL_COUNT);
    if (frameRate > HIGH_FRAME_RATE) this.#pixelBudget *= INCREASE_FACTOR;
  }

  get #cssArea(): number {
    return this.#canvas.clientWidth * this.#canvas.clientHeight;
  }
}
