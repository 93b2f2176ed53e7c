/**
 * The extension interface, through which a view gains shadows, lights and other optional features.
 *
 * Frame order: `update`, the upload of changed entities, `prepare`, opaque meshes, `afterOpaque`,
 * blended meshes, additive meshes, screen steps. `draw` runs after the meshes of each queue.
 */

import type { RenderQueue } from "../../format/render-state.ts";
import type { Extensions } from "../../format/wrapper-extensions.ts";
import type {
  Draw,
  Feature,
  MeshKind,
  Pass,
  PrewarmOptions,
  Runtime,
} from "../../runtime/index.ts";
import type { Entity, EntityRegistry } from "../draw/entities.ts";
import type { GeometryBuffers } from "../draw/geometry-buffers.ts";
import type { SceneNode, TreeObserver } from "../tree/node.ts";
import type { FrameBindings, FrameGroup } from "./bindings.ts";
import type { FrameUniforms } from "./frame.ts";
import type { RenderImage, ResourceTracker } from "./resources.ts";
import type { ViewSettings } from "./settings.ts";
import type { RenderTargets } from "./targets.ts";

/** An extension holds no device state, so one object can be installed in several views. */
export interface Extension {
  /** A node whose `needs` is this name can only be added to a view that uses this extension. */
  readonly name: string;
  /** Shader features for every surface of the main pass. */
  readonly features?: readonly Feature[];
  /** Shader features for the `mask` surfaces of the main pass only. */
  readonly maskFeatures?: readonly Feature[];
  /** Its group 0 entries, which `install` must set. Shadow passes get the vertex-stage ones. */
  readonly bindings?: readonly GPUBindGroupLayoutEntry[];
  readonly sampleCount?: number;
  /** The mesh kinds that it enables for surface materials, in the main and shadow passes. */
  readonly meshes?: readonly MeshKind[];
  /** Runs when the view is created. The next prewarm builds the pipelines that it requests. */
  install?(stage: Stage): ExtensionHooks;
}

/** The context that a view shares with its passes and extensions. */
export interface Stage {
  readonly runtime: Runtime;
  readonly device: GPUDevice;
  readonly settings: ViewSettings & { readonly root: SceneNode };
  readonly resources: ResourceTracker;
  readonly bindings: FrameBindings;
  /** The main pass, which resolves each material to a pipeline and bind group. */
  readonly pass: Pass;
  /** Bind group 0 of the main pass. */
  readonly group: FrameGroup;
  /** The shader features that all extensions add to the main pass. */
  readonly features: readonly Feature[];
  /** The static mesh kind, and those of all extensions. */
  readonly meshes: readonly MeshKind[];
  readonly frame: FrameUniforms;
  readonly targets: RenderTargets;
  readonly entities: EntityRegistry;
  readonly geometries: GeometryBuffers;
  /**
   * Draw callbacks by entity slot, for entities without triangles that are depth-sorted with the
   * blended meshes. A callback sets all the state it needs and returns its number of draw calls.
   */
  readonly blended: Map<number, (pass: GPURenderPassEncoder) => number>;
  /** An extension adds its own draw calls to these counters. */
  readonly stats: FrameStats;
}

/** The draw call counts of the last frame. */
export interface FrameStats {
  /** In the main pass. */
  draws: number;
  /** In all the shadow passes. */
  shadowDraws: number;
}

export interface ExtensionHooks extends Partial<Pick<TreeObserver, "entered" | "left">> {
  /** Overrides how `entity` is drawn. It is called again when `runtime.revision` changes. */
  style?(entity: Entity): DrawStyle | undefined;
  /** Called when a prewarm starts. The prewarm builds the pipelines that this hook requests. */
  prewarm?(options: PrewarmOptions): void;
  /** Called after the camera is updated and before changed entities are uploaded. */
  update?(): void;
  /** Encodes the passes that the main pass depends on. */
  prepare?(encoder: GPUCommandEncoder): void;
  /** Fills the pixels that have no depth yet, before any surface that may leave it unwritten. */
  drawBackground?(pass: GPURenderPassEncoder): void;
  /** Draws in the main pass, after the meshes of `queue`. It must set all the state it needs. */
  draw?(pass: GPURenderPassEncoder, queue: RenderQueue): void;
  /** Whether the extension draws a surface that reads the opaque scene's color in this frame. */
  readsColor?(): boolean;
  /** The same for its depth. */
  readsDepth?(): boolean;
  /** Defining this hook splits the main pass. `targets.beginPass()` draws over the scene. */
  afterOpaque?(encoder: GPUCommandEncoder): void;
  readonly steps?: readonly ScreenStep[];
  /** Frees the resources that were not allocated from `stage.resources`. */
  dispose?(): void;
}

export type DrawEncoder = GPURenderPassEncoder | GPURenderBundleEncoder;

/** Entities with the same geometry, pipeline, bind group and `bind` share one draw call. */
export interface DrawStyle extends Extensions {
  readonly draw: Draw;
  readonly queue: RenderQueue;
  /** The `order` of a `DrawStep`. Default: 0. */
  readonly order?: number | undefined;
  /** The maximum displacement of a vertex outside the bounding sphere, in meters. */
  readonly bounds?: number | undefined;
  /** Whether the shader reads a copy of the opaque scene's color or depth. */
  readonly readsColor?: true | undefined;
  readonly readsDepth?: true | undefined;
  /** Keeps the entity out of the view's batches. It still has a record and a bounding sphere. */
  readonly isDrawnByExtension?: boolean;
  /** Sets additional state, after all other bindings. It may replace bind group 0. */
  readonly bind?: (encoder: DrawEncoder) => void;
}

/** In order. Steps before the tonemap get HDR at the render scale, the rest get display color. */
export const SCREEN_POINTS = [
  "bloom",
  "beforeTonemap",
  "tonemap",
  "afterTonemap",
  "antialias",
  "overlay",
] as const;

/** One post-processing pass. Steps with the same `at` run in the order of the view's `use`. */
export interface ScreenStep {
  readonly at: (typeof SCREEN_POINTS)[number];
  /** True if the step draws over its input, so that `source` and `target` are the same image. */
  readonly inPlace?: boolean;
  /** While this is false, the step is skipped. */
  isReady(): boolean;
  draw(encoder: GPUCommandEncoder, source: RenderImage, target: RenderImage): void;
}
