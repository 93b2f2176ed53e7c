/** Declares the renderer's passes and pipelines, before the `prewarm()` that compiles them. */

import { addKernel, addRasterPass, hostModule, type Kernel } from "shaderkiln/hd";
import type { Pass, PipelineHandle, Runtime } from "shaderkiln/runtime";
import type { PassBindGroup, PassBindGroups } from "./bind-groups.ts";
import fog from "./passes/fog.wgsl?raw";
import gbufferInput from "./passes/gbuffer-input.wgsl?raw";
import light from "./passes/light.wgsl?raw";
import present from "./passes/present.wgsl?raw";
import shade from "./passes/shade.wgsl?raw";
import shadow from "./passes/shadow.wgsl?raw";
import sky from "./passes/sky.wgsl?raw";
import trace from "./passes/trace.wgsl?raw";
import { DEPTH_FORMAT, HDR_FORMAT } from "./resources.ts";

/** Each chunk overrides the wrapper function of the same name, in all passes and in hit shading. */
const features = [
  [
    { name: "pl_sun_shadow", code: shadow, uses: [] },
    { name: "pl_reflection", code: sky, uses: [] },
    { name: "pl_fog", code: fog, uses: [] },
  ],
];

export interface Passes {
  readonly shadow: Pass;
  readonly gbuffer: Pass;
  readonly trace: PipelineHandle<GPUComputePipeline>;
  readonly hit: Kernel;
  readonly light: PipelineHandle<GPURenderPipeline>;
  readonly forward: Pass;
  readonly oit: Pass;
  readonly present: PipelineHandle<GPURenderPipeline>;
}

export function declarePasses(
  runtime: Runtime,
  groups: PassBindGroups,
  displayFormat: GPUTextureFormat,
): Passes {
  const depthStencil = {
    format: DEPTH_FORMAT,
    depthWriteEnabled: true,
    depthCompare: "less",
  } as const;
  const rasterOptions = { ...groups.scene, depthStencil, features };
  const createFullScreenPipeline = (
    name: string,
    code: string,
    group: PassBindGroup,
    format: GPUTextureFormat,
  ): PipelineHandle<GPURenderPipeline> =>
    runtime.pipeline({
      name,
      code: hostModule(code, features),
      layouts: [group.layout],
      bindGroups: () => [group.bindGroup()],
      state: { vertex: {}, fragment: { targets: [{ format }] } },
    });
  return {
    shadow: addRasterPass(runtime, "gshadow", { ...groups.sun, depthStencil }),
    gbuffer: addRasterPass(runtime, "gbuffer", rasterOptions),
    trace: runtime.pipeline({
      name: "trace",
      code: hostModule(gbufferInput + trace),
      layouts: [groups.trace.layout],
      state: { compute: {} },
    }),
    hit: addKernel(runtime, "hit", {
      layout: (groups.shade[0] as PassBindGroup).layout,
      code: shade,
      features,
    }),
    light: createFullScreenPipeline("light", gbufferInput + light, groups.light, HDR_FORMAT),
    forward: addRasterPass(runtime, "forward", {
      ...rasterOptions,
      targets: [{ format: HDR_FORMAT }],
      draws: ({ family }) => family.record.blend !== "blend",
    }),
    oit: addRasterPass(runtime, "oit", rasterOptions),
    present: createFullScreenPipeline("present", present, groups.present, displayFormat),
  };
}
