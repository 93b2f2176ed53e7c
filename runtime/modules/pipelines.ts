/**
 * Declares the pipelines of plain WGSL modules to a runtime. Like `layout: "auto"`, a layout has the
 * bindings that the pipeline's entry points use. Unlike it, equal layouts can share bind groups.
 */

import { formatMessage } from "../../format/messages.ts";
import {
  type BindingInfo,
  type ComputeEntryPoint,
  type EntryPointInfo,
  STAGE_FLAGS,
} from "../../format/wgsl-module.ts";
import type { PipelineRuntime } from "../pipelines/pipeline-runtime.ts";
import type { PipelineHandle, PipelineRequest } from "../pipelines/types.ts";
import { enableModulePipelines } from "../support/flags.ts";
import { type BindGroupState, createBindGroup, type Resources } from "./bind-groups.ts";
import { moduleObserver } from "./observer.ts";
import type { ModuleRuntime } from "./runtime.ts";
import type {
  BindGroupHandle,
  ComputePipeline,
  ComputePipelineOptions,
  EntryPointName,
  LayoutOptions,
  ListBindings,
  RenderPipeline,
  RenderPipelineOptions,
  StageOptions,
  WgslModule,
} from "./types.ts";

interface NamedBinding extends BindingInfo {
  readonly name: string;
}

interface ResolvedStage {
  readonly module: WgslModule;
  readonly info: EntryPointInfo;
  readonly state: { readonly entryPoint: string; readonly constants: Record<string, number> };
}

/** What a declaration means for the current contents of its modules. */
export interface PipelineVersion {
  readonly runtime: PipelineRuntime;
  readonly stages: readonly ResolvedStage[];
  readonly bindings: readonly NamedBinding[];
  readonly request: PipelineRequest;
  readonly handle: PipelineHandle<unknown>;
  readonly workgroupSize?: readonly (number | null)[];
}

const REPORT_CODE = "render.module.failed";

/** The untyped implementation of `ComputePipeline` and `RenderPipeline`. */
export class PipelineState {
  readonly declareVersion: () => PipelineVersion;
  version: PipelineVersion;

  constructor(declareVersion: () => PipelineVersion) {
    enableModulePipelines();
    this.declareVersion = declareVersion;
    this.version = declareVersion();
    moduleObserver?.onPipeline(this);
  }

  get error(): string | undefined {
    return this.version.handle.error;
  }

  get workgroupSize(): PipelineVersion["workgroupSize"] {
    return this.version.workgroupSize;
  }

  get(): unknown {
    return this.version.handle.get();
  }

  ready(): Promise<unknown> {
    return this.version.handle.ready();
  }

  createBindGroup(group: number, resources: Resources): BindGroupHandle {
    const { stages } = this.version;
    for (const name of Object.keys(resources)) {
      if (!stages.some(({ module }) => Object.hasOwn(module.bindings, name)))
        throw createNameError(stages[0]?.module as WgslModule, "bindings", name);
    }
    const state: BindGroupState = {
      pipeline: this,
      group,
      resources: { ...resources },
      bindGroup: createBindGroup(this.version, group, resources),
      get: () => state.bindGroup,
    };
    moduleObserver?.onBindGroup(state);
    return state;
  }
}

/** Declares a compute pipeline, for the next `runtime.prewarm()` to compile. */
export function declareComputePipeline<
  Module extends WgslModule,
  Name extends EntryPointName<Module, "compute"> = EntryPointName<Module, "compute">,
>(
  runtime: ModuleRuntime,
  module: Module,
  options?: ComputePipelineOptions<NoInfer<Module>, Name>,
): ComputePipeline<ListBindings<Module, Name>>;
export function declareComputePipeline(
  runtime: ModuleRuntime,
  module: WgslModule,
  options: ComputePipelineOptions<WgslModule, string> = {},
): unknown {
  return new PipelineState(() => {
    const stage = resolveStage(module, "compute", options);
    const { workgroupSize, workgroupOverrides } = stage.info as ComputeEntryPoint;
    return {
      ...declareVersion(runtime as PipelineRuntime, [stage], options, { compute: stage.state }),
      workgroupSize: workgroupSize.map(
        (size, axis) => (options.constants?.[workgroupOverrides?.[axis] ?? ""] as number) ?? size,
      ),
    };
  });
}

/** Declares a render pipeline, for the next `runtime.prewarm()` to compile. */
export function declareRenderPipeline<
  VertexModule extends WgslModule,
  FragmentModule extends WgslModule = VertexModule,
  VertexName extends EntryPointName<VertexModule, "vertex"> = EntryPointName<
    VertexModule,
    "vertex"
  >,
  FragmentName extends EntryPointName<FragmentModule, "fragment"> = EntryPointName<
    FragmentModule,
    "fragment"
  >,
>(
  runtime: ModuleRuntime,
  module: VertexModule,
  options: RenderPipelineOptions<VertexModule, VertexName, FragmentModule, FragmentName> & {
    readonly fragment: object;
  },
): RenderPipeline<
  ListBindings<VertexModule, VertexName> | ListBindings<FragmentModule, FragmentName>
>;
export function declareRenderPipeline<
  Module extends WgslModule,
  Name extends EntryPointName<Module, "vertex"> = EntryPointName<Module, "vertex">,
