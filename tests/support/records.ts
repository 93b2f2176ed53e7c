/** Compiles shader source to the records and families that a game imports. Browser-safe. */

import { compileShader } from "../../compiler/index.ts";
import { decodeDeclarations } from "../../format/decode.ts";
import { isExtendedSlot } from "../../format/texture-formats.ts";
import {
  declareGlobals,
  defineFamily,
  extendedTextureSupport,
  textureSupport,
} from "../../runtime/internal.ts";

/** Throws if the shader has an error. */
export function compileRecord(source: string, name = "test", options = {}) {
  const file = `${name}.shader.wgsl`;
  const { family, diagnostics } = compileShader(source, { file, targets: ["desktop"], ...options });
  if (!family) throw new Error(JSON.stringify(diagnostics, null, 2));
  return family.record;
}

const getTextureSupport = (record) =>
  decodeDeclarations(record).textures.some(isExtendedSlot)
    ? extendedTextureSupport
    : textureSupport;

export const defineFamilyFromRecord = (record) =>
  defineFamily(
    record.globals ? declareGlobals(record) : record,
    record.textures && getTextureSupport(record),
  );

export function compileFamily(source: string, name?: string, options = {}) {
  return defineFamilyFromRecord(compileRecord(source, name, options));
}

/** Returns a copy of `record` with invalid WGSL, to simulate a driver's compilation failure. */
export function createInvalidRecord(record) {
  const surface = { name: "surface", code: "fn surface(){not wgsl}", uses: [] };
  return { ...record, hash: `broken-${record.hash}`, code: [[surface]] };
}
