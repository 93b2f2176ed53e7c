import { computeCapacity } from "../view/resources.ts";

/** Sorts integer IDs from back to front. At equal depth, the lower ID comes first. */
export class DepthSorter {
  length = 0;

  /** (ID, negated depth) pairs. Viewed as 64-bit integers, they sort with the default order. */
  #words = new Int32Array();
  #floats!: Float32Array;

  /** A small `rank` moves the ID forward by that many floats, which orders IDs of equal depth. */
  add(id: number, depth: number, rank = 0): void {
    const offset = this.length++ * 2;
    if (offset === this.#words.length) this.#grow();
    const words = this.#words;
    words[offset] = id;
    this.#floats[offset + 1] = -depth;
    // Negative floats sort in reverse as integers, so flip their magnitude bits.
    if (words[offset + 1]! < 0) words[offset + 1]! ^= 0x7fffffff;
    words[offset + 1]! += rank;
  }

  /** Calls `visit` with each ID and its sorted index, farthest first, then clears the list. */
  drain(visit: (id: number, index: number) => void): void {
    const { length } = this;
    new BigInt64Array(this.#words.buffer, 0, length).sort();
    for (let index = 0; index < length; index++) visit(this.#words[index * 2]!, index);
    this.length = 0;
  }

  #grow(): void {
    const previousWords = this.#words;
    this.#words = new Int32Array(computeCapacity(this.length * 2));
    this.#floats = new Float32Array(this.#words.buffer);
    this.#words.set(previousWords);
  }
}
