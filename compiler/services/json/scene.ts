/** Completion rules for scene files. Key documentation comes from the JSON Schema. */

import schema from "../../../schemas/scene.schema.json" with { type: "json" };
import { getSourceKind } from "../../source-kinds.ts";
import { createSchemaKeyEntry, getJsonKeyCompletions, type KeySchema } from "./completions.ts";
import { type JsonPathRule, resolveFileLink } from "./context.ts";
import { getParamsCompletions } from "./params.ts";

const { materials, screenEffects } = schema.properties;

export const SCENE_PATH_RULES: readonly JsonPathRule[] = [
  [/^\.$/, createSchemaKeyProvider(schema)],
  [/^\.materials\[\]\.$/, createSchemaKeyProvider(materials.items.anyOf[1])],
  [/^\.screenEffects\[\]\.$/, createSchemaKeyProvider(screenEffects.items.anyOf[1])],
  [/^\.screenEffects\[\]\.params\.[^.]*$/, getParamsCompletions],
  [
    /^\.(?:materials\[\](?:\.material)?|screenEffects\[\](?:\.shader)?)$/,
    (token, files) =>
      resolveFileLink(token, getSourceKind(token.text) === "shader" ? "shader" : "material", files),
  ],
];

function createSchemaKeyProvider(object: { properties?: object } | undefined): JsonPathRule[1] {
  const keys = Object.entries({ ...object?.properties }) as [string, KeySchema][];
  return (token) =>
    getJsonKeyCompletions(
      keys.map(([name, key]) => createSchemaKeyEntry(name, key)),
      token,
    );
}
