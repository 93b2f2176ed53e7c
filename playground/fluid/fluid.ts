/** The fluid's pipelines, resources and passes. */

import {
  type BindGroupHandle,
  type ComputePipeline,
  createBuffer,
  declareComputePipeline,
  declareRenderPipeline,
} from "shaderkiln/modules";
import type { Runtime } from "shaderkiln/runtime";
import present from "./present.module.wgsl";
import solver, { codecs } from "./solver.module.wgsl";

export type Size = readonly [width: number, height: number];
export type Step = Parameters<typeof codecs.Step.write>[2];
export type Emitter = Step["emitters"][number];

export interface FluidOptions {
  readonly gridSize: Size;
  /** The size of the render target too. */
  readonly dyeSize: Size;
  readonly pressureIterations: number;
  readonly format: GPUTextureFormat;
}

interface Dispatch {
  readonly pipeline: Pick<ComputePipeline, "get" | "workgroupSize">;
  readonly bindGroup: BindGroupHandle;
  /** In invocations. */
  readonly size: Size;
}

/** Declares the pipelines to `runtime`. Returns a function that simulates and draws one step. */
export function createFluid(
  runtime: Runtime,
  { gridSize, dyeSize, pressureIterations, format }: FluidOptions,
): (step: Step, target: GPUTextureView) => void {
  const { device } = runtime;
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING;
  const createField = (size: Size): GPUTexture =>
    device.createTexture({ size: [...size], format: "rgba16float", usage });
  const [velocity, advectedVelocity] = [createField(gridSize), createField(gridSize)];
  const [firstDye, secondDye] = [createField(dyeSize), createField(dyeSize)];
  const shared = {
    frame: createBuffer(device, codecs.frame),
    cells: createBuffer(device, codecs.cells, { length: gridSize[0] * gridSize[1] }),
    bilinear: device.createSampler({ minFilter: "linear", magFilter: "linear" }),
  };

  function declareDispatch(
    entryPoint: keyof typeof solver.entryPoints,
    size: Size,
    fields: Record<"velocity" | "dye" | "output", GPUTexture>,
    constants: { parity?: number } = {},
  ): Dispatch {
    const pipeline = declareComputePipeline(runtime, solver, { entryPoint, constants });
    return { pipeline, size, bindGroup: pipeline.createBindGroup(0, { ...shared, ...fields }) };
  }

  const drawPipeline = declareRenderPipeline(runtime, present, {
    fragment: { targets: [{ format }] },
  });

  function declareFrame(dye: GPUTexture, nextDye: GPUTexture) {
    const advection = { velocity, dye, output: advectedVelocity };
    const projection = { velocity: advectedVelocity, dye, output: velocity };
    const halfGridSize: Size = [Math.ceil(gridSize[0] / 2), gridSize[1]];
    const relaxation = [0, 1].map((parity) =>
      declareDispatch("relaxPressure", halfGridSize, projection, { parity }),
    );
    return {
      dispatches: [
        declareDispatch("advectVelocity", gridSize, advection),
        declareDispatch("differentiateVelocity", gridSize, projection),
        ...Array.from({ length: pressureIterations }, () => relaxation).flat(),
        declareDispatch("projectVelocity", gridSize, projection),
        declareDispatch("advectDye", dyeSize, { velocity, dye, output: nextDye }),
      ],
      drawGroup: drawPipeline.createBindGroup(0, { dye: nextDye }),
    };
  }

  // The dye's textures swap roles in each frame. Equal declarations share their pipelines.
  const frames = [declareFrame(firstDye, secondDye), declareFrame(secondDye, firstDye)] as const;
  let isOddFrame = false;

  return (step, view) => {
    const { dispatches, drawGroup } = frames[isOddFrame ? 1 : 0];
    isOddFrame = !isOddFrame;
    shared.frame.write(step);
    const encoder = device.createCommandEncoder();
    const computePass = encoder.beginComputePass();
    for (const dispatch of dispatches) encodeDispatch(computePass, dispatch);
    computePass.end();

    const renderPass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
    });
    const pipeline = drawPipeline.get();
    if (pipeline) {
      renderPass.setPipeline(pipeline);
      renderPass.setBindGroup(0, drawGroup.get());
      renderPass.draw(3);
    }
    renderPass.end();
    device.queue.submit([encoder.finish()]);
  };
}

function encodeDispatch(pass: GPUComputePassEncoder, dispatch: Dispatch): void {
  const { size, bindGroup } = dispatch;
  const { workgroupSize } = dispatch.pipeline;
  const pipeline = dispatch.pipeline.get();
  if (!pipeline) return;
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, bindGroup.get());
  pass.dispatchWorkgroups(
    Math.ceil(size[0] / workgroupSize[0]),
    Math.ceil(size[1] / workgroupSize[1]),
  );
}
