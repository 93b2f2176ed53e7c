/** Stage-independent rules for the attributes of inputs and outputs, such as `@builtin`. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Attribute, Identifier, MemberDeclaration } from "../ast.ts";
import type { ExtensionName } from "../extensions.ts";
import {
  BOOL,
  F32,
  getArrayType,
  getScalarType,
  getVectorType,
  isInteger,
  isNumeric,
  type Type,
  U32,
} from "../types.ts";
import { findAttribute, getAttributeNumber } from "./attributes.ts";
import { type CheckerContext, getExtensionError } from "./context.ts";
import * as messages from "./messages/entry-points.ts";

export type StageInterface = `${"vertex" | "fragment" | "compute"} ${"input" | "output"}`;

interface BuiltinValue {
  readonly type: Type;
  readonly interfaces: readonly StageInterface[];
  readonly extensions?: readonly ExtensionName[];
}

const MAX_CLIP_DISTANCES = 8;
const DEPTH_MODES = ["less", "greater"];

const LINEAR_INDEX: BuiltinValue = {
  type: U32,
  interfaces: ["compute input"],
  extensions: ["linear_indexing"],
};
const SUBGROUP_INPUT: BuiltinValue = {
  type: U32,
  interfaces: ["compute input", "fragment input"],
  extensions: ["subgroups"],
};
const SUBGROUP_ID_INPUT: BuiltinValue = {
  type: U32,
  interfaces: ["compute input"],
  extensions: ["subgroups", "subgroup_id"],
};

const COMPUTE_VEC3_INPUT: BuiltinValue = {
  type: getVectorType(3, U32),
  interfaces: ["compute input"],
};

export const BUILTIN_VALUES: ReadonlyMap<string, BuiltinValue> = new Map(
  Object.entries<BuiltinValue>({
    vertex_index: { type: U32, interfaces: ["vertex input"] },
    instance_index: { type: U32, interfaces: ["vertex input"] },
    position: { type: getVectorType(4, F32), interfaces: ["vertex output", "fragment input"] },
    front_facing: { type: BOOL, interfaces: ["fragment input"] },
    frag_depth: { type: F32, interfaces: ["fragment output"] },
    sample_index: { type: U32, interfaces: ["fragment input"] },
    sample_mask: { type: U32, interfaces: ["fragment input", "fragment output"] },
    local_invocation_index: { type: U32, interfaces: ["compute input"] },
    local_invocation_id: COMPUTE_VEC3_INPUT,
    global_invocation_id: COMPUTE_VEC3_INPUT,
    workgroup_id: COMPUTE_VEC3_INPUT,
    num_workgroups: COMPUTE_VEC3_INPUT,
    global_invocation_index: LINEAR_INDEX,
    workgroup_index: LINEAR_INDEX,
    subgroup_invocation_id: SUBGROUP_INPUT,
    subgroup_size: SUBGROUP_INPUT,
    subgroup_id: SUBGROUP_ID_INPUT,
    num_subgroups: SUBGROUP_ID_INPUT,
    primitive_index: { type: U32, interfaces: ["fragment input"], extensions: ["primitive_index"] },
    clip_distances: {
      type: getArrayType(F32, MAX_CLIP_DISTANCES),
      interfaces: ["vertex output"],
      extensions: ["clip_distances"],
    },
  }),
);

/** Maps each interpolation type to its valid sampling modes. */
const INTERPOLATIONS = new Map([
  ["perspective", ["center", "centroid", "sample"]],
  ["linear", ["center", "centroid", "sample"]],
  ["flat", ["first", "either"]],
]);

/** Returns the arguments of a well-formed `@builtin` or `@interpolate`, or `[]` if it is absent. */
export function getAttributeKeywords(attributes: readonly Attribute[], name: string): string[] {
  return findAttribute(attributes, name)?.args.map((arg) => (arg as Identifier).name) ?? [];
}

type AttributeValidator = (
  attributes: readonly Attribute[],
  type: Type,
  context: CheckerContext,
) => DiagnosticMessage | undefined;

