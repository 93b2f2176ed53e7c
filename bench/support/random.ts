/** A seeded pseudorandom number generator (mulberry32), for reproducible runs. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** Returns a number in [0, 1). */
  next(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Returns an integer in [`low`, `high`]. */
  nextInteger(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  /** Returns a number in [`low`, `high`], rounded to two decimal places. */
  nextNumber(low: number, high: number): number {
    return Number((low + this.next() * (high - low)).toFixed(2));
  }

  nextBoolean(probability: number): boolean {
    return this.next() < probability;
  }

  pickItem<Item>(items: readonly Item[]): Item {
    return items[this.nextInteger(0, items.length - 1)] as Item;
  }
}
