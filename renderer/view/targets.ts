/** A view's render targets. Each is created on first use and recreated after a resize. */

import type { Vec3 } from "../../runtime/index.ts";
import { hasCustomState } from "../../runtime/support/flags.ts";
import { type RenderImage, type ResourceTracker, toImage } from "./resources.ts";

export const HDR_FORMAT = "rgba16float";
export const DEPTH_FORMAT = "depth32float";
/** The only format with both aspects that every device has. */
export const DEPTH_STENCIL_FORMAT = "depth24plus-stencil8";

export class RenderTargets {
  /** The format of the view's target, and of every image after the tonemap. */
  readonly displayFormat: GPUTextureFormat;
  /** The format of `depth`. It has a stencil aspect only if a material needs one. */
  readonly depthFormat: GPUTextureFormat;
  readonly sampleCount: number;
  displaySize: readonly [width: number, height: number] = [1, 1];
  /** `displaySize` times the render scale. */
  sceneSize: readonly [width: number, height: number] = [1, 1];

  readonly #resources: ResourceTracker;
  readonly #images = new Map<string, RenderImage>();

  constructor(
    resources: ResourceTracker,
    displayFormat: GPUTextureFormat,
    sampleCount: number,
    depthFormat: GPUTextureFormat = DEPTH_FORMAT,
  ) {
    this.#resources = resources;
    this.displayFormat = displayFormat;
    this.depthFormat = depthFormat;
    this.sampleCount = sampleCount;
  }

  /** The resolved HDR scene. Alpha is the weight with which the tonemap applies to a pixel. */
  get color(): RenderImage {
    return this.getImage("color", HDR_FORMAT, this.sceneSize);
  }

  /** The depth buffer, cleared to 1. */
  get depth(): RenderImage {
    return this.getImage("depth", this.depthFormat, this.sceneSize, this.sampleCount);
  }

  /** Returns the image cached under `name`. A size change recreates it and loses its contents. */
  getImage(
    name: string,
    format: GPUTextureFormat,
    [width, height]: readonly [number, number],
    sampleCount = 1,
  ): RenderImage {
    const cached = this.#images.get(name);
    if (cached?.texture.width === width && cached.texture.height === height) return cached;
    this.#resources.free(cached?.texture);
    const usage =
      GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
    const texture = this.#resources.texture({ size: [width, height], format, sampleCount, usage });
    const image = toImage(texture);
    this.#images.set(name, image);
    return image;
  }

  /** Begins a pass on the scene's color and depth. With `background`, it clears both. */
  beginPass(encoder: GPUCommandEncoder, background?: Vec3, isLast = false): GPURenderPassEncoder {
    const { color, depth, sampleCount } = this;
    const loadOp = background ? "clear" : "load";
    const attachment: GPURenderPassColorAttachment = {
      view: color.view,
      loadOp,
      storeOp: "store",
      clearValue: [...(background ?? [0, 0, 0]), 1],
    };
    if (sampleCount > 1) {
      attachment.view = this.getImage("samples", HDR_FORMAT, this.sceneSize, sampleCount).view;
      attachment.resolveTarget = color.view;
      if (isLast) attachment.storeOp = "discard";
    }
    return encoder.beginRenderPass({
      colorAttachments: [attachment],
      depthStencilAttachment: {
        view: depth.depthStencilView ?? depth.view,
        depthLoadOp: loadOp,
        depthStoreOp: "store",
        depthClearValue: 1,
        ...(hasCustomState && depth.depthStencilView
          ? { stencilLoadOp: loadOp, stencilStoreOp: "store" }
          : {}),
      },
    });
  }
}
