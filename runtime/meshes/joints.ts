/** The group 0 binding of the joint matrices, which only renderers with skinning provide. */

import type { RuntimeCore } from "../core.ts";
import type { PassOptions } from "../pipelines/types.ts";
import type { Runtime } from "../types.ts";

export const JOINTS_BINDING = 3;

/** WebGPU cannot reflect a layout, so this is false for one not made by `runtime.layout()`. */
export function isJointsBindingMissing(runtime: Runtime, { layout }: PassOptions): boolean {
  for (const [json, cachedLayout] of (runtime as RuntimeCore).cache.layouts) {
    if (cachedLayout !== layout) continue;
    const entries: GPUBindGroupLayoutEntry[] = JSON.parse(json);
    return entries.every(({ binding }) => binding !== JOINTS_BINDING);
  }
  return false;
}
