/**
 * A prewarm plans first, so that progress has a fixed total and textures can share arrays. Then
 * pipelines compile while textures load, and each pipeline gets one warm-up draw once it is ready.
 * Every loop yields to the event loop between time slices.
 */

import type { PrewarmOptions } from "../types.ts";
import type { PipelineEntry } from "./cache.ts";
import type { PipelineRuntime } from "./pipeline-runtime.ts";
import type { PipelineRequest } from "./types.ts";

const TIME_SLICE_MS = 8;
/** High enough to use every CPU core, and low enough that the GPU process keeps rendering. */
const MAX_CONCURRENT_COMPILATIONS = 64;

export interface PrewarmJob extends Pick<PipelineRequest, "bindGroups" | "pass"> {
  readonly entry: PipelineEntry;
  /** Creates the job for the fallback pipeline, which runs if `entry` fails to compile. */
  readonly createFallbackJob?: () => PrewarmJob;
}

export interface PrewarmPlan {
  readonly jobs: PrewarmJob[];
  readonly pendingTasks: Promise<unknown>[];
  /** Whether the resources of `job` were disposed while it compiled. */
  isCanceled?(job: PrewarmJob): boolean;
  warmUp?(job: PrewarmJob): void;
  /** Queues the last GPU work that the prewarm waits for. */
  flush?(): void;
}

/** Yields to the event loop if the time slice has elapsed. Throws if the prewarm was aborted. */
export type YieldFunction = () => Promise<void>;

export type PrewarmPlanner<Runtime = PipelineRuntime> = (
  runtime: Runtime,
  options: PrewarmOptions,
  signal: AbortSignal,
  yieldToEventLoop: YieldFunction,
) => PrewarmPlan | Promise<PrewarmPlan>;

export async function runPrewarm(
  runtime: PipelineRuntime,
  options: PrewarmOptions,
  createPlan: PrewarmPlanner,
): Promise<void> {
  const completionController = new AbortController();
  const callerSignals = options.signal ? [options.signal] : [];
  const signal = AbortSignal.any([
    ...callerSignals,
    runtime.abortController.signal,
    completionController.signal,
  ]);
  signal.throwIfAborted();
  const cancellation = new Promise((_, reject) => {
    signal.onabort = () => reject(signal.reason);
  });
  runtime.activeLoadCount++;
  try {
    await Promise.race([cancellation, executePrewarm(runtime, options, signal, createPlan)]);
  } finally {
    runtime.activeLoadCount--;
    completionController.abort();
    // Node retains a combined signal for as long as it has a listener.
    signal.onabort = null;
  }
}

async function executePrewarm(
  runtime: PipelineRuntime,
  options: PrewarmOptions,
  signal: AbortSignal,
  createPlan: PrewarmPlanner,
): Promise<void> {
  const yieldToEventLoop = createYieldFunction(signal);
  const plan = await createPlan(runtime, options, signal, yieldToEventLoop);
  const { jobs, pendingTasks } = plan;
  const total = jobs.length + pendingTasks.length + 1;
  let done = 0;
  const reportProgress = (): void => {
    if (!signal.aborted) options.onProgress?.({ done, total, fraction: done / total });
    done++;
  };
  reportProgress();

  const startAllJobs = async (): Promise<void> => {
    const started: Promise<void>[] = [];
    for (const { entry } of jobs) {
      await started.at(-MAX_CONCURRENT_COMPILATIONS);
      await yieldToEventLoop();
      started.push(runtime.cache.startCompilation(entry));
    }
  };
  const tasksCompleted = Promise.all(pendingTasks.map((task) => task.then(reportProgress)));
  const finishJob = async (job: PrewarmJob): Promise<void> => {
    const { entry, createFallbackJob } = job;
    await runtime.cache.startCompilation(entry);
    await tasksCompleted;
    await yieldToEventLoop();
    runtime.declaredPipelines.delete(entry);
    if (plan.isCanceled?.(job)) return;
    runtime.requestPipeline(entry, entry.request.name);
    if (entry.error && createFallbackJob) await finishJob(createFallbackJob());
    if (!entry.isWarm) plan.warmUp?.(job);
    entry.isWarm = true;
  };
  const finishAllJobs = async (): Promise<void> => {
    for (const job of jobs) await finishJob(job).then(reportProgress);
  };
  await Promise.all([tasksCompleted, startAllJobs(), finishAllJobs()]);
  await yieldToEventLoop();
  plan.flush?.();
  await runtime.device.queue.onSubmittedWorkDone();
  reportProgress();
}

function createYieldFunction(signal: AbortSignal): YieldFunction {
  let sliceEnd = performance.now() + TIME_SLICE_MS;
  return async () => {
    if (performance.now() > sliceEnd) {
      await new Promise((resolve) => setTimeout(resolve));
      sliceEnd = performance.now() + TIME_SLICE_MS;
    }
    signal.throwIfAborted();
  };
}
