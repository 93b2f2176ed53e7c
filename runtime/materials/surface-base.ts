/** The variant of a family whose `surface_base()` is a stock module. */

import type { Feature } from "../../format/chunk.ts";
import { linkSurfaceBase } from "../../format/link-surface-base.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { applySurfaceBase } from "../../format/surface-base.ts";
import { unlitPostLighting } from "../../prelude/generated/chunks.ts";
import { getFamilyVariant } from "./family-variants.ts";
import type { AnyFamily } from "./types.ts";

/** `base` is a `stock:pbr` module. The result is cached, and follows hot reloads of `family`. */
export function withSurfaceBase(family: AnyFamily, base: AnyFamily | undefined): AnyFamily {
  if (!base) return family;
  return getFamilyVariant(family, {
    key: base.record.hash,
    textures: base.textures,
    deriveRecord: (record) => linkRecords(record, base.record),
  });
}

function linkRecords(record: FamilyRecord, base: FamilyRecord): FamilyRecord {
  const variant = applySurfaceBase(record, base);
  if (variant === record) return record;
  const wrapper = variant.model === record.model ? record.wrapper : toUnlitWrapper(record);
  return { ...variant, ...linkSurfaceBase(record, base), wrapper };
}

/** The wrapper is unlit unless a feature overrides `pl_shade`, as `post_lighting()` also does. */
function toUnlitWrapper({ wrapper, extensions }: FamilyRecord): Feature[] {
  const unlit = wrapper.filter((feature) => feature.every(({ name }) => name !== "pl_shade"));
  return extensions?.includes("postLighting") ? [...unlit, unlitPostLighting] : unlit;
}