>(
  runtime: ModuleRuntime,
  module: Module,
  options: Omit<RenderPipelineOptions<Module, Name, Module, never>, "fragment">,
): RenderPipeline<ListBindings<Module, Name>>;
export function declareRenderPipeline(
  runtime: ModuleRuntime,
  module: WgslModule,
  options: RenderPipelineOptions<WgslModule, string, WgslModule, string>,
): unknown {
  const { vertex = {}, fragment, primitive, depthStencil, multisample } = options;
  return new PipelineState(() => {
    const vertexStage = resolveStage(module, "vertex", vertex);
    const fragmentStage = fragment && resolveStage(fragment.module ?? module, "fragment", fragment);
    const stages = fragmentStage ? [vertexStage, fragmentStage] : [vertexStage];
    return declareVersion(runtime as PipelineRuntime, stages, options, {
      vertex: { ...vertexStage.state, buffers: [...(vertex.buffers ?? [])] },
      fragment: fragmentStage && { ...fragmentStage.state, targets: [...fragment.targets] },
      primitive,
      depthStencil,
      multisample,
    });
  });
}

function createNameError(
  module: WgslModule,
  field: "bindings" | "overrides",
  name: string,
): TypeError {
  const names = Object.keys(module[field]).join(", ");
  return new TypeError(
    formatMessage`${name} is not among the ${field} of ${module.name}: ${names}.`,
  );
}

function resolveStage(
  module: WgslModule,
  stage: EntryPointInfo["stage"],
  { entryPoint: requestedName, constants = {} }: StageOptions<WgslModule, string>,
): ResolvedStage {
  const { entryPoints, overrides } = module;
  const names = Object.keys(entryPoints).filter((name) => entryPoints[name]?.stage === stage);
  const entryPoint = requestedName ?? `${names}`;
  if (!names.includes(entryPoint)) {
    throw new TypeError(
      formatMessage`entryPoint must be a ${stage} entry point of ${module.name} ` +
        formatMessage`(${names.join(", ")}), got ${requestedName}.`,
    );
  }
  const keyedConstants: Record<string, number> = {};
  for (const [name, value] of Object.entries(constants)) {
    const key = overrides[name]?.key;
    if (!key) throw createNameError(module, "overrides", name);
    if (value !== undefined) keyedConstants[key] = Number(value);
  }
  const info = entryPoints[entryPoint] as EntryPointInfo;
  return { module, info, state: { entryPoint, constants: keyedConstants } };
}

function declareVersion(
  runtime: PipelineRuntime,
  stages: readonly ResolvedStage[],
  { dynamicOffsets = [] }: LayoutOptions<WgslModule>,
  state: PipelineRequest["state"],
): PipelineVersion {
  const name = stages.map(({ module, state }) => `${module.name}#${state.entryPoint}`).join("+");
  reportMissingFeatures(runtime, name, stages);
  const groups: NamedBinding[][] = [];
  for (const { module, info } of stages) {
    for (const name of info.bindings) {
      const { group, entry } = module.bindings[name] as BindingInfo;
      const bindings = groups[group] ?? [];
      const stageEntry = { ...entry, visibility: STAGE_FLAGS[info.stage] };
      if (dynamicOffsets.includes(name))
        stageEntry.buffer = { ...entry.buffer, hasDynamicOffset: true };
      const previous = bindings[entry.binding]?.entry ?? stageEntry;
      bindings[entry.binding] = { name, group, entry: mergeEntries(previous, stageEntry) };
      groups[group] = bindings;
    }
  }
  const request: PipelineRequest = {
    name,
    reportAs: REPORT_CODE,
    code: (stages[0] as ResolvedStage).module.code,
    fragmentCode: stages[1]?.module.code,
    // The arrays are sparse, and `flatMap` and `flat` skip their holes.
    layouts: Array.from(groups, (bindings = []) =>
      runtime.layout(bindings.flatMap(({ entry }) => entry)),
    ),
    immediateSize: Math.max(...stages.map(({ info }) => info.immediateSize ?? 0)),
    state,
  };
  const handle = runtime.pipeline(request);
  return { runtime, stages, bindings: groups.flat(), request, handle };
}

/** The modules of two stages can declare one binding differently. The stricter declaration applies. */
function mergeEntries(
  first: GPUBindGroupLayoutEntry,
  second: GPUBindGroupLayoutEntry,
): GPUBindGroupLayoutEntry {
  const isFirstStricter =
    first.texture?.sampleType === "float" ||
    (first.buffer?.minBindingSize ?? 0) > (second.buffer?.minBindingSize ?? 0);
  return {
    ...(isFirstStricter ? first : second),
    visibility: first.visibility | second.visibility,
  };
}

/** The pipeline's later failure has the same code and subject, so this is its only report. */
function reportMissingFeatures(
  runtime: PipelineRuntime,
  name: string,
  stages: readonly ResolvedStage[],
): void {
  const languageFeatures = globalThis.navigator?.gpu?.wgslLanguageFeatures;
  for (const { module } of stages) {
    const missing = [
      ...module.features.filter((feature) => !runtime.device.features.has(feature)),
      ...module.languageFeatures.filter((feature) => languageFeatures?.has(feature) === false),
    ];
    if (missing.length === 0) continue;
    runtime.report(
      REPORT_CODE,
      name,
      formatMessage`the device lacks ${missing.join(", ")}. requestDevice({ modules }) requests ` +
        formatMessage`the features of a module, where the browser supports them.`,
    );
  }
}
