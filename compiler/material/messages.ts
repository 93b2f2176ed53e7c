/** Material diagnostics. A message without a `code` is reported as `material-invalid`. */

import { decodeDeclarations, decodeGlobals } from "../../format/decode.ts";
import type { Param, ParamLayout, ParamValue } from "../../format/param-types.ts";
import type { TextureSlot } from "../../format/record.ts";
import { callsSurfaceBase } from "../../format/surface-base.ts";
import { getSlotShape } from "../../format/texture-formats.ts";
import { getComponentCount } from "../../format/value-layout.ts";
import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList, suggestName } from "../diagnostics/suggest.ts";
import { findHeaderKey } from "../header/keys.ts";
import { describeLengthMismatch, formatParamValue } from "../header/param-messages.ts";
import { getStockKeyNames } from "../stock/keys.ts";
import type { FamilyDeclarations } from "./values.ts";

const SCALAR_SYNTAX = {
  f32: "a number",
  f16: "a number",
  i32: "a 32-bit integer",
  u32: "an integer from 0 to 4294967295",
  bool: "`true` or `false`",
};

function describeJsonSyntax(layout: ParamLayout): string {
  if (layout.kind === "array")
    return `an array of ${layout.count} elements, each ${describeJsonSyntax(layout.element)}`;
  const count = getComponentCount(layout);
  const hexForms = count === 3 ? '`"#RRGGBB"` or `"#RGB"`' : '`"#RRGGBBAA"` or `"#RRGGBB"`';
  if (layout.isColor) return `an array of ${count} linear numbers without quotes, or ${hexForms}`;
  if (layout.columns > 1) return `an array of ${count} numbers, column by column`;
  if (count > 1) return `an array of ${count} numbers, without quotes`;
  return `${SCALAR_SYNTAX[layout.scalar]}, without quotes`;
}

function getSettableNames(family: FamilyDeclarations): string[] {
  const { params, textures } = decodeDeclarations(family);
  return [...params, ...textures].map(({ name }) => name);
}

export const missingShader: DiagnosticMessage = {
  code: "material-shader-missing",
  message: "the material has `params`, and names no shader",
  hint: 'add `"shader": "./name.shader.wgsl"`, with the path from this file',
};

export const notShaderFile = (path: string): DiagnosticMessage => ({
  message: `\`${path}\` is not a shader file`,
  hint: "give the path of a file that ends in `.shader.wgsl`",
});

export const postShaderInMaterial = (shader: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `the shader \`${shader}\` is a screen effect (\`kind: post\`), which no material can name`,
  hint: "list it in a scene's `screenEffects`, or import it and pass it to `screenEffects()`",
});

export function unknownParam(name: string, family: FamilyDeclarations): DiagnosticMessage {
  const names = getSettableNames(family);
  const fallbackHint =
    names.length > 0
      ? `it has ${formatNameList(names, "and")}`
      : `declare it in the shader's header, as in \`//! param ${name}: f32 = 0\``;
  return {
    code: "material-shader-param-unknown",
    message: `the shader \`${family.name}\` has no param \`${name}\``,
    hint:
      explainCodeOnlyName(name, family) ??
      explainBaseKey(name, family) ??
      suggestName(name, names, fallbackHint),
  };
}

function explainBaseKey(name: string, family: FamilyDeclarations): string | undefined {
  const key = name.replace(/^base\./, "");
  if (!callsSurfaceBase(family) || !getStockKeyNames().includes(key)) return undefined;
  return `\`${key}\` is a key of the base: move it out of \`params\`, next to \`shader\``;
}

function explainCodeOnlyName(name: string, family: FamilyDeclarations): string | undefined {
  const hasName = (param: Param): boolean => param.name === name;
  if (decodeGlobals(family).some(hasName))
    return `\`${name}\` is a \`global\`: set it in code, with \`setGlobals()\``;
  if (!decodeDeclarations(family).instances.some(hasName)) return undefined;
  return `\`${name}\` is an \`instance\` param: set it on each mesh, in code`;
}

export const paramTypeMismatch = (
  { name, type, layout }: Param,
  value: unknown,
): DiagnosticMessage => ({
  code: "material-shader-param-range",
  message: `this value does not match the type of \`${name}\`, which is \`${type}\`${describeLengthMismatch(type, value)}`,
  hint: `write ${describeJsonSyntax(layout)}`,
});

export const paramOutOfRange = (
  { name, min, max }: Param,
  value: ParamValue,
): DiagnosticMessage => ({
  code: "material-shader-param-range",
  ...(min === undefined
    ? {
        message: `\`${name}\` is too large for an \`f32\``,
        hint: "use a magnitude of at most 3.4e38",
      }
    : {
        message: `\`${name}\` is outside its range, ${min} to ${max}: got ${formatParamValue(value)}`,
        hint: "change the value, or widen the range in the shader's header",
      }),
});

export const invalidTextureValue = ({ name, shape }: TextureSlot): DiagnosticMessage => ({
  message: `\`${name}\` is a texture, so it takes ${getSlotShape(shape).isLayered || shape === "cube" ? "strings" : "one string"}`,
  hint: 'give the path of an image, or a built-in texture such as `"white"`',
});

export const invalidLayerCount = (
  { name }: TextureSlot,
  count: number,
  limit: number,
): DiagnosticMessage => ({
  code: "material-shader-param-range",
  message: `\`${name}\` has ${count} layers`,
  hint: `list 1 to ${limit} textures`,
});

export const invalidFaceCount = (
  { name }: TextureSlot,
  count: number,
  expectedCount: number,
): DiagnosticMessage => ({
  code: "material-shader-param-range",
  message: `\`${name}\` is a cube, so it takes ${expectedCount} faces, got ${count}`,
  hint: "list one image per face, in the order +X, -X, +Y, -Y, +Z, -Z",
});

export const fractionOutOfRange = (name: string, value: number): DiagnosticMessage => ({
  message: `\`${name}\` is outside its range, 0 to 1: got ${value}`,
  hint: "give a number from 0 to 1",
});

export const emptyMeshes: DiagnosticMessage = {
  message: "`meshes` is empty, so the material could draw nothing",
  hint: 'remove the key, which means `["static"]`',
};

export const cannotDrawParticles = (shader: string, reason: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `the shader \`${shader}\` cannot draw particles: ${reason}`,
  hint: "use a shader with `blend: blend` or `blend: add`, and without `billboard`: particles already face the camera",
});

export const ignoredKey = (
  name: string,
  family: FamilyDeclarations | undefined,
): DiagnosticMessage => ({
  code: "material-field-ignored",
  message: `\`${name}\` does nothing in a material that has a shader`,
  hint:
    misplacedParam(name, family)?.hint ??
    "remove it, or start the shader's surface from `surface_base(in)`, or give the shader a param for it",
});

export function misplacedParam(
  name: string,
  family: FamilyDeclarations | undefined,
): DiagnosticMessage | undefined {
  if (!family || !getSettableNames(family).includes(name)) return undefined;
  return {
    message: `\`${name}\` is one of the shader's params, not a key of the material`,
    hint: `move it into \`params\`, as in \`"params": { "${name}": … }\``,
  };
}

/** For a header setting such as `blend`, which other engines put in the material. */
export function misplacedSetting(name: string): DiagnosticMessage | undefined {
  const key = findHeaderKey(name);
  if (!key || key.valueKind === "declaration" || !key.kinds.includes("surface")) return undefined;
  return {
    message: `\`${name}\` is set by the shader, and is not a key of the material`,
    hint: `remove it, and give the shader's header a line such as \`//! ${key.example}\``,
  };
}
