/** Copies a view's depth for a pass that samples it, since the original may still be attached. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { firstSamplePass } from "../../prelude/generated/chunks.ts";
import { createSequentialBindGroup, FRAGMENT } from "../view/bindings.ts";
import type { Stage } from "../view/extension.ts";
import type { RenderImage } from "../view/resources.ts";
import { appendFullscreenVertexStage } from "../view/screen.ts";
import { DEPTH_FORMAT } from "../view/targets.ts";

interface DepthCopier {
  isReady(): boolean;
  copy(encoder: GPUCommandEncoder): RenderImage;
}

export function createDepthCopier(stage: Stage): DepthCopier {
  const { targets } = stage;
  // A texture copy needs equal formats, and a draw needs no stencil aspect.
  const format = targets.sampleCount > 1 ? DEPTH_FORMAT : targets.depthFormat;
  const getTarget = (): RenderImage => targets.getImage("pass depth", format, targets.sceneSize);
  if (targets.sampleCount > 1) return createMultisampledCopier(stage, getTarget);
  return {
    isReady: () => true,
    copy(encoder) {
      encoder.copyTextureToTexture(targets.depth, getTarget(), [...targets.sceneSize]);
      return getTarget();
    },
  };
}

/** WebGPU cannot resolve a depth texture, so under MSAA a draw copies its first sample. */
function createMultisampledCopier(
  { runtime, pass, device, targets }: Stage,
  getTarget: () => RenderImage,
): DepthCopier {
  const texture = { sampleType: "depth", multisampled: true } as const;
  const layout = runtime.layout([{ binding: 0, visibility: FRAGMENT, texture }]);
  const groups = new WeakMap<RenderImage, GPUBindGroup>();
  const getBindGroup = (): GPUBindGroup =>
    getOrInsertComputed(groups, targets.depth, () =>
      createSequentialBindGroup(device, layout, [targets.depth.view]),
    );
  const depthStencil = {
    format: DEPTH_FORMAT,
    depthWriteEnabled: true,
    depthCompare: "always",
  } as const;
  const pipeline = runtime.pipeline({
    name: "first-sample",
    code: appendFullscreenVertexStage(firstSamplePass),
    layouts: [layout],
    state: { vertex: {}, fragment: { targets: [] }, depthStencil },
    bindGroups: () => [getBindGroup()],
    pass,
  });
  return {
    isReady: () => !!pipeline.get(),
    copy(encoder) {
      const { view } = getTarget();
      const pass = encoder.beginRenderPass({
        colorAttachments: [],
        depthStencilAttachment: { view, depthLoadOp: "load", depthStoreOp: "store" },
      });
      pass.setPipeline(pipeline.get()!);
      pass.setBindGroup(0, getBindGroup());
      pass.draw(3);
      pass.end();
      return getTarget();
    },
  };
}
