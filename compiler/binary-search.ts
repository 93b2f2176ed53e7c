/** Returns the index of the first item of `sorted` (ascending) above `limit`, by binary search. */
export function findUpperBound<Item extends number | string>(
  sorted: readonly Item[],
  limit: Item,
): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as Item) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
