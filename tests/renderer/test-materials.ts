/** Compiles small surface shaders into materials for renderer tests. */

import { mesh, plane } from "../../renderer/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { compileFamily } from "../support/records.ts";
import { createLightingFunctions, createSurfaceShader, formatHeader } from "../support/shaders.ts";

/** Compiles a shader whose `surface()` runs `body` on `s`. `header` lists its `//!` lines. */
export function createFamily(header: string[], body: string, extraCode = "") {
  return compileFamily(createSurfaceShader(body, formatHeader(header) + extraCode));
}

export function createMaterial(header: string[], body: string, record = {}, extraCode = "") {
  return defineMaterial(createFamily(header, body, extraCode), { name: "test", ...record });
}

/** Creates an unlit material whose color is the `vec3f` `expression`. */
export function createUnlitMaterial(
  expression: string,
  header: string[] = [],
  record = {},
  extraCode = "",
) {
  return createMaterial(
    ["model: unlit", ...header],
    `s.baseColor = ${expression};`,
    record,
    extraCode,
  );
}

/** Creates a stylized material from the expressions that `light()` and `ambient()` return. */
export const createStylizedMaterial = (light: string, ambient?: string, body = "", record = {}) =>
  createMaterial(["model: stylized"], body, record, createLightingFunctions(light, ambient));

/** Creates a white Lambertian material with no specular term. */
export const createMatteMaterial = (record = {}) =>
  createMaterial([], "s.baseColor = vec3f(1); s.specular = 0;", record);

/** Creates a quad that fills the default camera of `createTestView`. */
export const createQuad = (material, options = {}) =>
  mesh(plane({ width: 2, height: 2 }), material, options);
