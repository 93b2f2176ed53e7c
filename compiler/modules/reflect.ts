/** Reflects the interface of a linked module into the fields of its record. */

import {
  type BindingInfo,
  type ComputeEntryPoint,
  type EntryPointInfo,
  getBindGroupLayouts,
  type OverrideInfo,
  STAGE_FLAGS,
  type StructInfo,
  type VertexInputInfo,
  type WgslModuleRecord,
} from "../../format/wgsl-module.ts";
import { computeDataLayout } from "../reflect/data-layout.ts";
import { createBindingLayout } from "../reflect/resources.ts";
import { findFilteredResources } from "../reflect/samplers.ts";
import { findUsedGlobals, getBuiltinName, getLocationInputs } from "../reflect/stages.ts";
import type { Attribute, FunctionDeclaration, VariableDeclaration } from "../wgsl/ast.ts";
import type { ShaderStage } from "../wgsl/builtins/builtin.ts";
import { findAttribute, getAttributeNumber } from "../wgsl/check/attributes.ts";
import { findImmediates } from "../wgsl/check/resources.ts";
import { getShaderStage } from "../wgsl/check/stages.ts";
import { getTypeSize, roundUp } from "../wgsl/layout.ts";
import { getTypeTraits } from "../wgsl/traits.ts";
import {
  formatType,
  getScalarType,
  getVectorWidth,
  type StructType,
  type Type,
} from "../wgsl/types.ts";
import { listFeatures, listLanguageFeatures } from "./features.ts";
import type { LinkedModule } from "./link.ts";
import { evaluateAtDefaults } from "./override-defaults.ts";

type ModuleInterface = Omit<WgslModuleRecord, "name" | "code" | "positions">;

const LAYOUT_OPTIONS = { allowsF16: true, maxTypeNodes: 4096 };

const VERTEX_COMPONENTS = { f32: "float32", f16: "float16", i32: "sint32", u32: "uint32" };

export function reflectModule(module: LinkedModule): ModuleInterface {
  const { getName } = module;
  const entryPoints = Object.fromEntries(
    module.entryPoints.map((entry) => [getName(entry), reflectEntryPoint(entry, module)]),
  );
  const bindings = reflectBindings(module, Object.values(entryPoints));
  return {
    entryPoints,
    overrides: Object.fromEntries(
      module.overrides.map((override) => [getName(override), reflectOverride(override, module)]),
    ),
    bindings,
    layouts: getBindGroupLayouts({ entryPoints, bindings }, Object.keys(entryPoints)),
    structs: reflectStructs(module),
    features: listFeatures(module),
    languageFeatures: listLanguageFeatures(module),
  };
}

function reflectEntryPoint(entry: FunctionDeclaration, module: LinkedModule): EntryPointInfo {
  const globals = findUsedGlobals(entry);
  const bindings = module.bindings.flatMap(({ variable }) =>
    globals.has(variable) ? [module.getName(variable)] : [],
  );
  const stage = getShaderStage(entry) as ShaderStage;
  const [immediate] = findImmediates(entry);
  const resources = {
    bindings,
    ...(immediate && { immediateSize: roundUp(getTypeSize(immediate.type), 4) }),
  };
  if (stage === "vertex") return { stage, ...resources, inputs: reflectVertexInputs(entry) };
  if (stage === "fragment") return { stage, ...resources };
  return { stage, ...resources, ...reflectWorkgroup(entry, module) };
}

function reflectVertexInputs(entry: FunctionDeclaration): VertexInputInfo[] {
  return getLocationInputs(entry)
    .sort((a, b) => a.location - b.location)
    .map(({ name, location, type }) => ({
      name: name.text,
      shaderLocation: location,
      format: getVertexFormat(type),
    }));
}

function getVertexFormat(type: Type): GPUVertexFormat {
  const component = VERTEX_COMPONENTS[getScalarType(type)?.name as keyof typeof VERTEX_COMPONENTS];
  const width = getVectorWidth(type);
  // No format has three 16-bit components.
  const count = component === "float16" && width === 3 ? 4 : width;
  return (count === 1 ? component : `${component}x${count}`) as GPUVertexFormat;
}

function reflectWorkgroup(
  { attributes }: FunctionDeclaration,
  { getName }: LinkedModule,
): Pick<ComputeEntryPoint, "workgroupSize" | "workgroupOverrides"> {
  const { args } = findAttribute(attributes, "workgroup_size") as Attribute;
  const [x = 1, y = 1, z = 1] = args.map((arg) => (evaluateAtDefaults(arg) as number) ?? null);
  const [xName = null, yName = null, zName = null] = args.map((arg) =>
    arg.kind === "identifier" && arg.target?.kind === "override" ? getName(arg.target) : null,
  );
  return {
    workgroupSize: [x, y, z],
    ...((xName ?? yName ?? zName) && { workgroupOverrides: [xName, yName, zName] }),
  };
}

function reflectOverride(override: VariableDeclaration, { getName }: LinkedModule): OverrideInfo {
  const { type, attributes, initializer } = override;
  const defaultValue = initializer && evaluateAtDefaults(initializer);
  return {
    type: formatType(type) as OverrideInfo["type"],
    key: String(getAttributeNumber(attributes, "id") ?? getName(override)),
    isRequired: !initializer,
    ...(defaultValue !== undefined && { default: defaultValue }),
  };
}

function reflectBindings(
  module: LinkedModule,
  entryPoints: readonly EntryPointInfo[],
): Record<string, BindingInfo> {
  const isFiltered = findFilteredResources(module.entryPoints);
  const entries = module.bindings.map(({ variable, group, binding }) => {
    const name = module.getName(variable);
    const visibility = entryPoints.reduce(
      (flags, { stage, bindings }) =>
        bindings.includes(name) ? flags | STAGE_FLAGS[stage] : flags,
      0,
    );
    const entry = { binding, visibility, ...createBindingLayout(variable, isFiltered(variable)) };
    const layout = computeDataLayout(variable.type, LAYOUT_OPTIONS);
    return [name, { group, entry, ...(layout && { layout }) }] as const;
  });
  return Object.fromEntries(entries);
}

/** Includes each struct that the root file names, and each that those or a binding contain. */
function reflectStructs(module: LinkedModule): Record<string, StructInfo> {
  const { declarations, bindings, getName } = module;
  // A struct with a `@builtin` is a stage's input or output, unless a buffer holds it.
  const named = declarations.filter(
    (declaration) => declaration.kind === "struct" && !declaration.members.some(getBuiltinName),
  );
  const types = new Set([...named, ...bindings.map(({ variable }) => variable)].map(getType));
  const structs = new Map<string, StructInfo>();
  for (const type of types) {
    if (type.kind === "array") types.add(type.element);
    if (type.kind !== "struct" || !type.declaration) continue;
    for (const member of type.members) types.add(member.type);
    const name = getName(type.declaration);
    if (getTypeTraits(type).hostShareable && !structs.has(name))
      structs.set(name, reflectStruct(type));
  }
  return Object.fromEntries(structs);
}

function getType({ type }: { readonly type: Type }): Type {
  return type;
}

function reflectStruct(type: StructType): StructInfo {
  const { size, alignment, members } = type;
  const offsets = Object.fromEntries(members.map(({ name, offset }) => [name, offset]));
  const layout = computeDataLayout(type, LAYOUT_OPTIONS);
  return { size, alignment, offsets, ...(layout && { layout }) };
}
