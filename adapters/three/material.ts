/** Wraps a material in a three.js physical material whose inputs come from `surface()`. */

import { cameraViewMatrix, diffuseColor, float, isolate, output, vec3, vec4 } from "three/tsl";
import {
  AdditiveBlending,
  AlwaysDepth,
  BackSide,
  type Blending,
  type DepthModes,
  DoubleSide,
  EqualDepth,
  FrontSide,
  GreaterDepth,
  GreaterEqualDepth,
  LessDepth,
  LessEqualDepth,
  MeshPhysicalNodeMaterial,
  MultiplyBlending,
  NeverDepth,
  type Node,
  NormalBlending,
  NoToneMapping,
  NotEqualDepth,
  type PhysicalLightingModel,
  type Side,
} from "three/webgpu";
import { getTierCode } from "../../format/assemble.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import { HEADER_OFFSETS } from "../../format/param-block.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { type BlendMode, resolveRenderState } from "../../format/render-state.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import { registry, reportToAllRuntimes, watchMaterials } from "../../runtime/registry.ts";
import { isWebGlFallback } from "./calls.ts";
import { isSupported, reportMissingCapabilities } from "./capabilities.ts";
import type { ThreeNodeBuilder } from "./internals.ts";
import { createLightingModel, getShadePointNode } from "./lighting.ts";
import { createSurfaceNodes, type SurfaceNodes } from "./surface.ts";

const BLENDING_BY_MODE: Readonly<Record<BlendMode, Blending>> = {
  opaque: NormalBlending,
  mask: NormalBlending,
  blend: NormalBlending,
  add: AdditiveBlending,
  premultiplied: NormalBlending,
  multiply: MultiplyBlending,
};

const DEPTH_FUNCTIONS: Readonly<Record<GPUCompareFunction, DepthModes>> = {
  never: NeverDepth,
  less: LessDepth,
  equal: EqualDepth,
  "less-equal": LessEqualDepth,
  greater: GreaterDepth,
  "not-equal": NotEqualDepth,
  "greater-equal": GreaterEqualDepth,
  always: AlwaysDepth,
};

/** three.js names the side that is drawn, and WebGPU the side that is culled. */
const SIDE_BY_CULL_MODE: Readonly<Record<GPUCullMode, Side>> = {
  back: FrontSide,
  front: BackSide,
  none: DoubleSide,
};

const nodeMaterials = new WeakMap<AnyMaterial, SurfaceMaterial>();
const surfaces = new WeakMap<FamilyRecord, SurfaceNodes>();

/** Makes every triangle degenerate, because three.js has no per-material `castShadow`. */
const NO_SHADOW_POSITION = vec3();

/** The default F0 in three.js is 4%, which corresponds to a `specular` of 0.5. */
const specular = getShadePointNode("float", ".specular").mul(2);

const VIEW_NORMAL = getShadePointNode("vec3", ".normal").transformDirection(cameraViewMatrix);

const MATERIAL_PARAMETERS = {
  forceSinglePass: true,
  sheenColor: 0xffffff,
  roughnessNode: getShadePointNode("float", ".roughness"),
  metalnessNode: getShadePointNode("float", ".metallic"),
  aoNode: getShadePointNode("float", ".ao"),
  emissiveNode: getShadePointNode("vec3", ".emission"),
  specularIntensityNode: specular.min(1),
  specularColorNode: specular.max(1),
  iorNode: float(1.5),
};

watchMaterials((material, change) => {
  if (change === "reset" || change === "base") nodeMaterials.get(material)?.syncWithSource();
});

// three.js frees a pipeline when every material that has used it is disposed.
registry.unloadListeners.add((materials) => {
  for (const material of materials) nodeMaterials.get(material)?.dispose();
});

/** Returns the node material for `source`. The result is cached per `source`. */
export function toNodeMaterial<Source extends AnyMaterial>(
  source: Source,
): SurfaceMaterial<Source> {
  return getOrInsertComputed(
    nodeMaterials,
    source,
    () => new SurfaceMaterial(source),
  ) as SurfaceMaterial<Source>;
}

export class SurfaceMaterial<
  Source extends AnyMaterial = AnyMaterial,
