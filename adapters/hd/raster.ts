/** The HD passes that draw meshes: ordinary passes with a variant's features and targets. */

import { isVariantApplicable } from "../../format/hd.ts";
import { filterCapabilities } from "../../format/host-capabilities.ts";
import { formatMessage } from "../../format/messages.ts";
import { resolveRenderState } from "../../format/render-state.ts";
import { RASTER_VARIANTS } from "../../prelude/hd-variants.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import type { Pass, PassOptions } from "../../runtime/pipelines/types.ts";
import type { Runtime } from "../../runtime/types.ts";
import { GBUFFER_TARGETS, OIT_TARGETS } from "./targets.ts";
import { getVariant } from "./variants.ts";

type RasterVariantName = keyof typeof RASTER_VARIANTS;

/** `draws` can only narrow the variant's materials. Only `forward` accepts `targets`. */
export type RasterOptions<Variant extends RasterVariantName = RasterVariantName> = Omit<
  PassOptions,
  "targets"
> &
  (Variant extends "forward" ? Required<Pick<PassOptions, "targets">> : unknown);

const TARGETS_BY_VARIANT = {
  gbuffer: GBUFFER_TARGETS,
  gshadow: [],
  forward: undefined,
  oit: OIT_TARGETS,
};

export function addRasterPass<Variant extends RasterVariantName>(
  runtime: Runtime,
  name: Variant,
  options: RasterOptions<Variant>,
): Pass {
  const variant = getVariant(RASTER_VARIANTS, name, "addRasterPass");
  const { features, depthOnly } = variant;
  const canDraw = (material: AnyMaterial): boolean => {
    const { record } = material.family;
    const { castShadows } = resolveRenderState(record, material.record);
    if (!isVariantApplicable(variant, record) || (depthOnly && !castShadows)) return false;
    if (options.draws?.(material) === false) return false;
    if (name === "oit" && record.tonemap === false) {
      const message = formatMessage`the \`oit\` variant ignores \`tonemap: off\`; draw the material sorted, in a \`forward\` pass`;
      runtime.report("render.hd.user-shader-partial", record.name, message);
    }
    return true;
  };
  return runtime.addPass({
    ...options,
    ...(TARGETS_BY_VARIANT[name] && { targets: TARGETS_BY_VARIANT[name] }),
    features: [...(options.features ?? []), ...features],
    supplies: filterCapabilities("hdRaster", options.supplies),
    draws: canDraw,
  });
}
