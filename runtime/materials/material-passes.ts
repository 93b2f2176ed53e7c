import type { AnyMaterial } from "./types.ts";

/** Returns `material`, followed by its `nextPass` chain. */
export function listMaterialPasses(material: AnyMaterial): AnyMaterial[] {
  const { nextPass } = material.record;
  return [material, ...(nextPass ? listMaterialPasses(nextPass) : [])];
}
