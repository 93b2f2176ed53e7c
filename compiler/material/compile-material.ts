/** Parses a `*.material.json` file and validates it against its shader or stock module. */

import { applyAlphaMode } from "../../format/alpha-mode.ts";
import type { MaterialRecord, MeshKindName } from "../../format/record.ts";
import { getParticlesUnsupportedReason } from "../../format/sprites.ts";
import { callsSurfaceBase } from "../../format/surface-base.ts";
import { type DiagnosticCallback, DiagnosticCollector } from "../diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../diagnostics/diagnostic.ts";
import { createSource } from "../diagnostics/source.ts";
import { findClosestName } from "../diagnostics/suggest.ts";
import { unknownKey } from "../json/messages.ts";
import {
  expectJsonType,
  expectKeyword,
  type JsonNode,
  readJsonFile,
  type TypedJsonNode,
  withDefaultCode,
} from "../json/read.ts";
import type { FileResolver, ProjectOptions } from "../options.ts";
import { getAssetName } from "../paths.ts";
import { kindWithoutMaterials } from "../raw/messages.ts";
import { getStockKeyNames } from "../stock/keys.ts";
import { addSurfaceBase } from "../stock/read-base.ts";
import { readStockMaterial } from "../stock/read-stock.ts";
import { BOOLEAN_KEYS, FRACTION_KEYS, MATERIAL_KEYS, MESH_KINDS } from "./keys.ts";
import * as messages from "./messages.ts";
import { checkInstanceTypes, readNextPassPath } from "./next-pass.ts";
import { readRenderState } from "./render-state.ts";
import { foreignKey } from "./render-state-messages.ts";
import { readSamplers } from "./samplers.ts";
import { readShaderPath } from "./shader-path.ts";
import {
  type FamilyDeclarations,
  type ResolvedMaterialShader,
  readMaterialValues,
} from "./values.ts";

/** The project's cost caps determine whether the car paint material uses its cheaper variant. */
export interface MaterialOptions extends ProjectOptions {
  /** The file name shown in diagnostics. Relative paths in the file are resolved against it. */
  readonly file?: string;
  /** If omitted, paths are kept as written. */
  readonly files?: FileResolver;
  /** Returns the record of the shader file `shader`, or undefined if that shader has errors. */
  family(shader: string): FamilyDeclarations | undefined;
  /**
   * Returns the records of the material file `file`, or undefined if it has errors. If omitted, the
   * target of `nextPass` is not checked.
   */
  nextPass?(file: string): PassRecords | undefined;
}

/** A material's records, and those of the rest of its `nextPass` chain. */
interface PassRecords {
  readonly family: FamilyDeclarations;
  readonly material?: Pick<MaterialRecord, "alphaMode">;
  readonly nextPass?: PassRecords | undefined;
}

export interface CompiledMaterial {
  /** The shader's file name, or the name of a stock module to pass to `stockFamily`. */
  readonly shader: string;
  readonly record: MaterialRecord;
  /** The name of the stock module that the shader's `surface_base()` runs. */
  readonly surfaceBase?: string;
  /** The file name of the material that is drawn after this one. */
  readonly nextPass?: string;
}

export interface MaterialResult {
  readonly diagnostics: Diagnostic[];
  /** Undefined if the material or its shader has an error. */
  readonly material?: CompiledMaterial;
}

type MutableMaterialRecord = { -readonly [Key in keyof MaterialRecord]: MaterialRecord[Key] };

export function compileMaterial(text: string, options: MaterialOptions): MaterialResult {
  const collector = new DiagnosticCollector();
  const report = withDefaultCode("material-invalid", collector.report);
  const source = createSource(options.file ?? "material.json", text);
  const material = readJsonFile(source, report, (root, limitedReport) =>
    readMaterial(root, options, limitedReport),
  );
  const diagnostics = toDiagnostics(collector.all);
  return material && !collector.hasErrors() ? { diagnostics, material } : { diagnostics };
}

