/** The public types of the runtime, which owns one device's pipelines, params and textures. */

import type { Quality } from "../format/quality.ts";
import type { AnyFamily, AnyMaterial, MaterialUse, SceneManifest } from "./materials/types.ts";
import type {
  ComputeState,
  Draw,
  Pass,
  PassOptions,
  PipelineHandle,
  PipelineRequest,
  RenderPipelineState,
} from "./pipelines/types.ts";

export type ReportCode =
  | "render.shader.fallback"
  | "render.shader.compiled-after-load"
  | "render.shader.downgraded"
  | "render.shader.families-many"
  | "render.shader.reload-failed"
  | "render.screen-effect"
  | "render.hd.user-shader-partial"
  | "render.hd.user-rt-static"
  | "render.hd.pass-point-skipped"
  | "render.global.conflict"
  | "render.program.failed"
  | "render.module.failed"
  | "render.texture.load-failed"
  | "screen-effects.param-refused"
  | "render.param.refused";

export interface RuntimeReport {
  readonly code: ReportCode;
  /** The name of the shader, material, param or texture concerned. */
  readonly subject: string;
  readonly message: string;
}

export interface RuntimeOptions {
  /** The tier that shaders read as `QUALITY`. Only this tier is built. Default: `medium`. */
  readonly quality?: Quality | undefined;
  /** Called once per code and subject. Default: `console.warn`. */
  readonly onReport?: (report: RuntimeReport) => void;
}

export interface RuntimeStats {
  /** Pipelines created outside any prewarm or hot reload. */
  readonly createdAfterLoad: number;
  /** Draws that were bound with a fallback pipeline. */
  readonly fallbackDraws: number;
  /** Pipelines compiled so far. */
  readonly pipelines: number;
  readonly failedPipelines: number;
  /** The size of the buffer that holds every material's param block. */
  readonly paramsBytes: number;
}

export interface PrewarmProgress {
  /** Completed steps: one per pipeline and texture, and one for the final warm-up draws. */
  readonly done: number;
  readonly total: number;
  /** Increases from 0, and reaches 1 only at the end. */
  readonly fraction: number;
}

/** With neither `materials` nor `scenes`, a prewarm covers everything imported so far. */
export interface PrewarmOptions {
  readonly materials?: readonly (AnyMaterial | AnyFamily)[];
  readonly scenes?: readonly SceneManifest[];
  readonly onProgress?: (progress: PrewarmProgress) => void;
  /** Rejects the prewarm with the signal's reason. A later prewarm resumes the remaining work. */
  readonly signal?: AbortSignal;
}

/**
 * Called when a prewarm starts, and may add passes and declare pipelines. Returns more materials to
 * compile, and promises to wait for, which count toward the progress.
 */
export type PrewarmHook = (options: PrewarmOptions) => Iterable<MaterialUse | Promise<unknown>>;

export interface Runtime {
  readonly device: GPUDevice;
  readonly quality: Quality;
  readonly stats: RuntimeStats;
  /** Incremented by `update()` whenever the result of a pass's `draw()` may have changed. */
  readonly revision: number;

  /** Compiles pipelines and loads textures. Failures are reported, and do not reject the promise. */
  prewarm(options?: PrewarmOptions): Promise<void>;
  /** Frees all GPU resources of the runtime, as device loss does. Materials keep their values. */
  dispose(): void;

  /** Declares a pass, for later prewarms to compile. */
  addPass(options: PassOptions): Pass;
  /** Starts a frame: uploads changed params, and activates new pipelines and textures. */
  update(): void;
  /** Sets a draw's pipeline and group 1. A fallback draw counts in `stats.fallbackDraws`. */
  bind(encoder: GPURenderPassEncoder | GPURenderBundleEncoder, draw: Draw): void;

  /** Returns the cached bind group layout with these entries, creating it if needed. */
  layout(entries: readonly GPUBindGroupLayoutEntry[]): GPUBindGroupLayout;
  /** Declares a non-material pipeline, for the next prewarm to compile. */
  pipeline(request: PipelineRequest<RenderPipelineState>): PipelineHandle<GPURenderPipeline>;
  pipeline(request: PipelineRequest<ComputeState>): PipelineHandle<GPUComputePipeline>;
  /** Returns a function that removes the hook. */
  onPrewarm(hook: PrewarmHook): () => void;
  /** Calls `onReport`, unless `code` has already been reported for `subject`. */
  report(code: ReportCode, subject: string, message: string): void;
}
