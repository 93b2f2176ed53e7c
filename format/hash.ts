/**
 * A synchronous, non-cryptographic 64-bit hash, as 16 hex digits. Packs store its results, so the
 * algorithm must never change.
 */
export function hashText(text: string): string {
  let high = 0x9e3779b9 ^ text.length;
  let low = 0x7f4a7c15;
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x85ebca6b);
    high = Math.imul(high ^ low, 0xc2b2ae35);
    high ^= high >>> 15;
    low = ((low ^ (low >>> 13)) + high) | 0;
  }
  return finalizeLane(high ^ (low >>> 7)) + finalizeLane(low);
}

/** Applies the avalanche mix to one 32-bit lane, and formats it as 8 hex digits. */
function finalizeLane(lane: number): string {
  let mixed = Math.imul(lane ^ (lane >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0).toString(16).padStart(8, "0");
}
