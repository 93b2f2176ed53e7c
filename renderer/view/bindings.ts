/** Bind group 0: the resources that the view and its extensions bind for every surface. */

import type { Runtime } from "../../runtime/index.ts";

/** The `GPUShaderStage` flags. That global is undefined at import time without WebGPU. */
export const VERTEX = 1;
export const FRAGMENT = 2;
export const COMPUTE = 4;

export const FRAME_BINDING = 0;
export const MODELS_BINDING = 1;
export const DEPTH_BINDING = 2;
/** The opaque scene's color for a surface, and the input image for a screen effect. */
export const COLOR_BINDING = 20;
export const COLOR_SAMPLER_BINDING = 21;

export function getCoreBindings(multisampled: boolean): GPUBindGroupLayoutEntry[] {
  return [
    { binding: FRAME_BINDING, visibility: VERTEX | FRAGMENT, buffer: {} },
    {
      binding: MODELS_BINDING,
      visibility: VERTEX | FRAGMENT,
      buffer: { type: "read-only-storage" },
    },
    {
      binding: DEPTH_BINDING,
      visibility: FRAGMENT,
      texture: { sampleType: "depth", multisampled },
    },
    { binding: COLOR_BINDING, visibility: FRAGMENT, texture: {} },
    { binding: COLOR_SAMPLER_BINDING, visibility: FRAGMENT, sampler: {} },
  ];
}

export interface FrameGroup {
  readonly layout: GPUBindGroupLayout;
  /** Returns a cached bind group, which is recreated after a resource is replaced. */
  readonly bindGroup: () => GPUBindGroup;
}

export class FrameBindings {
  readonly entries: readonly GPUBindGroupLayoutEntry[];

  readonly #runtime: Runtime;
  readonly #resources: GPUBindingResource[] = [];
  #revision = 0;

  constructor(runtime: Runtime, entries: readonly GPUBindGroupLayoutEntry[]) {
    this.#runtime = runtime;
    this.entries = entries;
  }

  set(binding: number, resource: GPUBindingResource): void {
    if (this.#resources[binding] !== resource) this.#revision++;
    this.#resources[binding] = resource;
  }

  /** Creates a group for `entries`. `overrides`, indexed by binding, replaces shared resources. */
  createGroup(
    entries: readonly GPUBindGroupLayoutEntry[],
    overrides: GPUBindingResource[] = [],
  ): FrameGroup {
    const layout = this.#runtime.layout(entries);
    let cachedGroup: GPUBindGroup;
    let revision: number;
    const getBindGroup = (): GPUBindGroup => {
      if (revision === this.#revision) return cachedGroup;
      revision = this.#revision;
      const boundEntries = entries.map(({ binding }) => ({
        binding,
        resource: overrides[binding] ?? this.#resources[binding]!,
      }));
      cachedGroup = this.#runtime.device.createBindGroup({ layout, entries: boundEntries });
      return cachedGroup;
    };
    return { layout, bindGroup: getBindGroup };
  }
}

/** Returns the fragment-stage layout in which `bindingLayouts[i]` has binding `i`. */
export function getSequentialLayout(
  runtime: Runtime,
  bindingLayouts: readonly Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">[],
): GPUBindGroupLayout {
  return runtime.layout(
    bindingLayouts.map((entry, binding) => ({ binding, visibility: FRAGMENT, ...entry })),
  );
}

/** Creates a bind group in which `resources[i]` has binding `i`. */
export function createSequentialBindGroup(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: readonly GPUBindingResource[],
): GPUBindGroup {
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return device.createBindGroup({ layout, entries });
}

export function createBilinearSampler(device: GPUDevice): GPUSampler {
  return device.createSampler({ minFilter: "linear", magFilter: "linear" });
}