const validateBuiltin: AttributeValidator = (attributes, type, context) => {
  const [name = "", depthMode] = getAttributeKeywords(attributes, "builtin");
  const value = BUILTIN_VALUES.get(name);
  if (!value) return messages.unknownBuiltin(name, BUILTIN_VALUES.keys());
  const missingExtension = value.extensions?.find(
    (extension) => !context.extensions.has(extension),
  );
  if (missingExtension) return getExtensionError(context, `\`${name}\``, missingExtension);
  if (value.type.kind === "array") {
    const count = type.kind === "array" && type.element === F32 && type.count;
    const isValid = typeof count === "number" && count <= MAX_CLIP_DISTANCES;
    return isValid ? undefined : messages.invalidClipDistances(type, MAX_CLIP_DISTANCES);
  }
  if (value.type !== type) return messages.builtinTypeMismatch(name, value.type, type);
  if (depthMode === undefined) return undefined;
  return DEPTH_MODES.includes(depthMode)
    ? getExtensionError(context, "a depth mode", "fragment_depth")
    : messages.invalidDepthMode(depthMode, DEPTH_MODES);
};

const VALIDATORS = new Map(
  Object.entries<AttributeValidator>({
    builtin: validateBuiltin,
    blend_src: (attributes) =>
      getAttributeNumber(attributes, "location") === 0 &&
      (getAttributeNumber(attributes, "blend_src") as number) <= 1
        ? undefined
        : messages.invalidBlendSources,
    location: (attributes, type) => {
      if (findAttribute(attributes, "builtin")) return messages.locationAndBuiltin;
      return isNumeric(type) ? undefined : messages.invalidLocationType(type);
    },
    interpolate: (attributes, type) => {
      const [method = "", sampling] = getAttributeKeywords(attributes, "interpolate");
      const samplings = INTERPOLATIONS.get(method);
      if (!samplings) return messages.invalidInterpolation(method, INTERPOLATIONS.keys());
      if (sampling && !samplings.includes(sampling)) {
        return messages.invalidInterpolation(sampling, samplings);
      }
      if (!findAttribute(attributes, "location")) return messages.interpolateWithoutLocation;
      return isInteger(getScalarType(type)) && method !== "flat"
        ? messages.integerNotFlat
        : undefined;
    },
    invariant: (attributes) =>
      getAttributeKeywords(attributes, "builtin")[0] === "position"
        ? undefined
        : messages.invariantWithoutPosition,
  }),
);

/** Checks the well-formed `attributes` of a parameter, return value or member of type `type`. */
export function checkIoAttributes(
  context: CheckerContext,
  attributes: readonly Attribute[],
  type: Type,
): boolean {
  return attributes.every((attribute) => {
    const error = VALIDATORS.get(attribute.name)?.(attributes, type, context);
    if (error) context.report(attribute, error);
    return error === undefined;
  });
}

/** Checks the valid `members` of a struct. If one has `@blend_src`, they must form a pair. */
export function checkBlendSources(
  context: CheckerContext,
  members: readonly MemberDeclaration[],
): boolean {
  const source = members.find(({ attributes }) => findAttribute(attributes, "blend_src"));
  if (!source) return true;
  const outputs = members.filter(({ attributes }) => findAttribute(attributes, "location"));
  const isPaired =
    outputs.length === 2 &&
    outputs.every(({ attributes }) => findAttribute(attributes, "blend_src"));
  const mismatch = outputs.find(({ type }) => type !== source.type);
  if (!isPaired) context.report(source.name, messages.invalidBlendSources);
  else if (mismatch)
    context.report(mismatch.name, messages.blendSourceTypeMismatch(source.type, mismatch.type));
  return isPaired && !mismatch;
}

/** Returns the attributes that identify a user-defined input or output, such as `@location(0)`. */
export function formatLocation(attributes: readonly Attribute[]): string | undefined {
  const location = getAttributeNumber(attributes, "location");
  if (location === undefined) return undefined;
  const blendSource = getAttributeNumber(attributes, "blend_src");
  return `@location(${location})${blendSource === undefined ? "" : ` @blend_src(${blendSource})`}`;
}
