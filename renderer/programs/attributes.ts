/** A geometry's named attributes, and the vertex buffer layouts that bind them to a shader. */

import { decodeVertexInputs } from "../../format/decode-fields.ts";
import { formatMessage } from "../../format/messages.ts";
import { ENTITY_INDEX, INSTANCE_MATRIX_LOCATION, type ModuleRecord } from "../../format/module.ts";
import { INSTANCE_SLOT } from "../draw/geometry-buffers.ts";
import { ATTRIBUTE_OFFSETS, type Geometry, VERTEX_WORDS } from "../geometry/geometry.ts";
import type { AttributeFormats } from "./types.ts";

/** Where a vertex buffer holds an attribute. `stride` and `offset` are in bytes. */
interface AttributeLayout {
  readonly name: string;
  readonly slot: number;
  readonly stride: number;
  readonly offset: number;
  readonly format: GPUVertexFormat;
}

/** The buffer layout of each attribute of a geometry. Of two with one name, the last applies. */
export type AttributeLayouts = readonly AttributeLayout[];

export interface GeometryWithAttributes extends Geometry {
  readonly attributes: AttributeLayouts;
}

const VERTEX_STRIDE = VERTEX_WORDS * 4;
const FIRST_STREAM_SLOT = INSTANCE_SLOT + 1;

/** The last vertex buffer slot that every device supports. A geometry's streams use lower ones. */
export const INSTANCE_MATRIX_SLOT = 7;

export const STANDARD_ATTRIBUTE_LAYOUTS: AttributeLayouts = [
  /*#__PURE__*/ createStandardLayout("position", "float32x3"),
  /*#__PURE__*/ createStandardLayout("normal", "float32x3"),
  /*#__PURE__*/ createStandardLayout("tangent", "float32x4"),
  /*#__PURE__*/ createStandardLayout("uv", "float32x2"),
  /*#__PURE__*/ createStandardLayout("color", "unorm8x4"),
];

const SKIN_ATTRIBUTE_LAYOUTS: AttributeLayouts = [
  { name: "joints", slot: FIRST_STREAM_SLOT, stride: 24, offset: 0, format: "uint16x4" },
  { name: "weights", slot: FIRST_STREAM_SLOT, stride: 24, offset: 8, format: "float32x4" },
];

const ENTITY_INDEX_LAYOUT: AttributeLayout = {
  name: ENTITY_INDEX,
  slot: INSTANCE_SLOT,
  stride: 4,
  offset: 0,
  format: "uint32",
};

function createStandardLayout(
  name: keyof typeof ATTRIBUTE_OFFSETS,
  format: GPUVertexFormat,
): AttributeLayout {
  return { name, slot: 0, stride: VERTEX_STRIDE, offset: ATTRIBUTE_OFFSETS[name] * 4, format };
}

export function getAttributeLayouts(geometry: Geometry): AttributeLayouts {
  const defaultLayouts =
    "jointCount" in geometry
      ? [...STANDARD_ATTRIBUTE_LAYOUTS, ...SKIN_ATTRIBUTE_LAYOUTS]
      : STANDARD_ATTRIBUTE_LAYOUTS;
  return (geometry as Partial<GeometryWithAttributes>).attributes ?? defaultLayouts;
}

export function getAttributeFormats(attributeLayouts: AttributeLayouts): AttributeFormats {
  return Object.fromEntries(attributeLayouts.map(({ name, format }) => [name, format]));
}

/**
 * Returns `geometry` with extra attributes, which a program binds by name from location 3 on. Each
 * has 1 to 4 components per vertex: floats, or integers from an `Int32Array` or a `Uint32Array`.
 */
export function withAttributes<Base extends Geometry>(
  geometry: Base,
  attributes: Readonly<Record<string, ArrayLike<number>>>,
): Base & GeometryWithAttributes {
  const { vertices, streams = [] } = geometry;
  const vertexCount = vertices.length / VERTEX_WORDS;
  const slot = FIRST_STREAM_SLOT + streams.length;
  if (slot >= INSTANCE_MATRIX_SLOT) {
    throw new RangeError(
      formatMessage`withAttributes(): vertex buffer slot ${slot} exceeds the maximum of ` +
        formatMessage`${INSTANCE_MATRIX_SLOT - 1}. Each call uses one slot; pass several attributes in one call.`,
    );
  }
  const lists = Object.entries(attributes);
  const words = new Uint32Array(lists.reduce((sum, [, list]) => sum + list.length, 0));
  const stride = words.length / vertexCount;
  let start = 0;
  const added = lists.map(([name, list]): AttributeLayout => {
    const componentCount = list.length / vertexCount;
    if (![1, 2, 3, 4].includes(componentCount)) {
      throw new RangeError(
        formatMessage`withAttributes(): ${name} must have 1 to 4 components for each of ${vertexCount} vertices, ` +
          formatMessage`got ${list.length} values.`,
      );
    }
    const [scalar, bits] = toBits(list);
    bits.forEach((word, index) => {
      words[Math.floor(index / componentCount) * stride + start + (index % componentCount)] = word;
    });
    const format =
      `${scalar}32${componentCount > 1 ? `x${componentCount}` : ""}` as GPUVertexFormat;
    const offset = start * 4;
    start += componentCount;
    return { name, slot, stride: stride * 4, offset, format };
  });
  return {
    ...geometry,
    streams: [...streams, words],
    attributes: [...getAttributeLayouts(geometry), ...added],
  };
}

function toBits(list: ArrayLike<number>): [scalar: string, bits: Int32Array | Uint32Array] {
  if (list instanceof Uint32Array) return ["uint", list];
  if (list instanceof Int32Array) return ["sint", list];
  return ["float", new Uint32Array(Float32Array.from(list).buffer)];
}

/**
 * Throws if the geometry lacks a required attribute. Unused slots are `null`. The instances of an
 * instanced mesh share an entity index, and those of other draws share the identity matrix: the
 * shared buffer has a stride of 0.
 */
export function createVertexBufferLayouts(
  record: ModuleRecord,
  attributeLayouts: AttributeLayouts,
  isInstancedMesh: boolean,
): (GPUVertexBufferLayout | null)[] {
  const layouts = [...attributeLayouts, ENTITY_INDEX_LAYOUT];
  const buffers: (GPUVertexBufferLayout & { attributes: GPUVertexAttribute[] })[] = [];
  for (const { location, attribute } of decodeVertexInputs(record)) {
    const layout =
      layouts.findLast(({ name }) => name === attribute) ??
      getMatrixColumnLayout(attribute, location);
    if (!layout) {
      throw new Error(
        formatMessage`"${record.name}" requires the attribute \`${attribute}\`, which the geometry lacks. ` +
          formatMessage`Add it with withAttributes().`,
      );
    }
    const { slot, stride, offset, format } = layout;
    const stepMode =
      slot === INSTANCE_SLOT || slot === INSTANCE_MATRIX_SLOT ? "instance" : "vertex";
    const isShared = slot === (isInstancedMesh ? INSTANCE_SLOT : INSTANCE_MATRIX_SLOT);
    buffers[slot] ??= { arrayStride: isShared ? 0 : stride, stepMode, attributes: [] };
    buffers[slot].attributes.push({ shaderLocation: location, offset, format });
  }
  return Array.from(buffers, (buffer) => buffer ?? null);
}

function getMatrixColumnLayout(name: string, location: number): AttributeLayout | undefined {
  const column = location - INSTANCE_MATRIX_LOCATION;
  return column >= 0 && column < 4
    ? { name, slot: INSTANCE_MATRIX_SLOT, stride: 64, offset: column * 16, format: "float32x4" }
    : undefined;
}
