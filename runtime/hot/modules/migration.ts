/** Carries a buffer's contents, and the application's later writes, over to an edited layout. */

import type { CodecInfo } from "../../../format/codec.ts";
import { findMismatch, writeValue } from "../../../format/composite-values.ts";
import { decodeValueLayout } from "../../../format/decode-fields.ts";
import { formatMessage } from "../../../format/messages.ts";
import { getComponentCount, type ValueLayout } from "../../../format/value-layout.ts";
import { createBufferViews } from "../../../format/write-value.ts";
import { type BufferState, createBuffer, readBuffer } from "../../modules/buffers.ts";
import { normalizeValue } from "../../modules/codecs.ts";
import type { Codec } from "../../modules/types.ts";
import { liveBuffers } from "./objects.ts";

export type BufferContents = Pick<BufferState, "buffer" | "length" | "views">;

/** Matches members by name. A part that the value lacks, or has with another type, is zero. */
export function createLenientWriter({ layout: storedLayout }: CodecInfo): Codec["write"] {
  const layout = decodeValueLayout(storedLayout);
  return (views, byteOffset, value) =>
    writeValue(views, byteOffset, layout, normalizeValue(layout, value, toValidPart));
}

function toValidPart(layout: ValueLayout, part: unknown): unknown {
  if (layout.kind === "array") return Array.isArray(part) ? part.slice(0, layout.count) : [];
  if (layout.kind === "struct") return Object(part) === part ? part : {};
  return findMismatch(layout, part) ? Array(getComponentCount(layout)).fill(0) : part;
}

/** Returns a copy of `source` in the layout of `codec`, or `undefined` if it has been destroyed. */
export async function migrateBuffer(
  source: BufferState,
  codec: Codec,
): Promise<BufferContents | undefined> {
  const { device } = source;
  const { label, usage } = source.buffer;
  device.pushErrorScope("validation");
  const pendingValue = readBuffer(source);
  const [readError, value] = await Promise.all([device.popErrorScope(), pendingValue]);
  if (readError) return undefined;
  // The application's own code has the offsets of such a buffer's contents.
  if (usage & (GPUBufferUsage.VERTEX | GPUBufferUsage.INDEX | GPUBufferUsage.INDIRECT)) {
    throw new Error(
      formatMessage`the layout of ${label} changed, which for a vertex, index or indirect buffer requires a page reload`,
    );
  }
  const isRuntimeSized = codec.array && !codec.array.count;
  const target = createBuffer(device, codec, {
    label,
    usage,
    ...(isRuntimeSized && { length: source.length }),
  });
  liveBuffers.exclude(target);
  const { buffer, length } = target;
  const views = createBufferViews(new ArrayBuffer(buffer.size));
  createLenientWriter(codec)(views, 0, value);
  device.queue.writeBuffer(buffer, 0, views.words);
  return { buffer, length, views };
}
