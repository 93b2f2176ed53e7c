/** Validates user-supplied attribute arrays and packs them into a geometry. */

import { formatMessage } from "../../format/messages.ts";
import type { Vec3 } from "../../runtime/index.ts";
import { cross, normalizeVector, subtractVectors } from "../tree/matrix.ts";
import { ATTRIBUTE_OFFSETS, type Geometry, toGeometry, VERTEX_WORDS } from "./geometry.ts";

export interface GeometryData {
  /** Three numbers per vertex. */
  readonly positions: ArrayLike<number>;
  /** Three per vertex. Default: the mean normal of the adjacent triangles. */
  readonly normals?: ArrayLike<number>;
  /** Four per vertex, as in glTF. Default: a shader that needs them derives them from the UVs. */
  readonly tangents?: ArrayLike<number>;
  /** Two per vertex, with the origin at the top left of the texture. */
  readonly uvs?: ArrayLike<number>;
  /** The second UV set, which shaders read as `uv1`. Default: `uvs`. */
  readonly uvs1?: ArrayLike<number>;
  /** Four per vertex: linear RGBA from 0 to 1. Default: white. */
  readonly colors?: ArrayLike<number>;
  /** Three per triangle, counterclockwise from the front. Default: the vertices in order. */
  readonly indices?: ArrayLike<number>;
}

export function geometry(data: GeometryData): Geometry {
  const vertexCount = Math.ceil(data.positions.length / 3);
  const vertices = new Float32Array(vertexCount * VERTEX_WORDS);
  const writeAttribute = (
    name: string,
    values: AttributeArray,
    width: number,
    wordOffset: number,
  ): void =>
    forEachComponent(name, values, vertexCount, width, (value, vertex, component) => {
      vertices[vertex * VERTEX_WORDS + wordOffset + component] = value;
    });
  writeAttribute("positions", data.positions, 3, ATTRIBUTE_OFFSETS.position);
  const indices = validateIndices(data.indices, vertexCount);
  writeAttribute(
    "normals",
    data.normals ?? computeSmoothNormals(data.positions, indices),
    3,
    ATTRIBUTE_OFFSETS.normal,
  );
  writeAttribute("tangents", data.tangents, 4, ATTRIBUTE_OFFSETS.tangent);
  writeAttribute("uvs", data.uvs, 2, ATTRIBUTE_OFFSETS.uv);
  const result = toGeometry(vertices, indices);
  const bytes = new Uint8ClampedArray(vertices.buffer);
  forEachComponent("colors", data.colors, vertexCount, 4, (value, vertex, component) => {
    bytes[(vertex * VERTEX_WORDS + ATTRIBUTE_OFFSETS.color) * 4 + component] = value * 255;
  });
  if (!data.uvs1) return result;
  const uvs1 = new Float32Array(vertexCount * 2);
  forEachComponent("uvs1", data.uvs1, vertexCount, 2, (value, vertex, component) => {
    uvs1[vertex * 2 + component] = value;
  });
  return { ...result, uvs1 };
}

type AttributeArray = ArrayLike<number> | undefined;

/** Visits each component of an attribute, which must be `vertexCount * width` finite numbers. */
export function forEachComponent(
  name: string,
  values: AttributeArray,
  vertexCount: number,
  width: number,
  visit: (value: number, vertex: number, component: number) => void,
): void {
  if (!values) return;
  if (values.length !== vertexCount * width) {
    throw new RangeError(
      formatMessage`Attribute ${name} must have ${vertexCount * width} numbers (${width} per vertex), got ${values.length}.`,
    );
  }
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    if (!Number.isFinite(value)) {
      throw new RangeError(
        formatMessage`Attribute ${name}[${index}] must be finite, got ${value}.`,
      );
    }
    visit(value, Math.floor(index / width), index % width);
  }
}

function validateIndices(source: AttributeArray, vertexCount: number): Uint32Array<ArrayBuffer> {
  const indices = source
    ? Uint32Array.from(source)
    : new Uint32Array(vertexCount).map((_, position) => position);
  if (indices.length % 3) {
    throw new RangeError(
      formatMessage`geometry(): each triangle needs three indices, got ${indices.length} in total.`,
    );
  }
  const invalid = indices.findIndex((index) => index >= vertexCount);
  if (invalid >= 0) {
    throw new RangeError(
      formatMessage`geometry(): indices[${invalid}] must be from 0 to ${vertexCount - 1}, got ${source![invalid]}.`,
    );
  }
  return indices;
}

function readVec3(values: ArrayLike<number>, vertex: number): Vec3 {
  return [values[vertex * 3]!, values[vertex * 3 + 1]!, values[vertex * 3 + 2]!];
}

/** Averages the normals of each vertex's adjacent triangles, weighted by area. */
function computeSmoothNormals(positions: ArrayLike<number>, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let first = 0; first < indices.length; first += 3) {
    const getCorner = (index: number): Vec3 => readVec3(positions, indices[first + index]!);
    const inward = cross(
      subtractVectors(getCorner(2), getCorner(0)),
      subtractVectors(getCorner(1), getCorner(0)),
    );
    for (const vertex of indices.subarray(first, first + 3)) {
      normals.set(subtractVectors(readVec3(normals, vertex), inward), vertex * 3);
    }
  }
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    normals.set(normalizeVector(readVec3(normals, vertex)), vertex * 3);
  }
  return normals;
}
