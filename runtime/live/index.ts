/** `shaderkiln/live`: draws shaders that are compiled in the browser, for example by an editor. */

import type { FamilyRecord, MaterialRecord } from "../../format/record.ts";
import {
  declareGlobals,
  defineFamily,
  defineMaterial,
  withAlphaMode,
  withSurfaceBase,
} from "../hot/index.ts";
import { defineFamily as defineStaticFamily } from "../materials/define.ts";
import type { Material } from "../materials/types.ts";
import { extendedTextureSupport } from "../textures/extended/index.ts";

export { reloaded } from "../hot/index.ts";

/**
 * The first call for a `key` creates a material, which the next `prewarm()` compiles. A later call
 * returns the same material and hot reloads it: the previous version draws until the new one has
 * compiled, and its pipelines are then released. `surfaceBase` is the record of the stock module
 * that a compiled material names in its field of that name.
 */
export function liveMaterial(
  key: string,
  family: FamilyRecord,
  material: MaterialRecord = { name: family.name },
  surfaceBase?: FamilyRecord,
): Material {
  declareGlobals(family);
  // File names cannot contain NUL, so these keys never collide with the dev server's.
  const live = defineFamily(`${key}\0shader`, family, family.textures && extendedTextureSupport);
  const base =
    surfaceBase && defineStaticFamily(surfaceBase, surfaceBase.textures && extendedTextureSupport);
  const variant = withAlphaMode(withSurfaceBase(live, base), material.alphaMode);
  return defineMaterial(`${key}\0material`, variant, material);
}
