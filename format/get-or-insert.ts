/**
 * `Map.prototype.getOrInsertComputed` for code that runs in browsers: Safari 26.0 and Chrome before
 * 145 have WebGPU, but not that method. Code that runs only in Node calls the method.
 */
export function getOrInsertComputed<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  computeValue: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = computeValue();
    map.set(key, value);
  }
  return value;
}
