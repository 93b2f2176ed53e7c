import { getOrInsertComputed } from "../../format/get-or-insert.ts";

/** Returns the value for a list of keys, calling `create` on the first lookup. */
type WeakTable<Value> = (keys: readonly (object | string)[], create: () => Value) => Value;

interface TrieNode<Value> {
  objects?: WeakMap<object, TrieNode<Value>>;
  names?: Map<string, TrieNode<Value>>;
  value?: Value;
}

/** A value becomes collectible as soon as any object among its keys does. */
export function createWeakTable<Value>(): WeakTable<Value> {
  const root: TrieNode<Value> = {};
  return (keys, create) => {
    let node = root;
    for (const key of keys) {
      if (typeof key === "string") {
        node.names ??= new Map();
        node = getOrInsertComputed(node.names, key, () => ({}));
      } else {
        node.objects ??= new WeakMap();
        node = getOrInsertComputed(node.objects, key, () => ({}));
      }
    }
    node.value ??= create();
    return node.value;
  };
}
