/**
 * Drivers defer part of pipeline creation until the first draw. A warm-up draw triggers that work
 * during loading: one degenerate triangle into 1x1 render targets.
 */

import type { PipelineEntry } from "./cache.ts";

/** One triangle. */
const VERTEX_COUNT = 3;

/** Does nothing for a failed or compute pipeline, or if a bind group is missing. */
export function submitWarmupDraw(
  device: GPUDevice,
  { pipeline, request: { state, offsets } }: PipelineEntry,
  getBindGroups: () => readonly (GPUBindGroup | undefined)[],
): void {
  if (!pipeline || "compute" in state) return;
  const groups = getBindGroups();
  if (groups.includes(undefined)) return;
  const zeroBuffer = device.createBuffer({
    size: VERTEX_COUNT * device.limits.maxVertexBufferArrayStride,
    usage: GPUBufferUsage.VERTEX,
  });
  const temporaryResources: (GPUBuffer | GPUTexture)[] = [zeroBuffer];
  const createTargetView = (format: GPUTextureFormat): GPUTextureView => {
    const texture = device.createTexture({
      size: [1, 1],
      format,
      sampleCount: state.multisample?.count,
      usage: GPUTextureUsage.RENDER_ATTACHMENT,
    });
    temporaryResources.push(texture);
    return texture.createView();
  };
  const depthFormat = state.depthStencil?.format;
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [...(state.fragment?.targets ?? [])].map(
      (target) =>
        target && { view: createTargetView(target.format), loadOp: "load", storeOp: "store" },
    ),
    // Load and store operations are valid only for the aspects that the format has.
    depthStencilAttachment: depthFormat && {
      view: createTargetView(depthFormat),
      ...(depthFormat.includes("depth") && { depthLoadOp: "load", depthStoreOp: "store" }),
      ...(depthFormat.includes("stencil") && { stencilLoadOp: "load", stencilStoreOp: "store" }),
    },
  });
  pass.setPipeline(pipeline as GPURenderPipeline);
  // Firefox rejects a draw that uses the blend constant before it is set.
  pass.setBlendConstant([0, 0, 0, 0]);
  for (const [index, group] of groups.entries()) {
    pass.setBindGroup(index, group, offsets?.[index] ?? []);
  }
  for (const slot of [...(state.vertex.buffers ?? [])].keys())
    pass.setVertexBuffer(slot, zeroBuffer);
  pass.draw(VERTEX_COUNT);
  pass.end();
  device.queue.submit([encoder.finish()]);
  for (const resource of temporaryResources) resource.destroy();
}
