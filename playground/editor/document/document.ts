/** The editor's document model. Its keys are stored in share links. */

import type { Family, ParamInfo, TextureInfo } from "shaderkiln/compiler";
import { isInRange, toParamValue } from "shaderkiln/runtime";
import type { Shape } from "../preview/shapes.ts";

export type EditorParamValue = ParamInfo["default"];
export type InputDeclaration = ParamInfo | TextureInfo;

export interface ShaderDocument {
  /** Base name of the shader and material files, without a suffix. */
  name: string;
  code: string;
  shape: Shape;
  target: "web" | "desktop";
  doubleSided: boolean;
  /** Overrides of the header's defaults. A value that is invalid for its declaration is ignored. */
  values: Map<string, unknown>;
}

export const BUILTIN_TEXTURES = ["white", "black", "flat", "builtin:noise"];

function getDeclarations({ params, instances, globals, textures }: Family): InputDeclaration[] {
  return [...params, ...instances, ...globals, ...textures];
}

/** Returns the override for `declaration` in material file format, if there is a valid one. */
function getOverride(
  { values }: ShaderDocument,
  declaration: InputDeclaration,
): EditorParamValue | string | undefined {
  const value = values.get(declaration.name);
  if ("texels" in declaration) return BUILTIN_TEXTURES.find((texture) => texture === value);
  const { name, type, offset, min, max } = declaration;
  const paramValue = toParamValue(type, value);
  const isValid =
    paramValue !== undefined && isInRange([name, type, offset, paramValue, min, max], paramValue);
  return isValid ? (value as EditorParamValue | string) : undefined;
}

export function getCurrentValue(
  shaderDocument: ShaderDocument,
  declaration: InputDeclaration,
): EditorParamValue | string {
  return getOverride(shaderDocument, declaration) ?? declaration.default;
}

/** Deletes the override of each declaration whose default changed, so that the edit is visible. */
export function clearStaleOverrides(
  { values }: ShaderDocument,
  previousFamily: Family,
  nextFamily: Family,
): void {
  const previousDefaults = new Map(
    getDeclarations(previousFamily).map((declaration) => [
      declaration.name,
      `${declaration.default}`,
    ]),
  );
  for (const { name, default: value } of getDeclarations(nextFamily)) {
    if (previousDefaults.has(name) && previousDefaults.get(name) !== `${value}`)
      values.delete(name);
  }
}

/** Sanitizes `text` to a file name that is valid on every platform. */
export function toFileName(text: string): string {
  return text.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 64) || "untitled";
}

export function getShaderFileName({ name }: ShaderDocument): string {
  return `${name}.shader.wgsl`;
}

/** Returns a material file to save next to the shader. It omits instance params and globals. */
export function serializeMaterial(
  shaderDocument: ShaderDocument,
  { params, textures }: Family,
): string {
  const overrides = [...params, ...textures].map((declaration) => [
    declaration.name,
    getOverride(shaderDocument, declaration),
  ]);
  const material = {
    shader: `./${getShaderFileName(shaderDocument)}`,
    params: Object.fromEntries(overrides),
    doubleSided: shaderDocument.doubleSided || undefined,
  };
  return `${JSON.stringify(material, undefined, 2)}\n`;
}
