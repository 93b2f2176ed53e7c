/** Reads a material file's `samplers`, which overrides the sampler options of texture slots. */

import { decodeDeclarations } from "../../format/decode.ts";
import type { MaterialRecord, TextureSlot } from "../../format/record.ts";
import type { SamplerOptions } from "../../format/samplers.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList, suggestName } from "../diagnostics/suggest.ts";
import { checkKeys, expectJsonType, expectKeyword, type JsonNode } from "../json/read.ts";
import {
  ADDRESS_MODES,
  checkAnisotropy,
  FILTER_MODES,
  MAX_ANISOTROPY,
  toFilterOptions,
  toWrapOptions,
  WRAP_MODES,
} from "../sampler-keywords.ts";
import { isStockName } from "../stock/names.ts";
import type { FieldSchemas } from "./render-state-keys.ts";
import type { FamilyDeclarations } from "./values.ts";

const AXES = ["U", "V", "W"] as const;

const SAMPLER_FIELDS: FieldSchemas = {
  wrap: { enum: WRAP_MODES, description: "How a coordinate outside [0, 1] is read, on all axes." },
  wrapU: { enum: WRAP_MODES, description: "Overrides `wrap` for U." },
  wrapV: { enum: WRAP_MODES, description: "Overrides `wrap` for V." },
  wrapW: { enum: WRAP_MODES, description: "Overrides `wrap` for the depth of a volume." },
  filter: { enum: FILTER_MODES, description: "`nearest` blends neither texels nor mipmap levels." },
  anisotropy: {
    type: "integer",
    minimum: 1,
    maximum: MAX_ANISOTROPY,
    default: 1,
    description: "The maximum ratio of anisotropic filtering. It requires the `linear` filter.",
  },
};

/** The JSON Schema of one slot's entry in `samplers`. */
export const SAMPLER_SCHEMA: { readonly properties: FieldSchemas } & Record<string, unknown> = {
  type: "object",
  additionalProperties: false,
  properties: SAMPLER_FIELDS,
};

function unknownSlot(name: string, family: FamilyDeclarations): DiagnosticMessage {
  const names = decodeDeclarations(family).textures.map((slot) => slot.name);
  const isStock = isStockName(family.name);
  const listHint = names.length > 0 ? `use ${formatNameList(names)}` : "remove this entry";
  return {
    message: `${isStock ? "this material" : `\`${family.name}\``} has no texture slot \`${name}\``,
    hint: suggestName(name, names, isStock ? `set that texture too, or ${listHint}` : listHint),
  };
}

/** `family` is undefined if the shader has an error. */
export function readSamplers(
  json: JsonNode,
  family: FamilyDeclarations | undefined,
  report: DiagnosticCallback,
): MaterialRecord["samplers"] {
  const object = expectJsonType(json, "object", "`samplers`", report);
  if (!object || !family) return undefined;
  const samplers: Record<string, SamplerOptions> = {};
  for (const [name, { key, value }] of object.properties) {
    const slot = decodeDeclarations(family).textures.find((candidate) => candidate.name === name);
    if (slot) samplers[name] = readSamplerOptions(value, slot, report);
    else report(key, unknownSlot(name, family));
  }
  return samplers;
}

function readSamplerOptions(
  json: JsonNode,
  slot: TextureSlot,
  report: DiagnosticCallback,
): SamplerOptions {
  const object = expectJsonType(json, "object", `the sampler of \`${slot.name}\``, report);
  if (!object) return {};
  checkKeys(object, Object.keys(SAMPLER_FIELDS), report);
  const readKeyword = <Keyword extends string>(
    name: string,
    keywords: readonly Keyword[],
  ): Keyword | undefined => {
    const value = object.properties.get(name)?.value;
    return value && expectKeyword(value, keywords, `\`${name}\``, report);
  };
  const wrap = readKeyword("wrap", WRAP_MODES);
  const filter = readKeyword("filter", FILTER_MODES);
  const options = { ...(wrap && toWrapOptions(wrap)), ...(filter && toFilterOptions(filter)) };
  for (const axis of AXES) {
    const mode = readKeyword(`wrap${axis}`, WRAP_MODES);
    if (mode) options[`addressMode${axis}`] = ADDRESS_MODES[mode];
  }
  const anisotropyJson = object.properties.get("anisotropy")?.value;
  const anisotropy =
    anisotropyJson && expectJsonType(anisotropyJson, "number", "`anisotropy`", report);
  if (!anisotropy) return options;
  const error = checkAnisotropy(anisotropy.value, filter ?? slot.sampler?.minFilter);
  if (error) report(anisotropy, error);
  return { ...options, maxAnisotropy: anisotropy.value };
}
