/** Per-mesh values of `instance` params. */

import type { Object3D } from "three/webgpu";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { type InstanceParams, setInstanceParams } from "../../runtime/materials/instance-params.ts";
import type { AnyMaterial, Values } from "../../runtime/materials/types.ts";

export const instanceParamsByMesh: WeakMap<Object3D, InstanceParams> = new WeakMap();

/**
 * Sets `instance` params of `material`'s shader for `mesh` only. If `values` has an unknown name or
 * an out-of-range value, nothing changes and the call is reported. NaN and infinities throw.
 */
export function setInstance<Params>(
  mesh: Object3D,
  material: AnyMaterial & { readonly floats?: Params },
  values: Values<NoInfer<Params>>,
): void {
  const params = getOrInsertComputed(instanceParamsByMesh, mesh, () => new Map());
  setInstanceParams(params, material, values);
}
