/** Completion rules for material files: top-level keys, layer keys and params. */

import { BOOLEAN_KEYS, MATERIAL_KEYS, MESH_KINDS } from "../../material/keys.ts";
import { RENDER_STATE_SCHEMAS } from "../../material/render-state-keys.ts";
import { SAMPLER_SCHEMA } from "../../material/samplers.ts";
import { createMaterialSchema } from "../../material/schema.ts";
import type { FileResolver } from "../../options.ts";
import { getBaseKeyNames, getStockKeyNames, getStockKeys } from "../../stock/keys.ts";
import type { CompletionSource } from "../cursor-context.ts";
import { loadSourceAtPath } from "../paths.ts";
import {
  BOOLEAN_COMPLETIONS,
  createSchemaKeyEntry,
  createValueCompletions,
  getJsonKeyCompletions,
  type JsonKeyEntry,
  type KeySchema,
} from "./completions.ts";
import { type JsonPathRule, resolveFileLink } from "./context.ts";
import { getParamsCompletions, getSamplerSlotCompletions, mayCallSurfaceBase } from "./params.ts";
import type { JsonToken } from "./tokens.ts";

export const MATERIAL_PATH_RULES: readonly JsonPathRule[] = [
  [/^\.$/, (token, files) => getJsonKeyCompletions(getMaterialKeyEntries(token, files), token)],
  [/^\.shader$/, (token, files) => resolveFileLink(token, "shader", files)],
  [/^\.params\.[^.]*$/, getParamsCompletions],
  [/^\.samplers\.$/, getSamplerSlotCompletions],
  ...createSchemaRules("\\.samplers\\.(?:base\\.)?\\w+", SAMPLER_SCHEMA),
  [/^\.meshes\[\]$/, () => createValueCompletions(MESH_KINDS)],
  [/^\.layers\[\]\.$/, (token) => getJsonKeyCompletions(getLayerKeyEntries(), token)],
  [/^\.layers\[\]\.material$/, (token, files) => resolveFileLink(token, "layer", files)],
  [/^\.nextPass$/, (token, files) => resolveFileLink(token, "layer", files)],
  ...Object.entries(RENDER_STATE_SCHEMAS).flatMap(([name, schema]) =>
    createSchemaRules(`\\.${name}`, schema),
  ),
  [/^\.\w+$/, getEnumValueCompletions],
];

interface ValueSchema extends KeySchema {
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly ValueSchema[];
  readonly properties?: Readonly<Record<string, ValueSchema>>;
}

/** Completes the value whose JSON path matches `pathPattern`, and everything nested in it. */
function createSchemaRules(pathPattern: string, schema: ValueSchema): JsonPathRule[] {
  const { anyOf, properties, enum: values = schema.type === "boolean" && [true, false] } = schema;
  if (anyOf) return anyOf.flatMap((alternative) => createSchemaRules(pathPattern, alternative));
  if (values) return [[new RegExp(`^${pathPattern}$`), () => createValueCompletions(values)]];
  if (!properties) return [];
  const fields = Object.entries(properties);
  const entries = fields.map(([name, field]) => createSchemaKeyEntry(name, field));
  return [
    [new RegExp(`^${pathPattern}\\.$`), (token) => getJsonKeyCompletions(entries, token)],
    ...fields.flatMap(([name, field]) => createSchemaRules(`${pathPattern}\\.${name}`, field)),
  ];
}

function getEnumValueCompletions({ name = "" }: JsonToken): CompletionSource | undefined {
  const key = getStockKeys().material.get(name);
  if (key && "keywords" in key) return createValueCompletions(key.keywords);
  return BOOLEAN_KEYS.some((candidate) => candidate.name === name)
    ? BOOLEAN_COMPLETIONS
    : undefined;
}

function getMaterialKeyEntries(token: JsonToken, files: FileResolver | undefined): JsonKeyEntry[] {
  const { properties } = createMaterialSchema() as { properties: Record<string, KeySchema> };
  const names = [...MATERIAL_KEYS, ...getApplicableStockKeys(token, files)];
  return names.map((name) => createSchemaKeyEntry(name, properties[name] as KeySchema));
}

function getApplicableStockKeys(
  { container, source }: JsonToken,
  files: FileResolver | undefined,
): string[] {
  if (!container.keys.some(({ text }) => text === "shader")) return getStockKeyNames();
  const path = container.values.find(({ name }) => name === "shader");
  const shader = path && loadSourceAtPath(path.text, source, "shader", files);
  return shader && mayCallSurfaceBase(shader, files) ? getBaseKeyNames() : ["alphaMode"];
}

function getLayerKeyEntries(): JsonKeyEntry[] {
  const keys = Array.from(
    getStockKeys().layer.values(),
    ({ name, type, doc, default: value }): JsonKeyEntry => [
      name,
      { kind: "field", detail: type, doc },
      value,
    ],
  );
  return [["material", { kind: "field", doc: "The path of a plain material." }, ""], ...keys];
}
