/** A complete renderer in plain WebGPU that uses only `shaderkiln/runtime`. */

import { createRuntime, FRAME_BYTES, MODEL_BYTES, packFrame, packModel } from "shaderkiln/runtime";
import { mat4, vec3 } from "wgpu-matrix";
import dissolve from "../../fixtures/materials/dissolve.material.json";
import hologram from "../../fixtures/materials/hologram.material.json";
import lava from "../../fixtures/materials/lava.material.json";
import marble from "../../fixtures/materials/marble.material.json";
import toon from "../../fixtures/materials/toon.material.json";
import wetStone from "../../fixtures/materials/wet-stone.material.json";
import { requestDevice } from "../shared/device.ts";
import { getElement } from "../shared/element.ts";
import { runWithLoadingScreen } from "../shared/overlay.ts";
import { createRing } from "./ring.ts";
import wrapped from "./wrapped.lighting.wgsl";

/** In draw order: blended materials come last. */
const MATERIALS = [toon, marble, lava, wetStone, dissolve, hologram];
const LIGHT = { sunDirection: vec3.normalize([-1, 2, 2]), sunColor: [0.9, 0.85, 0.75] };
const AMBIENT = { sky: [0.25, 0.3, 0.4], ground: [0.08, 0.07, 0.07] };

const device = await requestDevice();
if (device) await runDemo(device, getElement("canvas", HTMLCanvasElement));

async function runDemo(device: GPUDevice, canvas: HTMLCanvasElement): Promise<void> {
  // Shaders output linear color, so the render target is an sRGB view.
  const preferred = navigator.gpu.getPreferredCanvasFormat();
  const format = `${preferred}-srgb` as GPUTextureFormat;
  const context = canvas.getContext("webgpu") as GPUCanvasContext;
  context.configure({ device, format: preferred, viewFormats: [format] });

  const createBuffer = (usage: number, size: number): GPUBuffer =>
    device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
  const ring = createRing();
  const frame = createBuffer(GPUBufferUsage.UNIFORM, FRAME_BYTES);
  const models = createBuffer(GPUBufferUsage.STORAGE, MATERIALS.length * MODEL_BYTES);
  const vertexBuffers = [ring, Uint32Array.from(MATERIALS.keys())].map((data) => {
    const buffer = createBuffer(GPUBufferUsage.VERTEX, data.byteLength);
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  });

  const runtime = createRuntime(device);
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const layout = runtime.layout([
    { binding: 0, visibility, buffer: {} },
    { binding: 1, visibility, buffer: { type: "read-only-storage" } },
  ]);
  const entries = [frame, models].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const group = device.createBindGroup({ layout, entries });
  const pass = runtime.addPass({
    layout,
    bindGroup: () => group,
    targets: [{ format }],
    depthStencil: { format: "depth24plus", depthWriteEnabled: true, depthCompare: "less" },
    features: [wrapped],
  });
  await runWithLoadingScreen("Plain WebGPU", (onProgress) => runtime.prewarm({ onProgress }));

  let depth: GPUTexture | undefined;
  requestAnimationFrame(function renderFrame(milliseconds) {
    const time = milliseconds / 1000;
    const width = Math.ceil(canvas.clientWidth * devicePixelRatio) || 1;
    const height = Math.ceil(canvas.clientHeight * devicePixelRatio) || 1;
    if (depth?.width !== width || depth.height !== height) {
      Object.assign(canvas, { width, height });
      depth?.destroy();
      const usage = GPUTextureUsage.RENDER_ATTACHMENT;
      depth = device.createTexture({ size: [width, height], format: "depth24plus", usage });
    }
    runtime.update();
    const position = [0, 0, Math.max(8.5, (12 * height) / width)];
    const projection = mat4.perspective(0.6, width / height, 0.1, 100);
    const viewProjection = mat4.translate(projection, vec3.negate(position));
    const camera = { viewProjection, position, forward: [0, 0, -1], resolution: [width, height] };
    device.queue.writeBuffer(frame, 0, packFrame({ ...camera, ...LIGHT, ...AMBIENT, time }));
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView({ format });
    const renderPass = encoder.beginRenderPass({
      colorAttachments: [
        { view, clearValue: [0.01, 0.01, 0.02, 1], loadOp: "clear", storeOp: "store" },
      ],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    });
    renderPass.setBindGroup(0, group);
    for (const [slot, buffer] of vertexBuffers.entries()) renderPass.setVertexBuffer(slot, buffer);
    for (const [index, material] of MATERIALS.entries()) {
      const draw = pass.draw(material);
      if (!draw) continue;
      const origin = mat4.translation([((index % 3) - 1) * 2.2, index < 3 ? 1.1 : -1.1, 0]);
      const matrix = mat4.axisRotate(origin, [0.6, 1, 0], 0.8 * Math.sin(time * 0.6 + index));
      const model = packModel(material, draw.row, { matrix });
      device.queue.writeBuffer(models, index * MODEL_BYTES, model);
      runtime.bind(renderPass, draw);
      renderPass.draw(ring.length / 13, 1, 0, index);
    }
    renderPass.end();
    device.queue.submit([encoder.finish()]);
    requestAnimationFrame(renderFrame);
  });
}
