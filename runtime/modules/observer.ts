/**
 * Tells the hot reload code about the objects that are created from modules. A production bundle
 * never calls the setter, so its minifier removes every use of the variable.
 */

import type { BindGroupState } from "./bind-groups.ts";
import type { BufferState } from "./buffers.ts";
import type { PipelineState } from "./pipelines.ts";

export interface ModuleObserver {
  onPipeline(pipeline: PipelineState): void;
  onBindGroup(bindGroup: BindGroupState): void;
  onBuffer(buffer: BufferState): void;
  /** Replaces the positions in a device's error message with the author's. */
  locateError(message: string): string;
}

export let moduleObserver: ModuleObserver | undefined;

export function setModuleObserver(observer: ModuleObserver): void {
  moduleObserver = observer;
}
