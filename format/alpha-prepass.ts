/**
 * A material's `alphaPrepass`: a blended surface writes depth and casts shadows where its opacity is
 * at least `alphaCutoff`. Separate from `render-state.ts`, so that other games do not bundle it.
 */

import {
  type FamilyRenderFields,
  type MaterialRenderFields,
  type RenderState,
  resolveRenderState,
} from "./render-state.ts";

export interface AlphaPrepassState extends RenderState {
  /** The state of its depth-only passes. Set only if the material has an alpha-tested prepass. */
  readonly maskState?: RenderState;
}

const alphaPrepassStates = /*#__PURE__*/ new WeakMap<RenderState, AlphaPrepassState>();

/** Equals `resolveRenderState` for a material without `alphaPrepass`. Cached in the same way. */
export function resolveAlphaPrepassState(
  family: FamilyRenderFields,
  material: MaterialRenderFields,
): AlphaPrepassState {
  const state = resolveRenderState(family, material);
  if (!material.alphaPrepass || !state.hasPrepass) return state;
  return alphaPrepassStates.get(state) ?? createAlphaPrepassState(state, family, material);
}

function createAlphaPrepassState(
  state: RenderState,
  family: FamilyRenderFields,
  material: MaterialRenderFields,
): AlphaPrepassState {
  const maskState = resolveRenderState({ ...family, blend: "mask" }, material);
  const { castShadows } = maskState;
  const result = { ...state, castShadows, maskState, pipelineKey: `${state.pipelineKey} alpha` };
  alphaPrepassStates.set(state, result);
  return result;
}
