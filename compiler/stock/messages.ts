/** Diagnostic messages for materials without a shader. `code` defaults to `material-invalid`. */

import { MAX_MATERIAL_TEXTURES } from "../../format/limits.ts";
import type { Param } from "../../format/param-types.ts";
import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList } from "../diagnostics/suggest.ts";
import type { StockFamily } from "./names.ts";

/** What each key requires in order to have an effect, matched by name prefix. */
const REQUIREMENTS: readonly (readonly [RegExp, string])[] = [
  [/^opacity/, 'an `alphaMode` of `"BLEND"` or `"MASK"`'],
  [/^uv/, "a map, such as `baseColorTexture`"],
  [/^normal/, "a `normalTexture`"],
  [/^occlusion/, "an `occlusionTexture`"],
];

export const outOfRange = ({ name, min, max }: Param): DiagnosticMessage => ({
  code: "material-shader-param-range",
  message: `\`${name}\` is outside its range`,
  hint:
    min === undefined ? "use a magnitude of at most 3.4e38" : `use a value from ${min} to ${max}`,
});

export const duplicateKey = (sourceKey: string, name: string): DiagnosticMessage => ({
  message: `\`${sourceKey}\` sets \`${name}\`, which another key has set`,
  hint: "remove one of the two keys",
});

export function createUnusedKeyWarning(
  sourceKey: string,
  name: string,
  family: StockFamily,
  isCar: boolean,
): DiagnosticMessage {
  const code = "material-field-ignored";
  if (family === "terrain") {
    const hint = "remove it, or move it into the material of a layer";
    return { code, message: `\`${sourceKey}\` has no effect in a terrain`, hint };
  }
  const requirement = isCar
    ? "an opaque, lit material, and a strength above 0"
    : (REQUIREMENTS.find(([prefix]) => prefix.test(name))?.[1] ??
      "`layers`, which defines a terrain");
  return {
    code,
    message: `\`${name}\` has no effect in this material`,
    hint: `it requires ${requirement}`,
  };
}

export const keyDroppedByLiteModule = (name: string, units: number): DiagnosticMessage => ({
  code: "shader-cost-high",
  message: `\`${name}\` has no effect: the full car paint shader costs ${units} units, above the hard cap, so the \`lite\` module is used`,
  hint: `raise \`costCapUnits\` to ${units}, or set \`flakeDensity\` or \`clearcoatOrangePeel\` to 0`,
});

export const invalidLayerCount = (count: number, limit: number): DiagnosticMessage => ({
  message: `the terrain has ${count} layers`,
  hint: `list 1 to ${limit} material files`,
});

export const missingLayerMaterial: DiagnosticMessage = {
  message: "the layer names no material",
  hint: 'add `"material": "./name.material.json"`, with a path relative to this file',
};

export const notMaterialFile = (path: string): DiagnosticMessage => ({
  message: `\`${path}\` is not a material file`,
  hint: "use the path of a `.material.json` file, and set the layer's textures in that file",
});

export const missingFilesOption: DiagnosticMessage = {
  message: "cannot read the layer's material without the `files` option",
  hint: "pass `files` to `compileMaterial()`",
};

export const invalidLayerMaterial = (path: string, key: string): DiagnosticMessage => ({
  message: `\`${path}\` has \`${key}\`, so it cannot be a layer`,
  hint: "a layer must be a plain material, with only factors and textures",
});

export const reversedRange = (name: string): DiagnosticMessage => ({
  message: `the start of the \`${name}\` range is greater than its end`,
  hint: "write the smaller number first",
});

export const unusedLayerKeys = (names: readonly string[]): DiagnosticMessage => ({
  code: "material-field-ignored",
  message: `a terrain ignores this material's ${formatNameList(names, "and")}`,
  hint: "a layer supports a base color, roughness, metalness, a normal map, and occlusion that is packed into an `ormTexture`; its `tileSize` sets their scale",
});

export const unsupportedBase = (key: string, kind: string, shader: string): DiagnosticMessage => ({
  message: `\`${key}\` selects the ${kind} shader, which cannot be the base of the shader \`${shader}\``,
  hint: "`surface_base()` supports only the keys of a plain material; remove this key, or remove `shader` and draw it as this material's `nextPass`",
});

export const tooManyTextures = (
  shader: string,
  shaderCount: number,
  baseCount: number,
): DiagnosticMessage => ({
  message: `the shader \`${shader}\` has ${shaderCount} texture slots and this base has ${baseCount}, but a material can have at most ${MAX_MATERIAL_TEXTURES}: WebGPU's default limit is 16 sampled textures per stage, and the renderer uses the rest`,
  hint: `reduce the shader to ${MAX_MATERIAL_TEXTURES - baseCount} slots, or give the base no map except \`baseColorTexture\`, which takes 1 slot`,
});
