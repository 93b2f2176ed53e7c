/**
 * `shaderkiln/runtime/draw-steps`: orders the draws of a material and its `nextPass` chain among
 * those of all other materials.
 */

import { MAX_MATERIAL_PASSES } from "../../format/limits.ts";
import {
  isNearestKept,
  type RenderQueue,
  type RenderState,
  resolveRenderState,
} from "../../format/render-state.ts";
import { listMaterialPasses } from "./material-passes.ts";
import type { AnyMaterial } from "./types.ts";

export { listMaterialPasses };

/** One draw of a mesh. */
export interface DrawStep {
  readonly material: AnyMaterial;
  readonly state: RenderState;
  /** Differs from `state.queue` where that would break the order of the steps. */
  readonly queue: RenderQueue;
  /** Lower values draw first. In the `blend` queue, depth and then the step's index break ties. */
  readonly order: number;
}

type MutableStep = { -readonly [Key in keyof DrawStep]: DrawStep[Key] };

/**
 * The offsets of `order` in the opaque queue, within one `renderOrder`. Surfaces that fill the depth
 * buffer have offset 0. Each gap holds a whole chain, whose orders increase by 1.
 */
const SILHOUETTE_OFFSET = MAX_MATERIAL_PASSES;
const OVERLAY_OFFSET = 2 * MAX_MATERIAL_PASSES;
const STENCIL_TEST_OFFSET = 4 * MAX_MATERIAL_PASSES;
const RENDER_ORDER_STRIDE = 8 * MAX_MATERIAL_PASSES;

/** Returns a step for each of `listMaterialPasses`, valid until the runtime's `revision` changes. */
export function getDrawSteps(firstPass: AnyMaterial): DrawStep[] {
  let renderOrder = 0;
  const steps = listMaterialPasses(firstPass).map((material): MutableStep => {
    const state = resolveRenderState(material.family.record, material.record);
    renderOrder = material.record.renderOrder ?? renderOrder;
    return { material, state, queue: state.queue, order: renderOrder * RENDER_ORDER_STRIDE };
  });
  const silhouettes = steps.slice(1).filter(isSilhouette);
  const inDrawOrder = [...new Set([...silhouettes, ...steps])];
  inDrawOrder.forEach((step, index) => {
    const previous = inDrawOrder[index - 1] ?? { queue: "opaque", order: -Infinity };
    const isAfterOpaque = previous.queue === "opaque";
    if (index < silhouettes.length || (isAfterOpaque && step.queue === "opaque")) {
      const offset = index < silhouettes.length ? SILHOUETTE_OFFSET : getOpaqueOffset(step.state);
      step.queue = "opaque";
      step.order = Math.max(step.order + offset, previous.order + 1);
    } else {
      if (!isAfterOpaque) step.order = Math.max(step.order, previous.order);
      step.queue = !step.order && inDrawOrder.slice(index).every(isCommutative) ? "add" : "blend";
    }
  });
  return steps;
}

/**
 * A pass that draws only where its mesh is hidden. It follows the other opaque meshes and precedes
 * its own, which therefore cannot count as an occluder. A pass that reads the stencil buffer or the
 * finished scene has to stay where it is.
 */
function isSilhouette({ state, material }: DrawStep): boolean {
  const { depthCompare, depthWrite, stencil } = state;
  const { readsColor, readsDepth } = material.family.record;
  return depthCompare === "greater" && !(depthWrite || stencil || readsColor || readsDepth);
}

/** A surface draws after those whose depth or stencil values it depends on. */
function getOpaqueOffset({ depthWrite, depthCompare, stencil }: RenderState): number {
  const isStencilTested = stencil?.stencilFront?.compare ?? stencil?.stencilBack?.compare;
  return (
    (depthWrite && isNearestKept(depthCompare) ? 0 : OVERLAY_OFFSET) +
    (isStencilTested ? STENCIL_TEST_OFFSET : 0)
  );
}

function isCommutative({ state }: DrawStep): boolean {
  return state.queue === "add" && !(state.depthWrite || state.hasPrepass || state.stencil);
}
