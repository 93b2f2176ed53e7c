/** Lists the pipelines that a set of materials can require, as far as is known at build time. */

import { applyAlphaMode } from "../../format/alpha-mode.ts";
import { resolveAlphaPrepassState } from "../../format/alpha-prepass.ts";
import { hasFragmentStage } from "../../format/assemble.ts";
import type { FamilyRecord, MaterialRecord } from "../../format/record.ts";
import type { FamilyRenderFields, MaterialRenderFields } from "../../format/render-state.ts";
import { needsSlotSamplers } from "../../format/samplers.ts";
import { getVariants, isStandardPass } from "../variants.ts";

/** A material to draw. Without `material`, the shader's defaults apply. */
export interface DrawDescriptor {
  readonly family: FamilyRenderFields &
    Pick<
      FamilyRecord,
      | "hash"
      | "kind"
      | "profile"
      | "model"
      | "bounds"
      | "readsDepth"
      | "extensions"
      | "textures"
      | "anisotropy"
    >;
  readonly material?: MaterialRenderFields &
    Pick<MaterialRecord, "meshes" | "alphaMode" | "samplers">;
  readonly nextPass?: DrawDescriptor | undefined;
}

export interface PipelineVariant {
  /** The family hash, or `null` if the pipeline runs no user code and all families share it. */
  readonly family: string | null;
  readonly variant: string;
  readonly doubleSided: boolean;
  /** Set for the depth-only pipeline of `depthWrite: prepass`. */
  readonly isPrepass?: true;
}

export const MILLISECONDS_PER_PIPELINE = 3.5;

/** Returns `draw` and a copy for each material of its `nextPass` chain, on the same mesh kinds. */
export function listDrawPasses<Draw extends DrawDescriptor>(draw: Draw): Draw[] {
  const { nextPass } = draw;
  if (!nextPass) return [draw];
  const pass = { ...draw, nextPass: undefined };
  const material = { ...nextPass.material, meshes: draw.material?.meshes };
  return [pass, ...listDrawPasses({ ...pass, ...nextPass, material })];
}

/** Returns the distinct pipelines of `draws`, in order of first use. */
export function listPipelines(draws: readonly DrawDescriptor[]): PipelineVariant[] {
  const passes = draws.flatMap(listDrawPasses).map(({ family, material }) => ({
    family: applyAlphaMode(family, material?.alphaMode),
    material,
  }));
  const distinctDraws = new Map(passes.map((draw) => [getDrawKey(draw), draw]));
  return [...new Map([...distinctDraws.values()].flatMap(listDrawPipelines)).values()];
}

/** Counts the pipelines of one renderer: `coverage` replaces `main`, `oit` replaces `forward`. */
export function countCreatedPipelines(pipelines: readonly PipelineVariant[]): number {
  return pipelines.filter(({ variant }) => !/^(?:coverage|oit)/.test(variant)).length;
}

/** Returns the estimated pipeline creation time in milliseconds. */
export function estimatePrewarmTime(pipelines: readonly PipelineVariant[]): number {
  return countCreatedPipelines(pipelines) * MILLISECONDS_PER_PIPELINE;
}

/** Draws with equal keys require the same pipelines. */
function getDrawKey({ family, material = {} }: DrawDescriptor): string {
  const { pipelineKey, castShadows } = resolveAlphaPrepassState(family, material);
  return `${getCodeKey({ family, material })} ${material.meshes} ${pipelineKey} ${castShadows}`;
}

/** Draws with equal keys run the same WGSL in each variant. */
function getCodeKey({ family, material }: DrawDescriptor): string {
  return `${family.hash} ${needsSlotSamplers(family, material)}`;
}

type KeyedPipeline = [key: string, pipeline: PipelineVariant];

function listDrawPipelines({ family, material = {} }: DrawDescriptor): KeyedPipeline[] {
  const { meshes = ["static"] } = material;
  const { pipelineKey, cull, castShadows, alphaTest, hasPrepass, maskState } =
    resolveAlphaPrepassState(family, material);
  const codeKey = getCodeKey({ family, material });
  const pipelines = [...getVariants(family)].flatMap(([variant, definition]): KeyedPipeline[] => {
    const [pass = "", mesh = "static"] = variant.split("-");
    // An HD host uses the standard variants for particles, and HD variants for all other meshes.
    if (family.profile && isStandardPass(pass) && mesh !== "particles") return [];
    if ("roots" in definition)
      return [[`${codeKey} ${variant}`, { family: family.hash, variant, doubleSided: false }]];
    if (!meshes.some((kind) => kind === mesh) || (definition.depthOnly && !castShadows)) return [];
    const isShared = !hasFragmentStage(family, definition) && family.bounds === undefined;
    const pipeline = {
      family: isShared ? null : family.hash,
      variant,
      doubleSided: cull === "none",
    };
    // A shadow map ignores a material's depth and stencil state.
    const stateKey = definition.depthOnly ? `${cull} ${alphaTest}` : pipelineKey;
    const key = `${isShared || codeKey} ${variant} ${stateKey}`;
    const prepass: KeyedPipeline = [`${key} prepass`, { ...pipeline, isPrepass: true }];
    return hasPrepass ? [[key, pipeline], prepass] : [[key, pipeline]];
  });
  if (!maskState) return pipelines;
  const maskPipelines = listDrawPipelines({ family: { ...family, blend: "mask" }, material });
  return [...pipelines, ...maskPipelines.filter(([, { variant }]) => variant.startsWith("shadow"))];
}
