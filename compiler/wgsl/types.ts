/**
 * WGSL types. Create them with the functions in this file, which intern them so that `===` is type
 * equality. There are no reference types: an expression that refers to memory has a `view` instead.
 */

import type { StructDeclaration } from "./ast.ts";

export type ScalarName = "bool" | "i32" | "u32" | "f32" | "f16" | "abstract-int" | "abstract-float";
export type VectorWidth = 2 | 3 | 4;
export type AddressSpace =
  "function" | "private" | "workgroup" | "uniform" | "storage" | "immediate" | "handle";
export type AccessMode = "read" | "write" | "read_write";
export type TextureDimension = "1d" | "2d" | "2d_array" | "3d" | "cube" | "cube_array";

export interface ScalarType {
  readonly kind: "scalar";
  readonly name: ScalarName;
}

export interface VectorType {
  readonly kind: "vector";
  readonly width: VectorWidth;
  readonly element: ScalarType;
}

export interface MatrixType {
  readonly kind: "matrix";
  readonly columns: VectorWidth;
  readonly rows: VectorWidth;
  readonly element: ScalarType;
}

export interface ArrayType {
  readonly kind: "array";
  readonly element: Type;
  /** For an override-sized array, the `override` declaration or else the override-expression. */
  readonly count: number | "runtime" | object;
}

export interface StructMember {
  readonly name: string;
  readonly type: Type;
  /** In bytes from the start of the struct. */
  readonly offset: number;
}

export interface StructType {
  readonly kind: "struct";
  readonly name: string;
  readonly members: readonly StructMember[];
  readonly size: number;
  readonly alignment: number;
  /** Absent for the results of `frexp`, `modf` and `atomicCompareExchangeWeak`. */
  readonly declaration: StructDeclaration | undefined;
}

interface AtomicType {
  readonly kind: "atomic";
  readonly element: ScalarType | VectorType;
}

/** Untyped memory, which code accesses through `bufferView` and `bufferArrayView`. */
export interface BufferType {
  readonly kind: "buffer";
  /** In bytes. */
  readonly size: ArrayType["count"];
}

export interface PointerType {
  readonly kind: "pointer";
  readonly space: AddressSpace;
  readonly element: Type;
  readonly access: AccessMode;
}

interface SamplerType {
  readonly kind: "sampler";
  readonly comparison: boolean;
}

export interface TextureType {
  readonly kind: "texture";
  readonly family: "sampled" | "depth" | "storage" | "external";
  readonly dimension: TextureDimension;
  readonly multisampled: boolean;
  /** The type of one channel as a shader reads it. */
  readonly element: ScalarType;
  /** Storage textures only. */
  readonly format: string | undefined;
  readonly access: AccessMode;
}

/** `void` is the type of a call with no result. `invalid` suppresses cascading errors. */
export interface SentinelType {
  readonly kind: "void" | "invalid";
}

export type Type =
  | ScalarType
  | VectorType
  | MatrixType
  | ArrayType
  | StructType
  | AtomicType
  | BufferType
  | PointerType
  | SamplerType
  | TextureType
  | SentinelType;

export const BOOL: ScalarType = { kind: "scalar", name: "bool" };
export const I32: ScalarType = { kind: "scalar", name: "i32" };
export const U32: ScalarType = { kind: "scalar", name: "u32" };
export const F32: ScalarType = { kind: "scalar", name: "f32" };
export const F16: ScalarType = { kind: "scalar", name: "f16" };
export const ABSTRACT_INT: ScalarType = { kind: "scalar", name: "abstract-int" };
export const ABSTRACT_FLOAT: ScalarType = { kind: "scalar", name: "abstract-float" };
export const SAMPLER: SamplerType = { kind: "sampler", comparison: false };
export const COMPARISON_SAMPLER: SamplerType = { kind: "sampler", comparison: true };
export const VOID: SentinelType = { kind: "void" };
export const INVALID: SentinelType = { kind: "invalid" };

/** Interned types by element type. The keys are weak, so struct types can be garbage collected. */
const derivedTypes = new WeakMap<object, Map<unknown, Type>>();

function internType<T extends Type>(parent: object, key: unknown, createType: () => T): T {
  let types = derivedTypes.get(parent);
  if (types === undefined) {
    types = new Map();
    derivedTypes.set(parent, types);
  }
  let type = types.get(key);
  if (type === undefined) {
    type = createType();
    types.set(key, type);
  }
  return type as T;
}

const VECTOR_KEYS = { 2: "vec2", 3: "vec3", 4: "vec4" } as const;

export function getVectorType(width: VectorWidth, element: ScalarType): VectorType {
  return internType(element, VECTOR_KEYS[width], () => ({ kind: "vector", width, element }));
}

/** Returns the vector type of `width` components, or `element` itself if `width` is 1. */
export function getScalarOrVectorType(element: ScalarType, width: number): ScalarType | VectorType {
  return width === 1 ? element : getVectorType(width as VectorWidth, element);
}

/** Returns the number of components of a vector, or 1 for any other type. */
export function getVectorWidth(type: Type): number {
  return type.kind === "vector" ? type.width : 1;
}

