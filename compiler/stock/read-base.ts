/** Reads the stock keys of a material whose shader calls `surface_base()`. */

import { decodeDeclarations } from "../../format/decode.ts";
import { MAX_MATERIAL_TEXTURES } from "../../format/limits.ts";
import { applySurfaceBase, getBaseValueName } from "../../format/surface-base.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import { type TypedJsonNode, toPlainValue } from "../json/read.ts";
import type { FamilyDeclarations, ResolvedMaterialShader } from "../material/values.ts";
import type { FileResolver } from "../options.ts";
import { getStockKeyNames } from "./keys.ts";
import * as messages from "./messages.ts";
import { stockFamily } from "./modules.ts";
import { toStockName } from "./names.ts";
import { selectDeclaredValues } from "./read-stock.ts";
import { readStockSettings, type StockSettings } from "./settings.ts";
import { findCarKey, MAP_KEYS, selectPbrModule } from "./surfaces.ts";

/** Returns `resolved` with the base that `root` describes. It has none without a stock key. */
export function addSurfaceBase(
  resolved: ResolvedMaterialShader,
  root: TypedJsonNode<"object">,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): ResolvedMaterialShader {
  const { family, record } = resolved;
  const stockKeyNames = getStockKeyNames();
  const stockProperties = [...root.properties].filter(([name]) => stockKeyNames.includes(name));
  if (stockProperties.length === 0) return resolved;
  // `alphaMode` is validated with the render state.
  const properties = new Map(stockProperties.filter(([name]) => name !== "alphaMode"));
  const settings = readStockSettings({ ...root, properties }, files, report);
  const [layers, carKey] = [properties.get("layers")?.key, findCarKey(settings)];
  if (layers) report(layers, messages.unsupportedBase("layers", "terrain", family.name));
  else if (carKey)
    report(carKey.span, messages.unsupportedBase(carKey.name, "car paint", family.name));
  if (layers || carKey) return resolved;

  settings.values.set("alphaMode", getBaseAlphaMode(root, family));
  const module = selectPbrModule(settings.values);
  const surfaceBase = toStockName(module);
  const base = stockFamily(surfaceBase).record;
  checkTextureCount(family, base, settings, report);
  const baseValues = selectDeclaredValues(settings.values, settings, module, report).map(
    ([key, value]) => [getBaseValueName(family, key), value],
  );
  return {
    ...resolved,
    surfaceBase,
    family: applySurfaceBase(family, base),
    record: { ...record, values: { ...record.values, ...Object.fromEntries(baseValues) } },
  };
}

/** The base has an `opacity` unless the material draws opaque, by its own key or by the header. */
function getBaseAlphaMode(root: TypedJsonNode<"object">, { blend }: FamilyDeclarations): string {
  const json = root.properties.get("alphaMode")?.value;
  const mode = json ? String(toPlainValue(json)).toLowerCase() : (blend ?? "opaque");
  return mode === "opaque" || mode === "mask" ? mode : "blend";
}

function checkTextureCount(
  family: FamilyDeclarations,
  base: FamilyDeclarations,
  { spans }: StockSettings,
  report: DiagnosticCallback,
): void {
  const shaderCount = decodeDeclarations(family).textures.length;
  const baseCount = decodeDeclarations(base).textures.length;
  if (shaderCount + baseCount <= MAX_MATERIAL_TEXTURES) return;
  // A shader leaves room for `baseColorTexture`, so one of the other maps is set.
  const span = [...spans].find(([name]) => MAP_KEYS.includes(name))?.[1] as Span;
  report(span, messages.tooManyTextures(family.name, shaderCount, baseCount));
}
