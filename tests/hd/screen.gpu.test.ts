/** Screen effects and `kind: pass` files in a host renderer. */

import { expect, onTestFinished, test } from "vitest";
import { addCustomPass, addEffectPass, addKernel, addRasterPass } from "../../adapters/hd/index.ts";
import { compileShader } from "../../compiler/index.ts";
import { customPass } from "../../renderer/index.ts";
import { packFrame } from "../../runtime/index.ts";
import { definePass } from "../../runtime/internal.ts";
import { AFTER_TONEMAP, createEffect } from "../effects/effects.ts";
import { createPassSource, createRawWgsl } from "../programs/sources.ts";
import { uploadBuffer } from "../support/uploads.ts";
import { createBindings, createTestRuntime } from "./runtime.ts";

const FORMAT = "rgba8unorm";

function createHdPassSource(body: string, ...lines: string[]) {
  const text = createRawWgsl("pass", body, ...lines).replace("standard", "standard, hd");
  return definePass(compileShader(text, { raw: true, file: "veil.shader.wgsl" }).family.record);
}

const createFragmentStage = (color: string, declarations = "") =>
  `${declarations} @fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f { return ${color}; }`;

/** The color target is one pixel with bytes (51, 102, 153), at depth 0.4 m and time 0.8. */
async function createTestHost() {
  const { device, runtime, reports } = await createTestRuntime();
  onTestFinished(() => expect(runtime.stats.createdAfterLoad).toBe(0));
  const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC } = GPUTextureUsage;
  const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC;
  const createTexture = (format) => device.createTexture({ size: [1, 1], format, usage });
  const [colorTarget, output, depth] = [
    createTexture(FORMAT),
    createTexture(FORMAT),
    createTexture("depth32float"),
  ];
  const camera = { position: [0, 0, 0], forward: [0, 0, -1], parallel: true, near: 0, far: 1 };
  const frame = packFrame({ ...camera, viewProjection: [], resolution: [1, 1], time: 0.8 });
  const createGroup0 = (...extraBindings) => {
    const bindings = [
      [0, uploadBuffer(device, GPUBufferUsage.UNIFORM, frame), { buffer: {} }],
      ...extraBindings,
    ];
    return createBindings(runtime, GPUShaderStage.FRAGMENT | GPUShaderStage.COMPUTE, bindings);
  };
  const depthView = depth.createView();

  /** Clears the color target, calls `encodeCommands`, and returns the RGB bytes of `result`. */
  async function renderFrame(encodeCommands, result = colorTarget) {
    runtime.update();
    const encoder = device.createCommandEncoder();
    const clearValue = [0.2, 0.4, 0.6, 1];
    const colorAttachments = [{ view: colorTarget, clearValue, loadOp: "clear", storeOp: "store" }];
    const clears = { depthClearValue: 0.4, depthLoadOp: "clear", depthStoreOp: "store" };
    encoder
      .beginRenderPass({ colorAttachments, depthStencilAttachment: { view: depth, ...clears } })
      .end();
    encodeCommands(encoder);
    const { MAP_READ, COPY_DST } = GPUBufferUsage;
    const buffer = device.createBuffer({ size: 4, usage: MAP_READ | COPY_DST });
    encoder.copyTextureToBuffer({ texture: result }, { buffer }, [1, 1]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return [...new Uint8Array(buffer.getMappedRange(), 0, 3)];
  }

  const points = { afterTonemap: FORMAT, overlay: FORMAT };
  return {
    device,
    runtime,
    reports,
    colorTarget,
    output,
    renderFrame,
    passOptions: { ...createGroup0(), points, depth: () => depthView },
    effectOptions: createGroup0(
      [20, colorTarget, { texture: {} }],
      [21, device.createSampler(), { sampler: {} }],
      [22, depth, { texture: { sampleType: "depth" } }],
    ),
  };
}

