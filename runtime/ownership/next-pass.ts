/** A `nextPass` is freed after the last material file that names it has been disposed. */

import type { AnyMaterial, MaterialChange } from "../materials/types.ts";
import { registry, watchMaterials } from "../registry.ts";
import { releaseMaterials } from "./collector.ts";

/** Returns `material`. Only the definition of a material with `nextPass` calls this. */
export function asNextPass(material: AnyMaterial): AnyMaterial {
  watchMaterials(releaseUnownedNextPass);
  return material;
}

function releaseUnownedNextPass(material: AnyMaterial, change: MaterialChange): void {
  const { disposedMaterials, releasedMaterials, imported } = registry;
  const { nextPass } = material.record;
  if (change !== "reset" || !nextPass || !disposedMaterials.has(material)) return;
  if (disposedMaterials.has(nextPass) || releasedMaterials.has(nextPass)) return;
  const isOwned = [...imported.materials].some(
    (owner) => owner.record.nextPass === nextPass && !disposedMaterials.has(owner),
  );
  // The collector keeps it for as long as a scene owns it, or a mesh draws it.
  if (!isOwned) releaseMaterials([nextPass]);
}
