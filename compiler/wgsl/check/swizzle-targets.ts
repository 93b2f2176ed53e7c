/** Assignment to a swizzle, such as `v.xz = a`, which needs `requires swizzle_assignment;`. */

import type { Expression, MemoryView } from "../ast.ts";
import { getPointeeType } from "../types.ts";

/** The memory of a vector, and the components of it that a chain of swizzles selects. */
interface SwizzleView {
  readonly view: MemoryView;
  /** Empty if the last access is an index. */
  readonly components: readonly number[];
  /** The number of components of the vector in memory. */
  readonly width: number;
  readonly vector: Expression;
}

/** Resolves a checked chain of accesses into a vector in memory, such as `v.zyx.xy` or `v.zx[i]`. */
export function resolveSwizzleView(target: Expression): SwizzleView | undefined {
  if (target.kind !== "member" && target.kind !== "index") return undefined;
  const { base } = target;
  const container = getPointeeType(base.type);
  if (container.kind !== "vector") return undefined;
  const indices = target.kind === "member" ? target.indices : [];
  if (base.view)
    return { view: base.view, components: indices, width: container.width, vector: base };
  const outer = resolveSwizzleView(base);
  return outer && { ...outer, components: indices.map((i) => outer.components[i] as number) };
}

/** Returns the vector of which the valid assignment `target` overwrites every component, if any. */
export function getFullySwizzledVector(target: Expression): Expression | undefined {
  const swizzle = resolveSwizzleView(target);
  return swizzle && swizzle.components.length === swizzle.width ? swizzle.vector : undefined;
}
