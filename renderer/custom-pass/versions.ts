/** One version of a custom pass: the pipeline for one module record, and its draw commands. */

import { assembleModule, type ModuleRecord, type PassPoint } from "../../format/module.ts";
import { hasWritableResources } from "../../runtime/bindings/aliasing.ts";
import type { BinderHost, ResourceBinder } from "../../runtime/bindings/binder.ts";
import type { Feature, Pass, PipelineHandle, PipelineRequest } from "../../runtime/index.ts";
import { COMPUTE, FRAGMENT, type FrameGroup } from "../view/bindings.ts";
import type { ScreenStep } from "../view/extension.ts";
import type { ResourceTracker } from "../view/resources.ts";
import type { PassSettings } from "./controls.ts";
import { createInputs } from "./inputs.ts";
import type { PassTarget } from "./pass-target.ts";

/** The services that a custom pass requires from its renderer. */
export interface PassHost extends BinderHost {
  readonly resources: ResourceTracker;
  readonly features: readonly Feature[];
  readonly binder: ResourceBinder;
  /** The view's main pass. The custom pass's pipeline is disposed with it. */
  readonly pass?: Pass;
  /** Returns bind group 0 for a module with this `code` and shader stage `visibility`. */
  getFrameGroup(code: string, visibility: number): FrameGroup;
  createTarget(record: ModuleRecord): PassTarget;
}

export interface PassVersion extends Omit<ScreenStep, "at"> {
  readonly at: PassPoint;
  readonly pipeline: PipelineHandle<unknown>;
}

const DEFAULT_WORKGROUP_SIZE = 8;

export function createPassVersion(
  host: PassHost,
  settings: PassSettings,
  record: ModuleRecord,
): PassVersion {
  const createVersion = record.isCompute ? createComputeVersion : createFragmentVersion;
  return createVersion(host, settings, record);
}

/** The setup that compute passes and fragment passes share. */
interface PassSetup {
  readonly request: Omit<PipelineRequest, "state">;
  /** Returns bind groups 0 and 1. Group 1 is undefined while its resources conflict. */
  getBindGroups(): (GPUBindGroup | undefined)[];
  isBound(): boolean;
}

function createPassSetup(
  { features, binder, getFrameGroup }: PassHost,
  { bindingValues }: PassSettings,
  record: ModuleRecord,
): PassSetup {
  const code = assembleModule(record, features);
  const frame = getFrameGroup(code, record.isCompute ? COMPUTE : FRAGMENT);
  const getUserGroups = binder.createBindGroupsGetter(record, [bindingValues]);
  return {
    request: {
      name: record.name,
      recordHash: record.hash,
      code,
      layouts: [frame.layout, ...binder.getLayouts(record)],
      reportAs: "render.screen-effect",
    },
    getBindGroups: () => [frame.bindGroup(), getUserGroups()?.[0]],
    isBound: () => !!getUserGroups(),
  };
}

function createComputeVersion(
  host: PassHost,
  settings: PassSettings,
  record: ModuleRecord,
): PassVersion {
  const { request, getBindGroups, isBound } = createPassSetup(host, settings, record);
  const pipeline = host.runtime.pipeline({ ...request, state: { compute: {} } });
  return {
    at: record.at!,
    pipeline,
    inPlace: true,
    isReady: isBound,
    draw(encoder, _, { texture }) {
      const getWorkgroupCount = (pixels: number): number =>
        Math.ceil(pixels / DEFAULT_WORKGROUP_SIZE);
      const [x, y, z] = settings.workgroups ?? [
        getWorkgroupCount(texture.width),
        getWorkgroupCount(texture.height),
      ];
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline.get()!);
      for (const [index, group] of getBindGroups().entries()) pass.setBindGroup(index, group);
      pass.dispatchWorkgroups(x, y ?? 1, z ?? 1);
      pass.end();
    },
  };
}

function createFragmentVersion(
  host: PassHost,
  settings: PassSettings,
  record: ModuleRecord,
): PassVersion {
  const { request, getBindGroups, isBound } = createPassSetup(host, settings, record);
  const inputs = record.reads && createInputs(host);
  const passTarget = host.createTarget(record);
  const getBindGroupsWithInputs = (
    color?: GPUTextureView,
    depth?: GPUTextureView,
  ): ReturnType<typeof getBindGroups> =>
    inputs ? [...getBindGroups(), inputs.getBindGroup(color, depth)] : getBindGroups();
  const pipeline = host.runtime.pipeline({
    ...request,
    layouts: [...request.layouts, ...(inputs ? [inputs.layout] : [])],
    state: passTarget.state,
    bindGroups: hasWritableResources(record) ? undefined : () => getBindGroupsWithInputs(),
    pass: host.pass,
  });
  return {
    at: record.at!,
    pipeline,
    inPlace: passTarget.inPlace,
    isReady: () => isBound() && passTarget.isReady(),
    draw(encoder, source, target) {
      const bindGroups = getBindGroupsWithInputs(
        record.reads?.includes("color") ? passTarget.getColor(encoder, source) : undefined,
        record.reads?.includes("depth") ? passTarget.getDepth(encoder) : undefined,
      );
      const pass = passTarget.beginPass(encoder, source, target);
      pass.setPipeline(pipeline.get()!);
      for (const [index, group] of bindGroups.entries()) pass.setBindGroup(index, group);
      pass.draw(3);
      pass.end();
      passTarget.finishPass?.(encoder, source, target);
    },
  };
}
