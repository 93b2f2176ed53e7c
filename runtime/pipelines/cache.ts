/**
 * Caches shader modules by code, bind group layouts by entries, and pipelines by code, layouts and
 * state. `declarePipeline` makes no device call; `startCompilation` does.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { moduleObserver } from "../modules/observer.ts";
import { getObjectId } from "../object-id.ts";
import { hasModulePipelines } from "../support/flags.ts";
import type { PipelineRequest } from "./types.ts";

export interface PipelineEntry {
  /** The most recent request, because an earlier one may belong to a disposed renderer. */
  request: PipelineRequest;
  pipeline?: GPURenderPipeline | GPUComputePipeline;
  error?: string;
  /** Set once compilation has started. It never rejects. */
  done?: Promise<void>;
  /** Whether a prewarm has completed it, including its warm-up draw. */
  isWarm?: boolean;
  /** For a material with `depthWrite: prepass`: the depth-only pipeline. */
  prepass?: PipelineEntry;
  /** The vertex buffer slot of the second UV set, if the pipeline has one. */
  uv1Slot?: number | undefined;
}

/** A device object and its validation error, which is more specific than a pipeline's error. */
type Validated<Value> = readonly [value: Value, error: Promise<GPUError | null>];

interface ShaderModuleEntry {
  module?: Validated<GPUShaderModule>;
  readonly entries: Map<string, PipelineEntry>;
}

export interface PipelineCache {
  /** Keyed by WGSL code. */
  readonly modules: Map<string, ShaderModuleEntry>;
  /** Keyed by the JSON of their entries. */
  readonly layouts: ReadonlyMap<string, GPUBindGroupLayout>;
  getBindGroupLayout(entries: readonly GPUBindGroupLayoutEntry[]): GPUBindGroupLayout;
  declarePipeline(request: PipelineRequest): PipelineEntry;
  startCompilation(entry: PipelineEntry): Promise<void>;
}

export function createPipelineCache(
  device: GPUDevice,
  onSettled: (entry: PipelineEntry) => void,
): PipelineCache {
  const modules = new Map<string, ShaderModuleEntry>();
  const groupLayouts = new Map<string, GPUBindGroupLayout>();
  const pipelineLayouts = new Map<string, Validated<GPUPipelineLayout>>();

  const getModuleEntry = (code: string): ShaderModuleEntry =>
    getOrInsertComputed(modules, code, () => ({ entries: new Map() }));

  function createValidated<Value>(create: () => Value): Validated<Value> {
    device.pushErrorScope("validation");
    // Some browsers reject once the device is lost.
    return [create(), device.popErrorScope().catch(() => null)];
  }

  function getShaderModule(label: string, code: string): Validated<GPUShaderModule> {
    const moduleEntry = getModuleEntry(code);
    moduleEntry.module ??= createValidated(() => device.createShaderModule({ label, code }));
    return moduleEntry.module;
  }

  function createPipeline(
    { name, state }: PipelineRequest,
    module: GPUShaderModule,
    fragmentModule: GPUShaderModule,
    layout: GPUPipelineLayout,
  ): Promise<PipelineEntry["pipeline"]> {
    const common = { label: name, layout };
    if ("compute" in state) {
      return device.createComputePipelineAsync({
        ...common,
        compute: { ...state.compute, module },
      });
    }
    return device.createRenderPipelineAsync({
      ...state,
      ...common,
      vertex: { ...state.vertex, module },
      fragment: state.fragment && { ...state.fragment, module: fragmentModule },
    });
  }

  async function compileEntry(entry: PipelineEntry): Promise<void> {
    const { request } = entry;
    const { name, code, layouts } = request;
    const [module, moduleError] = getShaderModule(name, code);
    const fragment =
      hasModulePipelines && request.fragmentCode && getShaderModule(name, request.fragmentCode);
    const immediateSize = hasModulePipelines && request.immediateSize;
    // The per-stage limits count all groups, so a host's group 0 may leave too few for a material.
    const [layout, layoutError] = getOrInsertComputed(
      pipelineLayouts,
      layouts.map(getObjectId).join() + (immediateSize ? `:${immediateSize}` : ""),
      () =>
        createValidated(() => {
          const descriptor: GPUPipelineLayoutDescriptor = { bindGroupLayouts: [...layouts] };
          if (immediateSize) descriptor.immediateSize = immediateSize;
          return device.createPipelineLayout(descriptor);
        }),
    );
    try {
      entry.pipeline = await createPipeline(
        request,
        module,
        fragment ? fragment[0] : module,
        layout,
      );
    } catch (error) {
      const cause =
        (await moduleError) ?? (fragment ? await fragment[1] : null) ?? (await layoutError);
      entry.error = (cause ?? (error as Error)).message;
      if (moduleObserver) entry.error = moduleObserver.locateError(entry.error);
    }
    onSettled(entry);
  }

  return {
    modules,
    layouts: groupLayouts,
    getBindGroupLayout: (entries) =>
      getOrInsertComputed(groupLayouts, JSON.stringify(entries), () =>
        device.createBindGroupLayout({ entries: [...entries] }),
      ),
    declarePipeline(request) {
      let key = request.layouts.map(getObjectId).join() + JSON.stringify(request.state);
      if (hasModulePipelines) key += request.fragmentCode ?? "";
      return getOrInsertComputed(getModuleEntry(request.code).entries, key, () => ({ request }));
    },
    startCompilation(entry) {
      entry.done ??= compileEntry(entry);
      return entry.done;
    },
  };
}
