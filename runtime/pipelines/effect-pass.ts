/** A screen effect is a material, so it reuses the params, textures, prewarm and hot reload. */

import type { ScreenEffectSlot } from "../../format/record.ts";
import { srgbPicture } from "../../prelude/generated/chunks.ts";
import type { Runtime } from "../types.ts";
import type { Pass, PassOptions } from "./types.ts";

export interface EffectOptions
  extends Pick<PassOptions, "layout" | "bindGroup" | "features" | "listMaterials" | "supplies"> {
  /** The format of both the input image and the color target. */
  readonly format: GPUTextureFormat;
}

/** Adds a pass for the screen effects of `slot`. Each is drawn with `draw(3, 1, 0, row)`. */
export function addEffectPass(
  runtime: Runtime,
  slot: ScreenEffectSlot,
  { layout, bindGroup, format, supplies, listMaterials, features = [] }: EffectOptions,
): Pass {
  return runtime.addPass({
    kind: "post",
    draws: ({ family }) => family.record.slot === slot,
    reportAs: "render.screen-effect",
    layout,
    bindGroup,
    supplies,
    listMaterials,
    targets: [{ format }],
    features: [...features, format.endsWith("-srgb") ? srgbPicture : []],
    buffers: { static: [] },
    primitive: { cullMode: "none" },
  });
}
