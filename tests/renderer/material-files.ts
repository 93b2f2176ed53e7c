/** Compiles the keys of a material file into a runtime material, as an emitted module does. */

import { expect } from "vitest";
import { compileMaterial, stockFamily } from "../../compiler/index.ts";
import {
  asNextPass,
  defineMaterial,
  particlesMesh,
  skinnedMesh,
  staticMesh,
  withAlphaMode,
  withSurfaceBase,
} from "../../runtime/internal.ts";
import { defineFamilyFromRecord } from "../support/records.ts";

const MESH_KINDS = { static: staticMesh, skinned: skinnedMesh, particles: particlesMesh };

/** `nextPass` is a material, not a path. */
export function defineMaterialFile(family, { nextPass, ...keys }) {
  const text = JSON.stringify({
    shader: "test.shader.wgsl",
    nextPass: nextPass && "next.material.json",
    ...keys,
  });
  const { diagnostics, material } = compileMaterial(text, { family: () => family.record });
  expect(diagnostics).toEqual([]);
  const { record, surfaceBase } = material;
  const base = surfaceBase && defineFamilyFromRecord(stockFamily(surfaceBase).record);
  return defineMaterial(
    withAlphaMode(withSurfaceBase(family, base), record.alphaMode),
    { ...record, nextPass: nextPass && asNextPass(nextPass) },
    record.meshes?.map((kind) => MESH_KINDS[kind]),
  );
}
