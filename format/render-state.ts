/**
 * The render state of a draw: blending, culling, depth and shadow casting. Materials and programs
 * resolve to the same record, which the runtime, the renderers and the compiler's pipeline counts
 * all read.
 */

import { getOrInsertComputed } from "./get-or-insert.ts";
import type { FamilyRecord } from "./record.ts";

/** In draw order. Meshes in the `blend` queue are sorted from back to front. */
export const RENDER_QUEUES = ["opaque", "blend", "add"] as const;
export type RenderQueue = (typeof RENDER_QUEUES)[number];

/** `prepass` writes depth in a separate draw, so that only the nearest layer is blended. */
export type DepthWriteMode = "on" | "off" | "prepass";

export type DepthBiasState = Pick<
  GPUDepthStencilState,
  "depthBias" | "depthBiasSlopeScale" | "depthBiasClamp"
>;

export type StencilState = Pick<
  GPUDepthStencilState,
  "stencilFront" | "stencilBack" | "stencilReadMask" | "stencilWriteMask"
>;

/** The state that a shader's header sets and a material can override. */
export interface OverridableRenderFields {
  /** Default: `back`. */
  readonly cull?: GPUCullMode;
  /** Default: `on` for an unblended surface whose `depthCompare` is `less` or `less-equal`. */
  readonly depthWrite?: DepthWriteMode;
  /** Default: the pass's. */
  readonly depthCompare?: GPUCompareFunction;
}

/** The fields of a material record that determine its render state. */
export interface MaterialRenderFields extends OverridableRenderFields {
  readonly doubleSided?: boolean;
  /** Default: true if the surface writes depth and draws its front faces. */
  readonly castShadows?: boolean;
  /** Set only with `depthWrite: prepass`. `resolveAlphaPrepassState` applies it. */
  readonly alphaPrepass?: true;
  readonly colorWrite?: false;
  readonly depthBias?: DepthBiasState;
  readonly stencil?: StencilState;
  /** Set if and only if `stencil` is. */
  readonly stencilReference?: number;
  /** An integer. Default: 0, or in a `nextPass` that of the previous pass. */
  readonly renderOrder?: number;
}

/** The fields of a `RenderState` that are compiled into a pipeline. */
interface PipelineFields
  extends Pick<MaterialRenderFields, "colorWrite" | "depthBias" | "stencil"> {
  /** Whether fragments with an opacity below `alphaCutoff` are discarded. */
  readonly alphaTest: boolean;
  /** `undefined` disables blending. */
  readonly blend: GPUBlendState | undefined;
  readonly cull: GPUCullMode;
  /** Depth is written only if the pass also writes it. */
  readonly depthWrite: boolean;
  /** Default: the pass's. */
  readonly depthCompare?: GPUCompareFunction | undefined;
  /** Whether each draw is preceded by one that writes only depth. */
  readonly hasPrepass?: true;
}

export interface RenderState extends PipelineFields {
  readonly queue: RenderQueue;
  readonly castShadows: boolean;
  /** Equal for two states exactly if a shader needs only one pipeline per pass for both. */
  readonly pipelineKey: string;
}

/** Sets every member, because Chrome warns about a partially specified blend component. */
function createBlendComponent(
  srcFactor: GPUBlendFactor,
  dstFactor: GPUBlendFactor,
  operation: GPUBlendOperation = "add",
): GPUBlendComponent {
  return { operation, srcFactor, dstFactor };
}

export const PREMULTIPLIED_BLEND: GPUBlendComponent = /*#__PURE__*/ createBlendComponent(
  "one",
  "one-minus-src-alpha",
);

export type BlendMode = "opaque" | "mask" | "blend" | "add" | "premultiplied" | "multiply";

interface BlendModeInfo {
  readonly queue: RenderQueue;
  readonly alphaTest: boolean;
  /** Omitted if the mode overwrites the target. */
  readonly color?: GPUBlendComponent;
  /** Default: the surface's `tonemap` setting, blended by its output alpha. */
  readonly alpha?: GPUBlendComponent;
}

/** The values of a header's `blend`. A surface shader outputs premultiplied color. */
export const BLEND_MODES: Readonly<Record<BlendMode, BlendModeInfo>> = {
  opaque: { queue: "opaque", alphaTest: false },
  mask: { queue: "opaque", alphaTest: true },
  blend: { queue: "blend", alphaTest: false, color: PREMULTIPLIED_BLEND },
  add: { queue: "add", alphaTest: false, color: /*#__PURE__*/ createBlendComponent("one", "one") },
  premultiplied: { queue: "blend", alphaTest: false, color: PREMULTIPLIED_BLEND },
  multiply: {
    queue: "blend",
    alphaTest: false,
    color: /*#__PURE__*/ createBlendComponent("dst", "zero"),
    alpha: /*#__PURE__*/ createBlendComponent("zero", "one"),
  },
};

export type ProgramBlendMode = "alpha" | "premultiplied" | "add";

/** The names that a program's `draw.blend` accepts. `alpha` and `add` take straight alpha. */
export const PROGRAM_BLEND_MODES: Readonly<
  Record<ProgramBlendMode, Omit<BlendModeInfo, "alphaTest">>
> = {
  alpha: {
    queue: "blend",
    color: /*#__PURE__*/ createBlendComponent("src-alpha", "one-minus-src-alpha"),
  },
  premultiplied: { queue: "blend", color: PREMULTIPLIED_BLEND },
  add: { queue: "add", color: /*#__PURE__*/ createBlendComponent("src-alpha", "one") },
};

