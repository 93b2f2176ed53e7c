import type { AlphaMode, FamilyRecord } from "./record.ts";

/** Returns `family` as a material with `alphaMode` draws it. Its `wrapper` is not updated. */
export function applyAlphaMode<Family extends Partial<Pick<FamilyRecord, "blend" | "hash">>>(
  family: Family,
  alphaMode: AlphaMode | undefined,
): Family {
  if (!alphaMode || alphaMode === (family.blend ?? "opaque")) return family;
  const blend = alphaMode === "opaque" ? undefined : alphaMode;
  return { ...family, blend, hash: `${family.hash}-${alphaMode}` };
}
