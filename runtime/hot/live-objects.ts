/** What a hot update can affect: the object of each source file, and every material. */

import type { FamilyRecord } from "../../format/record.ts";
import type { AnyModuleSource } from "../bindings/types.ts";
import type { AnyMaterial } from "../materials/types.ts";
import { watchMaterials } from "../registry.ts";
import { WeakCollection } from "./weak-collection.ts";

/** The object that a source file's module exported when it first ran. */
export interface LiveFile {
  readonly type: "family" | "module" | "material" | "scene";
  /** The `kind` of a shader. For other files it equals `type`. */
  readonly kind: string;
  readonly value: unknown;
}

/** Keyed by the `key` of the `define*` functions. */
export const liveFiles: Map<string, LiveFile> = new Map();

/** Weak, so that materials created in code stay collectible. */
const materials = new WeakCollection<AnyMaterial>();

// Each material notifies the watchers from its constructor, and this module loads before any of them.
watchMaterials((material) => materials.add(material));

export function getLiveMaterials(): AnyMaterial[] {
  return materials.list();
}

/** Excludes an internal material, such as a staging copy, from `getLiveMaterials`. */
export function untrackMaterial(material: AnyMaterial): void {
  materials.exclude(material);
}

/** Returns the records of every family that has a material, and of every program and pass. */
export function getLiveShaderRecords(): Set<FamilyRecord> {
  const sources = [...liveFiles.values()]
    .filter(({ type }) => type === "module")
    .map(({ value }) => value as AnyModuleSource);
  const families = getLiveMaterials().map(({ family }) => family);
  return new Set([...sources, ...families].map(({ record }) => record));
}
