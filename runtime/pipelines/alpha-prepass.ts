/** The WGSL of a blended material that has `alphaPrepass`. */

import type { Feature } from "../../format/chunk.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { alphaMask, alphaPrepass, noSceneReads } from "../../prelude/generated/chunks.ts";

/** Returns `record` with an alpha test that the pipeline constant `pl_is_prepass` enables. */
export function createPrepassRecord(record: FamilyRecord): FamilyRecord {
  return { ...record, wrapper: [...record.wrapper, alphaPrepass] };
}

/** Returns `record` as a masked surface, for a depth-only pass, which binds no copy of the scene. */
export function createCasterRecord(record: FamilyRecord): FamilyRecord {
  const omitSceneReads = (feature: Feature): Feature =>
    feature.filter(({ name }) => !noSceneReads.some((chunk) => chunk.name === name));
  return {
    ...record,
    blend: "mask",
    wrapper: [...record.wrapper, alphaMask, noSceneReads],
    code: record.code.map(omitSceneReads),
  };
}

/** A variant that replaces `pl_pixel` does not declare the constant, and setting it would be an error. */
export function addPrepassConstant<Stage extends object>(stage: Stage, code: string): Stage {
  return code.includes("pl_is_prepass") ? { ...stage, constants: { pl_is_prepass: 1 } } : stage;
}
