/** Messages about `buffer` types and the views into them. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { AddressSpace, Type } from "../../types.ts";
import { quoteType } from "./formatting.ts";

export const invalidBufferSize = (granularity: number): DiagnosticMessage => ({
  message: `a buffer's size must be a positive integer and a multiple of ${granularity}`,
  hint: "write the size in bytes, as in `buffer<256>`",
});

export const misplacedBuffer = (type: Type, space: AddressSpace): DiagnosticMessage => ({
  message: `${quoteType(type)} cannot be stored in \`${space}\` memory`,
  hint: "use `storage`, `uniform` or `workgroup` memory with a constant size; only `storage` allows no size, and only `workgroup` an `override`",
});

export const bufferNotLoadable = (text: string): DiagnosticMessage => ({
  message: `\`${text}\` is a buffer, so it cannot be loaded as a value`,
  hint: `read it through a view, as in \`*bufferView<u32>(&${text}, 0)\``,
});

export const missingViewType = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` needs one type argument`,
  hint: `write it like \`${name}<array<u32>>(…)\``,
});

export const invalidViewType = (type: Type): DiagnosticMessage => ({
  message: `a buffer cannot be viewed as ${quoteType(type)}`,
  hint: "use a host-shareable type without atomics, such as `vec4f` or `array<u32>`",
});

export const arrayViewOfFixedType = (type: Type): DiagnosticMessage => ({
  message: `\`bufferArrayView\` needs a runtime-sized type, but ${quoteType(type)} has a fixed size`,
  hint: "call `bufferView`, which takes no size",
});

export const invalidViewOffset = (
  type: Type,
  offset: number,
  alignment: number,
): DiagnosticMessage => ({
  message: `a view of ${quoteType(type)} cannot start at byte ${offset}`,
  hint: `use 0 or a positive multiple of ${alignment}`,
});

export const invalidViewSize = (
  type: Type,
  size: number,
  minSize: number,
  stride: number,
): DiagnosticMessage => ({
  message: `a view of ${quoteType(type)} cannot have ${size} bytes`,
  hint: `use ${minSize} bytes for one element, and ${stride} more for each further element`,
});

export const viewOutOfBounds = (end: number, limit: number): DiagnosticMessage => ({
  message: `this view ends at byte ${end}, but the buffer has at most ${limit} bytes`,
  hint: "reduce the offset or the size of the view",
});
