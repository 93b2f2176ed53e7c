import { RECORD_VERSIONS } from "../../format/versions.ts";
import { entryPoints, showNormal } from "../../prelude/generated/chunks.ts";
import type { AnyMaterial } from "../../runtime/index.ts";
import { createFamily } from "../../runtime/materials/define.ts";

let shared: AnyMaterial | undefined;

/**
 * Shows world-space normals as colors. It is a surface material, so the default of `mesh()` does
 * not pull the program runtime into a bundle.
 */
export function normalMaterial(): AnyMaterial {
  const record = {
    versions: RECORD_VERSIONS,
    name: "normal",
    hash: "normal",
    model: "unlit",
  } as const;
  shared ??= createFamily({ ...record, wrapper: [entryPoints], code: [showNormal] }).defaults;
  return shared;
}
