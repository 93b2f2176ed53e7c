/**
 * Assembles the source of each stock module. WGSL has no `#if`, so each feature is a file: its
 * header lines are appended, and its declarations replace those with the same names. The result is
 * compiled like any shader, and the printer removes unreachable declarations.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { STOCK_PARTS } from "../../prelude/generated/stock.ts";
import { compileShader } from "../compile-shader.ts";
import { ignoreDiagnostic } from "../diagnostics/collector.ts";
import type { Source } from "../diagnostics/source.ts";
import type { Family } from "../family.ts";
import type { ShaderHeader } from "../header/header.ts";
import { parseHeader } from "../header/parse.ts";
import type { ProjectOptions } from "../options.ts";
import { isStockName, parseStockName, type StockFamily } from "./names.ts";
import type { StockPart } from "./part.ts";

export const MAX_TERRAIN_LAYERS = 8;

/** Files in `prelude/stock/`, without their suffixes. */
interface PartFiles {
  readonly code: readonly string[];
  /** Files whose params are declared but unused, so `set()` is the same on all targets. */
  readonly headers?: readonly string[];
}

const FAMILIES: Readonly<Record<StockFamily, PartFiles>> = {
  pbr: { code: ["pbr"] },
  car: { code: ["pbr", "car"] },
  terrain: { code: ["terrain"] },
};

const FEATURES = new Map<string, PartFiles>([
  ["color", { code: ["pbr/color"] }],
  ["maps", { code: ["pbr/color", "pbr/maps"] }],
  ["mask", { code: ["pbr/alpha", "pbr/mask"] }],
  ["blend", { code: ["pbr/alpha", "pbr/blend"] }],
  ["unlit", { code: ["pbr/unlit"] }],
  ["flakes", { code: ["car/flakes"] }],
  ["peel", { code: ["car/peel"] }],
  ["flip", { code: ["car/flip"] }],
  ["brushed", { code: ["car/brushed"] }],
  ["radial", { code: ["car/brushed", "car/radial"] }],
  ["circular", { code: ["car/brushed", "car/radial", "car/circular"] }],
  ["speckle", { code: ["car/flakes", "car/speckle"] }],
  ["lite", { code: ["car/lite"], headers: ["car/peel", "car/flip", "car/brushed", "car/radial"] }],
  ["normal", { code: ["terrain/normal"] }],
  ["orm", { code: ["terrain/orm"] }],
  ["index", { code: ["terrain/index"] }],
]);

const FIRST_LAYER_PREFIX = "//! param layer0";

const familyCache = new Map<string, Family>();

export function assembleStockSource(name: string): Source {
  const { family, features } = parseStockName(name);
  const parts = [FAMILIES[family], ...features.flatMap((feature) => FEATURES.get(feature) ?? [])];
  const code = parts.flatMap((part) => part.code);
  const header = [...code, ...parts.flatMap((part) => part.headers ?? [])].flatMap(
    (file) => getStockPart(file).header,
  );
  const declarations = new Map(code.flatMap((file) => getStockPart(file).declarations));
  return { file: name, text: [...expandLayerParams(header), ...declarations.values()].join("\n") };
}

/** Compiles and caches a stock module. `name` is a compiled material's `shader`: `stock:…`. */
export function stockFamily(name: string, { profile = "standard" }: ProjectOptions = {}): Family {
  return getOrInsertComputed(familyCache, `${profile} ${name}`, () => {
    const text = isStockName(name) ? assembleStockSource(name).text : "";
    const { family } = compileShader(text, { file: name, profile });
    if (family) return family;
    throw new RangeError(
      `stockFamily(): name must be a stock module such as "stock:pbr:plain", got "${name}".`,
    );
  });
}

export function parseStockHeader(name: string): ShaderHeader {
  return parseHeader(assembleStockSource(name), undefined, ignoreDiagnostic);
}

function getStockPart(file: string): StockPart {
  return STOCK_PARTS[file] as StockPart;
}

/** Repeats the header lines of layer 0 for each further layer, without their comments. */
function expandLayerParams(header: readonly string[]): string[] {
  const firstLayerLines = header.filter((line) => line.startsWith(FIRST_LAYER_PREFIX));
  const otherLayerLines = Array.from({ length: MAX_TERRAIN_LAYERS - 1 }, (_, index) =>
    firstLayerLines.map((line) => line.replace("0", `${index + 1}`).replace(/ \/\/ .*/, "")),
  );
  return header.flatMap((line) =>
    line === firstLayerLines.at(-1) ? [line, ...otherLayerLines.flat()] : line,
  );
}
