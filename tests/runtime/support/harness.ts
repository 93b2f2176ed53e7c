/** A runtime on an instrumented device, with a minimal renderer that uses only the public API. */

import { createRuntime } from "../../../runtime/index.ts";
import { uploadBuffer } from "../../support/uploads.ts";

/** Each material covers a square cell of this size in pixels, laid out left to right. */
const CELL_SIZE = 8;

const FRAME_BYTES = 192;
const MODEL_WORDS = 64;
const MAX_CELLS = 32;
export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Records every create and upload call, and tracks the resources that are not yet destroyed. */
function instrumentDevice(device: GPUDevice) {
  const calls = [];
  const liveResources = new Set();
  const errors = [];
  const pendingCalls = new Set();
  const instrumentMethod = (owner, name) => {
    const original = owner[name].bind(owner);
    owner[name] = (...args) => {
      calls.push({ name, args });
      const result = original(...args);
      if (result instanceof Promise) {
        const settled = Promise.allSettled([result]).then(() => pendingCalls.delete(settled));
        pendingCalls.add(settled);
      }
      if (result?.destroy) {
        const destroy = result.destroy.bind(result);
        liveResources.add(result);
        result.destroy = () => liveResources.delete(result) && destroy();
      }
      return result;
    };
  };
  for (const name in device) if (name.startsWith("create")) instrumentMethod(device, name);
  for (const name of ["writeBuffer", "writeTexture", "copyExternalImageToTexture"]) {
    instrumentMethod(device.queue, name);
  }
  instrumentMethod(device.queue, "onSubmittedWorkDone");
  device.addEventListener("uncapturederror", (event) => errors.push(event.error.message));
  const getCallArguments = (name) =>
    calls.filter((call) => call.name === name).map((call) => call.args);
  /** Resolves once all asynchronous device calls have settled without triggering further ones. */
  async function waitForIdle() {
    do {
      await Promise.all(pendingCalls);
      await new Promise((resolve) => setTimeout(resolve));
    } while (pendingCalls.size > 0);
  }
  return { calls, liveResources, errors, getCallArguments, waitForIdle };
}

/** A square from -1 to 1 that faces the camera. */
function createQuadVertices() {
  const corners = [0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0];
  const floats = new Float32Array(6 * 13);
  for (let index = 0; index < 6; index++) {
    const [u, v] = corners.slice(index * 2);
    floats.set([u * 2 - 1, 1 - v * 2, 0.5, 0, 0, 1, 1, 0, 0, 1, u, v], index * 13);
    new Uint32Array(floats.buffer)[index * 13 + 12] = 0xffffffff;
  }
  return floats;
}

/** Creates the minimal group 0 that a pass requires. */
export function createGroup0(runtime, frame: GPUBuffer, models: GPUBuffer) {
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const layout = runtime.layout([
    { binding: 0, visibility, buffer: {} },
    { binding: 1, visibility, buffer: { type: "read-only-storage" } },
  ]);
  const entries = [frame, models].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const group = runtime.device.createBindGroup({ layout, entries });
  return { layout, bindGroup: () => group };
}

export type RuntimeHarness = ReturnType<typeof createHarness>;

export function createHarness(device: GPUDevice, options = {}) {
  const { UNIFORM, STORAGE, VERTEX, COPY_DST, MAP_READ } = GPUBufferUsage;
  const camera = new Float32Array(FRAME_BYTES / 4);
  camera.set([...IDENTITY, 0, 0, 5, 1, 0, 0, -1, 1]);
  const entities = new Float32Array(MAX_CELLS * MODEL_WORDS);
  for (let cell = 0; cell < MAX_CELLS; cell++) {
    entities.set([...IDENTITY, ...IDENTITY, 1, 1, 1, 1], cell * MODEL_WORDS);
  }
  const frame = uploadBuffer(device, UNIFORM, camera);
  const models = uploadBuffer(device, STORAGE, entities);
  const vertices = uploadBuffer(device, VERTEX, createQuadVertices());
  const indices = uploadBuffer(
    device,
    VERTEX,
    new Uint32Array(MAX_CELLS).map((_, cell) => cell),
  );
  const format = "rgba8unorm";
  const rowBytes = MAX_CELLS * CELL_SIZE * 4;
  const target = device.createTexture({
    size: [MAX_CELLS * CELL_SIZE, CELL_SIZE],
    format,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const readback = device.createBuffer({ size: rowBytes * CELL_SIZE, usage: COPY_DST | MAP_READ });
  const writeBuffer = device.queue.writeBuffer.bind(device.queue);

  const { TEXTURE_BINDING, RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
  const uploadUsage = TEXTURE_BINDING | RENDER_ATTACHMENT | COPY_SRC | GPUTextureUsage.COPY_DST;

  const instrumentation = instrumentDevice(device);
  const reports = [];
  const runtime = createRuntime(device, { ...options, onReport: (report) => reports.push(report) });
  const group0 = createGroup0(runtime, frame, models);
  const pass = runtime.addPass({ ...group0, targets: [{ format }] });

  /** Draws a frame over `background`. Returns a function from cell and pixel to RGB bytes. */
  async function renderFrame(materials, background = [0, 0, 0, 1]) {
    runtime.update();
    const encoder = device.createCommandEncoder();
    const view = target.createView();
    const renderPass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: "clear", clearValue: background, storeOp: "store" }],
    });
    renderPass.setBindGroup(0, group0.bindGroup());
    renderPass.setVertexBuffer(0, vertices);
    renderPass.setVertexBuffer(1, indices);
    materials.forEach((material, cell) => {
      const draw = pass.draw(material);
      if (!draw) return;
      writeBuffer(models, (cell * MODEL_WORDS + 44) * 4, Uint32Array.of(draw.row));
      renderPass.setViewport(cell * CELL_SIZE, 0, CELL_SIZE, CELL_SIZE, 0, 1);
      runtime.bind(renderPass, draw);
      renderPass.draw(6, 1, 0, cell);
    });
    renderPass.end();
    encoder.copyTextureToBuffer({ texture: target }, { buffer: readback, bytesPerRow: rowBytes }, [
      target.width,
      CELL_SIZE,
    ]);
    device.queue.submit([encoder.finish()]);
    await readback.mapAsync(GPUMapMode.READ);
    const bytes = new Uint8Array(readback.getMappedRange().slice(0));
    readback.unmap();
    return (cell, x = CELL_SIZE / 2, y = CELL_SIZE / 2) => {
      const start = y * rowBytes + (cell * CELL_SIZE + x) * 4;
      return [...bytes.subarray(start, start + 3)];
    };
  }

  return {
    ...instrumentation,
    device,
    runtime,
    pass,
    group0,
    reports,
    renderFrame,
    /** Renders the materials, and returns the color at the center of each cell. */
    async renderColors(...materials) {
      const readPixel = await renderFrame(materials);
      return materials.map((_, cell) => readPixel(cell));
    },
    prewarm: (...materials) => runtime.prewarm({ materials }),
    getReportSummaries: () => reports.map(({ code, subject }) => `${code} ${subject}`),
    /** Returns the sizes of the live textures that the runtime created. */
    getTextureSizes: () =>
      [...instrumentation.liveResources]
        .filter((resource) => resource.mipLevelCount && resource.usage === uploadUsage)
        .map(({ width, height, depthOrArrayLayers }) => `${width}x${height}x${depthOrArrayLayers}`),
  };
}
