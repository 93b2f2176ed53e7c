/** Header diagnostics. A message without a `code` gets the error code of its line's key. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList, suggestName, toCamelCase } from "../diagnostics/suggest.ts";
import type { ShaderKind } from "./header.ts";
import { type DeclarationKey, HEADER_KEYS, type HeaderKey } from "./keys.ts";

const code = "shader-header-invalid";

/** Maps keywords of other shading languages and engines to their header equivalents. */
const SYNONYMS = new Map([
  ["uniform", "param"],
  ["float", "f32"],
  ["sampler2d", "color"],
  ["texture_2d<f32>", "color"],
  ["samplercube", "cube(color)"],
  ["texture_cube<f32>", "cube(color)"],
  ["cubemap", "cube(color)"],
  ["sampler3d", "volume(data)"],
  ["texture_3d<f32>", "volume(data)"],
  ["clamp-to-edge", "clamp"],
  ["repeat_disable", "clamp"],
  ["repeat_enable", "repeat"],
  ["wrap", "repeat"],
  ["mirror-repeat", "mirror"],
  ["point", "nearest"],
  ["filter_nearest", "nearest"],
  ["filter_linear", "linear"],
  ["bilinear", "linear"],
  ["trilinear", "linear"],
  ["int", "i32"],
  ["uint", "u32"],
  ["mat3", "mat3x3f"],
  ["mat4", "mat4x4f"],
  ["mat3x3<f32>", "mat3x3f"],
  ["mat4x4<f32>", "mat4x4f"],
  ["float3x3", "mat3x3f"],
  ["float4x4", "mat4x4f"],
  ["rgba", "colorAlpha"],
  ["boolean", "bool"],
  ["vec2<f32>", "vec2f"],
  ["vec3<f32>", "vec3f"],
  ["vec4<f32>", "vec4f"],
  ["float2", "vec2f"],
  ["float3", "vec3f"],
  ["float4", "vec4f"],
  ["additive", "add"],
  ["mul", "multiply"],
  ["premul", "premultiplied"],
  ["lequal", "less-equal"],
  ["gequal", "greater-equal"],
  ["disabled", "none"],
  ["off", "none"],
  ["zwrite", "depthWrite"],
  ["ztest", "depthCompare"],
  ["depthtest", "depthCompare"],
  ["depthfunc", "depthCompare"],
  ["side", "cull"],
  ["doublesided", "cull"],
  ["alpha", "blend"],
  ["transparent", "blend"],
  ["cutout", "mask"],
  ["pbr", "lit"],
  ["toon", "stylized"],
  ["true", "on"],
  ["false", "off"],
]);

/** Matches render state keys, which other engines put in the shader and we put in the material. */
const MATERIAL_KEY_PATTERN = /shadows?$|cutoff$|^stencil|bias$|order$|^next_?pass|^colorwrite/i;

function suggestKeyword(
  actual: string,
  keywords: readonly string[],
  fallbackHint = `use ${formatNameList(keywords)}`,
): string {
  const synonym = SYNONYMS.get(actual.toLowerCase());
  // A texture shape applies where its texel kind does.
  if (synonym && keywords.includes(synonym.replace(/\w+\((\w+)\)/, "$1")))
    return `did you mean \`${synonym}\`?`;
  return suggestName(actual, keywords, fallbackHint);
}

export const misplacedHeaderLine: DiagnosticMessage = {
  code,
  message: "this header line is below the first WGSL",
  hint: "move it to the top of the file, or start it with a plain `//` if it is a comment",
};

export function unknownKey(actual: string): DiagnosticMessage {
  const keys = HEADER_KEYS.map(({ name }) => name);
  const fallbackHint = `use ${formatNameList(keys)}; a comment starts with a plain \`//\``;
  const hint = MATERIAL_KEY_PATTERN.test(actual)
    ? "a material file sets that, with `castShadows`, `alphaCutoff`, `colorWrite`, `depthBias`, `stencil`, `renderOrder` or `nextPass`"
    : suggestKeyword(actual, keys, fallbackHint);
  return { code, message: `\`${actual}\` is not a header key`, hint };
}

