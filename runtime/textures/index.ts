/** Imported only by modules whose records have textures, never by the runtime core. */

import { decodeDeclarations } from "../../format/decode.ts";
import { MAX_LAYERS } from "../../format/limits.ts";
import { ALL_SHADER_STAGES } from "../../format/material-bindings.ts";
import { getSlotBindings } from "../../format/param-block.ts";
import { linkSamplers } from "../../format/samplers.ts";
import { getSlotShape } from "../../format/texture-formats.ts";
import { disposeDerived, withDrawTextures } from "./draw-material.ts";
import { getMaterialSamplers } from "./samplers.ts";
import { isTextureSource } from "./sources.ts";
import { MaterialTextures } from "./store.ts";
import type { TextureSupport } from "./types.ts";

export const textureSupport: TextureSupport = {
  toValue({ shape }, value) {
    if (!Array.isArray(value)) return isTextureSource(value) ? value : undefined;
    const isValidLength =
      getSlotShape(shape).isLayered && value.length > 0 && value.length <= MAX_LAYERS;
    return isValidLength && value.every(isTextureSource) ? [...value] : undefined;
  },

  describeValue: (slot) => slot && "texture",
  withDrawTextures,
  disposeDerived,

  linkSamplers: (code, { family, record }) => linkSamplers(code, family.record, record),
  getCodeIndex: (material) => Number(getMaterialSamplers(material).bindings.length > 1),

  getLayoutEntries(material) {
    const visibility = ALL_SHADER_STAGES;
    const slots = decodeDeclarations(material.family.record).textures;
    const bindings = getSlotBindings(slots);
    return [
      ...slots.map(({ shape }, index) => ({
        binding: bindings[index] as number,
        visibility,
        texture: { viewDimension: getSlotShape(shape).viewDimension },
      })),
      ...getMaterialSamplers(material).bindings.map((binding) => ({
        binding,
        visibility,
        sampler: {},
      })),
    ];
  },

  createStore: (host) => new MaterialTextures(host),
};
