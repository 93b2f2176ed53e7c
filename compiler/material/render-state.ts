/** Reads the render state keys of a material file into the fields of its record. */

import { applyAlphaMode } from "../../format/alpha-mode.ts";
import { resolveAlphaPrepassState } from "../../format/alpha-prepass.ts";
import type { HostCapability } from "../../format/host-capabilities.ts";
import type { AlphaMode, MaterialRecord } from "../../format/record.ts";
import { type DepthBiasState, type DepthWriteMode, isBlended } from "../../format/render-state.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import {
  checkKeys,
  expectJsonType,
  expectKeyword,
  type JsonNode,
  type TypedJsonNode,
  toPlainValue,
} from "../json/read.ts";
import { COMPARE_FUNCTIONS, CULL_MODES, DEPTH_WRITE_MODES } from "../render-state-keywords.ts";
import { isStockName } from "../stock/names.ts";
import { ignoredKey } from "./messages.ts";
import {
  ALPHA_MODES,
  DEPTH_BIAS_FIELDS,
  type FieldSchemas,
  type NumberSchema,
  RENDER_ORDER_SCHEMA,
  STENCIL_FACE_FIELDS,
  STENCIL_VALUE_FIELDS,
} from "./render-state-keys.ts";
import * as messages from "./render-state-messages.ts";
import type { FamilyDeclarations, ResolvedMaterialShader } from "./values.ts";

type JsonObject = TypedJsonNode<"object">;
type RecordFields = Omit<MaterialRecord, "name">;
type KeyReader = (json: JsonNode, report: DiagnosticCallback) => RecordFields;

/** glTF writes them in upper case. */
const ALPHA_MODE_KEYWORDS = [...ALPHA_MODES, ...ALPHA_MODES.map((mode) => mode.toUpperCase())];
const STENCIL_FACES = ["front", "back"];

/** The keys whose meaning does not depend on the shader. */
const KEY_READERS: Readonly<Record<string, KeyReader>> = {
  cull: (json, report) => ({ cull: expectKeyword(json, CULL_MODES, "`cull`", report) }),
  depthWrite: (json, report) => ({ depthWrite: readDepthWrite(json, report) }),
  alphaPrepass: (json, report) =>
    expectJsonType(json, "boolean", "`alphaPrepass`", report)?.value
      ? { alphaPrepass: true, depthWrite: "prepass" }
      : {},
  depthCompare: (json, report) => ({
    depthCompare: expectKeyword(json, COMPARE_FUNCTIONS, "`depthCompare`", report),
  }),
  colorWrite: (json, report) =>
    expectJsonType(json, "boolean", "`colorWrite`", report)?.value ? {} : { colorWrite: false },
  depthBias: (json, report) => ({ depthBias: readDepthBias(json, report) }),
  renderOrder: (json, report) => ({
    renderOrder: readNumber(json, "renderOrder", RENDER_ORDER_SCHEMA, report),
  }),
  stencil: readStencil,
};

/** `resolved` is undefined if the shader has an error. */
export function readRenderState(
  root: JsonObject,
  resolved: ResolvedMaterialShader | undefined,
  report: DiagnosticCallback,
): RecordFields {
  const fields: RecordFields = {};
  for (const [name, readKey] of Object.entries(KEY_READERS)) {
    const json = root.properties.get(name)?.value;
    if (json) Object.assign(fields, readKey(json, report));
  }
  // A stock material's `alphaMode` has already selected its module.
  if (resolved && !isStockName(resolved.shader))
    Object.assign(fields, { alphaMode: readAlphaMode(root, resolved.family, report) });
  if (resolved) {
    const family = applyAlphaMode(resolved.family, fields.alphaMode);
    Object.assign(fields, reconcileWithShader(root, fields, family, report));
  }
  return omitUndefined({ ...fields, requires: findRequirements(root, fields) });
}

/** Checks the keys against the header, and keeps a default value where it overrides the header. */
function reconcileWithShader(
  { properties }: JsonObject,
  fields: RecordFields,
  family: FamilyDeclarations,
  report: DiagnosticCallback,
): RecordFields {
  const getValue = (name: string): JsonNode => properties.get(name)?.value as JsonNode;
  const [doubleSided, castShadows] = ["doubleSided", "castShadows"].map(
    (name) => properties.has(name) && toPlainValue(getValue(name)),
  );
  const isSingleSided = properties.has("doubleSided") && doubleSided === false;
  const { cull = isSingleSided && family.cull === "none" ? "back" : undefined } = fields;
  if (doubleSided === true && cull && cull !== "none")
    report(getValue("cull"), messages.cullContradictsDoubleSided(cull));
  const { alphaPrepass } = fields;
  if (alphaPrepass && !isBlended(family))
    report(getValue("alphaPrepass"), messages.alphaPrepassWhenUnblended);
  else if (fields.depthWrite === "prepass" && !isBlended(family))
    report(getValue("depthWrite"), messages.prepassWhenUnblended);
  const depthWrite = properties.get("depthWrite")?.value;
  if (alphaPrepass && depthWrite && toPlainValue(depthWrite) !== "prepass")
    report(depthWrite, messages.depthWriteContradictsAlphaPrepass);
  const castsByDefault = resolveAlphaPrepassState(family, { ...fields, cull }).castShadows;
  const canCast = alphaPrepass || !isBlended(family);
  const forcesShadows = castShadows === true && !castsByDefault && canCast;
  return { cull, castShadows: forcesShadows || undefined };
}

