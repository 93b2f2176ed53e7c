/**
 * The keys of a material without a shader. Most are the commented params and textures of the stock
 * headers, which supply the type, range, default and description. Enum keys are defined here.
 */

import type { ParamValue } from "../../format/param-types.ts";
import type { ParamInfo, TextureInfo } from "../header/header.ts";
import { MATERIAL_KEYS } from "../material/keys.ts";
import { parseStockHeader } from "./modules.ts";
import { PRESETS } from "./presets.ts";

/** An enum key. Its value selects the stock module, so `set()` cannot change it. */
interface EnumKey {
  readonly name: string;
  readonly keywords: readonly string[];
  readonly default?: string;
  readonly doc: string;
}

export type StockKey = ParamInfo | TextureInfo | EnumKey;

const ENUM_KEYS: readonly EnumKey[] = [
  {
    name: "preset",
    keywords: [...PRESETS.keys()],
    doc: "A named set of default values. The material's other keys override them.",
  },
  {
    name: "shading",
    keywords: ["pbr", "unlit"],
    default: "pbr",
    doc: "`unlit` outputs the base color and the emission without lighting.",
  },
  {
    name: "alphaMode",
    keywords: ["OPAQUE", "MASK", "BLEND", "opaque", "mask", "blend"],
    default: "OPAQUE",
    doc: "Whether opacity is ignored, alpha-tested against `alphaCutoff`, or blended. Overrides the `blend` of a `shader`.",
  },
  {
    name: "anisotropyPattern",
    keywords: ["uv", "circular", "radial"],
    default: "uv",
    doc: "The groove direction: along V, around `anisotropyAxis`, or radially from it.",
  },
  {
    name: "layerMapMode",
    keywords: ["weights", "index"],
    default: "weights",
    doc: "Whether `layerMap` stores four layer weights, or a layer index in its red channel.",
  },
];

/** Maps glTF and three.js key names to the stock keys that they set. */
export const ALIASES: ReadonlyMap<string, readonly string[]> = new Map([
  ["baseColorFactor", ["baseColor"]],
  ["metallicFactor", ["metallic"]],
  ["roughnessFactor", ["roughness"]],
  ["emissiveFactor", ["emissive"]],
  ["anisotropyStrength", ["anisotropy"]],
  ["baseColorMap", ["baseColorTexture"]],
  ["metallicRoughnessMap", ["metallicRoughnessTexture"]],
  ["normalMap", ["normalTexture"]],
  ["occlusionMap", ["occlusionTexture"]],
  ["emissiveMap", ["emissiveTexture"]],
  ["ormMap", ["occlusionTexture", "metallicRoughnessTexture"]],
  ["ormTexture", ["occlusionTexture", "metallicRoughnessTexture"]],
]);

/** Axis names that `anisotropyAxis` accepts in addition to a vector. */
export const AXES: ReadonlyMap<string, ParamValue> = new Map([
  ["x", [1, 0, 0]],
  ["y", [0, 1, 0]],
  ["z", [0, 0, 1]],
]);

/** Together, these modules declare every key. */
const KEY_SOURCE_MODULES = [
  "stock:car:maps+blend+flakes+peel+flip+circular",
  "stock:terrain:plain",
];

const FIRST_LAYER_PREFIX = /^layer0(.)/;

interface KeyTables {
  readonly material: ReadonlyMap<string, StockKey>;
  /** The keys of a `layers` entry, other than `material`. */
  readonly layer: ReadonlyMap<string, ParamInfo>;
}

let tables: KeyTables | undefined;

/** Returns the keys by name. Parsed lazily, so a project without stock materials skips the work. */
export function getStockKeys(): KeyTables {
  tables ??= readKeys();
  return tables;
}

/** Returns the keys that apply only without a shader, or with one that calls `surface_base()`. */
export function getStockKeyNames(): string[] {
  return [...getStockKeys().material.keys(), "layers", ...ALIASES.keys()];
}

/** Returns the keys of a plain material, which are those that a surface base supports. */
export function getBaseKeyNames(): string[] {
  const { params, textures } = parseStockHeader("stock:pbr:maps+blend");
  const names = ["shading", "alphaMode", ...[...params, ...textures].map(({ name }) => name)];
  const aliases = [...ALIASES].filter(([, keys]) => keys.every((key) => names.includes(key)));
  return [...names, ...aliases.map(([alias]) => alias)];
}

function readKeys(): KeyTables {
  const headers = KEY_SOURCE_MODULES.map(parseStockHeader);
  const material = new Map<string, StockKey>(ENUM_KEYS.map((enumKey) => [enumKey.name, enumKey]));
  const layer = new Map<string, ParamInfo>();
  for (const key of headers.flatMap(({ params, textures }) => [...params, ...textures])) {
    if (!key.doc || MATERIAL_KEYS.includes(key.name)) continue;
    const name = key.name.replace(FIRST_LAYER_PREFIX, (_, initial: string) =>
      initial.toLowerCase(),
    );
    if (name === key.name) material.set(name, key);
    else layer.set(name, { ...(key as ParamInfo), name });
  }
  return { material, layer };
}
