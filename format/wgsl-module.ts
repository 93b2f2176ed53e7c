/**
 * The record of a plain WGSL module, which is also the value of its import. It is JSON data without
 * methods, so a game that only reads `code` needs no runtime. Its keys are the author's names, so
 * look one up with `Object.hasOwn`. Sizes and offsets are in bytes.
 */

import type { StoredValueLayout } from "./module.ts";

export interface WgslModuleRecord {
  /** The file, relative to the project root, then any constants of the import: `a.wgsl?SIZE=4`. */
  readonly name: string;
  /** Minified WGSL. Entry points and overrides have their names, and every other name is changed. */
  readonly code: string;
  readonly entryPoints: Readonly<Record<string, EntryPointInfo>>;
  readonly overrides: Readonly<Record<string, OverrideInfo>>;
  readonly bindings: Readonly<Record<string, BindingInfo>>;
  /** The result of `getBindGroupLayouts` for all entry points. */
  readonly layouts: readonly (BindGroupLayoutInfo | null)[];
  /** The host-shareable structs. */
  readonly structs: Readonly<Record<string, StructInfo>>;
  /** The `requiredFeatures` of a device that can run every entry point. */
  readonly features: readonly GPUFeatureName[];
  /** The names that `navigator.gpu.wgslLanguageFeatures` must have. */
  readonly languageFeatures: readonly string[];
  /** Only on request. In development, the plugin turns it into comments in `code`. */
  readonly positions?: PositionMap;
}

export type EntryPointInfo = VertexEntryPoint | FragmentEntryPoint | ComputeEntryPoint;

interface EntryPointBase {
  /** The keys of the module's `bindings` that the entry point uses. */
  readonly bindings: readonly string[];
  /** The `immediateSize` that its pipeline layout needs. Absent if it uses no `var<immediate>`. */
  readonly immediateSize?: number;
}

export interface VertexEntryPoint extends EntryPointBase {
  readonly stage: "vertex";
  /** In order of location. */
  readonly inputs: readonly VertexInputInfo[];
}

/** With an `offset`, it is a `GPUVertexAttribute`. */
export interface VertexInputInfo {
  readonly name: string;
  readonly shaderLocation: number;
  /** The format that has the input's type. A buffer may also hold a normalized or narrower one. */
  readonly format: GPUVertexFormat;
}

export interface FragmentEntryPoint extends EntryPointBase {
  readonly stage: "fragment";
}

export interface ComputeEntryPoint extends EntryPointBase {
  readonly stage: "compute";
  /** With each override at its default. `null` for a size that needs an override without one. */
  readonly workgroupSize: readonly [x: number | null, y: number | null, z: number | null];
  /** For each size, the override that it equals, or `null`. Absent if all would be `null`. */
  readonly workgroupOverrides?: readonly [x: string | null, y: string | null, z: string | null];
}

export interface OverrideInfo {
  readonly type: "bool" | "i32" | "u32" | "f32" | "f16";
  /** Its key in a pipeline's `constants`: its `@id` if it has one, or else its name. */
  readonly key: string;
  /** Whether it has no initializer. */
  readonly isRequired: boolean;
  /** Absent if it is required, or depends on an override that is. */
  readonly default?: number | boolean;
}

export interface BindingInfo {
  readonly group: number;
  /** `visibility` has the stages of all entry points that use it, and is 0 if none does. */
  readonly entry: GPUBindGroupLayoutEntry;
  /** The contents of a buffer. Absent if its type is too large to describe. */
  readonly layout?: StoredValueLayout;
}

export interface BindGroupLayoutInfo {
  /** In order of binding. */
  readonly entries: readonly GPUBindGroupLayoutEntry[];
}

export interface StructInfo {
  /** A runtime-sized array counts as one element. */
  readonly size: number;
  readonly alignment: number;
  readonly offsets: Readonly<Record<string, number>>;
  /** An atomic is described as its scalar. Absent if the type is too large to describe. */
  readonly layout?: StoredValueLayout;
}

/** Maps each declaration and statement in `code` to the author's text. */
export interface PositionMap {
  /** Relative to the project root. */
  readonly files: readonly string[];
  /** In order of `offset`, a UTF-16 index in `code`. `line` and `col` are 1-based. */
  readonly segments: readonly (readonly [
    offset: number,
    fileIndex: number,
    line: number,
    col: number,
  ])[];
}

/** `GPUShaderStage`'s flags. */
export const STAGE_FLAGS = { vertex: 1, fragment: 2, compute: 4 } as const;

/**
 * Returns the layout of each group, for the bindings that `entryPointNames` use and with their
 * visibility. A group is `null` if they use two different variables at one of its binding numbers.
 */
export function getBindGroupLayouts(
  { entryPoints, bindings }: Pick<WgslModuleRecord, "entryPoints" | "bindings">,
  entryPointNames: readonly string[],
): (BindGroupLayoutInfo | null)[] {
  const visibilities = new Map<string, number>();
  for (const entryPointName of entryPointNames) {
    const { stage, bindings: usedNames } = entryPoints[entryPointName] as EntryPointInfo;
    for (const name of usedNames)
      visibilities.set(name, (visibilities.get(name) ?? 0) | STAGE_FLAGS[stage]);
  }
  const groups: GPUBindGroupLayoutEntry[][] = [];
  for (const [name, visibility] of visibilities) {
    const { group, entry } = bindings[name] as BindingInfo;
    groups[group] = [...(groups[group] ?? []), { ...entry, visibility }];
  }
  return Array.from(groups, (entries = []) => {
    entries.sort((a, b) => a.binding - b.binding);
    const hasConflict = entries.some(
      ({ binding }, index) => binding === entries[index - 1]?.binding,
    );
    return hasConflict ? null : { entries };
  });
}
