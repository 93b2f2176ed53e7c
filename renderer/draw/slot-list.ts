import { computeCapacity } from "../view/resources.ts";

/** A set of small non-negative integers that is refilled every frame without allocating. */
export class SlotList {
  length = 0;

  /** The first `length` elements are the members, in insertion order. */
  readonly #slots: number[] = [];
  #isMember = new Uint8Array();

  add(slot: number): void {
    const previousFlags = this.#isMember;
    if (slot >= previousFlags.length) {
      this.#isMember = new Uint8Array(computeCapacity(slot + 1));
      this.#isMember.set(previousFlags);
    }
    if (this.#isMember[slot]) return;
    this.#isMember[slot] = 1;
    this.#slots[this.length++] = slot;
  }

  /** Calls `visit` for each member, including members that `visit` adds. */
  forEachSlot(visit: (slot: number) => void): void {
    for (let index = 0; index < this.length; index++) visit(this.#slots[index]!);
  }

  clear(): this {
    while (this.length) this.#isMember[this.#slots[--this.length]!] = 0;
    return this;
  }
}
