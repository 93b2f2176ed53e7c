/** Entry point lookup, and the inter-stage checks that WebGPU performs on pipeline creation. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import { collectGlobals, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type {
  Attribute,
  FunctionDeclaration,
  SpannedName,
  VariableDeclaration,
  WgslModule,
} from "../wgsl/ast.ts";
import type { ShaderStage } from "../wgsl/builtins/builtin.ts";
import { getAttributeNumber } from "../wgsl/check/attributes.ts";
import { getAttributeKeywords } from "../wgsl/check/stage-io.ts";
import { getShaderStage } from "../wgsl/check/stages.ts";
import { F32, getVectorType, type Type } from "../wgsl/types.ts";
import * as messages from "./messages.ts";

export type StageEntryPoints = Partial<Record<ShaderStage, FunctionDeclaration>>;

interface IoSlot {
  readonly name: SpannedName;
  readonly type: Type;
  readonly attributes: readonly Attribute[];
}

/** An input or output that has a `@location`. */
export interface LocationSlot extends IoSlot {
  readonly location: number;
}

/** Applies to vertex attributes and to inter-stage variables. */
export const MAX_LOCATIONS = 16;

/** Each of these counts as one location toward the limit on fragment inputs. */
const INTER_STAGE_BUILTINS = ["front_facing", "sample_index", "sample_mask"];

export function getModuleStartSpan({ source }: WgslModule): Span {
  const start = source.text.search(/\S|$/);
  return { source, start, end: start };
}

export function findStageEntryPoints(
  module: WgslModule,
  report: DiagnosticCallback,
): StageEntryPoints {
  const stages: StageEntryPoints = {};
  for (const declaration of module.declarations) {
    if (declaration.kind !== "function") continue;
    const stage = getShaderStage(declaration);
    if (!stage) continue;
    const { name } = declaration;
    const first = stages[stage];
    if (first) report(name, messages.duplicateEntryPoint(name.text, first.name.text, stage));
    else stages[stage] = declaration;
  }
  return stages;
}

export function getLocationInputs({ parameters }: FunctionDeclaration): LocationSlot[] {
  return parameters.flatMap(flattenSlot).flatMap(toLocationSlots);
}

export function getLocationOutputs(entry: FunctionDeclaration): LocationSlot[] {
  return getOutputSlots(entry).flatMap(toLocationSlots);
}

/** Returns all outputs of an entry point, including builtins. */
export function getOutputSlots({
  name,
  type,
  returnAttributes,
}: FunctionDeclaration): readonly IoSlot[] {
  return flattenSlot({ name, type, attributes: returnAttributes });
}

function flattenSlot(slot: IoSlot): readonly IoSlot[] {
  return (slot.type.kind === "struct" && slot.type.declaration?.members) || [slot];
}

function toLocationSlots({ name, type, attributes }: IoSlot): LocationSlot[] {
  const location = getAttributeNumber(attributes, "location");
  return location === undefined ? [] : [{ name, type, attributes, location }];
}

/** Returns the `@builtin` name, or `""` for a slot that has a `@location`. */
export function getBuiltinName({ attributes }: IoSlot): string {
  return getAttributeKeywords(attributes, "builtin")[0] ?? "";
}

/** Returns the module-scope variables that `entry` uses, directly or through calls. */
export function findUsedGlobals(entry: FunctionDeclaration): Set<VariableDeclaration> {
  return collectGlobals(sortCalleesFirst([entry]));
}

/** Checks that `fragment`'s inputs match `vertex`'s outputs, and that it writes one target. */
export function checkRenderStages(
  vertex: FunctionDeclaration,
  fragment: FunctionDeclaration,
  report: DiagnosticCallback,
): void {
  const varyings = getLocationOutputs(vertex);
  for (const { name, location } of [...getLocationInputs(vertex), ...varyings]) {
    if (location < MAX_LOCATIONS) continue;
    report(name, messages.limitExceeded("the `@location` index", location, MAX_LOCATIONS - 1));
  }
  checkInputCount(fragment, report);
  for (const input of getLocationInputs(fragment)) {
    const { name, location, type } = input;
    const output = varyings.find((varying) => varying.location === location);
    if (output?.type !== type) report(name, messages.missingVertexOutput(location, output?.type));
    else if (getInterpolation(output) !== getInterpolation(input)) {
      report(name, messages.interpolationMismatch(location));
    }
  }
  const [color, extraOutput] = getLocationOutputs(fragment);
  if (extraOutput || color?.location !== 0 || color.type !== getVectorType(4, F32)) {
    report(fragment.returnAnnotation ?? fragment.name, messages.invalidFragmentOutput);
  }
}

function getInterStageBuiltins({ parameters }: FunctionDeclaration): IoSlot[] {
  return parameters
    .flatMap(flattenSlot)
    .filter((slot) => INTER_STAGE_BUILTINS.includes(getBuiltinName(slot)));
}

/** Returns the number of inputs that count toward `MAX_LOCATIONS`. */
export function countFragmentInputs(fragment: FunctionDeclaration): number {
  return getLocationInputs(fragment).length + getInterStageBuiltins(fragment).length;
}

function checkInputCount(fragment: FunctionDeclaration, report: DiagnosticCallback): void {
  const builtins = getInterStageBuiltins(fragment);
  const locationCount = getLocationInputs(fragment).length;
  const firstOverLimit = builtins[MAX_LOCATIONS - locationCount];
  if (!firstOverLimit) return;
  const inputCount = countFragmentInputs(fragment);
  report(
    firstOverLimit.name,
    messages.tooManyFragmentInputs(inputCount, MAX_LOCATIONS, builtins.map(getBuiltinName)),
  );
}

function getInterpolation({ attributes }: IoSlot): string {
  const [method = "perspective", sampling] = getAttributeKeywords(attributes, "interpolate");
  return `${method} ${sampling ?? (method === "flat" ? "first" : "center")}`;
}
