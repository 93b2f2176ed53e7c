/** The group 0 layout and bind group of each pass. */

import type { Runtime } from "shaderkiln/runtime";
import { HDR_FORMAT, type Resources } from "./resources.ts";

export interface PassBindGroup {
  readonly layout: GPUBindGroupLayout;
  bindGroup(): GPUBindGroup;
}

export interface PassBindGroups {
  readonly sun: PassBindGroup;
  readonly scene: PassBindGroup;
  readonly trace: PassBindGroup;
  /** One per scene object. */
  readonly shade: readonly PassBindGroup[];
  readonly light: PassBindGroup;
  readonly present: PassBindGroup;
}

type BindingLayout = Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">;
/** The resource and its layout, keyed by binding number. */
type Bindings = Record<number, readonly [GPUBindingResource, BindingLayout]>;

const UNIFORM: BindingLayout = { buffer: {} };
const READ_ONLY_STORAGE: BindingLayout = { buffer: { type: "read-only-storage" } };
const READ_WRITE_STORAGE: BindingLayout = { buffer: { type: "storage" } };
const FLOAT_TEXTURE: BindingLayout = { texture: {} };
const UINT_TEXTURE: BindingLayout = { texture: { sampleType: "uint" } };
const DEPTH_TEXTURE: BindingLayout = { texture: { sampleType: "depth" } };
const STORAGE_TEXTURE: BindingLayout = { storageTexture: { format: HDR_FORMAT } };

/** Bindings 40 and above are specific to this renderer. */
export function createBindGroups(runtime: Runtime, resources: Resources): PassBindGroups {
  const { VERTEX, FRAGMENT, COMPUTE } = GPUShaderStage;
  const createGroup = (visibility: number, bindings: Bindings): PassBindGroup => {
    const bindingList = Object.entries(bindings).map(
      ([key, entry]) => [Number(key), ...entry] as const,
    );
    const layout = runtime.layout(
      bindingList.map(([binding, , bindingLayout]) => ({ binding, visibility, ...bindingLayout })),
    );
    const entries = bindingList.map(([binding, resource]) => ({ binding, resource }));
    const bindGroup = runtime.device.createBindGroup({ layout, entries });
    return { layout, bindGroup: () => bindGroup };
  };
  const sampler = runtime.device.createSampler({
    compare: "less",
    magFilter: "linear",
    minFilter: "linear",
  });
  const scene: Bindings = {
    0: [resources.frame, UNIFORM],
    1: [resources.models, READ_ONLY_STORAGE],
    40: [resources.sunFrame, UNIFORM],
    41: [resources.shadowMap, DEPTH_TEXTURE],
    42: [sampler, { sampler: { type: "comparison" } }],
  };
  const assignBindings = (
    firstBinding: number,
    boundResources: GPUBindingResource[],
    layouts: BindingLayout[],
  ): Bindings =>
    Object.fromEntries(
      boundResources.map((resource, index) => [
        firstBinding + index,
        [resource, layouts[index] as BindingLayout],
      ]),
    );
  const gbuffer = assignBindings(
    50,
    [...resources.gbuffer, resources.depth],
    [FLOAT_TEXTURE, FLOAT_TEXTURE, FLOAT_TEXTURE, UINT_TEXTURE, DEPTH_TEXTURE],
  );
  const meshes: Bindings = {
    30: [resources.vertices, READ_ONLY_STORAGE],
    31: [resources.indices, READ_ONLY_STORAGE],
  };
  const rayBuffers = [resources.hits, resources.queues, resources.hitCounters];
  return {
    sun: createGroup(VERTEX | FRAGMENT, {
      0: [resources.sunFrame, UNIFORM],
      1: [resources.models, READ_ONLY_STORAGE],
    }),
    scene: createGroup(VERTEX | FRAGMENT, scene),
    trace: createGroup(COMPUTE, {
      ...scene,
      ...gbuffer,
      ...assignBindings(
        60,
        [...rayBuffers, resources.bvh],
        [READ_WRITE_STORAGE, READ_WRITE_STORAGE, READ_WRITE_STORAGE, READ_ONLY_STORAGE],
      ),
    }),
    shade: resources.modelIndexBuffers.map((modelIndexBuffer) => {
      const shadeBindings = assignBindings(
        60,
        [...rayBuffers, modelIndexBuffer, resources.reflections],
        [READ_ONLY_STORAGE, READ_ONLY_STORAGE, READ_ONLY_STORAGE, UNIFORM, STORAGE_TEXTURE],
      );
      return createGroup(COMPUTE, { ...scene, ...meshes, ...shadeBindings });
    }),
    light: createGroup(FRAGMENT, {
      ...scene,
      ...gbuffer,
      60: [resources.reflections, FLOAT_TEXTURE],
    }),
    present: createGroup(
      FRAGMENT,
      assignBindings(
        50,
        [resources.color, ...resources.oitTargets],
        [FLOAT_TEXTURE, FLOAT_TEXTURE, FLOAT_TEXTURE],
      ),
    ),
  };
}
