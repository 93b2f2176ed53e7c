import { getOrInsertComputed } from "../format/get-or-insert.ts";

const ids = new WeakMap<object, number>();
let idCount = 0;

/** Returns a unique ID for use in string keys, or 0 for `undefined`. Holds `object` weakly. */
export function getObjectId(object: object | undefined): number {
  return object ? getOrInsertComputed(ids, object, () => ++idCount) : 0;
}
