/** Reads a JSON `params` object and validates it against a shader's header. */

import { decodeDeclarations } from "../../format/decode.ts";
import { CUBE_FACE_COUNT, MAX_LAYERS } from "../../format/limits.ts";
import { isInRange, type Param, type ParamValue, toParamValue } from "../../format/param-types.ts";
import type {
  FamilyRecord,
  MaterialRecord,
  TextureName,
  TextureSlot,
} from "../../format/record.ts";
import { getSlotShape } from "../../format/texture-formats.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import { checkColorScale } from "../header/color-scale.ts";
import { flattenMatrixColumns } from "../header/param-syntax.ts";
import { type JsonNode, type TypedJsonNode, toPlainValue } from "../json/read.ts";
import type { FileResolver } from "../options.ts";
import { resolveSlotTexture } from "../slot-sources.ts";
import * as messages from "./messages.ts";

/** The fields of a family record that a material is validated against. */
export type FamilyDeclarations = Pick<
  FamilyRecord,
  | "name"
  | "kind"
  | "params"
  | "instances"
  | "globals"
  | "textures"
  | "model"
  | "blend"
  | "cull"
  | "depthWrite"
  | "depthCompare"
  | "bounds"
  | "extensions"
  | "readsColor"
  | "readsDepth"
>;

/** A material's resolved shader, and the material record fields that depend on that shader. */
export interface ResolvedMaterialShader {
  readonly shader: string;
  /** The stock module that `surface_base()` runs. `family` then includes its declarations. */
  readonly surfaceBase?: string;
  readonly family: FamilyDeclarations;
  readonly record: Omit<MaterialRecord, "name">;
}

export function readMaterialValues(
  object: TypedJsonNode<"object">,
  family: FamilyDeclarations,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): NonNullable<MaterialRecord["values"]> {
  const values: Record<string, ParamValue | TextureName | readonly TextureName[]> = {};
  const { params, textures } = decodeDeclarations(family);
  for (const [name, { key, value: json }] of object.properties) {
    const param = params.find((candidate) => candidate.name === name);
    const slot = textures.find((candidate) => candidate.name === name);
    const value = param
      ? readParamValue(json, param, report)
      : slot && readTextureValue(json, slot, files, report);
    if (value !== undefined) values[name] = value;
    if (!param && !slot) report(key, messages.unknownParam(name, family));
  }
  return values;
}

export function readParamValue(
  json: JsonNode,
  param: Param,
  report: DiagnosticCallback,
  createRangeError: (
    param: Param,
    value: ParamValue,
  ) => DiagnosticMessage = messages.paramOutOfRange,
): ParamValue | undefined {
  const writtenValue = flattenMatrixColumns(param.layout, toPlainValue(json));
  const value = toParamValue(param.type, writtenValue);
  if (value === undefined) report(json, messages.paramTypeMismatch(param, writtenValue));
  else if (!isInRange(param, value)) report(json, createRangeError(param, value));
  else {
    checkColorScale(param, value, json, report);
    return value;
  }
  return undefined;
}

export function readTextureValue(
  json: JsonNode,
  slot: TextureSlot,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): TextureName | TextureName[] | undefined {
  const readLayer = (layer: JsonNode): TextureName | undefined => {
    const texture =
      layer.type === "string"
        ? resolveSlotTexture(slot, layer.value, layer !== json, layer.source.file, files)
        : messages.invalidTextureValue(slot);
    if (typeof texture === "string") return texture;
    report(layer, { ...texture, code: "material-shader-param-range" });
    return undefined;
  };
  const isCube = slot.shape === "cube";
  const takesList = isCube || getSlotShape(slot.shape).isLayered;
  if (!takesList || json.type !== "array") return readLayer(json);
  if (isCube && json.items.length !== CUBE_FACE_COUNT) {
    report(json, messages.invalidFaceCount(slot, json.items.length, CUBE_FACE_COUNT));
    return undefined;
  }
  if (json.items.length === 0 || json.items.length > MAX_LAYERS) {
    report(json, messages.invalidLayerCount(slot, json.items.length, MAX_LAYERS));
    return undefined;
  }
  return json.items.flatMap((layer) => readLayer(layer) ?? []);
}
