/** Reads the stock keys of a material file, before the stock module is selected. */

import { createParam } from "../../format/param-types.ts";
import type { MaterialRecord } from "../../format/record.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import type { ParamInfo } from "../header/header.ts";
import { unknownKey } from "../json/messages.ts";
import { expectKeyword, type JsonNode, type TypedJsonNode, toPlainValue } from "../json/read.ts";
import { MATERIAL_KEYS } from "../material/keys.ts";
import { foreignKey } from "../material/render-state-messages.ts";
import { readParamValue, readTextureValue } from "../material/values.ts";
import type { FileResolver } from "../options.ts";
import { ALIASES, AXES, getStockKeyNames, getStockKeys, type StockKey } from "./keys.ts";
import * as messages from "./messages.ts";
import { PRESETS } from "./presets.ts";

export type StockValue = NonNullable<MaterialRecord["values"]>[string];

export interface StockSettings {
  /** By canonical key. Explicit values override implied values, which override the preset. */
  readonly values: Map<string, StockValue>;
  /** The span of each key that the file sets. */
  readonly spans: ReadonlyMap<string, Span>;
}

/** As in glTF, the factors of a texture default to 1 when that texture is set. */
const IMPLIED_FACTORS = [
  ["metallicRoughnessTexture", { metallic: 1, roughness: 1 }],
  ["emissiveTexture", { emissive: [1, 1, 1] }],
] as const;

export function readStockSettings(
  root: TypedJsonNode<"object">,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): StockSettings {
  const explicitValues = new Map<string, StockValue>();
  const spans = new Map<string, Span>();
  for (const [sourceKey, { key: span, value: json }] of root.properties) {
    if (MATERIAL_KEYS.includes(sourceKey) || sourceKey === "layers") continue;
    for (const [name, valueJson] of expandProperty(sourceKey, json)) {
      const key = getStockKeys().material.get(name);
      if (!key)
        report(
          span,
          foreignKey(name) ?? unknownKey(name, [...MATERIAL_KEYS, ...getStockKeyNames()]),
        );
      else if (spans.has(name)) report(span, messages.duplicateKey(sourceKey, name));
      spans.set(name, span);
      const value = key && readKeyValue(valueJson, key, files, report);
      if (value !== undefined) explicitValues.set(name, value);
    }
  }
  const preset = PRESETS.get(explicitValues.get("preset") as string)?.values;
  const implied = IMPLIED_FACTORS.filter(([name]) => explicitValues.has(name)).map(
    ([, values]) => values,
  );
  const inherited = Object.entries<StockValue>(Object.assign({}, preset, ...implied));
  return { values: new Map([...inherited, ...explicitValues]), spans };
}

export function readNumericValue(
  json: JsonNode,
  key: ParamInfo,
  report: DiagnosticCallback,
): StockValue | undefined {
  return readParamValue(json, createParam(key), report, messages.outOfRange);
}

/** Returns the canonical keys that a property sets. A fourth `baseColor` component is `opacity`. */
function expandProperty(sourceKey: string, json: JsonNode): [name: string, json: JsonNode][] {
  const names = ALIASES.get(sourceKey) ?? [sourceKey];
  if (names[0] !== "baseColor" || json.type !== "array" || json.items.length !== 4) {
    return names.map((name) => [name, json]);
  }
  const color: [string, JsonNode] = ["baseColor", { ...json, items: json.items.slice(0, 3) }];
  const alpha = json.items[3] as JsonNode;
  return toPlainValue(alpha) === 1 ? [color] : [color, ["opacity", alpha]];
}

function readKeyValue(
  json: JsonNode,
  key: StockKey,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): StockValue | undefined {
  const keyLabel = `\`${key.name}\``;
  if ("keywords" in key) return expectKeyword(json, key.keywords, keyLabel, report);
  if ("texels" in key) return readTextureValue(json, key, files, report);
  if (key.name === "anisotropyAxis" && json.type === "string") {
    return AXES.get(expectKeyword(json, [...AXES.keys()], keyLabel, report) ?? "");
  }
  return readNumericValue(json, key, report);
}
