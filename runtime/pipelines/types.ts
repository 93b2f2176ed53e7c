/** The interface between a renderer and the runtime: passes, draws and pipeline requests. */

import type { Feature } from "../../format/chunk.ts";
import type { HostCapability } from "../../format/host-capabilities.ts";
import type { FamilyRecord, MeshKindName } from "../../format/record.ts";
import type { AnyMaterial } from "../materials/types.ts";
import type { ReportCode, Runtime } from "../types.ts";

/** The vertex buffer layouts and WGSL features that supply vertices to the wrapper. */
export interface MeshKind {
  readonly name: MeshKindName;
  readonly features: readonly Feature[];
  readonly buffers: readonly GPUVertexBufferLayout[];
  /** Whether `pass` is known to lack a required binding. If so, prewarm skips this mesh kind. */
  readonly skips?: (runtime: Runtime, pass: PassOptions) => boolean;
}

export interface PassOptions {
  /** The layout of group 0, which the renderer owns. */
  readonly layout: GPUBindGroupLayout;
  /** Returns any valid group 0. Prewarm binds it for each pipeline's offscreen warm-up draw. */
  readonly bindGroup: () => GPUBindGroup;
  /**
   * A target without a blend state gets the family's. With no targets, the pass is depth-only: it
   * has no fragment stage unless a family is `mask`.
   */
  readonly targets?: readonly GPUColorTargetState[];
  /** A material can disable depth writes, and override the comparison, bias and stencil state. */
  readonly depthStencil?: GPUDepthStencilState;
  /**
   * Whether the pass renders from the main camera, so that `clipOffset` and `depthOffset` apply.
   * Default: whether it has targets. Set it for a depth prepass.
   */
  readonly isMainCamera?: boolean;
  /** Default: 1. */
  readonly sampleCount?: number;
  /** Shadows, fog, lights, or other entry points. They override the family's and mesh kind's. */
  readonly features?: readonly Feature[];
  /** Extra features for `mask` families only: alpha to coverage, or a caster's alpha test. */
  readonly maskFeatures?: readonly Feature[];
  /** The host's capabilities. A material that requires another is reported, and gets its fallback. */
  readonly supplies?: readonly HostCapability[] | undefined;
  /** The only shader kind that the pass draws. Default: surface shaders. */
  readonly kind?: FamilyRecord["kind"];
  /** The code under which a failed pipeline is reported. Default: `render.shader.fallback`. */
  readonly reportAs?: ReportCode;
  /** Default: every material, or in a depth-only pass the unblended ones that cast shadows. */
  readonly draws?: (material: AnyMaterial) => boolean;
  /** The mesh kinds to compile fallbacks for even if no material has them. Default: static. */
  readonly meshes?: readonly MeshKind[];
  /**
   * Lists the materials of the renderer's live meshes, drawn or not, which disposing a scene spares.
   * Default: the materials that `draw` is still called with.
   */
  readonly listMaterials?: () => Iterable<AnyMaterial | undefined>;
  /** Overrides the vertex buffer layouts of each mesh kind. */
  readonly buffers?: Partial<Record<MeshKindName, readonly GPUVertexBufferLayout[]>>;
  /** Merged over the default: counterclockwise triangles, with the material's cull mode. */
  readonly primitive?: GPUPrimitiveState;
}

/** How to draw one material. Draws with the same pipeline and group can be one instanced call. */
export interface Draw {
  readonly pipeline: GPURenderPipeline;
  /** Group 1, or `undefined` if the pipeline has none. */
  readonly bindGroup: GPUBindGroup | undefined;
  /** The index of the material's param block, to be written to the entity's instance data. */
  readonly row: number;
  readonly isStandIn: boolean;
  /** If the pass supplies `uv1` and the shader reads it: the vertex buffer slot to bind it at. */
  readonly uv1Slot?: number | undefined;
  /** With `depthWrite: prepass`: draw each mesh with this pipeline first, with the same bindings. */
  readonly prepass?: GPURenderPipeline | undefined;
  /** With `stencil`. `bind` sets it on a render pass, but a render bundle cannot record it. */
  readonly stencilReference?: number | undefined;
}

export interface Pass {
  /**
   * The result is cached until the runtime's `revision` changes, so repeated calls do not allocate.
   * It is `undefined` if the pass excludes the material, or no fallback pipeline has compiled yet.
   */
  draw(material: AnyMaterial, mesh?: MeshKind): Draw | undefined;
  /** Removes the pass from later prewarms. `draw` then returns `undefined`. */
  dispose(): void;
}

type StageWithoutModule<State> = Omit<State, "module">;

export interface RenderPipelineState
  extends Omit<GPURenderPipelineDescriptor, "layout" | "vertex" | "fragment"> {
  readonly vertex: StageWithoutModule<GPUVertexState>;
  readonly fragment?: StageWithoutModule<GPUFragmentState> | undefined;
}

export interface ComputeState {
  readonly compute: StageWithoutModule<GPUProgrammableStage>;
}

/** Requests with the same code, layouts and state share one pipeline. */
export interface PipelineRequest<State = RenderPipelineState | ComputeState> {
  /** For reports and labels. */
  readonly name: string;
  /** The `hash` of the program or pass that `code` comes from. Hot reload finds pipelines by it. */
  readonly recordHash?: string;
  readonly code: string;
  /** Only `shaderkiln/modules` sets this: the code of the fragment stage. Default: `code`. */
  readonly fragmentCode?: string | undefined;
  readonly layouts: readonly GPUBindGroupLayout[];
  /** Only `shaderkiln/modules` sets this: the pipeline layout's, in bytes. */
  readonly immediateSize?: number | undefined;
  /** The code under which a failure is reported. Default: `render.shader.fallback`. */
  readonly reportAs?: ReportCode;
  /** Plain data: a descriptor without its modules and layout. */
  readonly state: State;
  /** Returns one bind group per layout. If set, prewarm submits an offscreen warm-up draw. */
  readonly bindGroups?: () => readonly (GPUBindGroup | undefined)[];
  /** A pass disposed together with the bound resources. `bindGroups` is not called after that. */
  readonly pass?: Pass | undefined;
  /** The dynamic offsets of each bind group. */
  readonly offsets?: readonly number[][];
}

export interface PipelineHandle<Pipeline> {
  /**
   * Returns the pipeline, or `undefined` while it compiles or if it failed. If no prewarm has
   * compiled it, this starts the compilation, which counts in `createdAfterLoad`.
   */
  get(): Pipeline | undefined;
  /** Like `get()`, but waits for the compilation. */
  ready(): Promise<Pipeline | undefined>;
  /** The error message, if the compilation failed. */
  readonly error: string | undefined;
}
