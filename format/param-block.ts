/**
 * The GPU layout of a material's param block. The compiler emits code that reads it, and the
 * runtime writes it. `prelude/wrapper/material.wgsl` is the WGSL side.
 *
 * A param block is a 64-byte header, the params, then one word per texture slot and one per global,
 * padded to a multiple of 16 bytes. A slot's word is `firstLayer | (layerCount << 16)`. A global's
 * word is its address: the index of its first 16-byte vector in the param buffer.
 */

import { FIRST_DRAW_BINDING, FIRST_EXTRA_BINDING, SAMPLER_BINDING } from "./material-bindings.ts";
import { getParamLayout, type ParamDeclaration, type ParamLayout } from "./param-types.ts";
import type { TextureSlot } from "./record.ts";
import { getSlotShape } from "./texture-formats.ts";
import { getByteSize } from "./value-layout.ts";

export const PARAM_BLOCK_HEADER_BYTES = 64;

/** The header's fields, as offsets in floats. From `baseColor` on, they are the fallback surface. */
export const HEADER_OFFSETS = {
  alphaCutoff: 0,
  clearcoat: 1,
  clearcoatRoughness: 2,
  sheen: 3,
  baseColor: 4,
  opacity: 7,
  emission: 8,
  roughness: 11,
  metallic: 12,
  /** The index in `BLEND_MODES`. */
  blendMode: 13,
  isUnlit: 14,
  isDoubleSided: 15,
} as const;

export const DEFAULT_ALPHA_CUTOFF = 0.5;

export function getParamByteSize(layout: ParamLayout): number {
  return layout.kind === "array" ? layout.count * layout.stride : getByteSize(layout);
}

/** Returns the offset of the first byte after the last of `params`. */
export function getParamsEndOffset(params: readonly ParamDeclaration[]): number {
  const last = params.at(-1);
  return last ? last.offset + getParamByteSize(getParamLayout(last.type)) : 0;
}

/** Returns the size of `params` in bytes, rounded up to a multiple of 16. */
export function getParamsByteSize(params: readonly ParamDeclaration[]): number {
  return Math.ceil(getParamsEndOffset(params) / 16) * 16;
}

/** Returns the index of the first global's word, counted from the end of the block's header. */
export function getGlobalAddressIndex(header: {
  readonly params: readonly ParamDeclaration[];
  readonly textures: readonly TextureSlot[];
}): number {
  return getParamsByteSize(header.params) / 4 + header.textures.length;
}

/** Returns the binding number of each slot. */
export function getSlotBindings(slots: readonly TextureSlot[]): number[] {
  let nextTextureBinding = 0;
  let nextDrawBinding = FIRST_DRAW_BINDING;
  return slots.map(({ shape }) => {
    if (nextTextureBinding === SAMPLER_BINDING) nextTextureBinding = FIRST_EXTRA_BINDING;
    return getSlotShape(shape).isPerDraw ? nextDrawBinding++ : nextTextureBinding++;
  });
}
