/** The JSON Schema of material files. `schemas/material.schema.json` is a generated copy. */

import { MAX_LAYERS } from "../../format/limits.ts";
import { SCALAR_BYTES } from "../../format/value-layout.ts";
import { MAX_PARAMS_BYTES } from "../header/stock-limits.ts";
import { createStockSchemas } from "../stock/schema.ts";
import { BOOLEAN_KEYS, FRACTION_KEYS, MESH_KINDS } from "./keys.ts";
import { RENDER_STATE_SCHEMAS } from "./render-state-keys.ts";
import { SAMPLER_SCHEMA } from "./samplers.ts";

/** Accepts a value of any param or texture type, since the shader's header is not known here. */
const PARAM_VALUE_SCHEMA = {
  anyOf: [
    { type: "number" },
    { type: "boolean" },
    {
      type: "string",
      description: "A hex color such as `#RRGGBB`, a built-in texture, or an image path.",
    },
    {
      type: "array",
      description:
        "A vector, a matrix, the elements of an array, the layers of an array slot, or the faces of a cube.",
      items: { type: ["number", "boolean", "string", "array"] },
      minItems: 1,
      maxItems: Math.max(MAX_LAYERS, MAX_PARAMS_BYTES / SCALAR_BYTES),
    },
  ],
};

export function createMaterialSchema(): object {
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A shaderkiln material",
    type: "object",
    allowComments: true,
    allowTrailingCommas: true,
    dependencies: { params: ["shader"] },
    additionalProperties: false,
    properties: {
      $schema: { type: "string" },
      shader: {
        type: "string",
        pattern: "\\.shader\\.wgsl$",
        description:
          "The shader's path, relative to this file. If omitted, the material uses a stock shader.",
      },
      params: {
        type: "object",
        additionalProperties: PARAM_VALUE_SCHEMA,
        description: "Values for the params and textures that the shader's header declares.",
      },
      samplers: {
        type: "object",
        additionalProperties: SAMPLER_SCHEMA,
        description: "Overrides the sampler options of texture slots, by slot name.",
      },
      meshes: {
        type: "array",
        items: { enum: MESH_KINDS },
        minItems: 1,
        default: ["static"],
        description: "The mesh kinds that use the material. Prewarm creates pipelines for each.",
      },
      ...RENDER_STATE_SCHEMAS,
      ...Object.fromEntries([
        ...BOOLEAN_KEYS.map(({ name, ...rest }) => [name, { type: "boolean", ...rest }]),
        ...FRACTION_KEYS.map(({ name, ...rest }) => [
          name,
          { type: "number", minimum: 0, maximum: 1, ...rest },
        ]),
        ...createStockSchemas(),
      ]),
    },
  };
}
