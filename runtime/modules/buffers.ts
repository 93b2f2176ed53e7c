/** Typed writing and reading of memory and of GPU buffers. Sizes and offsets are in bytes. */

import { decodeValueLayout } from "../../format/decode-fields.ts";
import { formatMessage } from "../../format/messages.ts";
import { readValue } from "../../format/read-value.ts";
import { type BufferViews, createBufferViews } from "../../format/write-value.ts";
import { moduleObserver } from "./observer.ts";
import type { BufferArguments, BufferOptions, Codec, TypedBuffer } from "./types.ts";

export interface BufferState extends TypedBuffer {
  /** The copy that values are written to before their upload. The first write allocates it. */
  views?: BufferViews | undefined;
}

/** Of buffer sizes, and of the ranges that `writeBuffer` copies. */
const COPY_ALIGNMENT = 4;

function alignUp(offset: number): number {
  return Math.ceil(offset / COPY_ALIGNMENT) * COPY_ALIGNMENT;
}

/** Returns the size of a value whose array, if `codec` has one, has `length` elements. */
function getValueSize({ array, size }: Codec, length: number): number {
  return array ? array.offset + length * array.stride : size;
}

function getValueLength({ array }: Codec, value: unknown): number {
  if (!array) return 1;
  const elements = array.member ? (value as Record<string, unknown>)[array.member] : value;
  return (elements as ArrayLike<unknown>).length;
}

export function createBuffer<Input, Output, IsRuntimeSized extends boolean>(
  device: GPUDevice,
  codec: Codec<Input, Output, IsRuntimeSized>,
  ...options: BufferArguments<NoInfer<IsRuntimeSized>>
): TypedBuffer<Input, Output>;
export function createBuffer(
  device: GPUDevice,
  codec: Codec,
  { length: requestedLength, usage = 0, label = codec.name }: BufferOptions = {},
): TypedBuffer {
  const fixedLength = codec.array ? codec.array.count : 1;
  const length = requestedLength ?? fixedLength ?? 0;
  if (fixedLength ? length !== fixedLength : !(Number.isInteger(length) && length > 0)) {
    throw new RangeError(
      formatMessage`createBuffer(): length must be a positive integer if ${codec.name} has a ` +
        formatMessage`runtime-sized array, and omitted otherwise, got ${requestedLength}.`,
    );
  }
  // A plain object, so that it is a `GPUBufferBinding` for a program too.
  const state: BufferState = {
    device,
    codec,
    length,
    buffer: device.createBuffer({
      label,
      size: alignUp(Math.max(codec.size, getValueSize(codec, length))),
      usage: usage | codec.usage | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    }),
    write: (value, firstIndex = 0) => writeBuffer(state, value, firstIndex),
  };
  moduleObserver?.onBuffer(state);
  return state;
}

function writeBuffer(state: BufferState, value: unknown, firstIndex: number): void {
  const { device, codec, buffer, length } = state;
  const valueLength = getValueLength(codec, value);
  const isValidIndex = firstIndex === (codec.array?.member ? 0 : firstIndex >>> 0);
  if (!(isValidIndex && firstIndex + valueLength <= length)) {
    throw new RangeError(
      formatMessage`write(): ${codec.name} has length ${length}, got ${valueLength} elements at ` +
        formatMessage`firstIndex ${firstIndex}. Only an array takes a firstIndex.`,
    );
  }
  state.views ??= createBufferViews(new ArrayBuffer(buffer.size));
  const offset = firstIndex * (codec.array?.stride ?? 0);
  codec.write(state.views, offset, value);
  // Only the range of an `f16` array can be unaligned.
  const start = offset - (offset % COPY_ALIGNMENT);
  const end = alignUp(offset + getValueSize(codec, valueLength));
  device.queue.writeBuffer(buffer, start, state.views.floats.buffer, start, end - start);
}

/** Resolves with the contents of `source` after all submitted work. */
export async function readBuffer<Input, Output>(
  source: TypedBuffer<Input, Output>,
): Promise<Output> {
  const { device, buffer, length } = source;
  // A hot update can change the codec while the copy is mapped.
  const codec = { ...source.codec };
  const copy = device.createBuffer({
    size: buffer.size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
    device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    return readData(codec, copy.getMappedRange(), 0, length);
  } finally {
    copy.destroy();
  }
}

/** Writes `value` to memory, and returns the offset of its end. */
export function writeData<Input>(
  codec: Codec<Input>,
  views: BufferViews,
  byteOffset: number,
  value: NoInfer<Input>,
): number {
  const end = byteOffset + getValueSize(codec, getValueLength(codec, value));
  // A type that holds nothing but `f16` can have a size and an alignment of 2.
  const alignment = codec.size % COPY_ALIGNMENT || COPY_ALIGNMENT;
  if (!(byteOffset >= 0 && byteOffset % alignment === 0 && end <= views.floats.byteLength)) {
    throw new RangeError(
      formatMessage`writeData(): ${codec.name} must start at a multiple of ${alignment} and end ` +
        formatMessage`within ${views.floats.byteLength} bytes, got ${byteOffset} to ${end}.`,
    );
  }
  codec.write(views, byteOffset, value);
  return end;
}

/** A runtime-sized array gets `length` elements, or by default as many as `bytes` holds. */
export function readData<Input, Output>(
  codec: Codec<Input, Output>,
  bytes: AllowSharedBufferSource,
  byteOffset = 0,
  length?: number,
): Output {
  const view = ArrayBuffer.isView(bytes)
    ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new DataView(bytes);
  return readValue(view, byteOffset, decodeValueLayout(codec.layout), length) as Output;
}
