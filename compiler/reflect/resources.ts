/** Reflects user-declared bindings into bind group layout entries. */

import type { ModuleResource } from "../../format/module.ts";
import { STAGE_FLAGS } from "../../format/wgsl-module.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import type { VariableDeclaration } from "../wgsl/ast.ts";
import type { ShaderStage } from "../wgsl/builtins/builtin.ts";
import type { ResourceBinding } from "../wgsl/check/resources.ts";
import { getTypeSize } from "../wgsl/layout.ts";
import { SAMPLER, type TextureType } from "../wgsl/types.ts";
import { computeDataLayout } from "./data-layout.ts";
import * as messages from "./messages.ts";
import { findNonFilteringSamplers } from "./samplers.ts";
import { findUsedGlobals, type StageEntryPoints } from "./stages.ts";

const SAMPLE_TYPES = { i32: "sint", u32: "uint" } as const;
const ACCESSES = { read: "read-only", write: "write-only", read_write: "read-write" } as const;

/** WebGPU's default limits. */
const MAX_GROUP_INDEX = 3;
const MAX_BINDING_INDEX = 999;
const MAX_BYTES = { uniform: 2 ** 16, storage: 2 ** 27 };

export const READ_WRITE_FORMATS: readonly string[] = ["r32float", "r32sint", "r32uint"];
export const STORAGE_FORMATS: readonly string[] = [
  ...READ_WRITE_FORMATS,
  ...["rg32float", "rg32sint", "rg32uint"],
  ...["rgba8unorm", "rgba8snorm", "rgba8sint", "rgba8uint"],
  ...["rgba16float", "rgba16sint", "rgba16uint"],
  ...["rgba32float", "rgba32sint", "rgba32uint"],
];

/** Checks that each (group, binding) pair is unique and that every WebGPU device supports it. */
export function checkBindings(
  bindings: readonly ResourceBinding[],
  report: DiagnosticCallback,
): void {
  const namesBySlot = new Map<string, string>();
  for (const resource of bindings) {
    const { name } = resource.variable;
    const slotKey = `${resource.group} ${resource.binding}`;
    const existingName = namesBySlot.get(slotKey);
    const error = existingName
      ? messages.duplicateBinding(name.text, existingName)
      : getBindingError(resource);
    if (error) report(name, error);
    namesBySlot.set(slotKey, name.text);
  }
}

function getBindingError({
  variable: { type, view },
  group,
  binding,
}: ResourceBinding): DiagnosticMessage | undefined {
  if (group > MAX_GROUP_INDEX)
    return messages.limitExceeded("the `@group` index", group, MAX_GROUP_INDEX);
  if (binding > MAX_BINDING_INDEX)
    return messages.limitExceeded("the `@binding` index", binding, MAX_BINDING_INDEX);
  if (type.kind === "texture") return getTextureError(type);
  const space = view?.space === "uniform" ? "uniform" : "storage";
  const size = getTypeSize(type);
  if (size <= MAX_BYTES[space]) return undefined;
  return messages.limitExceeded(`the ${space} buffer size in bytes`, size, MAX_BYTES[space]);
}

function getTextureError({ family, access, format }: TextureType): DiagnosticMessage | undefined {
  if (family === "external") return messages.externalTextureUnsupported;
  if (!format) return undefined;
  if (access === "read_write" && !READ_WRITE_FORMATS.includes(format)) {
    return messages.unsupportedReadWriteFormat(READ_WRITE_FORMATS);
  }
  return STORAGE_FORMATS.includes(format)
    ? undefined
    : messages.unsupportedStorageFormat(format, STORAGE_FORMATS);
}

/** A binding that no stage uses has `visibility` 0: it can be set, but is never bound. */
export function reflectResources(
  bindings: readonly ResourceBinding[],
  stages: StageEntryPoints,
): ModuleResource[] {
  const globalsByStage = Object.entries(stages).map(
    ([stage, entry]) => [STAGE_FLAGS[stage as ShaderStage], findUsedGlobals(entry)] as const,
  );
  const unfiltered = findNonFilteringSamplers(stages);
  const isFilteringSampler = (variable: VariableDeclaration): boolean =>
    variable.type === SAMPLER && !unfiltered.has(variable);
  const hasFilteringSampler = globalsByStage.some(([, globals]) =>
    [...globals].some(isFilteringSampler),
  );
  return bindings.map(({ variable, group, binding }) => {
    const visibility = globalsByStage.reduce(
      (flags, [flag, globals]) => (globals.has(variable) ? flags | flag : flags),
      0,
    );
    const isFiltered =
      variable.type === SAMPLER ? isFilteringSampler(variable) : hasFilteringSampler;
    const entry = { binding, visibility, ...createBindingLayout(variable, isFiltered) };
    const layout = computeDataLayout(variable.type);
    return { name: variable.name.text, group, entry, ...(layout && { layout }) };
  });
}

export function createBindingLayout(
  { type, view }: VariableDeclaration,
  isFiltered: boolean,
): Partial<GPUBindGroupLayoutEntry> {
  if (type.kind === "sampler") {
    if (type.comparison) return { sampler: { type: "comparison" } };
    return { sampler: isFiltered ? {} : { type: "non-filtering" } };
  }
  if (type.kind === "texture") return createTextureLayout(type, isFiltered);
  const storage = view?.access === "read" ? "read-only-storage" : "storage";
  const kind = view?.space === "uniform" ? "uniform" : storage;
  return { buffer: { type: kind, minBindingSize: getTypeSize(type) } };
}

/** A float texture that is not filtered also accepts unfilterable formats. */
function createTextureLayout(
  type: TextureType,
  isFiltered: boolean,
): Partial<GPUBindGroupLayoutEntry> {
  const { family, multisampled, element } = type;
  if (family === "external") return { externalTexture: {} };
  const viewDimension = type.dimension.replace("_", "-") as GPUTextureViewDimension;
  if (family === "storage") {
    const format = type.format as GPUTextureFormat;
    return { storageTexture: { access: ACCESSES[type.access], format, viewDimension } };
  }
  const float = isFiltered && !multisampled ? "float" : "unfilterable-float";
  const sampleType =
    family === "depth" ? "depth" : (SAMPLE_TYPES[element.name as "i32" | "u32"] ?? float);
  return { texture: { sampleType, viewDimension, ...(multisampled && { multisampled }) } };
}
