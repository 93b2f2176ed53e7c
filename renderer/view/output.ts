/** The final render target of a view: a canvas or a texture. */

import { formatMessage } from "../../format/messages.ts";
import { notifyTargetRendered } from "../../runtime/textures/view-targets.ts";
import { type RenderImage, toImage } from "./resources.ts";

/** A texture needs `RENDER_ATTACHMENT` usage. */
export type ViewTarget = HTMLCanvasElement | OffscreenCanvas | GPUTexture;

interface ViewOutput {
  readonly format: GPUTextureFormat;
  /** Returns the image to render the current frame to. */
  acquireImage(): RenderImage;
  /** Call it after submitting the frame. */
  present?(): void;
}

export function openOutput(device: GPUDevice, target: ViewTarget): ViewOutput {
  if (!("getContext" in target)) {
    const image = toImage(target);
    return {
      format: target.format,
      acquireImage: () => image,
      present: () => notifyTargetRendered(target),
    };
  }
  const context = target.getContext("webgpu") as GPUCanvasContext | null;
  if (!context)
    throw new Error(formatMessage`renderTree(): the target canvas has a non-WebGPU context.`);
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  return { format, acquireImage: () => toImage(context.getCurrentTexture()) };
}

export function setSize(target: ViewTarget, [width, height]: readonly [number, number]): void {
  // Assigning a canvas's size clears it, even if the size is unchanged.
  if (target.width === width && target.height === height) return;
  if (!("getContext" in target)) {
    throw new Error(
      formatMessage`resize(): cannot resize a ${target.width}x${target.height} texture to ${width}x${height}. Create a new view with a new texture.`,
    );
  }
  target.width = width;
  target.height = height;
}

/** Rounds to whole pixels, at least 1, scaled to fit within `maxTextureDimension2D`. */
export function toTextureSize(device: GPUDevice, width: number, height: number): [number, number] {
  const scale = Math.min(device.limits.maxTextureDimension2D / Math.max(width, height, 1), 1);
  return [
    Math.max(Math.round(width * scale) || 1, 1),
    Math.max(Math.round(height * scale) || 1, 1),
  ];
}