> extends MeshPhysicalNodeMaterial {
  readonly #source: Source;
  #surface!: SurfaceNodes;

  constructor(source: Source) {
    super(MATERIAL_PARAMETERS as object);
    const { kind, name } = source.family.record;
    const unsupportedKind =
      kind ?? (source.meshes.every(({ name }) => name === "particles") && "particles");
    if (unsupportedKind)
      throw new Error(
        formatMessage`toNodeMaterial(): three.js cannot draw ${unsupportedKind} on a mesh; ` +
          formatMessage`"${name}" must be a surface material for meshes.`,
      );
    this.#source = source;
    this.syncWithSource();
  }

  /** The wrapped material. Call its `set()` to change params. */
  get source(): Source {
    return this.#source;
  }

  /** Also clones `source`, so the two materials have independent params. */
  override clone(): this {
    const source = (this.#source as Source & { clone(): Source }).clone();
    return toNodeMaterial(source).copy(this) as this;
  }

  /** Applies the records of `source`. Called on construction and after each hot reload. */
  syncWithSource(): void {
    const { family, record, words } = this.#source;
    const { model, blend = "opaque", bounds } = family.record;
    const code = getTierCode(family.record);
    const surface = getOrInsertComputed(surfaces, family.record, () =>
      createSurfaceNodes(family.record),
    );
    const state = resolveRenderState(family.record, record);
    const runsCode = isSupported(this.#source);
    // On WebGL2, three.js draws the header's fallback surface.
    const header = new Float32Array(words.buffer);
    this.#surface = surface;
    this.color.fromArray(header, HEADER_OFFSETS.baseColor);
    if (model === "unlit" && blend === "add") this.color.setScalar(0);
    this.emissive.fromArray(header, HEADER_OFFSETS.emission);
    Object.assign(this, {
      name: record.name,
      lights: model !== "unlit",
      side: SIDE_BY_CULL_MODE[state.cull],
      transparent: state.blend !== undefined,
      depthWrite: state.depthWrite,
      depthFunc: DEPTH_FUNCTIONS[state.depthCompare ?? "less-equal"],
      colorWrite: state.colorWrite !== false,
      polygonOffset: state.depthBias !== undefined,
      polygonOffsetUnits: state.depthBias?.depthBias ?? 0,
      polygonOffsetFactor: state.depthBias?.depthBiasSlopeScale ?? 0,
      blending: BLENDING_BY_MODE[blend],
      // three.js defines `MultiplyBlending` only for premultiplied output.
      premultipliedAlpha: blend === "multiply",
      // Without a tangent frame, the normal is the geometry normal, which is the three.js default.
      normalNode: code.flat().some(({ name }) => name === "pl_tangent") ? VIEW_NORMAL : null,
      positionNode: bounds && runsCode ? surface.position : null,
      maskShadowNode: state.alphaTest && runsCode ? surface.mask : null,
      castShadowPositionNode: state.castShadows ? null : NO_SHADOW_POSITION,
      clearcoat: header[HEADER_OFFSETS.clearcoat],
      clearcoatRoughness: header[HEADER_OFFSETS.clearcoatRoughness],
      sheen: header[HEADER_OFFSETS.sheen],
      opacity: header[HEADER_OFFSETS.opacity],
      roughness: header[HEADER_OFFSETS.roughness],
      metalness: header[HEADER_OFFSETS.metallic],
      needsUpdate: true,
    });
  }

  override customProgramCacheKey(): string {
    const source = this.#source;
    return super.customProgramCacheKey() + source.family.record.hash + isSupported(source);
  }

  override setup(builder: ThreeNodeBuilder): void {
    const { name, tonemap } = this.#source.family.record;
    if (tonemap === false && builder.renderer.toneMapping !== NoToneMapping) {
      reportToAllRuntimes(
        "render.shader.downgraded",
        name,
        formatMessage`tonemap: off is ignored, because renderer.toneMapping applies to the whole frame`,
      );
    }
    reportMissingCapabilities(this.#source);
    // The fallback is a plain material, which reads this material's colors and factors.
    if (!isWebGlFallback(builder) && isSupported(this.#source)) super.setup(builder);
    else Object.assign(new MeshPhysicalNodeMaterial(), { lights: this.lights }).setup(builder);
  }

  override setupDiffuseColor(): void {
    diffuseColor.assign(vec4(getShadePointNode("vec3", ".baseColor"), this.#surface.opacity));
  }

  /** An unlit surface outputs only emission. */
  override setupOutgoingLight(): Node {
    return vec3();
  }

  override setupLightingModel(): PhysicalLightingModel {
    const { name, model } = this.#source.family.record;
    const physical = model ? undefined : super.setupLightingModel();
    return createLightingModel(
      this.#surface.createCallNode,
      name,
      physical,
    ) as PhysicalLightingModel;
  }

  override setupOutput(builder: ThreeNodeBuilder, color: Node): Node {
    return super.setupOutput(
      builder,
      this.#surface.createCallNode("vec4", "pl_guard_color", color),
    );
  }

  /** With additive blending, fog only attenuates: the background already has the fog color. */
  override setupFog(builder: ThreeNodeBuilder, color: Node<"vec4">): Node {
    const { fogNode } = builder;
    if (!fogNode || this.blending !== AdditiveBlending) return super.setupFog(builder, color);
    const applyFog = (inputColor: Node): Node<"vec4"> => {
      output.assign(inputColor);
      return (isolate(fogNode) as Node as Node<"vec4">).toVar();
    };
    return applyFog(color).sub(applyFog(vec4(0)));
  }
}
