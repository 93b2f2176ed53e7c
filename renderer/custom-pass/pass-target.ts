/** The render target of a custom fragment pass. Each renderer builds its own from these parts. */

import { PREMULTIPLIED_BLEND } from "../../format/render-state.ts";
import type { RenderPipelineState } from "../../runtime/index.ts";
import type { RenderImage } from "../view/resources.ts";
import type { RenderTargets } from "../view/targets.ts";

export interface PassTarget {
  readonly state: RenderPipelineState;
  /** Same meaning as `ScreenStep.inPlace`. */
  readonly inPlace: boolean;
  isReady(): boolean;
  /** Returns the contents of `source` in a texture that the pass does not render to. */
  getColor(encoder: GPUCommandEncoder, source: RenderImage): GPUTextureView;
  /** Returns the scene depth, with one sample per pixel. */
  getDepth(encoder: GPUCommandEncoder): GPUTextureView;
  /** Begins a render pass that draws over the contents of `source`. */
  beginPass(
    encoder: GPUCommandEncoder,
    source: RenderImage,
    target: RenderImage,
  ): GPURenderPassEncoder;
  /** Copies the result to `target`, if the pass rendered to another texture. */
  finishPass?(encoder: GPUCommandEncoder, source: RenderImage, target: RenderImage): void;
}

/** A target for a single-sampled color attachment with no depth attachment. */
export function createColorOnlyTarget(
  format: GPUTextureFormat,
): Omit<PassTarget, "getColor" | "getDepth"> {
  const blend = { color: PREMULTIPLIED_BLEND, alpha: PREMULTIPLIED_BLEND };
  return {
    state: { vertex: {}, fragment: { targets: [{ format, blend }] } },
    inPlace: true,
    isReady: () => true,
    beginPass: (encoder, _, { view }) =>
      encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "load", storeOp: "store" }] }),
  };
}

/** The copy belongs to `targets`, and is valid until the next copy of this `name` and `format`. */
export function copyImage(
  encoder: GPUCommandEncoder,
  source: RenderImage,
  format: GPUTextureFormat,
  targets: RenderTargets,
  name = "pass input",
): RenderImage {
  const size = [source.texture.width, source.texture.height] as const;
  const copy = targets.getImage(`${name} ${format}`, format, size);
  encoder.copyTextureToTexture(source, copy, [...size]);
  return copy;
}
