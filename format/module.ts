/**
 * The record of a module with user-written entry points and bindings: a program, a raw material or
 * a pass. Its interface is reflected at build time.
 */

import { type Chunk, type Feature, linkChunks } from "./chunk.ts";
import type { FamilyRecord } from "./record.ts";

export type PassPoint = "afterOpaque" | "beforeTonemap" | "afterTonemap" | "overlay";

/** The stored form of a `ValueLayout`. */
export type StoredValueLayout =
  | readonly [scalar: "f32" | "f16" | "i32" | "u32", rows: number, columns: number]
  | readonly [kind: "array", element: StoredValueLayout, stride: number, count?: number]
  | readonly [kind: "struct", members: readonly StoredLayoutMember[]];

export type StoredLayoutMember = readonly [name: string, offset: number, layout: StoredValueLayout];

/** A user-declared binding, in group 1 or above. */
export interface ModuleResource {
  readonly name: string;
  readonly group: number;
  readonly entry: GPUBindGroupLayoutEntry;
  /** Absent for a buffer whose contents can only be set as bytes. */
  readonly layout?: StoredValueLayout;
}

/** A uniform in a program's group 0, with the byte offset of each camera and model struct. */
export interface ViewBinding {
  readonly binding: number;
  readonly size: number;
  readonly cameras: readonly number[];
  readonly models: readonly number[];
}

/** A vertex shader input, and the name of the geometry attribute bound to it. */
export interface VertexInput {
  readonly location: number;
  readonly attribute: string;
}

export type StoredVertexInput = readonly [location: number, attribute: string];

/** The attribute that holds the index of each instance's entity. */
export const ENTITY_INDEX = "@entity";
/** The first of the four locations of the `instanceMatrix` columns. */
export const INSTANCE_MATRIX_LOCATION = 8;

export interface ModuleRecord extends FamilyRecord {
  readonly kind: "program" | "raw" | "pass";
  readonly resources: readonly ModuleResource[];
  readonly inputs?: readonly StoredVertexInput[];
  /** Absent if group 0 is the frame's bind group, which allows instanced draws. */
  readonly view?: readonly ViewBinding[];
  /** Set on a program without `view` that has its own `@vertex` entry point. */
  readonly hasCustomVertex?: true;
  readonly at?: PassPoint;
  /** The inputs bound in group 2 of a fragment pass. */
  readonly reads?: readonly ("color" | "depth")[];
  readonly isCompute?: true;
  /** Default: `["standard"]`. */
  readonly renderers?: readonly string[];
}

/** Whether a record, in its runtime or its stored form, is a `ModuleRecord`. */
export function isModule<Form extends Pick<FamilyRecord, "kind">>(
  record: Form,
): record is Form & Pick<ModuleRecord, "kind" | "resources"> {
  return "resources" in record;
}

export function isRendererSupported(
  { renderers = ["standard"] }: ModuleRecord,
  renderer: string,
): boolean {
  return renderers.includes(renderer);
}

/** The name of the single chunk that contains the user's code. */
export const MODULE_CHUNK = "pl_module";

/** Returns the final WGSL of `record` and any `extraRoots`, linked with a view's `features`. */
export function assembleModule(
  record: ModuleRecord,
  features: readonly Feature[] = [],
  extraRoots: readonly Chunk[] = [],
): string {
  return linkChunks([MODULE_CHUNK, ...extraRoots], [...features, ...record.code]);
}
