/** The objects that the application has created from plain WGSL modules. */

import type { BindGroupState } from "../../modules/bind-groups.ts";
import type { BufferState } from "../../modules/buffers.ts";
import type { ModuleObserver } from "../../modules/observer.ts";
import type { PipelineState } from "../../modules/pipelines.ts";
import type { WgslModule } from "../../modules/types.ts";
import type { PipelineRuntime } from "../../pipelines/pipeline-runtime.ts";
import { WeakCollection } from "../weak-collection.ts";

const pipelines = new WeakCollection<PipelineState>();
const bindGroups = new WeakCollection<BindGroupState>();
export const liveBuffers: WeakCollection<BufferState> = new WeakCollection();

/** A position in `code`, its message, and the quoted line, which ends with the author's position. */
const DEVICE_POSITION = /:\d+:\d+( \w+: .*\n.*?) \/\/ (.+:\d+:\d+)$/gm;

export const observer: ModuleObserver = {
  onPipeline: (pipeline) => pipelines.add(pipeline),
  onBindGroup: (bindGroup) => bindGroups.add(bindGroup),
  onBuffer: (buffer) => liveBuffers.add(buffer),
  locateError: (message) => message.replace(DEVICE_POSITION, "$2$1"),
};

function isLive({ version }: PipelineState): boolean {
  return !version.runtime.abortController.signal.aborted;
}

export function listPipelines(): PipelineState[] {
  return pipelines.list().filter(isLive);
}

/** Lists the runtime of each live pipeline. */
export function listModuleRuntimes(): PipelineRuntime[] {
  return listPipelines().map(({ version }) => version.runtime);
}

export function listBindGroups(): BindGroupState[] {
  return bindGroups.list().filter(({ pipeline }) => isLive(pipeline));
}

export function usesModule({ version }: PipelineState, module: WgslModule): boolean {
  return version.stages.some((stage) => stage.module === module);
}
