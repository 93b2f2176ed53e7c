import { PipelineRuntime } from "../pipelines/pipeline-runtime.ts";
import type { PrewarmPlan } from "../pipelines/prewarm.ts";
import type { PrewarmOptions, Runtime, RuntimeOptions } from "../types.ts";

/** The members of a `Runtime` that an application without materials uses. */
export interface ModuleRuntime extends Pick<Runtime, "device" | "stats" | "dispose" | "report"> {
  /** Compiles the declared pipelines. Failures are reported, and do not reject the promise. */
  prewarm(options?: Pick<PrewarmOptions, "onProgress" | "signal">): Promise<void>;
}

/** `createRuntime` without its materials and passes. It allocates nothing on the device. */
export function createModuleRuntime(
  device: GPUDevice,
  options: Pick<RuntimeOptions, "onReport"> = {},
): ModuleRuntime {
  return new PipelineRuntime(device, options, createPlan);
}

function createPlan({ declaredPipelines }: PipelineRuntime): PrewarmPlan {
  const entries = [...declaredPipelines].filter(({ isWarm }) => !isWarm);
  return { jobs: entries.map((entry) => ({ entry })), pendingTasks: [] };
}
