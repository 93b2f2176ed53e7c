/**
 * Pass order: sun shadow map, G-buffer, reflection rays from glossy pixels, hit shading, deferred
 * lighting, forward surfaces, order-independent transparency, tone mapping.
 */

import {
  type FrameValues,
  MODEL_BYTES,
  type Pass,
  type PipelineHandle,
  packFrame,
  packModel,
  type Runtime,
} from "shaderkiln/runtime";
import { createBindGroups, type PassBindGroup, type PassBindGroups } from "./bind-groups.ts";
import { type PackedMeshes, packMeshes } from "./meshes.ts";
import { declarePasses, type Passes } from "./passes.ts";
import { createResources, HIT_COUNTER_BYTES, type Resources } from "./resources.ts";
import { type SceneObject, SUN_VIEW_PROJECTION } from "./scene.ts";

/** Workgroup width and height of `passes/trace.wgsl`, in pixels. */
const WORKGROUP_SIZE = 8;

function createClearAttachment(view: GPUTextureView, red = 0): GPURenderPassColorAttachment {
  return { view, clearValue: [red, 0, 0, 0], loadOp: "clear", storeOp: "store" };
}

export class Renderer {
  readonly #runtime: Runtime;
  readonly #context: GPUCanvasContext;
  readonly #format: GPUTextureFormat;
  readonly #objects: readonly SceneObject[];
  readonly #meshes: PackedMeshes;
  readonly #resources: Resources;
  readonly #groups: PassBindGroups;
  readonly #passes: Passes;
  readonly #initialHitCounters: Uint32Array<ArrayBuffer>;

  constructor(runtime: Runtime, canvas: HTMLCanvasElement, objects: readonly SceneObject[]) {
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.#runtime = runtime;
    this.#format = `${format}-srgb` as GPUTextureFormat;
    this.#context = canvas.getContext("webgpu") as GPUCanvasContext;
    this.#context.configure({ device: runtime.device, format, viewFormats: [this.#format] });
    this.#objects = objects;
    this.#meshes = packMeshes(objects);
    this.#resources = createResources(runtime, this.#meshes, [canvas.width, canvas.height]);
    this.#groups = createBindGroups(runtime, this.#resources);
    this.#passes = declarePasses(runtime, this.#groups, this.#format);
    this.#initialHitCounters = Uint32Array.from(objects.flatMap(() => [0, 1, 1, 0]));
  }

  render(frame: FrameValues, shouldCastRays: boolean): void {
    const [resources, groups, passes] = [this.#resources, this.#groups, this.#passes];
    const { device } = this.#runtime;
    const gbuffer = resources.gbuffer.map((view) => createClearAttachment(view));
    const colorAttachment = { view: resources.color, loadOp: "load", storeOp: "store" } as const;
    // The accumulation target is cleared to 0 and the revealage target to 1.
    const oitAttachments = resources.oitTargets.map((view, index) =>
      createClearAttachment(view, [0, 1][index]),
    );
    const canvasView = this.#context.getCurrentTexture().createView({ format: this.#format });

    this.#uploadUniforms(frame);
    const encoder = device.createCommandEncoder();
    this.#drawObjects(encoder, passes.shadow, [], "clear");
    this.#drawObjects(encoder, passes.gbuffer, gbuffer, "clear");
    encoder
      .beginRenderPass({ colorAttachments: [createClearAttachment(resources.reflections)] })
      .end();
    if (shouldCastRays) this.#castRays(encoder);
    drawFullScreen(encoder, passes.light, groups.light, resources.color);
    this.#drawObjects(encoder, passes.forward, [colorAttachment], "load");
    this.#drawObjects(encoder, passes.oit, oitAttachments, "load");
    drawFullScreen(encoder, passes.present, groups.present, canvasView);
    device.queue.submit([encoder.finish()]);
  }

  #uploadUniforms(frame: FrameValues): void {
    const resources = this.#resources;
    const { queue } = this.#runtime.device;
    this.#runtime.update();
    queue.writeBuffer(resources.frame, 0, packFrame(frame));
    queue.writeBuffer(
      resources.sunFrame,
      0,
      packFrame({ ...frame, viewProjection: SUN_VIEW_PROJECTION }),
    );
    for (const [model, { material, matrix }] of this.#objects.entries()) {
      // A material has the same `row` in all passes, and the `hit` kernel accepts every material.
      const row = this.#passes.hit.dispatch(material)?.row ?? 0;
      queue.writeBuffer(
        resources.models,
        model * MODEL_BYTES,
        packModel(material, row, { matrix }),
      );
    }
  }

  #drawObjects(
    encoder: GPUCommandEncoder,
    pass: Pass,
    colorAttachments: GPURenderPassColorAttachment[],
    depthLoadOp: GPULoadOp,
  ): void {
    const [resources, groups] = [this.#resources, this.#groups];
    const [group, view] =
      pass === this.#passes.shadow
        ? [groups.sun, resources.shadowMap]
        : [groups.scene, resources.depth];
    const renderPass = encoder.beginRenderPass({
      colorAttachments,
      depthStencilAttachment: { view, depthClearValue: 1, depthLoadOp, depthStoreOp: "store" },
    });
    renderPass.setBindGroup(0, group.bindGroup());
    renderPass.setIndexBuffer(resources.indices, "uint32");
    renderPass.setVertexBuffer(0, resources.vertices);
    renderPass.setVertexBuffer(1, resources.instances);
    for (const [model, [firstIndex, indexCount]] of this.#meshes.ranges.entries()) {
      const draw = pass.draw((this.#objects[model] as SceneObject).material);
      if (!draw) continue;
      this.#runtime.bind(renderPass, draw);
      renderPass.drawIndexed(indexCount, 1, firstIndex, 0, model);
    }
    renderPass.end();
  }

  /** Traces all rays in one dispatch, then runs each object's shader on that object's hits. */
  #castRays(encoder: GPUCommandEncoder): void {
    const { trace, hit } = this.#passes;
    const { hitCounters } = this.#resources;
    const { width, height } = this.#context.canvas;
    const tracePipeline = trace.get();
    if (!tracePipeline) return;
    this.#runtime.device.queue.writeBuffer(hitCounters, 0, this.#initialHitCounters);
    const computePass = encoder.beginComputePass();
    computePass.setPipeline(tracePipeline);
    computePass.setBindGroup(0, this.#groups.trace.bindGroup());
    computePass.dispatchWorkgroups(
      Math.ceil(width / WORKGROUP_SIZE),
      Math.ceil(height / WORKGROUP_SIZE),
    );
    for (const [model, group] of this.#groups.shade.entries()) {
      const dispatch = hit.dispatch((this.#objects[model] as SceneObject).material);
      if (!dispatch) continue;
      hit.bind(computePass, dispatch);
      computePass.setBindGroup(0, group.bindGroup());
      computePass.dispatchWorkgroupsIndirect(hitCounters, model * HIT_COUNTER_BYTES);
    }
    computePass.end();
  }
}

function drawFullScreen(
  encoder: GPUCommandEncoder,
  handle: PipelineHandle<GPURenderPipeline>,
  group: PassBindGroup,
  target: GPUTextureView,
): void {
  const pipeline = handle.get();
  if (!pipeline) return;
  const renderPass = encoder.beginRenderPass({ colorAttachments: [createClearAttachment(target)] });
  renderPass.setPipeline(pipeline);
  renderPass.setBindGroup(0, group.bindGroup());
  renderPass.draw(3);
  renderPass.end();
}
