/**
 * Reads a material without a shader. Its keys select a stock module and become the values of that
 * module's params and textures. Later phases treat the result like any other material.
 */

import { decodeDeclarations } from "../../format/decode.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { getSpanText } from "../diagnostics/source.ts";
import type { TypedJsonNode } from "../json/read.ts";
import { FRACTION_KEYS } from "../material/keys.ts";
import type { ResolvedMaterialShader } from "../material/values.ts";
import type { CompileOptions } from "../options.ts";
import { getStockKeys } from "./keys.ts";
import { readLayers } from "./layers.ts";
import * as messages from "./messages.ts";
import { stockFamily } from "./modules.ts";
import { type StockModule, toStockName } from "./names.ts";
import { type MaterialPreset, PRESETS } from "./presets.ts";
import { readStockSettings, type StockSettings, type StockValue } from "./settings.ts";
import { CAR_KEYS, selectSurfaceModule } from "./surfaces.ts";
import { packTerrain } from "./terrain.ts";

/** The keys that select a module within each family. They never get an unused-key warning. */
const SELECTOR_KEYS = {
  pbr: ["preset", "shading", "alphaMode"],
  // Setting a feature's strength to 0 disables its other keys on purpose.
  car: ["preset", "shading", "alphaMode", ...CAR_KEYS],
  terrain: ["layerMapMode"],
};

export function readStockMaterial(
  root: TypedJsonNode<"object">,
  options: CompileOptions,
  report: DiagnosticCallback,
): ResolvedMaterialShader {
  const settings = readStockSettings(root, options.files, report);
  const layers = root.properties.get("layers")?.value;
  const module = layers
    ? packTerrain(readLayers(layers, options.files, report), settings.values)
    : selectSurfaceModule(settings, options, report);
  const shader = toStockName(module);
  const family = stockFamily(shader).record;
  const lobes = getDefaultLobes(settings, module);
  const allValues = [...Object.entries(lobes), ...readLobeValues(root), ...settings.values];
  const values = selectDeclaredValues(allValues, settings, module, report);
  const record = { ...lobes, values: Object.fromEntries(values) };
  return { shader, family, record };
}

/** Returns those of `values` that `module` declares, and warns about the file's other keys. */
export function selectDeclaredValues(
  values: Iterable<[string, StockValue]>,
  settings: StockSettings,
  module: StockModule,
  report: DiagnosticCallback,
): [string, StockValue][] {
  const { params, textures } = decodeDeclarations(stockFamily(toStockName(module)).record);
  const declaredNames = [...params, ...textures].map(({ name }) => name);
  reportUnusedKeys(settings, module, declaredNames, report);
  return [...values].filter(([name]) => declaredNames.includes(name));
}

/** Returns the lobe values, which are params of the car module. `compileMaterial` checks them. */
function readLobeValues({ properties }: TypedJsonNode<"object">): [string, StockValue][] {
  return FRACTION_KEYS.flatMap(({ name }): [string, StockValue][] => {
    const json = properties.get(name)?.value;
    return json?.type === "number" ? [[name, json.value]] : [];
  });
}

function getDefaultLobes(
  { values }: StockSettings,
  { family }: StockModule,
): MaterialPreset["lobes"] {
  if (family === "terrain") return {};
  const hasPeel = values.get("clearcoatOrangePeel") ?? values.get("clearcoatOrangePeelScale");
  return { ...(hasPeel ? { clearcoat: 1 } : {}), ...PRESETS.get(`${values.get("preset")}`)?.lobes };
}

function reportUnusedKeys(
  { spans, values }: StockSettings,
  { family }: StockModule,
  declaredNames: readonly string[],
  report: DiagnosticCallback,
): void {
  for (const [name, span] of spans) {
    const value = values.get(name);
    if (value === undefined || declaredNames.includes(name)) continue;
    const isCarKey = CAR_KEYS.includes(name);
    // Exporters write every key, so a key that has its neutral value gets no warning.
    const isNeutral = isCarKey ? value === 0 || value === "uv" : isDefault(name, value);
    if (isNeutral || SELECTOR_KEYS[family].includes(name)) continue;
    report(
      span,
      messages.createUnusedKeyWarning(getSpanText(span).slice(1, -1), name, family, isCarKey),
    );
  }
}

function isDefault(name: string, value: unknown): boolean {
  return `${getStockKeys().material.get(name)?.default}` === `${value}`;
}
