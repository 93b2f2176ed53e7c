/** Selects what a pass draws a material with. A family provides this, so it loads with the first. */

import type { RuntimeCore } from "../core.ts";
import type { AnyMaterial } from "../materials/types.ts";
import { hasCustomState } from "../support/flags.ts";
import type { PipelineEntry } from "./cache.ts";
import type { MaterialPass } from "./pass.ts";
import type { Draw, MeshKind } from "./types.ts";

/** Prefers a compiled generic fallback to compiling a shared one. */
function selectFallbackEntry(
  pass: MaterialPass,
  material: AnyMaterial,
  mesh: MeshKind,
): PipelineEntry {
  const entry = pass.getSharedFallbackEntry(material, mesh, true);
  if (entry.pipeline) return entry;
  return material.family.genericFallbacks.findEntry(pass, material, mesh) ?? entry;
}

/** Returns the draw of the material's pipeline, or else of the best fallback that has compiled. */
export function resolveDraw(
  core: RuntimeCore,
  pass: MaterialPass,
  material: AnyMaterial,
  mesh: MeshKind,
): Draw | undefined {
  const materialEntry = pass.getMaterialEntry(material, mesh);
  const row = core.materialBindGroups.requestResources(material);
  pass.drawRevisions.set(material.base ?? material, core.revision);
  const tryCreateDraw = (entry: PipelineEntry): Draw | undefined => {
    core.requestPipeline(entry, material.family.record.name);
    if (hasCustomState && entry.prepass)
      core.requestPipeline(entry.prepass, material.family.record.name);
    const layout = entry.request.layouts[1];
    const bindGroup = layout && core.materialBindGroups.getBindGroup(material, layout);
    const pipeline = entry.pipeline as GPURenderPipeline | undefined;
    if (!pipeline || (layout && !bindGroup)) return undefined;
    const isStandIn = entry !== materialEntry;
    return {
      pipeline,
      bindGroup,
      row,
      isStandIn,
      uv1Slot: entry.uv1Slot,
      ...(hasCustomState && {
        prepass: entry.prepass?.pipeline as GPURenderPipeline | undefined,
        stencilReference: material.record.stencilReference,
      }),
    };
  };
  const draw =
    tryCreateDraw(materialEntry) ??
    (materialEntry.error ? tryCreateDraw(pass.getFallbackEntry(material, mesh)) : undefined) ??
    tryCreateDraw(selectFallbackEntry(pass, material, mesh));
  // `update()` has already uploaded this frame, and the param block may be newly allocated.
  core.paramAllocator.upload();
  return draw;
}