/** The fields of a family record that determine its render state. */
export type FamilyRenderFields = Pick<FamilyRecord, "blend" | "tonemap"> & OverridableRenderFields;

export function getBlendMode({ blend = "opaque" }: FamilyRenderFields): BlendModeInfo {
  return BLEND_MODES[blend];
}

export function isBlended(family: FamilyRenderFields): boolean {
  return getBlendMode(family).color !== undefined;
}

const resolvedStates = new WeakMap<
  FamilyRenderFields,
  WeakMap<MaterialRenderFields, RenderState>
>();

/** Cached by record, whose render fields never change, so a repeated call does not allocate. */
export function resolveRenderState(
  family: FamilyRenderFields,
  material: MaterialRenderFields,
): RenderState {
  const cachedState = resolvedStates.get(family)?.get(material);
  if (cachedState) return cachedState;
  const state = createMaterialState(family, material);
  getOrInsertComputed(resolvedStates, family, () => new WeakMap()).set(material, state);
  return state;
}

/** Whether a depth test with `compare` keeps the nearest surface, as the default does. */
export function isNearestKept(compare: GPUCompareFunction = "less"): boolean {
  return compare.startsWith("less");
}

function createMaterialState(
  family: FamilyRenderFields,
  material: MaterialRenderFields,
): RenderState {
  const {
    queue,
    alphaTest,
    color,
    // Target alpha is the fraction to be tonemapped.
    alpha = createBlendComponent(family.tonemap === false ? "zero" : "one", "one-minus-src-alpha"),
  } = getBlendMode(family);
  const {
    cull = material.doubleSided ? "none" : (family.cull ?? "back"),
    depthCompare = family.depthCompare,
    depthWrite = family.depthWrite ?? (!color && isNearestKept(depthCompare) ? "on" : "off"),
    // An outline's hull or a skybox would shadow everything inside it.
    castShadows = depthWrite !== "off" && cull !== "front",
    colorWrite,
    depthBias,
    stencil,
  } = material;
  // Without blending, one draw already leaves only the nearest layer.
  const hasPrepass = (color && depthWrite === "prepass") || undefined;
  return createRenderState({
    queue,
    castShadows: castShadows && !color,
    alphaTest,
    blend: color && { color, alpha },
    cull,
    depthWrite: depthWrite !== "off" && !hasPrepass,
    depthCompare,
    hasPrepass,
    colorWrite,
    depthBias,
    stencil,
  });
}

/** The options with which a program selects its render state. */
export interface ProgramRenderOptions {
  /** Default: `back`. */
  readonly cull?: GPUCullMode;
  /** `alpha` and `add` take straight alpha. Default: none. */
  readonly blend?: ProgramBlendMode | GPUBlendState;
  /** Default: true, unless it blends. */
  readonly depthWrite?: boolean;
  /** Default: `less-equal`. */
  readonly depthCompare?: GPUCompareFunction;
}

/** `queue` defaults to the queue of `blend`. */
export function resolveProgramRenderState(
  { cull = "back", blend, depthWrite = !blend, depthCompare = "less-equal" }: ProgramRenderOptions,
  queue?: RenderQueue,
): RenderState {
  const mode = typeof blend === "string" ? PROGRAM_BLEND_MODES[blend] : undefined;
  // Target alpha is the fraction to be tonemapped, which a program must not reduce.
  const alpha = createBlendComponent("one", "one", "max");
  return createRenderState({
    queue: queue ?? mode?.queue ?? (blend ? "blend" : "opaque"),
    castShadows: false,
    alphaTest: false,
    blend: typeof blend === "object" ? blend : { color: mode?.color ?? {}, alpha },
    cull,
    depthWrite,
    depthCompare,
  });
}

function createRenderState(fields: Omit<RenderState, "pipelineKey">): RenderState {
  const { queue, castShadows, ...pipelineFields } = fields;
  return { ...fields, pipelineKey: JSON.stringify(pipelineFields satisfies PipelineFields) };
}

/** The fixed-function state that a render pass contributes to each of its pipelines. */
export interface PassState {
  /** A target's own blend state overrides the draw's. */
  readonly targets?: readonly GPUColorTargetState[];
  readonly depthStencil?: GPUDepthStencilState;
  /** Overrides the draw's cull mode. */
  readonly primitive?: GPUPrimitiveState;
  readonly sampleCount?: number;
}

export interface FixedFunctionState
  extends Pick<GPURenderPipelineDescriptor, "primitive" | "depthStencil" | "multisample"> {
  readonly targets: GPUColorTargetState[];
}

/**
 * Converts `state` to the members of a WebGPU pipeline descriptor for drawing in `pass`. The fields
 * that only a material can set need `toCustomFixedFunctionState`.
 */
export function toFixedFunctionState(state: RenderState, pass: PassState): FixedFunctionState {
  const { targets = [], depthStencil, primitive, sampleCount = 1 } = pass;
  // A depth-only pass renders a shadow map, where the camera's depth state means nothing.
  const isDepthOnly = targets.length === 0;
  const writesDepth = state.depthWrite || (isDepthOnly && state.castShadows);
  return {
    targets: targets.map((target) => ({ blend: state.blend, ...target })),
    primitive: { cullMode: state.cull, ...primitive },
    depthStencil: depthStencil && {
      ...depthStencil,
      ...(!isDepthOnly && state.depthCompare && { depthCompare: state.depthCompare }),
      depthWriteEnabled: writesDepth && depthStencil.depthWriteEnabled,
    },
    multisample: { count: sampleCount },
  };
}
