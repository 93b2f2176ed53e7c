/** Creates families and materials from records, for emitted modules and `loadPack`. */

import type { FamilyRecord } from "../../format/record.ts";
import { checkRecordVersions } from "../../format/versions.ts";
import { staticMesh } from "../meshes/static.ts";
import { createGenericFallbacks, type GenericFallbacks } from "../pipelines/generic-fallbacks.ts";
import { type MaterialPipelines, materialPipelines } from "../pipelines/material-pipelines.ts";
import { resolveDraw } from "../pipelines/resolve-draw.ts";
import type { MeshKind } from "../pipelines/types.ts";
import { registry } from "../registry.ts";
import { enableRequiredSupport } from "../support/enable.ts";
import type { TextureSupport } from "../textures/types.ts";
import { MaterialState } from "./material.ts";
import type { AnyFamily, Family, LinkedMaterialRecord, Material } from "./types.ts";

const genericFallbacks = /*#__PURE__*/ createGenericFallbacks(createFamily);

/** The untyped implementation of `Family`. */
export class FamilyState implements AnyFamily {
  record: FamilyRecord;
  textures: TextureSupport | undefined;
  readonly defaults: MaterialState;
  readonly genericFallbacks: GenericFallbacks = genericFallbacks;
  readonly pipelines: MaterialPipelines = materialPipelines;
  readonly resolveDraw: typeof resolveDraw = resolveDraw;

  constructor(record: FamilyRecord, textures?: TextureSupport) {
    checkRecordVersions(record);
    this.record = record;
    this.textures = textures;
    this.defaults = new MaterialState(this, { name: record.name }, [staticMesh]);
  }

  material(values: object = {}): MaterialState {
    const material = this.defaults.clone();
    material.set(values);
    return material;
  }
}

/**
 * Does not register the family for prewarm. `textures` is required if the record has slots. The
 * caller enables the support that `record` requires.
 */
export function createFamily(record: FamilyRecord, textures?: TextureSupport): Family {
  return new FamilyState(record, textures) as AnyFamily as Family;
}

/** Registers the family, so that `prewarm()` compiles the pipelines that `material()` needs. */
export function registerFamily<Defined extends AnyFamily>(family: Defined): Defined {
  registry.imported.materials.add(family.defaults);
  return family;
}

/** `meshes` must correspond to `record.meshes`. The caller enables the support that `record` requires. */
export function createMaterial(
  family: AnyFamily,
  record: LinkedMaterialRecord,
  meshes: readonly MeshKind[] = [staticMesh],
): Material {
  const material = new MaterialState(family, record, meshes);
  registry.imported.materials.add(material);
  return material as unknown as Material;
}

/** `createFamily` for a record that is known only at run time. */
export function defineFamily(record: FamilyRecord, textures?: TextureSupport): Family {
  // The fields of an unreadable version may have other meanings.
  checkRecordVersions(record);
  enableRequiredSupport(record);
  return createFamily(record, textures);
}

/** `createMaterial` for a record that is known only at run time. */
export function defineMaterial(
  family: AnyFamily,
  record: LinkedMaterialRecord,
  meshes?: readonly MeshKind[],
): Material {
  enableRequiredSupport(record);
  return createMaterial(family, record, meshes);
}
