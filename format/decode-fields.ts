/** Decodes the tuples that the runtime's core does not read, so that they load with their user. */

import { memoizeDecoder, type StoredDeclarations } from "./decode.ts";
import type { ModuleRecord, StoredValueLayout, VertexInput } from "./module.ts";
import type {
  FallbackSurface,
  RecordVersions,
  StoredFallbackSurface,
  StoredParam,
  StoredRecordVersions,
  StoredTextureSlot,
} from "./record.ts";
import type { SamplerOptions } from "./samplers.ts";
import type { ValueLayout } from "./value-layout.ts";

/**
 * Returns the params and slots of a record under other names, with the params `byteOffset` bytes
 * further on. `sampler` replaces the sampler options of every slot.
 */
export function relocateDeclarations(
  { params = [], textures = [] }: StoredDeclarations,
  getName: (name: string) => string,
  byteOffset: number,
  sampler: SamplerOptions,
): { params: StoredParam[]; textures: StoredTextureSlot[] } {
  return {
    params: params.map(([name, type, offset, ...rest]) => [
      getName(name),
      type,
      offset + byteOffset,
      ...rest,
    ]),
    textures: textures.map(([name, texels, defaultTexture, shape]) => [
      getName(name),
      texels,
      defaultTexture,
      shape,
      sampler,
    ]),
  };
}

export const decodeFallbackSurface: (surface: StoredFallbackSurface) => FallbackSurface =
  /*#__PURE__*/ memoizeDecoder(
    ([
      red,
      green,
      blue,
      opacity,
      emissionRed,
      emissionGreen,
      emissionBlue,
      roughness,
      metallic,
    ]) => ({
      baseColor: [red, green, blue],
      opacity,
      emission: [emissionRed, emissionGreen, emissionBlue],
      roughness,
      metallic,
    }),
  );

export const decodeVertexInputs: (record: ModuleRecord) => readonly VertexInput[] =
  /*#__PURE__*/ memoizeDecoder(({ inputs = [] }) =>
    inputs.map(([location, attribute]) => ({ location, attribute })),
  );

export const decodeValueLayout: (layout: StoredValueLayout) => ValueLayout =
  /*#__PURE__*/ memoizeDecoder(decodeLayoutTree);

function decodeLayoutTree(stored: StoredValueLayout): ValueLayout {
  if (stored[0] === "array") {
    const [kind, element, stride, count] = stored;
    return { kind, element: decodeLayoutTree(element), stride, count };
  }
  if (stored[0] === "struct") {
    const [kind, members] = stored;
    return {
      kind,
      members: members.map(([name, offset, layout]) => ({
        name,
        offset,
        layout: decodeLayoutTree(layout),
      })),
    };
  }
  const [scalar, rows, columns] = stored;
  // WGSL has no color type, so every `vec3f` of a binding takes a color.
  const isColor = scalar === "f32" && rows === 3 && columns === 1;
  return { kind: "numeric", scalar, rows, columns, isColor };
}

/** Returns `undefined` unless `stored` has three elements. It does not validate them. */
export function decodeVersions(stored: StoredRecordVersions): RecordVersions | undefined {
  if (!Array.isArray(stored) || stored.length !== 3) return undefined;
  const [record, abi, prelude] = stored;
  return { record, abi, prelude };
}
