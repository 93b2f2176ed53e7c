/** Records the render pipelines that a page creates, to replay them with raw WebGPU calls. */

interface PipelineRecording {
  stop(): void;
  /** Removes the pipelines recorded so far. */
  clear(): void;
  /** Creates a copy of every recorded pipeline, concurrently. */
  recreatePipelines(): Promise<unknown>;
  /** Draws once with each copy, using the most recent bind groups that match its layout. */
  drawPipelines(): Promise<unknown>;
}

interface RecordedPipeline {
  readonly descriptor: GPURenderPipelineDescriptor;
  copy?: GPURenderPipeline;
}

/** `transformCode` must change a module's code so that it misses the browser's shader caches. */
export function recordPipelines(
  device: GPUDevice,
  transformCode: (code: string) => string,
): PipelineRecording {
  const { createShaderModule, createRenderPipelineAsync, createPipelineLayout, createBindGroup } =
    device;
  const codeByModule = new Map<GPUShaderModule, string>();
  const recorded: RecordedPipeline[] = [];
  const layouts = new Map<unknown, unknown[]>();
  const newestGroups = new Map<unknown, GPUBindGroup>();

  device.createShaderModule = (descriptor) => {
    const module = createShaderModule.call(device, descriptor);
    codeByModule.set(module, transformCode(descriptor.code));
    return module;
  };
  device.createRenderPipelineAsync = (descriptor) => {
    recorded.push({ descriptor });
    return createRenderPipelineAsync.call(device, descriptor);
  };
  device.createPipelineLayout = (descriptor) => {
    const layout = createPipelineLayout.call(device, descriptor);
    layouts.set(layout, [...descriptor.bindGroupLayouts]);
    return layout;
  };
  device.createBindGroup = (descriptor) => {
    const group = createBindGroup.call(device, descriptor);
    newestGroups.set(descriptor.layout, group);
    return group;
  };

  async function createCopy(pipeline: RecordedPipeline): Promise<void> {
    const { vertex, fragment } = pipeline.descriptor;
    const module = createShaderModule.call(device, {
      code: codeByModule.get(vertex.module) as string,
    });
    pipeline.copy = await createRenderPipelineAsync.call(device, {
      ...pipeline.descriptor,
      vertex: { ...vertex, module },
      fragment: fragment && { ...fragment, module },
    });
  }

  return {
    stop() {
      Object.assign(device, { createShaderModule, createRenderPipelineAsync });
      Object.assign(device, { createPipelineLayout, createBindGroup });
    },
    clear: () => recorded.splice(0),
    recreatePipelines: () => Promise.all(recorded.map(createCopy)),
    drawPipelines() {
      const zeroBuffer = device.createBuffer({ size: 1024, usage: GPUBufferUsage.VERTEX });
      for (const pipeline of recorded) {
        const groups = layouts
          .get(pipeline.descriptor.layout)
          ?.map((layout) => newestGroups.get(layout));
        drawOnce(device, pipeline, groups ?? [], zeroBuffer);
      }
      return device.queue.onSubmittedWorkDone();
    },
  };
}

function drawOnce(
  device: GPUDevice,
  { descriptor, copy }: RecordedPipeline,
  groups: readonly (GPUBindGroup | undefined)[],
  zeroBuffer: GPUBuffer,
): void {
  const { vertex, fragment, depthStencil, multisample } = descriptor;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  const createAttachment = (format: GPUTextureFormat): GPUTextureView =>
    device
      .createTexture({ size: [1, 1], format, usage, sampleCount: multisample?.count })
      .createView();
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [...(fragment?.targets ?? [])].map(
      (target) =>
        target && { view: createAttachment(target.format), loadOp: "load", storeOp: "store" },
    ),
    depthStencilAttachment: depthStencil && {
      view: createAttachment(depthStencil.format),
      depthLoadOp: "load",
      depthStoreOp: "store",
    },
  });
  pass.setPipeline(copy as GPURenderPipeline);
  for (const [index, group] of groups.entries()) pass.setBindGroup(index, group);
  for (const slot of [...(vertex.buffers ?? [])].keys()) pass.setVertexBuffer(slot, zeroBuffer);
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
}
