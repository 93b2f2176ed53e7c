import { computeCapacity, type ResourceTracker } from "./resources.ts";

/** A GPU buffer of 32-bit words with a CPU-side copy. It uploads only the dirty range. */
export class WordBuffer {
  /** Replaced when `reserve` grows it. */
  buffer: GPUBuffer;
  words: Uint32Array<ArrayBuffer> = new Uint32Array(16);

  readonly #resources: ResourceTracker;
  #dirtyStart = 0;
  /** The exclusive end of the dirty range, or 0 if nothing has changed. */
  #dirtyEnd = 0;

  constructor(resources: ResourceTracker, usage: GPUBufferUsageFlags) {
    this.#resources = resources;
    this.buffer = resources.buffer(usage, this.words.byteLength);
  }

  /** Grows the buffer to at least `count` words. Returns whether `buffer` was replaced. */
  reserve(count: number): boolean {
    const { words, buffer } = this;
    if (count <= words.length) return false;
    this.words = new Uint32Array(computeCapacity(count));
    this.words.set(words);
    this.buffer = this.#resources.buffer(buffer.usage, this.words);
    this.#resources.free(buffer);
    return true;
  }

  set(index: number, word: number): void {
    if (this.words[index] === word) return;
    this.words[index] = word;
    this.#dirtyStart = this.#dirtyEnd ? Math.min(this.#dirtyStart, index) : index;
    this.#dirtyEnd = Math.max(this.#dirtyEnd, index + 1);
  }

  /** Uploads the dirty range. Returns whether there was one. */
  upload(queue: GPUQueue): boolean {
    if (!this.#dirtyEnd) return false;
    queue.writeBuffer(
      this.buffer,
      this.#dirtyStart * 4,
      this.words,
      this.#dirtyStart,
      this.#dirtyEnd - this.#dirtyStart,
    );
    this.#dirtyEnd = 0;
    return true;
  }
}

/** Copies `words` into `buffer` at `index`. `words` may be a bitwise view of floats. */
export function setWords(buffer: WordBuffer, index: number, words: Uint32Array): void {
  for (let offset = 0; offset < words.length; offset++) buffer.set(index + offset, words[offset]!);
}