function readMaterial(
  root: TypedJsonNode<"object">,
  options: MaterialOptions,
  report: DiagnosticCallback,
): CompiledMaterial | undefined {
  const path = root.properties.get("shader")?.value;
  const resolved = path
    ? readShaderMaterial(root, path, options, report)
    : readShaderlessMaterial(root, options, report);
  const renderState = readRenderState(root, resolved, report);
  const nextPassJson = root.properties.get("nextPass")?.value;
  const nextPass = nextPassJson && readNextPassPath(nextPassJson, options.files, report);
  const nextRecords = nextPass === undefined ? undefined : options.nextPass?.(nextPass);
  const families = resolved
    ? listFamilies({
        family: resolved.family,
        material: renderState,
        nextPass: nextRecords,
      })
    : [];
  if (nextPassJson) checkInstanceTypes(nextPassJson, families, report);
  const record: MutableMaterialRecord = {
    name: getAssetName(root.source.file),
    ...resolved?.record,
    ...renderState,
  };

  for (const [name, { value }] of root.properties) {
    const booleanKey = BOOLEAN_KEYS.find((candidate) => candidate.name === name);
    const fractionKey = FRACTION_KEYS.find((candidate) => candidate.name === name);
    if (booleanKey) {
      const isEnabled = expectJsonType(value, "boolean", `\`${name}\``, report)?.value;
      if (isEnabled !== booleanKey.default) record[booleanKey.name] = isEnabled;
    } else if (fractionKey) {
      record[fractionKey.name] = readFraction(value, name, report);
      if (record[fractionKey.name] === fractionKey.default) delete record[fractionKey.name];
    } else if (name === "samplers") {
      record.samplers = readSamplers(value, resolved?.family, report);
    } else if (name === "meshes") {
      record.meshes = readMeshKinds(value, families, report);
    }
  }
  if (!resolved || (nextPass && options.nextPass && !nextRecords)) return undefined;
  const { shader, surfaceBase } = resolved;
  return { shader, record, ...(surfaceBase && { surfaceBase }), ...(nextPass && { nextPass }) };
}

/** Returns the family of each pass, as that pass draws it. */
function listFamilies({ family, material, nextPass }: PassRecords): FamilyDeclarations[] {
  return [applyAlphaMode(family, material?.alphaMode), ...(nextPass ? listFamilies(nextPass) : [])];
}

function readShaderMaterial(
  root: TypedJsonNode<"object">,
  path: JsonNode,
  { files, family: getFamily }: MaterialOptions,
  report: DiagnosticCallback,
): ResolvedMaterialShader | undefined {
  const shader = readShaderPath(path, files, withDefaultCode("material-shader-missing", report));
  const family = shader === undefined ? undefined : getFamily(shader);
  if (family?.kind) {
    const { name, kind } = family;
    report(
      path,
      kind === "post" ? messages.postShaderInMaterial(name) : kindWithoutMaterials(name, kind),
    );
    return undefined;
  }
  // A shader that has an error may call `surface_base()`, so stock keys get no warning then.
  const validKeys =
    family && !callsSurfaceBase(family) ? MATERIAL_KEYS : [...MATERIAL_KEYS, ...getStockKeyNames()];
  for (const [name, { key }] of root.properties) {
    if (validKeys.includes(name) || name === "alphaMode") continue;
    const misplaced =
      messages.misplacedParam(name, family) ?? messages.misplacedSetting(name) ?? foreignKey(name);
    if (getStockKeyNames().includes(name)) report(key, messages.ignoredKey(name, family));
    else report(key, misplaced ?? unknownKey(name, validKeys));
  }
  const json = root.properties.get("params")?.value;
  const params = json && expectJsonType(json, "object", "`params`", report);
  if (shader === undefined || !family) return undefined;
  const record = params ? { values: readMaterialValues(params, family, files, report) } : {};
  const resolved = { shader, family, record };
  return callsSurfaceBase(family) ? addSurfaceBase(resolved, root, files, report) : resolved;
}

function readShaderlessMaterial(
  root: TypedJsonNode<"object">,
  options: MaterialOptions,
  report: DiagnosticCallback,
): ResolvedMaterialShader {
  const params = root.properties.get("params")?.key;
  // A misspelled `shader` key is reported as an unknown key, so do not also report it as missing.
  const isMisspelled = [...root.properties.keys()].some((name) =>
    findClosestName(name, ["shader"]),
  );
  if (params && !isMisspelled) report(params, messages.missingShader);
  return readStockMaterial(root, options, report);
}

function readFraction(
  json: JsonNode,
  name: string,
  report: DiagnosticCallback,
): number | undefined {
  const value = expectJsonType(json, "number", `\`${name}\``, report)?.value;
  if (value !== undefined && (value < 0 || value > 1))
    report(json, messages.fractionOutOfRange(name, value));
  return value;
}

function readMeshKinds(
  json: JsonNode,
  families: readonly FamilyDeclarations[],
  report: DiagnosticCallback,
): MeshKindName[] {
  const items = expectJsonType(json, "array", "`meshes`", report)?.items;
  if (items?.length === 0) report(json, messages.emptyMeshes);
  const listedKinds = items?.map((item) => {
    const kind = expectKeyword(item, MESH_KINDS, "a mesh kind", report);
    for (const family of kind === "particles" ? families : []) {
      const reason = getParticlesUnsupportedReason(family);
      if (reason) report(item, messages.cannotDrawParticles(family.name, reason));
    }
    return kind;
  });
  return MESH_KINDS.filter((kind) => listedKinds?.includes(kind));
}