export const stockOnlyKey = (name: string): DiagnosticMessage => ({
  code,
  message: `\`${name}\` is for the package's stock modules only`,
  hint: "remove the line; a project raises the cost caps with `costCapUnits` and `costCapFetches`",
});

export const invalidParamBytes = (
  bytes: number,
  exclusiveMin: number,
  max: number,
): DiagnosticMessage => ({
  message: `\`paramBytes\` must be a multiple of 16 above ${exclusiveMin} and at most ${max}, got ${bytes}`,
  hint: "round the size of the params up, or remove the line",
});

export const keyNotAllowedForKind = (key: HeaderKey, kind: ShaderKind): DiagnosticMessage => ({
  code,
  message: `a \`kind: ${kind}\` file cannot have \`${key.name}\``,
  hint: `remove the line: it belongs to ${formatNameList(key.kinds.map((other) => `kind: ${other}`))}`,
});

export const missingKey = (key: HeaderKey, kind: ShaderKind): DiagnosticMessage => ({
  code,
  message: `a \`kind: ${kind}\` file needs \`${key.name}\``,
  hint: `add a line such as \`//! ${key.example}\``,
});

export const duplicateKey = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is given twice`,
  hint: "keep one of the two lines",
});

export const unexpectedToken = (
  expected: string,
  actual: string,
  example: string,
): DiagnosticMessage => ({
  message: `expected ${expected}, found ${actual === "" ? "the end of the line" : `\`${actual}\``}`,
  hint: `write the line like \`//! ${example}\``,
});

export const unknownKeyword = (
  description: string,
  actual: string,
  keywords: readonly string[],
): DiagnosticMessage => ({
  message: actual === "" ? `${description} is missing` : `${description} cannot be \`${actual}\``,
  hint: suggestKeyword(actual, keywords),
});

export const boundsNotPositive = (bounds: number): DiagnosticMessage => ({
  message: `\`bounds\` must be a distance above 0 that fits in an \`f32\`, got ${bounds}`,
  hint: "specify the maximum distance that `vertex()` moves a vertex, in meters; it may be 0 if `vertex()` returns a `VertexOutput`",
});

export function nameNotCamelCase(name: string): DiagnosticMessage {
  const camelCaseName = toCamelCase(name);
  return {
    message: `\`${name}\` is not a camelCase name`,
    hint: /^[a-z][a-zA-Z\d]*$/.test(camelCaseName)
      ? `did you mean \`${camelCaseName}\`?`
      : "start with a letter from a to z, followed by ASCII letters and digits",
  };
}

export const reservedName = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is a reserved word in WGSL, so code could not reference it`,
  hint: `choose another name, such as \`${name}Value\``,
});

export const duplicateName = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is declared twice`,
  hint: "rename one: params, instance params, globals and textures share one namespace",
});

export const tooManyDeclarations = (key: DeclarationKey): DiagnosticMessage => ({
  message: `a shader can have at most ${key.maxCount} \`${key.name}\` lines`,
  hint: "pack maps into the channels of one texture, or the layers of an `array(...)` slot",
});

export const unsupportedDrawTextureShape = (shape: string): DiagnosticMessage => ({
  message: `a \`drawTexture\` cannot be ${shape === "array" ? "an" : "a"} ${shape}`,
  hint: "use `color`, `data`, `normal` or `hdr`, or declare a `texture` instead",
});

export const rawDisabled = (kind: ShaderKind): DiagnosticMessage => ({
  code: "shader-raw-disabled",
  message: `\`kind: ${kind}\` runs outside the sandbox, and this project does not allow that`,
  hint: 'set `"raw": true` in `shaderkiln.config.json` or in the plugin\'s options',
});
