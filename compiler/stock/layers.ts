/** Reads a terrain's `layers`. Each has the path of a plain material and its placement rules. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { createSource } from "../diagnostics/source.ts";
import {
  expectJsonType,
  type JsonNode,
  readJsonObject,
  requireKey,
  type TypedJsonNode,
} from "../json/read.ts";
import { FRACTION_KEYS } from "../material/keys.ts";
import { RENDER_STATE_SCHEMAS } from "../material/render-state-keys.ts";
import type { FileResolver } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { getSourceKind } from "../source-kinds.ts";
import { getStockKeys } from "./keys.ts";
import * as messages from "./messages.ts";
import { MAX_TERRAIN_LAYERS } from "./modules.ts";
import {
  readNumericValue,
  readStockSettings,
  type StockSettings,
  type StockValue,
} from "./settings.ts";

/** The values of the layer's material and of its `layers` entry, by key. */
export type TerrainLayer = StockSettings["values"];

/** The keys of a plain material that become per-layer params. */
export const LAYER_FACTORS: readonly string[] = [
  "baseColor",
  "roughness",
  "metallic",
  "normalScale",
  "occlusionStrength",
];

/** Maps each texture array slot to the material key that supplies its images. */
export const LAYER_MAPS: ReadonlyMap<string, string> = new Map([
  ["albedo", "baseColorTexture"],
  ["normal", "normalTexture"],
  ["orm", "metallicRoughnessTexture"],
]);

export function readLayers(
  json: JsonNode,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): TerrainLayer[] {
  const items = expectJsonType(json, "array", "`layers`", report)?.items;
  if (!items) return [];
  if (items.length === 0 || items.length > MAX_TERRAIN_LAYERS) {
    report(json, messages.invalidLayerCount(items.length, MAX_TERRAIN_LAYERS));
    return [];
  }
  return items.map((item) =>
    item.type === "object"
      ? readLayerEntry(item, files, report)
      : readLayerMaterial(item, files, report),
  );
}

/** The texture arrays can store occlusion only if it shares the metallic-roughness texture. */
export function hasPackedOcclusion(layer: TerrainLayer): boolean {
  const occlusion = layer.get("occlusionTexture");
  return occlusion !== undefined && occlusion === layer.get("metallicRoughnessTexture");
}

function readLayerEntry(
  entry: TypedJsonNode<"object">,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): TerrainLayer {
  const keys = getStockKeys().layer;
  const knownKeys = ["material", ...keys.keys()];
  const path = requireKey(
    entry,
    "material",
    knownKeys,
    messages.missingLayerMaterial,
    report,
  )?.value;
  const layer = path ? readLayerMaterial(path, files, report) : new Map<string, StockValue>();
  if (entry.properties.has("slope") || entry.properties.has("height")) layer.set("cover", 1);
  for (const [name, key] of keys) {
    const json = entry.properties.get(name)?.value;
    if (!json) continue;
    const isBoolean = name === "triplanar" && json.type === "boolean";
    const value = isBoolean ? Number(json.value) : readNumericValue(json, key, report);
    if (Array.isArray(value) && value[0] > value[1]) report(json, messages.reversedRange(name));
    if (value !== undefined) layer.set(name, value);
  }
  return layer;
}

function readLayerMaterial(
  path: JsonNode,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): TerrainLayer {
  const root = loadLayerMaterial(path, files, report);
  if (!root) return new Map();
  const { values, spans } = readStockSettings(root, files, report);
  const usedKeys = [...LAYER_FACTORS, ...LAYER_MAPS.values()];
  if (hasPackedOcclusion(values)) usedKeys.push("occlusionTexture");
  const commonKeys = [
    ...FRACTION_KEYS.map(({ name }) => name),
    ...Object.keys(RENDER_STATE_SCHEMAS),
    "samplers",
  ].filter((name) => root.properties.has(name));
  const unusedKeys = [...spans.keys(), ...commonKeys].filter(
    (name) => !usedKeys.includes(name) && (values.has(name) || !spans.has(name)),
  );
  if (unusedKeys.length > 0) report(path, messages.unusedLayerKeys(unusedKeys));
  return values;
}

function loadLayerMaterial(
  path: JsonNode,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): TypedJsonNode<"object"> | undefined {
  const specifier = expectJsonType(path, "string", "a layer's material", report)?.value;
  if (specifier === undefined) return undefined;
  if (!files || getSourceKind(specifier) !== "material") {
    report(path, files ? messages.notMaterialFile(specifier) : messages.missingFilesOption);
    return undefined;
  }
  const file = resolvePath(specifier, path.source.file, "layer", files);
  if (typeof file !== "string") {
    report(path, file);
    return undefined;
  }
  const root = readJsonObject(createSource(file, files.read(file)), report);
  const forbiddenKey = ["shader", "layers"].find((name) => root?.properties.has(name));
  if (forbiddenKey) report(path, messages.invalidLayerMaterial(specifier, forbiddenKey));
  return forbiddenKey ? undefined : root;
}
