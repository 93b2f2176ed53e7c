/** Compiles a shader and a material file with stock keys, and links them as an emitted module does. */

import { expect } from "vitest";
import { compileMaterial, stockFamily } from "../../compiler/index.ts";
import { defineMaterial, withAlphaMode, withSurfaceBase } from "../../runtime/internal.ts";
import { compileFamily, defineFamilyFromRecord } from "../support/records.ts";
import { formatHeader } from "../support/shaders.ts";

/** Returns a shader whose `surface()` runs `body` on `s`, the surface of its base. */
export const createBaseShader = (body = "", header = "", extraCode = "") =>
  `${formatHeader(header)}${extraCode}
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_base(in);
  ${body}
  return s;
}`;

export const createBaseFamily = (...source: Parameters<typeof createBaseShader>) =>
  compileFamily(createBaseShader(...source));

export const ALL_MAPS = {
  baseColorTexture: "white",
  metallicRoughnessTexture: "white",
  normalTexture: "flat",
  occlusionTexture: "white",
  emissiveTexture: "white",
};

export function defineBaseMaterial(family, keys: object, meshes?) {
  const text = JSON.stringify({ shader: "test.shader.wgsl", ...keys });
  const { diagnostics, material } = compileMaterial(text, { family: () => family.record });
  expect(diagnostics).toEqual([]);
  const { surfaceBase, record } = material;
  const base = surfaceBase && defineFamilyFromRecord(stockFamily(surfaceBase).record);
  return defineMaterial(
    withAlphaMode(withSurfaceBase(family, base), record.alphaMode),
    record,
    meshes,
  );
}
