import { expect, onTestFinished, test } from "vitest";
import { plane } from "../../renderer/index.ts";
import { createRuntime, packFrame, packModel } from "../../runtime/index.ts";
import { device } from "../renderer/test-view.ts";
import { createGroup0, IDENTITY } from "../runtime/support/harness.ts";
import { readTexture } from "../support/gpu.ts";
import { compileFamily } from "../support/records.ts";
import { createUnlitShader, createVertexOutputFunction } from "../support/shaders.ts";
import { uploadBuffer } from "../support/uploads.ts";
import { expectNear } from "../support/vectors.ts";

const WIDTH = 64;
/** Orthographic, along -Z. Depth is 0.5 at Z = 0, and decreases by 0.1 per meter toward the camera. */
const VIEW_PROJECTION = IDENTITY.with(10, -0.1).with(14, 0.5);

const { defaults: material } = compileFamily(
  createUnlitShader("bounds: 0", "vec3f()", "s.depthOffset = 2;") +
    createVertexOutputFunction("v.clipOffset.x = 1;"),
);

test.each([
  [true, [1, 0.3]],
  [false, [0.5, 0.5]],
])(
  "a depth-only pass with isMainCamera %s has depths %j under clipOffset and depthOffset",
  async (isMainCamera, expected) => {
    const runtime = createRuntime(device);
    onTestFinished(() => runtime.dispose());
    const { INDEX, STORAGE, UNIFORM, VERTEX } = GPUBufferUsage;
    const frame = packFrame({
      viewProjection: VIEW_PROJECTION,
      position: [0, 0, 5],
      forward: [0, 0, -1],
      parallel: true,
      resolution: [WIDTH, 1],
    });
    const models = uploadBuffer(device, STORAGE, new Float32Array(64));
    const group0 = createGroup0(runtime, uploadBuffer(device, UNIFORM, frame), models);
    const format = "depth32float";
    const depthStencil = { format, depthWriteEnabled: true, depthCompare: "less" };
    const pass = runtime.addPass({ ...group0, depthStencil, isMainCamera });
    await runtime.prewarm({ materials: [material] });
    runtime.update();
    const draw = pass.draw(material);
    expect(draw.isStandIn).toBe(false);
    device.queue.writeBuffer(models, 0, packModel(material, draw.row, { matrix: IDENTITY }));

    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const view = device.createTexture({ size: [WIDTH, 1], format, usage });
    const { vertices, indices } = plane({ width: 2, height: 2 });
    const encoder = device.createCommandEncoder();
    const renderPass = encoder.beginRenderPass({
      colorAttachments: [],
      depthStencilAttachment: {
        view,
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "store",
      },
    });
    renderPass.setBindGroup(0, group0.bindGroup());
    renderPass.setIndexBuffer(uploadBuffer(device, INDEX, indices), "uint32");
    renderPass.setVertexBuffer(0, uploadBuffer(device, VERTEX, vertices));
    renderPass.setVertexBuffer(1, uploadBuffer(device, VERTEX, Uint32Array.of(0)));
    runtime.bind(renderPass, draw);
    renderPass.drawIndexed(indices.length);
    renderPass.end();
    device.queue.submit([encoder.finish()]);
    const depths = new Float32Array(await readTexture(device, view));
    expectNear([depths[WIDTH / 4], depths[(WIDTH * 3) / 4]], expected);
  },
);
