/** The built-in soft disc materials. They use the sprite wrapper's default `surface()`. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { RECORD_VERSIONS } from "../../format/versions.ts";
import { additive, alphaBlend, emissionOnly, entryPoints } from "../../prelude/generated/chunks.ts";
import type { AnyMaterial } from "../../runtime/index.ts";
import { createFamily } from "../../runtime/materials/define.ts";
import { enableBlending } from "../../runtime/support/flags.ts";

export type DiscBlend = "blend" | "add";

const discMaterials = new Map<DiscBlend, AnyMaterial>();

/** It uses an unlit shader's wrapper, so it shares the fallback pipeline of such a shader. */
export function getDiscMaterial(blend: DiscBlend): AnyMaterial {
  return getOrInsertComputed(discMaterials, blend, () => {
    enableBlending();
    const name = `disc-${blend}`;
    const wrapper = [entryPoints, ...(blend === "add" ? [emissionOnly, additive] : [alphaBlend])];
    const record = { versions: RECORD_VERSIONS, hash: name, name, blend, wrapper, code: [] };
    return createFamily({ ...record, model: "unlit" }).defaults;
  });
}
