/** Runs in Firefox: compiles `pipelines.json`, draws `PIXEL_CASES`, and posts the results. */

import { group, orthographicCamera, renderTree } from "../../renderer/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { PIXEL_CASES } from "./pixel-cases.ts";

/** A row of `rgba16float` texels is then 256 bytes, the alignment of a copy to a buffer. */
const SIZE = 32;

/** Resolves to the result of `action` as `value`, or to the error that it causes as `error`. */
async function captureOutcome(device: GPUDevice, action: () => Promise<unknown>) {
  device.pushErrorScope("internal");
  device.pushErrorScope("validation");
  const outcome = await action().then(
    (value) => ({ value }),
    (error) => ({ error: String(error) }),
  );
  const errors = await Promise.all([device.popErrorScope(), device.popErrorScope()]);
  const messages = [outcome.error, ...errors.map((error) => error?.message)].filter(Boolean);
  return messages.length > 0 ? { error: messages.join("\n") } : outcome;
}

async function compilePipeline(device: GPUDevice, { code, state }) {
  const module = device.createShaderModule({ code });
  const { messages } = await module.getCompilationInfo();
  const error = messages.find(({ type }) => type === "error");
  if (error) throw new Error(`${error.message} at ${code.slice(error.offset, error.offset + 80)}`);
  if (state?.compute)
    await device.createComputePipelineAsync({
      layout: "auto",
      compute: { module, ...state.compute },
    });
  if (!state?.vertex) return;
  await device.createRenderPipelineAsync({
    ...state,
    layout: "auto",
    vertex: { ...state.vertex, module },
    fragment: state.fragment && { ...state.fragment, module },
  });
}

async function readCenterPixel(device: GPUDevice, texture: GPUTexture): Promise<number[]> {
  const buffer = device.createBuffer({
    size: 256,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture, origin: [SIZE / 2, SIZE / 2] }, { buffer }, [1, 1]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return [...new Float16Array(buffer.getMappedRange(), 0, 3)];
}

/** Returns the linear color that enters the tonemap, and the runtime's reports. */
async function drawCase(runtime, reports: unknown[], { create }) {
  const { device } = runtime;
  const { nodes, use = [], ...options } = create();
  let sceneTexture: GPUTexture;
  const recordScene = (_encoder, source) => {
    sceneTexture = source.texture;
  };
  const step = { at: "beforeTonemap", inPlace: true, isReady: () => true, draw: recordScene };
  const view = renderTree(runtime, new OffscreenCanvas(SIZE, SIZE), {
    root: group().add(...nodes),
    camera: orthographicCamera({ position: [0, 0, 5] }),
    background: [0, 0, 0],
    sun: { direction: [0, 0, 1] },
    ambient: { sky: [0, 0, 0], ground: [0, 0, 0] },
    use: [...use, { name: "probe", install: () => ({ steps: [step] }) }],
    ...options,
  });
  try {
    await runtime.prewarm({ materials: [] });
    view.render();
    return { pixel: await readCenterPixel(device, sceneTexture), reports: reports.splice(0) };
  } finally {
    view.dispose();
  }
}

async function runAll() {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const pipelines = {};
  for (const pipeline of await (await fetch("pipelines.json")).json())
    pipelines[pipeline.name] = await captureOutcome(device, () =>
      compilePipeline(device, pipeline),
    );
  const reports = [];
  const runtime = createRuntime(device, { onReport: (report) => reports.push(report) });
  const pixels = {};
  for (const [name, pixelCase] of Object.entries(PIXEL_CASES))
    pixels[name] = await captureOutcome(device, () => drawCase(runtime, reports, pixelCase));
  return { pipelines, pixels };
}

const results = await runAll().catch((error) => ({ error: `${error}\n${error.stack}` }));
await fetch("results", { method: "POST", body: JSON.stringify(results) });
