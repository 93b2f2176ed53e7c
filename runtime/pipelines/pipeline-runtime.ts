/** The part of a runtime that needs no materials: one device's pipeline cache, and its prewarms. */

import { formatMessage } from "../../format/messages.ts";
import { createReporter, type Reporter } from "../reports.ts";
import type { PrewarmOptions, RuntimeOptions, RuntimeStats } from "../types.ts";
import { createPipelineCache, type PipelineCache, type PipelineEntry } from "./cache.ts";
import { type PrewarmPlanner, runPrewarm } from "./prewarm.ts";
import type { PipelineHandle, PipelineRequest } from "./types.ts";

export class PipelineRuntime {
  readonly device: GPUDevice;
  readonly report: Reporter;
  readonly stats: { -readonly [Name in keyof RuntimeStats]: number } = {
    createdAfterLoad: 0,
    fallbackDraws: 0,
    pipelines: 0,
    failedPipelines: 0,
    paramsBytes: 0,
  };
  readonly cache: PipelineCache;
  /** Entries declared through `pipeline()` that no prewarm has processed yet. */
  readonly declaredPipelines: Set<PipelineEntry> = new Set();
  readonly pendingPrewarms: Set<Promise<void>> = new Set();
  /** Aborted by `dispose`. */
  readonly abortController: AbortController = new AbortController();
  /** The number of prewarms and hot reloads in progress. */
  activeLoadCount = 0;
  readonly #createPlan: PrewarmPlanner;

  /** `createPlan` is called with this runtime. `onSettled` follows each compilation. */
  constructor(
    device: GPUDevice,
    { onReport }: RuntimeOptions,
    createPlan: PrewarmPlanner<never>,
    onSettled?: () => void,
  ) {
    this.#createPlan = createPlan as PrewarmPlanner;
    this.device = device;
    this.report = createReporter(onReport);
    this.cache = createPipelineCache(device, (entry) => {
      this.stats[entry.pipeline ? "pipelines" : "failedPipelines"]++;
      onSettled?.();
    });
    device.lost.then(() => this.dispose());
  }

  prewarm(options: PrewarmOptions = {}): Promise<void> {
    const prewarm: Promise<void> = runPrewarm(this, options, this.#createPlan).finally(() =>
      this.pendingPrewarms.delete(prewarm),
    );
    this.pendingPrewarms.add(prewarm);
    return prewarm;
  }

  dispose(): void {
    this.abortController.abort(
      new Error(formatMessage`The runtime was disposed, or its device was lost.`),
    );
    this.declaredPipelines.clear();
    this.cache.modules.clear();
  }

  layout(entries: readonly GPUBindGroupLayoutEntry[]): GPUBindGroupLayout {
    return this.cache.getBindGroupLayout(entries);
  }

  pipeline<Pipeline>(request: PipelineRequest): PipelineHandle<Pipeline> {
    const entry = this.cache.declarePipeline(request);
    entry.request = request;
    this.declaredPipelines.add(entry);
    const getPipeline = (): Pipeline | undefined => {
      this.requestPipeline(entry, request.name);
      return entry.pipeline as Pipeline | undefined;
    };
    return {
      get: getPipeline,
      ready: async () => getPipeline() ?? entry.done?.then(getPipeline),
      get error() {
        return entry.error;
      },
    };
  }

  /** Starts compiling `entry` for the shader `name`, or reports its error if it has failed. */
  requestPipeline(entry: PipelineEntry, name: string): void {
    if (entry.error) {
      this.report(
        entry.request.reportAs ?? "render.shader.fallback",
        name,
        formatMessage`its pipeline failed: ${entry.error}`,
      );
    }
    if (entry.done || this.abortController.signal.aborted) return;
    this.cache.startCompilation(entry);
    if (this.activeLoadCount > 0) return;
    this.stats.createdAfterLoad++;
    this.report(
      "render.shader.compiled-after-load",
      name,
      formatMessage`its pipeline was created outside a prewarm: call prewarm() before drawing it`,
    );
  }
}
