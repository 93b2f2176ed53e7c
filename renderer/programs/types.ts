/** Programs: a shader, its draw state and its resources. None of them needs a device. */

import type { ProgramRenderOptions, RenderQueue } from "../../format/render-state.ts";
import type { ProgramSource, UntypedBindings } from "../../runtime/bindings/types.ts";
import type { Values } from "../../runtime/index.ts";
import type { Mesh } from "../tree/mesh.ts";
import type { SCENE_PROGRAM } from "../tree/protocol.ts";
import type { Stage } from "../view/extension.ts";

/** A per-view resource that the view keeps up to date for programs, such as its light data. */
export interface SceneSystem<Provided = GPUBuffer> {
  /** Runs once in each view, when the system is first used there. */
  install(stage: Stage): { readonly provides: Provided; update?(): void; dispose?(): void };
}

/** Bytes are copied. A `GPUBuffer` is bound directly, and the caller owns it. */
export type BufferResource = BufferSource | GPUBuffer | GPUBufferBinding | SceneSystem;
export type TextureResource = GPUTexture | GPUTextureView;
export type SamplerResource = GPUSampler | GPUSamplerDescriptor;

export interface DrawState extends ProgramRenderOptions {
  /** Values for the shader's `override`s. */
  readonly constants?: Readonly<Record<string, number>>;
  /** The maximum vertex displacement outside the geometry, in meters, for culling. Default: 0. */
  readonly bounds?: number;
  /** Whether the standard vertex stage applies a skinned mesh's pose. Default: `false`. */
  readonly skinning?: boolean;
}

/** A function supplies a per-mesh value, and is called once per mesh. */
export type BindingValues<Bindings> = {
  readonly [Name in keyof Bindings]?: Bindings[Name] | ((node: Mesh) => Bindings[Name]);
};

export type ProgramDescription<Bindings = UntypedBindings> = (
  | { readonly shader: ProgramSource<Bindings> }
  | { readonly fragment: ProgramSource<Bindings> }
) & {
  readonly draw?: DrawState;
  /** Default: `opaque`, or the queue that matches `draw.blend`. */
  readonly queue?: RenderQueue;
  /** Added to the pipeline's cache key. It can separate equal pipelines, but never merge two. */
  readonly variant?: string;
  readonly bindings?: BindingValues<NoInfer<Bindings>>;
};

/** The vertex format of each attribute of a geometry. */
export type AttributeFormats = Readonly<Record<string, GPUVertexFormat>>;

export interface SceneProgramContext {
  readonly gpu: GPUDevice;
  /** The mesh that uses the program. A callback that reads it is called once per mesh. */
  readonly node: Mesh;
  /** Returns the value that `system` provides in this view. */
  use<Provided>(system: SceneSystem<Provided>): Provided;
}

/** The interface that a view requires of a program. There is no base class. */
export interface SceneMaterial {
  readonly [SCENE_PROGRAM]: boolean;
  /** Synchronous and pure. Runs once per view and vertex layout, unless it reads `context.node`. */
  compile(attributes: AttributeFormats, context: SceneProgramContext): ProgramDescription<object>;
}

export interface Program<Bindings = UntypedBindings> extends SceneMaterial {
  /**
   * Sets resources by their names in the shader. Omitted struct members keep their values. With an
   * unknown name or a wrong type, the call changes nothing and is reported. NaN and infinities
   * throw.
   */
  set(values: Values<Bindings>): this;
}
