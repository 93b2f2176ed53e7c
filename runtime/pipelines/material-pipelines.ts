/** Turns a material's records into the WGSL and the fixed-function state of its pipelines. */

import { type AlphaPrepassState, resolveAlphaPrepassState } from "../../format/alpha-prepass.ts";
import {
  assembleVariant,
  FRAGMENT_ENTRY,
  hasFragmentStage,
  runsUserCode,
  type ShaderVariant,
  VERTEX_ENTRY,
} from "../../format/assemble.ts";
import { assembleExtendedVariant } from "../../format/assemble-extended.ts";
import { isCustomState, toCustomFixedFunctionState } from "../../format/custom-render-state.ts";
import { describeMissingCapabilities } from "../../format/host-capabilities.ts";
import { formatMessage } from "../../format/messages.ts";
import type { FamilyRecord } from "../../format/record.ts";
import {
  type RenderState,
  resolveRenderState,
  toFixedFunctionState,
} from "../../format/render-state.ts";
import type { RuntimeCore } from "../core.ts";
import type { AnyMaterial } from "../materials/types.ts";
import { addUv1Attribute, findUv1Slot } from "../meshes/uv1.ts";
import { registry } from "../registry.ts";
import {
  hasAlphaPrepass,
  hasCustomState,
  hasHostCapabilities,
  hasTextures,
  hasWrapperExtensions,
} from "../support/flags.ts";
import { addPrepassConstant, createCasterRecord, createPrepassRecord } from "./alpha-prepass.ts";
import type { PipelineEntry } from "./cache.ts";
import type { MeshKind, PassOptions } from "./types.ts";

/** A family provides this, so that the linker loads with the first shader or pack. */
export interface MaterialPipelines {
  getRenderState(material: AnyMaterial): RenderState;
  /** Equal for two materials if their render states let them share a fallback pipeline. */
  getFallbackKey(material: AnyMaterial): string;
  /** Returns why the pass cannot draw `material`, if it cannot. Requests the camera's matrices. */
  checkCapabilities(material: AnyMaterial, options: PassOptions): string | undefined;
  declareEntry(
    core: RuntimeCore,
    options: PassOptions,
    material: AnyMaterial,
    mesh: MeshKind,
  ): PipelineEntry;
  declareFallbackEntry(
    core: RuntimeCore,
    options: PassOptions,
    material: AnyMaterial,
    mesh: MeshKind,
  ): PipelineEntry;
}

export const materialPipelines: MaterialPipelines = {
  getRenderState,
  getFallbackKey,
  checkCapabilities,
  declareEntry,
  declareFallbackEntry,
};

function getRenderState({ family, record }: AnyMaterial): AlphaPrepassState {
  return hasAlphaPrepass
    ? resolveAlphaPrepassState(family.record, record)
    : resolveRenderState(family.record, record);
}

function getFallbackKey(material: AnyMaterial): string {
  const state = getRenderState(material);
  // With another depth or stencil state, a fallback would cover the wrong pixels.
  if (hasCustomState && isCustomState(state)) return state.pipelineKey;
  return material.family.record.blend ?? "opaque";
}

function checkCapabilities(material: AnyMaterial, options: PassOptions): string | undefined {
  if (!hasHostCapabilities) return undefined;
  const { record } = material.family;
  const { supplies, targets, isMainCamera } = options;
  if (record.requires?.includes("cameraMatrices")) registry.readsCameraMatrices = true;
  const isAlphaTested = hasAlphaPrepass && material.record.alphaPrepass;
  if (!isAlphaTested && !runsUserCode(record, { depthOnly: !targets?.length, isMainCamera }))
    return undefined;
  return (
    describeMissingCapabilities([record, material.record], supplies) ??
    (hasCustomState ? describeMissingStencil(material, options) : undefined)
  );
}

/** A depth-only pass ignores stencil state, so it needs no stencil aspect. */
function describeMissingStencil(
  { record }: AnyMaterial,
  { targets, depthStencil }: PassOptions,
): string | undefined {
  const format = depthStencil?.format;
  if (!record.stencil || !targets?.length || format?.includes("stencil")) return undefined;
  return formatMessage`it requires the host capability stencil, but the pass's depthStencil.format (${format}) has no stencil aspect. Use depth24plus-stencil8`;
}

function declareFallbackEntry(
  core: RuntimeCore,
  options: PassOptions,
  material: AnyMaterial,
  mesh: MeshKind,
): PipelineEntry {
  const { record, genericFallbacks } = material.family;
  let state = getRenderState(material);
  let { wrapper } = record;
  // The shader culls instead, because materials of either sidedness share a fallback.
  if (options.targets?.length && !options.primitive?.cullMode && state.cull !== "front") {
    state = { ...state, cull: "none" };
    wrapper = [...wrapper, genericFallbacks.culling];
  }
  return declareEntry(core, options, material, mesh, { ...record, wrapper, code: [] }, state);
}

function declareEntry(
  core: RuntimeCore,
  options: PassOptions,
  material: AnyMaterial,
  mesh: MeshKind,
  record: FamilyRecord = material.family.record,
  renderState: AlphaPrepassState = getRenderState(material),
): PipelineEntry {
  if (hasAlphaPrepass && renderState.maskState) {
    const isDepthOnly = !options.targets?.length;
    record = isDepthOnly ? createCasterRecord(record) : createPrepassRecord(record);
    if (isDepthOnly) renderState = renderState.maskState;
  }
  const { layout, reportAs, buffers, features = [], maskFeatures = [] } = options;
  const variant: ShaderVariant = {
    features: [...mesh.features, ...features, ...(renderState.alphaTest ? maskFeatures : [])],
    depthOnly: !options.targets?.length,
    isMainCamera: options.isMainCamera,
    quality: core.quality,
  };
  const linked = hasWrapperExtensions
    ? assembleExtendedVariant(record, variant)
    : assembleVariant(record, variant);
  const { textures } = material.family;
  const code = hasTextures && textures ? textures.linkSamplers(linked, material) : linked;
  const meshBuffers = buffers?.[mesh.name] ?? mesh.buffers;
  const vertexBuffers = hasWrapperExtensions
    ? addUv1Attribute(meshBuffers, code, options)
    : [...meshBuffers];
  const declare = (isPrepass?: boolean): PipelineEntry => {
    const { targets, ...fixedFunctionState } = hasCustomState
      ? toCustomFixedFunctionState(renderState, options, isPrepass)
      : toFixedFunctionState(renderState, options);
    return core.cache.declarePipeline({
      name: record.name,
      reportAs,
      code,
      layouts: [layout, ...core.materialBindGroups.getLayouts(material, code)],
      state: {
        // Keeps an entry that has a prepass apart from an otherwise equal one that has none.
        label: renderState.hasPrepass && renderState.pipelineKey,
        vertex: { entryPoint: VERTEX_ENTRY, buffers: vertexBuffers },
        fragment: hasFragmentStage(record, variant)
          ? hasAlphaPrepass && isPrepass
            ? addPrepassConstant({ entryPoint: FRAGMENT_ENTRY, targets }, code)
            : { entryPoint: FRAGMENT_ENTRY, targets }
          : undefined,
        ...fixedFunctionState,
      },
    });
  };
  const entry = declare();
  if (hasCustomState && renderState.hasPrepass) entry.prepass = declare(true);
  if (hasWrapperExtensions) entry.uv1Slot = findUv1Slot(entry.request.state);
  return entry;
}
