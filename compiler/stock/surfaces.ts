/** Selects the `pbr` or `car` module for a material, with only the features that it uses. */

import { capsFor } from "../cost/caps.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import type { ProjectOptions } from "../options.ts";
import * as messages from "./messages.ts";
import { stockFamily } from "./modules.ts";
import { type StockModule, toStockName } from "./names.ts";
import type { StockSettings } from "./settings.ts";

type Values = StockSettings["values"];

/** The number of lights, in addition to the sun, that the full car module's cost must cover. */
const LOCAL_LIGHT_COUNT = 2;

/** Any of these selects the module with all five maps. */
export const MAP_KEYS: readonly string[] = [
  "metallicRoughnessTexture",
  "normalTexture",
  "occlusionTexture",
  "emissiveTexture",
];

/** Any of a feature's keys enables it, unless the first key (its strength) is 0. */
const CAR_FEATURES: ReadonlyMap<string, readonly [string, ...string[]]> = new Map([
  ["flakes", ["flakeDensity", "flakeColor", "flakeSize", "flakeSparkle"]],
  ["peel", ["clearcoatOrangePeel", "clearcoatOrangePeelScale"]],
  ["flip", ["flipStrength", "flipColor"]],
  ["brushed", ["anisotropy", "anisotropyAxis"]],
]);

export const CAR_KEYS: readonly string[] = [...CAR_FEATURES.values(), "anisotropyPattern"].flat();

export function selectSurfaceModule(
  { values, spans }: StockSettings,
  options: ProjectOptions,
  report: DiagnosticCallback,
): StockModule {
  const maps = getMapFeatures(values);
  const paintFeatures = getCarFeatures(values);
  if (getModeFeatures(values).length > 0 || (paintFeatures.length === 0 && !values.has("preset")))
    return selectPbrModule(values);

  const fullModule: StockModule = { family: "car", features: [...maps, ...paintFeatures] };
  const units = computeCostUnits(fullModule);
  if (units <= capsFor(options).hard.units) return fullModule;
  // Warn only about dropped keys that the file sets explicitly, not about those of a preset.
  const droppedKey = [...spans].find(
    ([name]) => CAR_KEYS.includes(name) && !name.startsWith("flake") && values.get(name) !== 0,
  );
  if (droppedKey) report(droppedKey[1], messages.keyDroppedByLiteModule(droppedKey[0], units));
  const speckle = paintFeatures.includes("flakes") ? ["speckle"] : [];
  return { family: "car", features: [...maps, ...speckle, "lite"] };
}

export function selectPbrModule(values: Values): StockModule {
  return { family: "pbr", features: [...getMapFeatures(values), ...getModeFeatures(values)] };
}

/** Returns the first key that enables a car feature or a preset, if the file has one. */
export function findCarKey({
  values,
  spans,
}: StockSettings): { name: string; span: Span } | undefined {
  if (getCarFeatures(values).length === 0 && !values.has("preset")) return undefined;
  return Array.from(spans, ([name, span]) => ({ name, span })).find(
    ({ name }) => name === "preset" || (CAR_KEYS.includes(name) && values.get(name) !== 0),
  );
}

function getModeFeatures(values: Values): string[] {
  const alphaMode = String(values.get("alphaMode") ?? "opaque").toLowerCase();
  const shading = String(values.get("shading") ?? "pbr");
  return [alphaMode, shading].filter((mode) => mode !== "opaque" && mode !== "pbr");
}

function getMapFeatures(values: Values): string[] {
  if (MAP_KEYS.some((key) => values.has(key))) return ["maps"];
  return values.has("baseColorTexture") ? ["color"] : [];
}

function getCarFeatures(values: Values): string[] {
  const pattern =
    values.get("anisotropyPattern") ?? (values.has("anisotropyAxis") ? "circular" : "uv");
  return [...CAR_FEATURES].flatMap(([feature, keys]) => {
    if (values.get(keys[0]) === 0) return [];
    if (feature === "brushed" && pattern !== "uv") return String(pattern);
    return keys.some((key) => values.has(key)) ? feature : [];
  });
}

/** Car paint can fill the screen under several lights, so `light()` is counted once per light. */
function computeCostUnits(module: StockModule): number {
  const { cost } = stockFamily(toStockName(module));
  return cost.units + LOCAL_LIGHT_COUNT * cost.lightUnits;
}
