/** Writers that interpret a layout, for packs and for development. They allocate. */

import { type CodecInfo, listCodecInfos } from "../../format/codec.ts";
import { findMismatch, writeValue } from "../../format/composite-values.ts";
import { decodeValueLayout } from "../../format/decode-fields.ts";
import type { ValueLayout } from "../../format/value-layout.ts";
import type { WgslModuleRecord } from "../../format/wgsl-module.ts";
import { createMismatchError } from "../bindings/pack-data.ts";
import type { Codec } from "./types.ts";

/** Returns the codecs of a module that has no generated code, such as a pack's. */
export function createCodecs(
  module: Pick<WgslModuleRecord, "structs" | "bindings">,
): Record<string, Codec> {
  const codecs = listCodecInfos(module).map((info): [string, Codec] => {
    const layout = decodeValueLayout(info.layout);
    const write: Codec["write"] = (views, byteOffset, value) =>
      writeValue(views, byteOffset, layout, toCheckedValue(info, value));
    return [info.name, { ...info, write }];
  });
  return Object.fromEntries(codecs);
}

/** Throws a `TypeError` that names the first part of `value` that is missing or has a wrong type. */
export function toCheckedValue(info: CodecInfo, value: unknown): unknown {
  const layout = decodeValueLayout(info.layout);
  const normalized = normalizeValue(layout, value, (_, part) => part);
  const mismatch = findMismatch(layout, normalized);
  if (mismatch) throw createMismatchError(info.name, mismatch);
  return normalized;
}

/**
 * Converts what a generated writer accepts to what `writeValue` does: a struct can be any object
 * with its members, and a matrix can have padded columns. `mapPart` gets each part, innermost first.
 */
export function normalizeValue(
  layout: ValueLayout,
  value: unknown,
  mapPart: (layout: ValueLayout, part: unknown) => unknown,
): unknown {
  // A generated writer does not parse colors.
  if (Object(value) !== value) return mapPart(layout, typeof value === "number" ? value : null);
  if (layout.kind === "struct") {
    const members = layout.members.map(({ name, layout }) => [
      name,
      normalizeValue(layout, (value as Record<string, unknown>)[name], mapPart),
    ]);
    return mapPart(layout, Object.fromEntries(members));
  }
  if (!("length" in (value as object))) return mapPart(layout, null);
  const parts = Array.from(value as ArrayLike<unknown>);
  if (layout.kind === "array") {
    const elements = parts.map((element) => normalizeValue(layout.element, element, mapPart));
    return mapPart(layout, elements);
  }
  const isPadded = layout.rows === 3 && parts.length === 4 * layout.columns;
  return mapPart(layout, isPadded ? parts.filter((_, index) => index % 4 < 3) : parts);
}
