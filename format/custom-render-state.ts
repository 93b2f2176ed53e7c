/** The render state that differs from the default of its blend mode, which few materials have. */

import {
  type FixedFunctionState,
  type PassState,
  type RenderState,
  toFixedFunctionState,
} from "./render-state.ts";

/** Whether `state` differs from the default of its blend mode by more than `doubleSided`. */
export function isCustomState(state: RenderState): boolean {
  const { blend, cull, depthWrite, depthCompare, hasPrepass, colorWrite, depthBias, stencil } =
    state;
  return (
    cull === "front" ||
    depthWrite !== !blend ||
    (depthCompare ?? hasPrepass ?? colorWrite ?? depthBias ?? stencil) !== undefined
  );
}

/**
 * Adds `colorWrite`, `depthBias` and `stencil` to `toFixedFunctionState`. With `isPrepass`, it is the
 * depth-only draw that precedes the color draw of a state with `hasPrepass`.
 */
export function toCustomFixedFunctionState(
  state: RenderState,
  pass: PassState,
  isPrepass?: boolean,
): FixedFunctionState {
  const base = toFixedFunctionState(isPrepass ? { ...state, depthWrite: true } : state, pass);
  const { targets, depthStencil } = base;
  // A depth-only pass renders a shadow map, where the camera's depth and stencil state mean nothing.
  if (targets.length === 0) return base;
  const colorMask = (isPrepass || state.colorWrite === false) && { writeMask: 0 };
  return {
    ...base,
    targets: targets.map((target) => ({ ...target, ...colorMask })),
    depthStencil: depthStencil && {
      ...depthStencil,
      ...state.depthBias,
      ...(depthStencil.format.includes("stencil") && state.stencil),
      ...(isPrepass ? { stencilWriteMask: 0 } : state.hasPrepass && { depthCompare: "less-equal" }),
    },
  };
}
