/** A ring buffer of live sprites' spawn records, oldest first, mirrored in a vertex buffer. */

import { computeCapacity, type ResourceTracker } from "../view/resources.ts";
import { MAX_SPRITES } from "./settings.ts";
import { SPAWN_RECORD_FLOATS } from "./spawner.ts";

/** The CPU-only values per record: the spawn time, and the emitter's path length at that time. */
const METADATA_STRIDE = 2;

export class SpawnRingBuffer {
  /** `floats` and `buffer` are replaced when the ring grows. */
  floats: Float32Array<ArrayBuffer>;
  buffer: GPUBuffer;

  readonly #resources: ResourceTracker;
  #metadata: Float64Array;
  #capacity: number;
  /** Monotonic sequence numbers. A record's ring index is its number modulo the capacity. */
  #first = 0;
  #end = 0;
  #uploaded = 0;

  constructor(resources: ResourceTracker, expectedCount: number) {
    this.#resources = resources;
    this.#capacity = computeCapacity(Math.min(expectedCount, MAX_SPRITES));
    this.floats = new Float32Array(this.#capacity * SPAWN_RECORD_FLOATS);
    this.#metadata = new Float64Array(this.#capacity * METADATA_STRIDE);
    this.buffer = resources.buffer(GPUBufferUsage.VERTEX, this.floats.byteLength);
  }

  get count(): number {
    return this.#end - this.#first;
  }

  /** The emitter's path length when the oldest sprite spawned. The ring must not be empty. */
  get pathLengthAtOldest(): number {
    return this.#metadata[this.#getRingIndex(0) * METADATA_STRIDE + 1]!;
  }

  /** Returns the spawn time of live sprite `index`. The oldest has index 0. */
  getSpawnTime(index: number): number {
    return this.#metadata[this.#getRingIndex(index) * METADATA_STRIDE]!;
  }

  /** Returns the offset in `floats` of the record of live sprite `index`. */
  getRecordOffset(index: number): number {
    return this.#getRingIndex(index) * SPAWN_RECORD_FLOATS;
  }

  /** Appends a record and returns the offset in `floats` at which to write it. */
  add(time: number, pathLength: number): number {
    if (this.count === MAX_SPRITES) this.#first++;
    else if (this.count === this.#capacity) this.#grow();
    const ringIndex = this.#end++ % this.#capacity;
    this.#metadata[ringIndex * METADATA_STRIDE] = time;
    this.#metadata[ringIndex * METADATA_STRIDE + 1] = pathLength;
    return ringIndex * SPAWN_RECORD_FLOATS;
  }

  /** Removes the records that spawned at or before `time`. */
  removeUntil(time: number): void {
    while (this.count && this.getSpawnTime(0) <= time) this.#first++;
  }

  /** Uploads only the records added since the last upload. */
  upload(queue: GPUQueue): void {
    if (this.buffer.size < this.floats.byteLength) {
      this.#resources.free(this.buffer);
      this.buffer = this.#resources.buffer(GPUBufferUsage.VERTEX, this.floats.byteLength);
      this.#uploaded = 0;
    }
    this.#forEachRangeFrom(Math.max(this.#uploaded, this.#first), (ringIndex, count) => {
      const offset = ringIndex * SPAWN_RECORD_FLOATS;
      queue.writeBuffer(this.buffer, offset * 4, this.floats, offset, count * SPAWN_RECORD_FLOATS);
    });
    this.#uploaded = this.#end;
  }

  /** Calls `visit` for each contiguous range of live records: two if they wrap, else one. */
  forEachRange(visit: (ringIndex: number, count: number) => void): void {
    this.#forEachRangeFrom(this.#first, visit);
  }

  #getRingIndex(index: number): number {
    return (this.#first + index) % this.#capacity;
  }

  #forEachRangeFrom(from: number, visit: (ringIndex: number, count: number) => void): void {
    const ringIndex = from % this.#capacity;
    const count = Math.min(this.#end - from, this.#capacity - ringIndex);
    if (count) visit(ringIndex, count);
    if (from + count < this.#end) visit(0, this.#end - from - count);
  }

  /** Copying the old contents into both halves keeps every record at its modular index. */
  #grow(): void {
    this.#capacity *= 2;
    this.floats = fillBothHalves(
      new Float32Array(this.#capacity * SPAWN_RECORD_FLOATS),
      this.floats,
    );
    this.#metadata = fillBothHalves(
      new Float64Array(this.#capacity * METADATA_STRIDE),
      this.#metadata,
    );
  }
}

function fillBothHalves<FloatArray extends Float32Array | Float64Array>(
  target: FloatArray,
  source: FloatArray,
): FloatArray {
  target.set(source);
  target.set(source, source.length);
  return target;
}