export function getMatrixType(
  columns: VectorWidth,
  rows: VectorWidth,
  element: ScalarType,
): MatrixType {
  const key = `mat${columns}x${rows}`;
  return internType(element, key, () => ({ kind: "matrix", columns, rows, element }));
}

export function getArrayType(element: Type, count: ArrayType["count"]): ArrayType {
  const createType = (): ArrayType => ({ kind: "array", element, count });
  return typeof count === "object"
    ? internType(count, element, createType)
    : internType(element, count, createType);
}

export function getBufferType(size: BufferType["size"]): BufferType {
  const createType = (): BufferType => ({ kind: "buffer", size });
  return typeof size === "object"
    ? internType(size, "buffer", createType)
    : internType(VOID, size, createType);
}

export function getAtomicType(element: AtomicType["element"]): AtomicType {
  return internType(element, "atomic", () => ({ kind: "atomic", element }));
}

export function getPointerType(
  space: AddressSpace,
  element: Type,
  access: AccessMode,
): PointerType {
  return internType(element, `${space} ${access}`, () => ({
    kind: "pointer",
    space,
    element,
    access,
  }));
}

export function getTextureType(texture: Omit<TextureType, "kind">): TextureType {
  const { family, dimension, multisampled, element, format, access } = texture;
  const key = `${family} ${dimension} ${multisampled} ${format} ${access}`;
  return internType(element, key, () => ({ kind: "texture", ...texture }));
}

/** Returns the innermost scalar type of a scalar, vector, matrix or array. */
export function getScalarType(type: Type): ScalarType | undefined {
  switch (type.kind) {
    case "scalar":
      return type;
    case "vector":
    case "matrix":
      return type.element;
    case "array":
      return getScalarType(type.element);
    default:
      return undefined;
  }
}

/** Returns the pointee of a pointer, or else `type` itself: the type that `.` and `[]` access. */
export function getPointeeType(type: Type): Type {
  return type.kind === "pointer" ? type.element : type;
}

/** Returns the type of a component, a column, an element, or the struct member at `index`. */
export function getElementType(type: Type, index = 0): Type {
  switch (type.kind) {
    case "vector":
    case "array":
      return type.element;
    case "matrix":
      return getVectorType(type.rows, type.element);
    case "struct":
      return type.members[index]?.type ?? INVALID;
    default:
      return INVALID;
  }
}

/** Counts components, columns, elements or members. `Infinity` for a non-constant array length. */
export function countElements(type: Type): number {
  switch (type.kind) {
    case "vector":
      return type.width;
    case "matrix":
      return type.columns;
    case "array":
      return typeof type.count === "number" ? type.count : Infinity;
    case "struct":
      return type.members.length;
    default:
      return 0;
  }
}

export function isInteger(type: Type | undefined): boolean {
  return type === I32 || type === U32 || type === ABSTRACT_INT;
}

export function isFloat(type: Type | undefined): boolean {
  return type === F32 || type === F16 || type === ABSTRACT_FLOAT;
}

/** Whether `type` is a numeric scalar or vector. */
export function isNumeric(type: Type): boolean {
  return (type.kind === "scalar" || type.kind === "vector") && getScalarType(type) !== BOOL;
}

/** Formats `type` in WGSL syntax. An abstract type is shown as its default concrete type. */
export function formatType(type: Type): string {
  switch (type.kind) {
    case "scalar":
      return SCALAR_SYNTAX[type.name].name;
    case "vector":
      return `vec${type.width}${SCALAR_SYNTAX[type.element.name].suffix}`;
    case "matrix":
      return `mat${type.columns}x${type.rows}${SCALAR_SYNTAX[type.element.name].suffix}`;
    case "array":
      if (type.count === "runtime") return `array<${formatType(type.element)}>`;
      return `array<${formatType(type.element)}, ${typeof type.count === "number" ? type.count : "…"}>`;
    case "struct":
      return type.name;
    case "atomic":
      return `atomic<${formatType(type.element)}>`;
    case "buffer":
      if (type.size === "runtime") return "buffer";
      return `buffer<${typeof type.size === "number" ? type.size : "…"}>`;
    case "pointer": {
      const access = type.space === "storage" ? `, ${type.access}` : "";
      return `ptr<${type.space}, ${formatType(type.element)}${access}>`;
    }
    case "sampler":
      return type.comparison ? "sampler_comparison" : "sampler";
    case "texture":
      return formatTextureType(type);
    default:
      return type.kind;
  }
}

const SCALAR_SYNTAX: Record<ScalarName, { name: string; suffix: string }> = {
  bool: { name: "bool", suffix: "<bool>" },
  i32: { name: "i32", suffix: "i" },
  u32: { name: "u32", suffix: "u" },
  f32: { name: "f32", suffix: "f" },
  f16: { name: "f16", suffix: "h" },
  "abstract-int": { name: "i32", suffix: "i" },
  "abstract-float": { name: "f32", suffix: "f" },
};

function formatTextureType(type: TextureType): string {
  const shape = type.multisampled ? `multisampled_${type.dimension}` : type.dimension;
  switch (type.family) {
    case "sampled":
      return `texture_${shape}<${type.element.name}>`;
    case "depth":
      return `texture_depth_${shape}`;
    case "storage":
      return `texture_storage_${shape}<${type.format}, ${type.access}>`;
    case "external":
      return "texture_external";
  }
}
