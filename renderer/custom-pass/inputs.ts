/** Bind group 2 of a fragment pass: the scene's color and depth at the start of the pass. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { BinderHost } from "../../runtime/bindings/binder.ts";
import {
  createBilinearSampler,
  createSequentialBindGroup,
  getSequentialLayout,
} from "../view/bindings.ts";
import { DEPTH_FORMAT, HDR_FORMAT } from "../view/targets.ts";

interface PassInputs {
  readonly layout: GPUBindGroupLayout;
  /** An omitted view is replaced by a 1x1 placeholder texture. */
  getBindGroup(color?: GPUTextureView, depth?: GPUTextureView): GPUBindGroup;
}

const BINDING_LAYOUTS = [
  { texture: {} },
  { sampler: {} },
  { texture: { sampleType: "depth" } },
] as const;

export function createInputs({ runtime, resources }: BinderHost): PassInputs {
  const { device } = runtime;
  const layout = getSequentialLayout(runtime, BINDING_LAYOUTS);
  const sampler = createBilinearSampler(device);
  const createPlaceholder = (format: GPUTextureFormat): GPUTextureView =>
    resources.texture({ size: [1, 1], format, usage: 0 }).createView();
  const placeholderColor = createPlaceholder(HDR_FORMAT);
  const placeholderDepth = createPlaceholder(DEPTH_FORMAT);
  const groups = new WeakMap<GPUTextureView, WeakMap<GPUTextureView, GPUBindGroup>>();
  return {
    layout,
    getBindGroup(color = placeholderColor, depth = placeholderDepth) {
      const groupsByDepth = getOrInsertComputed(groups, color, () => new WeakMap());
      return getOrInsertComputed(groupsByDepth, depth, () =>
        createSequentialBindGroup(device, layout, [color, sampler, depth]),
      );
    },
  };
}
