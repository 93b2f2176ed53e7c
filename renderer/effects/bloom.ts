/**
 * Bloom. Light above the threshold is repeatedly downsampled by half, then each level is added to
 * the next larger one and the largest to the scene. Every level contributes the same fraction of
 * the energy, so the kernel has a sharp peak and a long tail.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { bloomPass } from "../../prelude/generated/chunks.ts";
import type { PipelineHandle } from "../../runtime/index.ts";
import {
  createBilinearSampler,
  createSequentialBindGroup,
  getSequentialLayout,
} from "../view/bindings.ts";
import type { Extension, ScreenStep, Stage } from "../view/extension.ts";
import type { RenderImage } from "../view/resources.ts";
import { appendFullscreenVertexStage } from "../view/screen.ts";
import { HDR_FORMAT } from "../view/targets.ts";

export interface BloomSettings {
  /** The light that bloom adds, as a fraction of the light above `threshold`. Default: 0.5. */
  strength: number;
  /** The blur radius, from 0 (narrow) to 1 (covers the screen). Default: 0.5. */
  radius: number;
  /** The minimum brightness that blooms, after the view's exposure is applied. Default: 1. */
  threshold: number;
}

/** The smallest level's height in texels, at a radius of 0 and of 1. */
const NARROW_HEIGHT = 64;
const WIDE_HEIGHT = 4;

/** The maximum brightness that one pixel contributes to the bloom. */
const MAX_BRIGHTNESS = 256;

/** The `Filter` uniform values that leave the color unchanged. */
const IDENTITY_FILTER = [0, 1, 65_504, 0];

/** Adds the source color times the blend constant. Keeps the alpha, which the tonemap reads. */
const ADDITIVE_BLEND: GPUBlendState = {
  color: { srcFactor: "constant", dstFactor: "one" },
  alpha: { srcFactor: "zero", dstFactor: "one" },
};

/** Creates the bloom extension. Its settings are properties that can change between frames. */
export function bloom(options: Partial<BloomSettings> = {}): Extension & BloomSettings {
  const { strength = 0.5, radius = 0.5, threshold = 1 } = options;
  const extension: Extension & BloomSettings = {
    name: "bloom",
    strength,
    radius,
    threshold,
    install: (stage) => ({ steps: [new BloomStep(stage, extension)] }),
  };
  return extension;
}

class BloomStep implements ScreenStep {
  readonly at = "bloom";
  readonly inPlace = true;

  readonly #stage: Stage;
  readonly #settings: BloomSettings;
  readonly #layout: GPUBindGroupLayout;
  readonly #sampler: GPUSampler;
  /** The `Filter` uniforms for reading the scene image, and for reading a downsampled level. */
  readonly #thresholdFilter: GPUBuffer;
  readonly #identityFilter: GPUBuffer;
  readonly #groups = new WeakMap<RenderImage, GPUBindGroup>();
  readonly #downsample: PipelineHandle<GPURenderPipeline>;
  readonly #upsample: PipelineHandle<GPURenderPipeline>;

  constructor(stage: Stage, bloomSettings: BloomSettings) {
    const { runtime, device, resources } = stage;
    const identityFilter = Float32Array.from(IDENTITY_FILTER);
    this.#stage = stage;
    this.#settings = bloomSettings;
    this.#layout = getSequentialLayout(runtime, [{ texture: {} }, { sampler: {} }, { buffer: {} }]);
    this.#sampler = createBilinearSampler(device);
    this.#thresholdFilter = resources.buffer(GPUBufferUsage.UNIFORM, identityFilter);
    this.#identityFilter = resources.buffer(GPUBufferUsage.UNIFORM, identityFilter);
    this.#downsample = this.#requestPipeline("downsample");
    this.#upsample = this.#requestPipeline("upsample", ADDITIVE_BLEND);
  }

