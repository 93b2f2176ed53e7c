/** The JSON Schema of each key that a material without a shader can have. */

import { getElementLayout, getParamLayout } from "../../format/param-types.ts";
import { getComponentCount } from "../../format/value-layout.ts";
import type { ParamInfo } from "../header/header.ts";
import { ALIASES, AXES, getStockKeys, type StockKey } from "./keys.ts";
import { MAX_TERRAIN_LAYERS } from "./modules.ts";

const HEX_COLOR = { type: "string", pattern: "^#(?:[\\da-fA-F]{3}){1,2}$" };
const LAYER_PATH = { type: "string", pattern: "\\.material\\.json$" };

/** Alternative schemas that some keys accept in addition to their param's type. */
const ALTERNATIVE_SCHEMAS = new Map<string, object>([
  ["baseColor", { type: "array", items: { type: "number" }, minItems: 4, maxItems: 4 }],
  ["anisotropyAxis", { enum: [...AXES.keys()] }],
  ["triplanar", { type: "boolean" }],
]);

export function createStockSchemas(): [name: string, schema: object][] {
  const { material, layer } = getStockKeys();
  const aliases = Array.from(ALIASES, ([alias, names]): [string, object] => {
    const description = `An alias of ${names.map((name) => `\`${name}\``).join(" and ")}.`;
    return [alias, { ...createKeySchema(material.get(names[0] ?? "") as StockKey), description }];
  });
  const entry = {
    type: "object",
    required: ["material"],
    additionalProperties: false,
    properties: { material: LAYER_PATH, ...Object.fromEntries(createKeySchemas(layer)) },
  };
  const layers = {
    type: "array",
    items: { anyOf: [LAYER_PATH, entry] },
    minItems: 1,
    maxItems: MAX_TERRAIN_LAYERS,
    description: "The terrain layers, each a stock PBR material.",
  };
  return [...createKeySchemas(material), ["layers", layers], ...aliases];
}

function createKeySchemas(keys: ReadonlyMap<string, StockKey>): [string, object][] {
  return Array.from(keys, ([name, key]) => [name, createKeySchema(key)]);
}

function createKeySchema(key: StockKey): object {
  const annotations = { default: key.default, description: key.doc };
  if ("keywords" in key) return { enum: key.keywords, ...annotations };
  if ("texels" in key) return { type: "string", ...annotations };
  const alternatives = [
    createNumericSchema(key),
    getElementLayout(getParamLayout(key.type)).isColor && HEX_COLOR,
    ALTERNATIVE_SCHEMAS.get(key.name),
  ];
  const anyOf = alternatives.filter(Boolean);
  return { ...(anyOf.length > 1 ? { anyOf } : createNumericSchema(key)), ...annotations };
}

function createNumericSchema({ type, min, max }: ParamInfo): object {
  const items = { type: "number", minimum: min, maximum: max };
  const count = getComponentCount(getElementLayout(getParamLayout(type)));
  return count === 1 ? items : { type: "array", items, minItems: count, maxItems: count };
}
