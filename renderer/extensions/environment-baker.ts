/**
 * Prefilters a panorama into a cube map with one roughness per mip level. It first renders an
 * unfiltered cube map with ordinary mips, so that one blur sample can cover a wide solid angle.
 */

import { bakeEnvironmentPass } from "../../prelude/generated/chunks.ts";
import type { PipelineHandle } from "../../runtime/index.ts";
import { isEncodedViewTarget } from "../../runtime/textures/view-targets.ts";
import { FRAGMENT } from "../view/bindings.ts";
import type { Stage } from "../view/extension.ts";
import { toImage } from "../view/resources.ts";
import { appendFullscreenVertexStage, drawFullscreen } from "../view/screen.ts";
import { HDR_FORMAT } from "../view/targets.ts";

/** Must match `prelude/features/environment-map.wgsl`. */
const ROUGHNESS_LEVELS = 5;
const CUBE_FACES = 6;

/** Per axis, when a panorama is projected onto the cube. */
const MAX_PROJECTION_SAMPLES = 8;

/** The `BakeUniforms` and the face index, as five floats. */
const UNIFORM_BYTES = 20;

/** The layout entries, indexed by binding. Both entry points use binding 0. */
const ENTRIES = [
  { buffer: {} },
  { texture: { sampleType: "unfilterable-float" } },
  { texture: { viewDimension: "cube" } },
  { sampler: {} },
] as const;

interface BakeKernel {
  readonly bindings: readonly number[];
  readonly layout: GPUBindGroupLayout;
  readonly pipeline: PipelineHandle<GPURenderPipeline>;
}

type BakeUniforms = readonly [
  intensity: number,
  roughness: number,
  samples: number,
  isEncoded: number,
];

export class EnvironmentBaker {
  readonly cube: GPUTexture;
  readonly sampler: GPUSampler;

  readonly #stage: Stage;
  readonly #project: BakeKernel;
  readonly #blur: BakeKernel;

  /** `size` is a power of two. */
  constructor(stage: Stage, size: number) {
    const filter = "linear";
    this.#stage = stage;
    this.#project = this.#createKernel("project_panorama", [0, 1]);
    this.#blur = this.#createKernel("prefilter_level", [0, 2, 3]);
    this.cube = this.#createCube(size, ROUGHNESS_LEVELS);
    this.sampler = stage.device.createSampler({
      minFilter: filter,
      magFilter: filter,
      mipmapFilter: filter,
    });
  }

  /** Returns false, and does nothing, until both pipelines have compiled. */
  bake(panorama: GPUTexture, intensity: number): boolean {
    // `get()` starts the compilation, so call it on both pipelines without short-circuiting.
    const projectPipeline = this.#project.pipeline.get();
    const blurPipeline = this.#blur.pipeline.get();
    if (!projectPipeline || !blurPipeline) return false;
    const { cube, sampler } = this;
    const unfiltered = this.#createCube(cube.width, Math.log2(cube.width) - 1);
    const samples = Math.min(Math.ceil(panorama.width / cube.width / 4), MAX_PROJECTION_SAMPLES);
    this.#renderLevel(
      this.#project,
      unfiltered,
      0,
      [intensity, 0, samples, Number(isEncodedViewTarget(panorama))],
      [toImage(panorama).view],
    );
    for (let level = 1; level < unfiltered.mipLevelCount; level++) {
      const previousLevel = unfiltered.createView({
        dimension: "cube",
        baseMipLevel: level - 1,
        mipLevelCount: 1,
      });
      this.#renderLevel(this.#blur, unfiltered, level, [1, 0, 1, 0], [previousLevel, sampler]);
    }
    for (let level = 0; level < ROUGHNESS_LEVELS; level++) {
      const roughness = level / (ROUGHNESS_LEVELS - 1);
      const sampleCount = level === 0 ? 1 : 16 * 2 ** level;
      const uniforms: BakeUniforms = [1, roughness, sampleCount, 0];
      this.#renderLevel(this.#blur, cube, level, uniforms, [
        unfiltered.createView({ dimension: "cube" }),
        sampler,
      ]);
    }
    this.#stage.resources.free(unfiltered);
    return true;
  }

  #createKernel(entryPoint: string, bindings: readonly number[]): BakeKernel {
    const { runtime } = this.#stage;
    const layout = runtime.layout(
      bindings.map((binding) => ({ binding, visibility: FRAGMENT, ...ENTRIES[binding] })),
    );
    const pipeline = runtime.pipeline({
      name: `environment ${entryPoint}`,
      code: appendFullscreenVertexStage(bakeEnvironmentPass),
      layouts: [layout],
      state: { vertex: {}, fragment: { entryPoint, targets: [{ format: HDR_FORMAT }] } },
    });
    return { bindings, layout, pipeline };
  }

  #createCube(size: number, mipLevelCount: number): GPUTexture {
    return this.#stage.resources.texture({
      size: [size, size, CUBE_FACES],
      format: HDR_FORMAT,
      mipLevelCount,
      usage: GPUTextureUsage.RENDER_ATTACHMENT,
    });
  }

  /** Renders the six faces of mip `level` of `cube`. */
  #renderLevel(
    kernel: BakeKernel,
    cube: GPUTexture,
    level: number,
    uniforms: BakeUniforms,
    inputs: GPUBindingResource[],
  ): void {
    const { device, resources } = this.#stage;
    const buffer = resources.buffer(GPUBufferUsage.UNIFORM, UNIFORM_BYTES);
    const entries = [{ buffer }, ...inputs].map((resource, index) => ({
      binding: kernel.bindings[index]!,
      resource,
    }));
    const group = device.createBindGroup({ layout: kernel.layout, entries });
    for (let face = 0; face < CUBE_FACES; face++) {
      const view = cube.createView({
        dimension: "2d",
        baseArrayLayer: face,
        baseMipLevel: level,
        mipLevelCount: 1,
      });
      const encoder = device.createCommandEncoder();
      device.queue.writeBuffer(buffer, 0, Float32Array.of(...uniforms, face));
      drawFullscreen(encoder, view, kernel.pipeline.get()!, group);
      device.queue.submit([encoder.finish()]);
    }
    resources.free(buffer);
  }
}
