/** Bind group 0 of a screen effect: the surface bindings, plus its input images. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { COLOR_BINDING, FRAGMENT, type FrameGroup } from "../view/bindings.ts";
import type { Stage } from "../view/extension.ts";
import type { RenderImage } from "../view/resources.ts";

const DEPTH_BINDING = 22;
const HISTORY_BINDING = 23;

type GroupsBySource = WeakMap<RenderImage, FrameGroup & { readonly depth: RenderImage }>;

const createGroupsBySource = (): GroupsBySource => new WeakMap();

export interface EffectBindGroups {
  readonly layout: GPUBindGroupLayout;
  /** An effect that has no `history` does not sample that binding, so `source` fills it. */
  getBindGroup(source: RenderImage, history?: RenderImage): GPUBindGroup;
}

export function createEffectBindGroups({ runtime, bindings, targets }: Stage): EffectBindGroups {
  const multisampled = targets.sampleCount > 1;
  const entries: GPUBindGroupLayoutEntry[] = [
    ...bindings.entries,
    {
      binding: DEPTH_BINDING,
      visibility: FRAGMENT,
      texture: { sampleType: "depth", multisampled },
    },
    { binding: HISTORY_BINDING, visibility: FRAGMENT, texture: {} },
  ];
  /** Entries record `depth`: a new render scale replaces it but keeps display-sized images. */
  const groupsByHistory = new WeakMap<RenderImage, GroupsBySource>();
  return {
    layout: runtime.layout(entries),
    getBindGroup(source, history = source) {
      const groups = getOrInsertComputed(groupsByHistory, history, createGroupsBySource);
      const { depth } = targets;
      if (groups.get(source)?.depth !== depth) {
        const overrides: GPUBindingResource[] = [];
        overrides[COLOR_BINDING] = source.view;
        overrides[DEPTH_BINDING] = depth.view;
        overrides[HISTORY_BINDING] = history.view;
        groups.set(source, { ...bindings.createGroup(entries, overrides), depth });
      }
      return groups.get(source)!.bindGroup();
    },
  };
}
