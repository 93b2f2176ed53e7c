/** Overload resolution. Types are interned, so results are cached in a trie of argument types. */

import type { Type } from "../types.ts";
import type { Builtin, OverloadSignature } from "./builtin.ts";
import { isAbstract, isConvertible } from "./conversions.ts";

interface CacheNode {
  /** Weak, so that the cache does not keep a module's struct types alive. */
  readonly children: WeakMap<Type | Builtin, CacheNode>;
  constantOverload: OverloadSignature | undefined;
  runtimeOverload: OverloadSignature | undefined;
}

const createCacheNode = (): CacheNode => ({
  children: new WeakMap(),
  constantOverload: undefined,
  runtimeOverload: undefined,
});

const cacheRoot = createCacheNode();

function getChildNode(node: CacheNode, key: Type | Builtin): CacheNode {
  let child = node.children.get(key);
  if (child === undefined) {
    child = createCacheNode();
    node.children.set(key, child);
  }
  return child;
}

/** The largest arity of any builtin. Longer argument lists are not cached. */
const MAX_ARGUMENTS = 7;

/** Returns the best overload for `args`. Abstract overloads apply only if `isConstant` is true. */
export function resolveOverload(
  builtin: Builtin,
  args: readonly { readonly type: Type }[],
  isConstant: boolean,
): OverloadSignature | undefined {
  if (args.length > MAX_ARGUMENTS) return undefined;
  let node = getChildNode(cacheRoot, builtin);
  for (const { type } of args) node = getChildNode(node, type);
  const key = isConstant ? "constantOverload" : "runtimeOverload";
  node[key] ??= findOverload(
    builtin,
    args.map(({ type }) => type),
    isConstant,
  );
  return node[key];
}

function findOverload(
  builtin: Builtin,
  args: readonly Type[],
  isConstant: boolean,
): OverloadSignature | undefined {
  for (const signature of builtin.getCandidates(args)) {
    const { parameters } = signature;
    if (parameters.length !== args.length || (!isConstant && parameters.some(isAbstract))) continue;
    if (args.every((arg, i) => isConvertible(arg, parameters[i] as Type))) return signature;
  }
  return undefined;
}