test("an effect in the pass's slot reads the color target, the depth and its params", async () => {
  const { runtime, effectOptions, renderFrame, output } = await createTestHost();
  const pass = addEffectPass(runtime, "afterTonemap", { ...effectOptions, format: FORMAT });
  const swap = createEffect(
    "vec3f(in.color.b, in.depth, params.blue)",
    AFTER_TONEMAP,
    "param blue: f32 = 0",
  );
  const beforeTonemapEffect = createEffect("in.color");
  await runtime.prewarm({ materials: [swap, beforeTonemapEffect] });
  swap.set({ blue: 0.8 });
  const pixel = await renderFrame((encoder) => {
    const colorAttachments = [{ view: output, loadOp: "clear", storeOp: "store" }];
    const renderPass = encoder.beginRenderPass({ colorAttachments });
    const draw = pass.draw(swap);
    renderPass.setBindGroup(0, effectOptions.bindGroup());
    runtime.bind(renderPass, draw);
    renderPass.draw(3, 1, 0, draw.row);
    renderPass.end();
  }, output);
  expect([pixel, pass.draw(beforeTonemapEffect)]).toEqual([[153, 102, 204], undefined]);
});

test("passes run at their pass points, with their inputs and resources", async () => {
  const { device, runtime, reports, passOptions, renderFrame, colorTarget } =
    await createTestHost();
  const computeCode = `@group(1) @binding(0) var<storage, read_write> level: f32;
    @compute @workgroup_size(1) fn work() { level = frame.time; }`;
  const fragmentCode = createFragmentStage(
    "vec4f(textureSample(scene_color, scene_sampler, uv).b, textureLoad(scene_depth, vec2u(), 0), level, 1)",
    "@group(1) @binding(0) var<storage> level: f32;",
  );
  const level = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE });
  const [overlayPass, computePass] = [
    createHdPassSource(fragmentCode, "at: overlay", "input: color, depth"),
    createHdPassSource(computeCode, "at: afterTonemap"),
  ].map((source) => addCustomPass(runtime, source, passOptions).set({ level }));
  await runtime.prewarm({ materials: [] });
  const runPassPoints = (...points) =>
    renderFrame((encoder) => {
      for (const at of points)
        for (const pass of [overlayPass, computePass]) pass.run(encoder, at, colorTarget);
    });

  expect(await runPassPoints("overlay")).toEqual([153, 102, 0]);
  expect(await runPassPoints("afterTonemap", "overlay")).toEqual([153, 102, 204]);
  overlayPass.enabled = false;
  expect(await runPassPoints("overlay")).toEqual([51, 102, 153]);
  overlayPass.enabled = true;
  overlayPass.dispose();
  expect([await runPassPoints("overlay"), reports]).toEqual([[51, 102, 153], []]);
});

test("a pass at a point that the host lacks is reported once and never compiled", async () => {
  const { runtime, reports, passOptions, renderFrame, colorTarget } = await createTestHost();
  const source = createHdPassSource(createFragmentStage("vec4f(1)"), "at: afterOpaque");
  const pass = addCustomPass(runtime, source, passOptions);
  await runtime.prewarm({ materials: [] });
  expect(await renderFrame((encoder) => pass.run(encoder, "afterOpaque", colorTarget))).toEqual([
    51, 102, 153,
  ]);
  const message = expect.stringContaining("no `afterOpaque` (available: afterTonemap, overlay)");
  expect(reports).toEqual([{ code: "render.hd.pass-point-skipped", subject: "veil", message }]);
  expect(runtime.stats.pipelines).toBe(0);
});

test("each renderer accepts only the passes that list it in `renderers`", async () => {
  const { runtime, passOptions } = await createTestHost();
  const [body, at] = [createFragmentStage("vec4f(1)"), "at: overlay"];
  expect(() => addCustomPass(runtime, createPassSource(body, at), passOptions)).toThrow(
    "not list `hd`",
  );
  expect(customPass(createHdPassSource(body, at)).name).toBe("veil");
});

test("the error for an unknown variant lists the valid names", async () => {
  const { runtime, passOptions } = await createTestHost();
  expect(() => addRasterPass(runtime, "g-buffer", passOptions)).toThrow(
    "variants gbuffer, gshadow",
  );
  expect(() => addKernel(runtime, "bake", passOptions)).toThrow("variants hit, vertex");
});
