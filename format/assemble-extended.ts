/** Links `clipOffset` and `depthOffset`, which apply only to the main camera's variants. */

import { assembleVariant, type ShaderVariant } from "./assemble.ts";
import type { FamilyRecord } from "./record.ts";
import { prependMembers } from "./wrapper-extensions.ts";

const CLIP_OFFSET = "pl_offset_clip";
const FRAGMENT_DEPTH = "pl_fragment_depth";

/** Equals `assembleVariant` for a record that has neither extension. */
export function assembleExtendedVariant(record: FamilyRecord, variant: ShaderVariant): string {
  const { depthOnly, isMainCamera = !depthOnly } = variant;
  if (!isMainCamera) {
    // Emptied rather than removed, because `tiers` has indices into `code`.
    const code = record.code.map((feature) => (feature[0]?.name === CLIP_OFFSET ? [] : feature));
    return assembleVariant({ ...record, code }, variant);
  }
  const linked = assembleVariant(record, variant, [FRAGMENT_DEPTH]);
  // Several features declare `pl_Pixel`, so the depth output is added to whichever was linked.
  return linked.includes(FRAGMENT_DEPTH)
    ? prependMembers(linked, "pl_Pixel", "@builtin(frag_depth)depth:f32", `${FRAGMENT_DEPTH}()`)
    : linked;
}