  isReady(): boolean {
    if (!(this.#settings.strength > 0)) return false;
    // `get()` starts the compilation, so call it on both pipelines without short-circuiting.
    const downsample = this.#downsample.get();
    const upsample = this.#upsample.get();
    return downsample !== undefined && upsample !== undefined;
  }

  draw(encoder: GPUCommandEncoder, sceneImage: RenderImage): void {
    const { device, settings } = this.#stage;
    const { strength, radius, threshold } = this.#settings;
    const levelCount = computeLevelCount(sceneImage.texture.height, radius);
    const images = [sceneImage, ...this.#getLevelImages(sceneImage, Math.ceil(levelCount))];
    const filter = Float32Array.of(
      threshold / settings.exposure,
      strength / levelCount,
      MAX_BRIGHTNESS,
    );
    device.queue.writeBuffer(this.#thresholdFilter, 0, filter);
    for (let level = 1; level < images.length; level++) {
      const group = this.#getBindGroup(
        images[level - 1]!,
        level === 1 ? this.#thresholdFilter : this.#identityFilter,
      );
      this.#drawPass(encoder, this.#downsample, group, images[level]!);
    }
    // The smallest level fades in as `radius` grows, so the result is continuous in `radius`.
    for (let level = images.length - 1; level > 0; level--) {
      const blendWeight = Math.min(levelCount - level + 1, 1);
      const group = this.#getBindGroup(images[level]!, this.#identityFilter);
      this.#drawPass(encoder, this.#upsample, group, images[level - 1]!, blendWeight);
    }
  }

  #getLevelImages({ texture: { width, height } }: RenderImage, count: number): RenderImage[] {
    return Array.from({ length: count }, (_, index) => {
      const getLevelLength = (length: number): number => Math.ceil(length / 2 ** (index + 1));
      const size = [getLevelLength(width), getLevelLength(height)] as const;
      return this.#stage.targets.getImage(`bloom ${index}`, HDR_FORMAT, size);
    });
  }

  /** Clears the target, or with `blendWeight` adds the weighted result to its contents. */
  #drawPass(
    encoder: GPUCommandEncoder,
    pipeline: PipelineHandle<GPURenderPipeline>,
    group: GPUBindGroup,
    { view }: RenderImage,
    blendWeight?: number,
  ): void {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: blendWeight ? "load" : "clear", storeOp: "store" }],
    });
    pass.setPipeline(pipeline.get()!);
    pass.setBindGroup(0, group);
    if (blendWeight) pass.setBlendConstant([blendWeight, blendWeight, blendWeight, blendWeight]);
    pass.draw(3);
    pass.end();
  }

  /** Cached by `source` alone, because each image is always read with the same filter `buffer`. */
  #getBindGroup(source: RenderImage, buffer: GPUBuffer): GPUBindGroup {
    return getOrInsertComputed(this.#groups, source, () =>
      createSequentialBindGroup(this.#stage.device, this.#layout, [
        source.view,
        this.#sampler,
        { buffer },
      ]),
    );
  }

  #requestPipeline(entryPoint: string, blend?: GPUBlendState): PipelineHandle<GPURenderPipeline> {
    const { runtime, pass, targets } = this.#stage;
    return runtime.pipeline({
      name: "bloom",
      reportAs: "render.screen-effect",
      code: appendFullscreenVertexStage(bloomPass),
      layouts: [this.#layout],
      state: { vertex: {}, fragment: { entryPoint, targets: [{ format: HDR_FORMAT, blend }] } },
      bindGroups: () => [this.#getBindGroup(targets.color, this.#thresholdFilter)],
      pass,
    });
  }
}

/** The fractional level count. It depends on `height`, so bloom is resolution-independent. */
function computeLevelCount(height: number, radius: number): number {
  const clampedRadius = Math.min(Math.max(radius || 0, 0), 1);
  const smallestHeight = NARROW_HEIGHT * (WIDE_HEIGHT / NARROW_HEIGHT) ** clampedRadius;
  return Math.max(Math.log2(height / smallestHeight), 1);
}
