/** The material keys that set render state, as JSON Schemas. The reader takes its limits from them. */

import type { AlphaMode } from "../../format/record.ts";
import { COMPARE_FUNCTIONS, CULL_MODES, DEPTH_WRITE_MODES } from "../render-state-keywords.ts";

export interface KeywordSchema<Keyword extends string = string> {
  readonly enum: readonly Keyword[];
  readonly description: string;
}

export interface NumberSchema {
  readonly type: "integer" | "number";
  readonly minimum: number;
  readonly maximum: number;
  readonly default: number;
  readonly description: string;
}

/** The keys of a JSON object whose values are keywords and numbers. */
export type FieldSchemas = Readonly<Record<string, KeywordSchema | NumberSchema>>;

export const ALPHA_MODES: readonly AlphaMode[] = ["opaque", "mask", "blend"];

const STENCIL_OPERATIONS: readonly GPUStencilOperation[] = [
  "keep",
  "zero",
  "replace",
  "invert",
  "increment-clamp",
  "decrement-clamp",
  "increment-wrap",
  "decrement-wrap",
];

/** A 24-bit depth buffer has this many values, so a larger constant bias exceeds its whole range. */
const MAX_DEPTH_BIAS = 2 ** 24;
const MAX_RENDER_ORDER = 1_000_000;
const STENCIL_BYTE = { type: "integer", minimum: 0, maximum: 255 } as const;
const DEPTH_BIAS_RANGE = { minimum: -MAX_DEPTH_BIAS, maximum: MAX_DEPTH_BIAS, default: 0 };

export const DEPTH_BIAS_FIELDS: Readonly<
  Record<"constant" | "slopeScale" | "clamp", NumberSchema>
> = {
  constant: {
    type: "integer",
    ...DEPTH_BIAS_RANGE,
    description: "In steps of the depth buffer. A negative value moves toward the camera.",
  },
  slopeScale: {
    type: "number",
    ...DEPTH_BIAS_RANGE,
    description: "Multiplies the triangle's change in depth per pixel.",
  },
  clamp: {
    type: "number",
    minimum: -1,
    maximum: 1,
    default: 0,
    description: "Limits the total bias, and has the same sign. 0 is no limit.",
  },
};

export const STENCIL_FACE_FIELDS: Readonly<Record<keyof GPUStencilFaceState, KeywordSchema>> = {
  compare: {
    enum: COMPARE_FUNCTIONS,
    description: "Compares `reference` with the stored value. Default: `always`.",
  },
  passOp: {
    enum: STENCIL_OPERATIONS,
    description: "Updates the stored value where both tests pass. Default: `keep`.",
  },
  failOp: {
    enum: STENCIL_OPERATIONS,
    description: "Updates the stored value where the stencil test fails. Default: `keep`.",
  },
  depthFailOp: {
    enum: STENCIL_OPERATIONS,
    description: "Updates the stored value where only the depth test fails. Default: `keep`.",
  },
};

export const STENCIL_VALUE_FIELDS: Readonly<
  Record<"reference" | "readMask" | "writeMask", NumberSchema>
> = {
  reference: {
    ...STENCIL_BYTE,
    default: 0,
    description: "The value that `compare` tests and `replace` writes. Each frame starts at 0.",
  },
  readMask: { ...STENCIL_BYTE, default: 255, description: "The bits that `compare` tests." },
  writeMask: { ...STENCIL_BYTE, default: 255, description: "The bits that an operation changes." },
};

export const RENDER_ORDER_SCHEMA: NumberSchema = {
  type: "integer",
  minimum: -MAX_RENDER_ORDER,
  maximum: MAX_RENDER_ORDER,
  default: 0,
  description: "Lower values draw first. Unblended surfaces still draw before blended ones.",
};

function createObjectSchema(properties: object): object {
  return { type: "object", additionalProperties: false, properties };
}

function createFaceSchema(face: string): object {
  return {
    ...createObjectSchema(STENCIL_FACE_FIELDS),
    description: `Overrides the comparison and the operations for ${face} faces.`,
  };
}

/** A stock material's `alphaMode` also selects its module, so `stock/keys.ts` describes that key. */
export const RENDER_STATE_SCHEMAS: Readonly<Record<string, object>> = {
  cull: {
    enum: CULL_MODES,
    description: "Which faces are not drawn. Overrides the shader's header.",
  },
  depthWrite: {
    enum: [...DEPTH_WRITE_MODES, true, false],
    description:
      "Whether depth is written. With `prepass`, a blended mesh shows only its nearest layer. Overrides the shader's header.",
  },
  alphaPrepass: {
    type: "boolean",
    default: false,
    description:
      "If true, a blended surface writes depth and casts shadows where its opacity is at least `alphaCutoff`.",
  },
  depthCompare: {
    enum: COMPARE_FUNCTIONS,
    description: "The depth test. `always` disables it. Overrides the shader's header.",
  },
  colorWrite: {
    type: "boolean",
    default: true,
    description: "If false, the surface writes only depth and stencil values.",
  },
  depthBias: {
    anyOf: [{ type: "integer", ...DEPTH_BIAS_RANGE }, createObjectSchema(DEPTH_BIAS_FIELDS)],
    default: 0,
    description:
      "Offsets the depth. A negative value moves toward the camera, as a decal needs. A number sets `constant`, and its sign sets `slopeScale`.",
  },
  renderOrder: RENDER_ORDER_SCHEMA,
  stencil: {
    ...createObjectSchema({
      ...STENCIL_VALUE_FIELDS,
      ...STENCIL_FACE_FIELDS,
      front: createFaceSchema("front"),
      back: createFaceSchema("back"),
    }),
    description: "Tests and updates the stencil buffer.",
  },
  nextPass: {
    type: "string",
    pattern: "\\.material\\.json$",
    description: "The path of another material, which is drawn after this one on the same mesh.",
  },
};
