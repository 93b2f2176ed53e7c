/** The builtins that pack and unpack 32-bit words, and `bitcast`. */

import type { ConstValue } from "../ast.ts";
import { F16, F32, getScalarType, I32, type Type } from "../types.ts";
import { clamp } from "./float-kernels.ts";
import { decodeF16, decodeF32, encodeF16, encodeF32 } from "./floats.ts";
import type { VectorValue } from "./geometry-kernels.ts";

/** Packs `fields` into equal-width bit fields of one word, with the first in the low bits. */
function packFields(fields: VectorValue): number {
  const bits = 32 / fields.length;
  return fields.reduce((word, x, i) => word | ((x & (2 ** bits - 1)) << (i * bits)), 0) >>> 0;
}

function unpackFields(word: number, count: 2 | 4, signed: boolean): VectorValue {
  const bits = 32 / count;
  return Array.from({ length: count }, (_, i) => {
    const topAligned = word << (32 - bits * (i + 1));
    return signed ? topAligned >> (32 - bits) : topAligned >>> (32 - bits);
  });
}

function packNormalized(vector: VectorValue, low: number, maxInteger: number): number {
  return packFields(vector.map((x) => Math.floor(0.5 + maxInteger * clamp(x, low, 1))));
}

function normalizeFields(fields: VectorValue, maxInteger: number): VectorValue {
  return fields.map((x) => Math.fround(Math.max(x / maxInteger, -1)));
}

function computePackedDot(a: number, b: number, signed: boolean): number {
  const fieldsB = unpackFields(b, 4, signed);
  return unpackFields(a, 4, signed).reduce((sum, x, i) => sum + x * (fieldsB[i] as number), 0);
}

export const PACK_KERNELS: Readonly<Record<string, (vector: VectorValue) => number>> = {
  pack2x16float: (vector) => packFields(vector.map(encodeF16)),
  pack2x16snorm: (vector) => packNormalized(vector, -1, 32767),
  pack2x16unorm: (vector) => packNormalized(vector, 0, 65535),
  pack4x8snorm: (vector) => packNormalized(vector, -1, 127),
  pack4x8unorm: (vector) => packNormalized(vector, 0, 255),
  pack4xI8: packFields,
  pack4xI8Clamp: (vector) => packFields(vector.map((x) => clamp(x, -128, 127))),
  pack4xU8: packFields,
  pack4xU8Clamp: (vector) => packFields(vector.map((x) => Math.min(x, 255))),
};

export const UNPACK_KERNELS: Readonly<
  Record<string, (...words: number[]) => VectorValue | number>
> = {
  dot4I8Packed: (a, b) => computePackedDot(a, b, true),
  dot4U8Packed: (a, b) => computePackedDot(a, b, false),
  unpack2x16float: (word) => unpackFields(word, 2, false).map(decodeF16),
  unpack2x16snorm: (word) => normalizeFields(unpackFields(word, 2, true), 32767),
  unpack2x16unorm: (word) => normalizeFields(unpackFields(word, 2, false), 65535),
  unpack4x8snorm: (word) => normalizeFields(unpackFields(word, 4, true), 127),
  unpack4x8unorm: (word) => normalizeFields(unpackFields(word, 4, false), 255),
  unpack4xI8: (word) => unpackFields(word, 4, true),
  unpack4xU8: (word) => unpackFields(word, 4, false),
};

function encodeWords(components: VectorValue, type: Type): VectorValue {
  const scalar = getScalarType(type);
  if (scalar !== F16) return scalar === F32 ? components.map(encodeF32) : components;
  const halves = components.map(encodeF16);
  return halves.length === 2
    ? [packFields(halves)]
    : [packFields(halves.slice(0, 2)), packFields(halves.slice(2))];
}

function decodeWords(words: VectorValue, type: Type): VectorValue {
  const scalar = getScalarType(type);
  if (scalar === F16) return words.flatMap((word) => unpackFields(word, 2, false).map(decodeF16));
  if (scalar === F32) return words.map(decodeF32);
  return words.map((word) => (scalar === I32 ? word | 0 : word >>> 0));
}

/** `from` and `to` are concrete numbers or vectors of the same size in bytes. */
export function bitcast(value: ConstValue, from: Type, to: Type): ConstValue {
  if (from === to) return value;
  const components = decodeWords(encodeWords([value as number | VectorValue].flat(), from), to);
  return to.kind === "scalar" ? (components[0] as number) : components;
}
