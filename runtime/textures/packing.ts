/**
 * Assigns layer ranges to texture arrays. Materials whose slots are in the same arrays share a bind
 * group, and so a draw call. Packing makes no device call.
 */

import { isSolidTexture } from "../../format/builtin-textures.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { TEXTURE_FORMATS, type TextureFormat } from "../../format/texture-formats.ts";
import type { TextureSource } from "../materials/types.ts";
import type { TextureSize } from "./sources.ts";

/** A larger array is more likely to fail to allocate, and is freed later. */
const MAX_ARRAY_BYTES = 512 * 2 ** 20;

/** The fields of a `LayerRange` that packing reads. */
export interface PackableRange {
  readonly layers: readonly TextureSource[];
  readonly format: TextureFormat;
  /** Whether it must not share its array with other ranges. */
  readonly needsDedicatedArray: boolean;
  /** The keys of the slots, in any family, that use it. Ranges with a common key share a format. */
  readonly slots: ReadonlySet<string>;
}

export interface PackedArray<Range> {
  readonly format: TextureFormat;
  readonly size: TextureSize;
  layerCount: number;
  /** The first layer index of each range. Ranges of the same solid color share a layer. */
  readonly firstLayers: Map<Range, number>;
  readonly solidColorLayers: Map<TextureSource, number>;
}

export function isSolidColor(source: TextureSource | undefined): source is string {
  return typeof source === "string" && isSolidTexture(source);
}

/** Returns the name of the built-in solid color, if that is the only element of `layers`. */
export function getSolidColor(layers: readonly TextureSource[]): string | undefined {
  const [first] = layers;
  return layers.length === 1 && isSolidColor(first) ? first : undefined;
}

/** `sizes` has the size of each range's first layer. A solid color joins its slot's array. */
export function packLayerRanges<Range extends PackableRange>(
  sizes: ReadonlyMap<Range, TextureSize>,
  maxLayers: number,
): PackedArray<Range>[] {
  const arrays: PackedArray<Range>[] = [];
  const bySize = new Map<string, PackedArray<Range>>();
  const bySlot = new Map<string, PackedArray<Range>>();

  const createArray = (format: TextureFormat, size: TextureSize): PackedArray<Range> => {
    const array: PackedArray<Range> = {
      format,
      size,
      layerCount: 0,
      firstLayers: new Map(),
      solidColorLayers: new Map(),
    };
    arrays.push(array);
    return array;
  };
  const hasCapacity = (
    { format, size, layerCount }: PackedArray<Range>,
    layers: number,
  ): boolean => {
    const layerBytes = size[0] * size[1] * TEXTURE_FORMATS[format].bytesPerTexel;
    return layerCount + layers <= Math.min(maxLayers, MAX_ARRAY_BYTES / layerBytes);
  };
  const findOrCreateArray = ({ format, layers }: Range, size: TextureSize): PackedArray<Range> => {
    const last = bySize.get(format + size);
    const array = last && hasCapacity(last, layers.length) ? last : createArray(format, size);
    bySize.set(format + size, array);
    return array;
  };
  const appendLayers = (array: PackedArray<Range>, layers: number): number => {
    array.layerCount += layers;
    return array.layerCount - layers;
  };

  const solidColorRanges: [Range, TextureSize, string][] = [];
  for (const [range, size] of sizes) {
    const solidColor = range.needsDedicatedArray ? undefined : getSolidColor(range.layers);
    if (solidColor) {
      solidColorRanges.push([range, size, solidColor]);
      continue;
    }
    const array = range.needsDedicatedArray
      ? createArray(range.format, size)
      : findOrCreateArray(range, size);
    array.firstLayers.set(range, appendLayers(array, range.layers.length));
    if (!range.needsDedicatedArray)
      for (const slot of range.slots) getOrInsertComputed(bySlot, slot, () => array);
  }
  for (const [range, size, solidColor] of solidColorRanges) {
    const [slot = ""] = range.slots;
    const slotArray = bySlot.get(slot);
    const array =
      slotArray && (slotArray.solidColorLayers.has(solidColor) || hasCapacity(slotArray, 1))
        ? slotArray
        : findOrCreateArray(range, size);
    const first = getOrInsertComputed(array.solidColorLayers, solidColor, () =>
      appendLayers(array, 1),
    );
    array.firstLayers.set(range, first);
  }
  return arrays;
}
