/** Adds one device's param buffer, textures and passes to its pipelines, and starts each frame. */

import { formatMessage } from "../format/messages.ts";
import { DEFAULT_QUALITY, QUALITY_TIERS, type Quality } from "../format/quality.ts";
import { MaterialBindGroups } from "./materials/bind-groups.ts";
import { createParamBufferAllocator, type ParamBufferAllocator } from "./materials/param-buffer.ts";
import { createMaterialPlan } from "./pipelines/material-plan.ts";
import { MaterialPass } from "./pipelines/pass.ts";
import { PipelineRuntime } from "./pipelines/pipeline-runtime.ts";
import type { Draw, Pass, PassOptions } from "./pipelines/types.ts";
import { registry, watchMaterials } from "./registry.ts";
import { hasCustomState, hasTextures } from "./support/flags.ts";
import type { PrewarmHook, Runtime, RuntimeOptions } from "./types.ts";

type GpuResource = GPUBuffer | GPUTexture;

/** The lowest `maxStorageBuffersInVertexStage` of a device that is not in compatibility mode. */
const MIN_VERTEX_STORAGE_BUFFERS = 8;

/** Members that `Runtime` does not declare are internal to the package. */
export class RuntimeCore extends PipelineRuntime implements Runtime {
  readonly quality: Quality;
  revision = 0;

  readonly paramAllocator: ParamBufferAllocator;
  readonly materialBindGroups: MaterialBindGroups;
  readonly passes: Set<MaterialPass> = new Set();
  readonly prewarmHooks: Set<PrewarmHook> = new Set();

  readonly #unwatch: () => void;
  /** Destroyed at the next revision, because draws of the current frame may still bind them. */
  readonly #retiredResources: GpuResource[] = [];
  #isStale = false;

  constructor(device: GPUDevice, options: RuntimeOptions) {
    super(device, options, createMaterialPlan, () => this.invalidate());
    this.quality = options.quality ?? DEFAULT_QUALITY;
    this.paramAllocator = createParamBufferAllocator(this);
    this.materialBindGroups = new MaterialBindGroups(this);
    this.#unwatch = watchMaterials((material, change) => {
      if (change === "params") this.paramAllocator.write(material, material.words);
      else if (change === "reset" && this.paramAllocator.release(material)) this.invalidate();
    });
    registry.runtimes.add(this);
  }

  override dispose(): void {
    super.dispose();
    registry.runtimes.delete(this);
    this.#unwatch();
    if (hasTextures) this.materialBindGroups.textures?.dispose();
    this.invalidate(this.paramAllocator.buffer);
    this.#advanceRevision();
    this.passes.clear();
    this.prewarmHooks.clear();
  }

  addPass(options: PassOptions): Pass {
    const pass = new MaterialPass(this, options);
    this.passes.add(pass);
    return pass;
  }

  update(): void {
    if (this.abortController.signal.aborted) return;
    registry.collector?.onUpdate(this);
    // During a prewarm, textures load in one batch, so that they can share texture arrays.
    if (hasTextures && this.activeLoadCount === 0) this.materialBindGroups.textures?.load();
    this.paramAllocator.upload();
    if (this.#isStale) this.#advanceRevision();
  }

  bind(encoder: GPURenderPassEncoder | GPURenderBundleEncoder, draw: Draw): void {
    encoder.setPipeline(draw.pipeline);
    if (draw.bindGroup) encoder.setBindGroup(1, draw.bindGroup);
    if (hasCustomState && draw.stencilReference !== undefined)
      (encoder as Partial<GPURenderPassEncoder>).setStencilReference?.(draw.stencilReference);
    if (draw.isStandIn) this.stats.fallbackDraws++;
  }

  onPrewarm(hook: PrewarmHook): () => void {
    this.prewarmHooks.add(hook);
    return () => this.prewarmHooks.delete(hook);
  }

  /** Invalidates cached draws at the next `update()`, which also destroys `retired`. */
  invalidate(retired?: GpuResource): void {
    if (retired) this.#retiredResources.push(retired);
    this.#isStale = true;
  }

  /** Call only between frames. */
  destroyRetiredResources(): void {
    for (const resource of this.#retiredResources.splice(0)) resource.destroy();
  }

  #advanceRevision(): void {
    this.#isStale = false;
    this.revision++;
    for (const pass of this.passes) pass.drawCache.clear();
    this.destroyRetiredResources();
  }
}

/** Creates a runtime for `device`. Only the param buffer is allocated up front. */
export function createRuntime(device: GPUDevice, options: RuntimeOptions = {}): Runtime {
  // Older browsers do not expose the `core-features-and-limits` feature, so test a limit instead.
  const limit = device.limits.maxStorageBuffersInVertexStage as number;
  if (limit < MIN_VERTEX_STORAGE_BUFFERS) {
    throw new Error(
      formatMessage`createRuntime(): a device in compatibility mode is not supported. ` +
        formatMessage`maxStorageBuffersInVertexStage must be at least ${MIN_VERTEX_STORAGE_BUFFERS}, ` +
        formatMessage`got ${limit}.`,
    );
  }
  const { quality } = options;
  if (quality !== undefined && !QUALITY_TIERS.includes(quality)) {
    throw new Error(
      formatMessage`createRuntime(): quality must be one of ${QUALITY_TIERS.join(", ")}, got ${quality}.`,
    );
  }
  return new RuntimeCore(device, options);
}