function findRequirements(root: JsonObject, fields: RecordFields): HostCapability[] | undefined {
  const isRequired: Partial<Record<HostCapability, unknown>> = {
    depthPrepass: fields.depthWrite === "prepass",
    renderOrder: fields.renderOrder,
    nextPass: root.properties.has("nextPass"),
    stencil: fields.stencil,
  };
  const names = (Object.keys(isRequired) as HostCapability[]).filter((name) => isRequired[name]);
  return names.length > 0 ? names : undefined;
}

function readAlphaMode(
  { properties }: JsonObject,
  family: FamilyDeclarations,
  report: DiagnosticCallback,
): AlphaMode | undefined {
  const property = properties.get("alphaMode");
  if (!property) return undefined;
  const { key, value: json } = property;
  const keyword = expectKeyword(json, ALPHA_MODE_KEYWORDS, "`alphaMode`", report);
  const mode = keyword?.toLowerCase() as AlphaMode | undefined;
  if (!mode) return undefined;
  const { name, blend = "opaque" } = family;
  if (!ALPHA_MODES.includes(blend as AlphaMode)) {
    // An exporter writes `BLEND` for every kind of blending.
    if (mode === "blend") report(key, ignoredKey("alphaMode", family));
    else report(json, messages.alphaModeNotOverridable(name, blend));
    return undefined;
  }
  if (mode !== "blend" && (family.readsColor || family.readsDepth))
    report(json, messages.alphaModeHidesScene(name, mode));
  return mode;
}

function readDepthWrite(json: JsonNode, report: DiagnosticCallback): DepthWriteMode | undefined {
  if (json.type === "boolean") return json.value ? "on" : "off";
  return expectKeyword(json, DEPTH_WRITE_MODES, "`depthWrite`", report);
}

function readDepthBias(json: JsonNode, report: DiagnosticCallback): DepthBiasState | undefined {
  let values: Partial<Record<keyof typeof DEPTH_BIAS_FIELDS, number>> = {};
  if (json.type === "number") {
    const constant = readNumber(json, "depthBias", DEPTH_BIAS_FIELDS.constant, report) ?? 0;
    // A constant alone does not cover the rounding error of a surface that is viewed at an angle.
    values = { constant, slopeScale: Math.sign(constant) };
  } else if (json.type === "object") values = readFields(json, DEPTH_BIAS_FIELDS, [], report);
  else report(json, messages.invalidDepthBias);
  const { constant, slopeScale, clamp } = values;
  if (!constant && !slopeScale) return undefined;
  return omitUndefined({
    depthBias: constant,
    depthBiasSlopeScale: slopeScale,
    depthBiasClamp: clamp,
  });
}

function readStencil(json: JsonNode, report: DiagnosticCallback): RecordFields {
  const object = expectJsonType(json, "object", "`stencil`", report);
  if (!object) return {};
  let hasErrors = false;
  const reportError: DiagnosticCallback = (span, message) => {
    hasErrors = true;
    report(span, message);
  };
  const schemas = { ...STENCIL_VALUE_FIELDS, ...STENCIL_FACE_FIELDS };
  const { reference, readMask, writeMask, ...bothFaces } = readFields<
    GPUStencilFaceState & Partial<Record<keyof typeof STENCIL_VALUE_FIELDS, number>>
  >(object, schemas, STENCIL_FACES, reportError);
  const faces = STENCIL_FACES.map((name) => readStencilFace(object, name, bothFaces, reportError));
  const keywords = faces.flatMap((face) => Object.values(face));
  const openingBrace = { ...object, end: object.start + 1 };
  if (hasErrors) return {};
  if (keywords.length === 0) report(openingBrace, messages.stencilHasNoEffect);
  if (keywords.includes("replace") && reference === undefined)
    report(openingBrace, messages.missingStencilReference);
  return {
    stencil: omitUndefined({
      stencilFront: faces[0],
      stencilBack: faces[1],
      stencilReadMask: readMask,
      stencilWriteMask: writeMask,
    }),
    stencilReference: reference ?? 0,
  };
}

/** Omits the defaults, `always` and `keep`. */
function readStencilFace(
  stencil: JsonObject,
  name: string,
  bothFaces: GPUStencilFaceState,
  report: DiagnosticCallback,
): GPUStencilFaceState {
  const json = stencil.properties.get(name)?.value;
  const object = json && expectJsonType(json, "object", `\`${name}\``, report);
  const overrides = object && readFields<object>(object, STENCIL_FACE_FIELDS, [], report);
  return Object.fromEntries(
    Object.entries({ ...bothFaces, ...overrides }).filter(
      ([, keyword]) => keyword !== "always" && keyword !== "keep",
    ),
  );
}

/** Returns the values in the order of `schemas`, so that equal states have one pipeline key. */
function readFields<Values>(
  object: JsonObject,
  schemas: FieldSchemas,
  otherKeys: readonly string[],
  report: DiagnosticCallback,
): Values {
  checkKeys(object, [...Object.keys(schemas), ...otherKeys], report);
  const entries = Object.entries(schemas).flatMap(([name, schema]) => {
    const json = object.properties.get(name)?.value;
    if (!json) return [];
    const value =
      "enum" in schema
        ? expectKeyword(json, schema.enum, `\`${name}\``, report)
        : readNumber(json, name, schema, report);
    return [[name, value]];
  });
  return Object.fromEntries(entries);
}

function readNumber(
  json: JsonNode,
  name: string,
  schema: NumberSchema,
  report: DiagnosticCallback,
): number | undefined {
  const value = expectJsonType(json, "number", `\`${name}\``, report)?.value;
  if (value === undefined) return undefined;
  const hasType = schema.type === "number" || Number.isInteger(value);
  if (hasType && value >= schema.minimum && value <= schema.maximum) return value;
  report(json, messages.numberOutOfRange(name, value, schema));
  return undefined;
}

function omitUndefined<Fields extends object>(fields: Fields): Fields {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Fields;
}
