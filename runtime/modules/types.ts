/**
 * The types of `shaderkiln/modules`. They take names from the literal type that a module's type file
 * declares. For a plain `WgslModuleRecord`, such as a pack's, any string is a name.
 */

import type { CodecInfo } from "../../format/codec.ts";
import type { WgslModuleRecord } from "../../format/wgsl-module.ts";
import type { BufferViews } from "../../format/write-value.ts";
import type { PipelineHandle, RenderPipelineState } from "../pipelines/types.ts";

/** The interface of a module that pipelines use. */
export type WgslModule = Pick<
  WgslModuleRecord,
  "name" | "code" | "entryPoints" | "overrides" | "bindings" | "features" | "languageFeatures"
>;

/** Writes values of type `Input`, which are read back as `Output`. */
export interface Codec<Input = unknown, Output = unknown, IsRuntimeSized extends boolean = boolean>
  extends CodecInfo {
  /** Checks neither `byteOffset` nor the size of `views`: use `writeData`. */
  write(views: BufferViews, byteOffset: number, value: Input): void;
  /** Never set. It carries the other type parameters. */
  readonly types?: { readonly output: Output; readonly isRuntimeSized: IsRuntimeSized };
}

export interface BufferOptions {
  /** The element count of the runtime-sized array. */
  readonly length?: number;
  /** More `GPUBufferUsage` flags, such as `VERTEX` or `INDIRECT`. */
  readonly usage?: number;
  /** Default: the codec's name. */
  readonly label?: string;
}

export type BufferArguments<IsRuntimeSized extends boolean> = [IsRuntimeSized] extends [true]
  ? [options: BufferOptions & { readonly length: number }]
  : [options?: [IsRuntimeSized] extends [false] ? Omit<BufferOptions, "length"> : BufferOptions];

/** Also a `GPUBufferBinding` of the whole buffer. */
export interface TypedBuffer<Input = unknown, Output = unknown> {
  readonly device: GPUDevice;
  readonly codec: Codec<Input, Output>;
  /** A hot update that changes the codec's layout replaces it. */
  readonly buffer: GPUBuffer;
  /** The element count of the codec's array, or 1 if it has none. */
  readonly length: number;
  /** Queues a write. For an array, it replaces as many elements as `value` has, from `firstIndex`. */
  write(value: Input, firstIndex?: number): void;
}

type Stage = "vertex" | "fragment" | "compute";

export type EntryPointName<Module extends WgslModule, EntryStage extends Stage> = {
  [Name in keyof Module["entryPoints"] &
    string]: EntryStage extends Module["entryPoints"][Name]["stage"] ? Name : never;
}[keyof Module["entryPoints"] & string];

/** `{}` would accept any key. */
type RejectKeysIfEmpty<Members> = [keyof Members] extends [never] ? Record<string, never> : Members;

export type Constants<Module extends WgslModule> = RejectKeysIfEmpty<{
  readonly [Name in keyof Module["overrides"]]?: string extends Name
    ? number | boolean
    : Module["overrides"][Name]["type"] extends "bool"
      ? boolean
      : number;
}>;

export interface StageOptions<Module extends WgslModule, Name extends string> {
  /** Default: the module's only entry point of the stage. */
  readonly entryPoint?: Name;
  /** By the name of the override, even if it has an `@id`. */
  readonly constants?: Constants<Module>;
}

export interface LayoutOptions<Module extends WgslModule> {
  /** The buffers whose offset is passed to `setBindGroup`. */
  readonly dynamicOffsets?: readonly (keyof Module["bindings"] & string)[];
}

export interface ComputePipelineOptions<Module extends WgslModule, Name extends string>
  extends StageOptions<Module, Name>,
    LayoutOptions<Module> {}

export interface RenderPipelineOptions<
  VertexModule extends WgslModule,
  VertexName extends string,
  FragmentModule extends WgslModule,
  FragmentName extends string,
> extends Omit<RenderPipelineState, "vertex" | "fragment" | "label">,
    LayoutOptions<NoInfer<VertexModule & FragmentModule>> {
  readonly vertex?: StageOptions<NoInfer<VertexModule>, VertexName> & {
    readonly buffers?: readonly (GPUVertexBufferLayout | null)[];
  };
  /** Without it, the pipeline is depth-only. */
  readonly fragment?: StageOptions<NoInfer<FragmentModule>, FragmentName> & {
    /** Default: the module of the vertex stage. */
    readonly module?: FragmentModule;
    readonly targets: readonly (GPUColorTargetState | null)[];
  };
}

export type BindingResource =
  GPUBuffer | GPUBufferBinding | GPUSampler | GPUTexture | GPUTextureView | GPUExternalTexture;

type ResourceOfEntry<Entry> = Entry extends { readonly buffer: object }
  ? GPUBuffer | GPUBufferBinding
  : Entry extends { readonly sampler: object }
    ? GPUSampler
    : Entry extends { readonly texture: object } | { readonly storageTexture: object }
      ? GPUTexture | GPUTextureView
      : BindingResource;

/** Distinguishes the bindings that a pipeline uses from the others of its modules. */
export interface PipelineBinding {
  readonly name: string;
  readonly group: number;
  readonly resource: unknown;
  readonly isUsed: boolean;
}

/** Returns a union of `PipelineBinding`s, for the entry points in the union `EntryPoint`. */
export type ListBindings<Module extends WgslModule, EntryPoint extends string> = {
  [Name in keyof Module["bindings"] & string]: {
    readonly name: Name;
    readonly group: Module["bindings"][Name]["group"];
    readonly resource: ResourceOfEntry<Module["bindings"][Name]["entry"]>;
    readonly isUsed: string extends Name
      ? false
      : Name extends Module["entryPoints"][EntryPoint]["bindings"][number]
        ? true
        : false;
  };
}[keyof Module["bindings"] & string];

/** Requires what the pipeline uses of `Group`, and allows the other bindings of its modules. */
export type GroupResources<Bindings extends PipelineBinding, Group extends number> = {
  readonly [Binding in Extract<
    Bindings,
    { group: Group; isUsed: true }
  > as Binding["name"]]: Binding["resource"];
} & { readonly [Binding in Bindings as Binding["name"]]?: Binding["resource"] };

export interface BindGroupHandle {
  /** Call it in each frame, because a hot update replaces the bind group. */
  get(): GPUBindGroup;
}

export interface ModulePipeline<Pipeline, Bindings extends PipelineBinding = PipelineBinding>
  extends PipelineHandle<Pipeline> {
  /** Does not wait for the pipeline. Throws if `resources` lacks a binding that it uses. */
  createBindGroup<Group extends Bindings["group"]>(
    group: Group,
    resources: GroupResources<Bindings, Group>,
  ): BindGroupHandle;
}

export interface ComputePipeline<Bindings extends PipelineBinding = PipelineBinding>
  extends ModulePipeline<GPUComputePipeline, Bindings> {
  /** With the pipeline's `constants`. */
  readonly workgroupSize: readonly [x: number, y: number, z: number];
}

export type RenderPipeline<Bindings extends PipelineBinding = PipelineBinding> = ModulePipeline<
  GPURenderPipeline,
  Bindings
>;
