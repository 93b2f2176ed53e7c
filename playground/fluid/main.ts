/** A compute simulation with its own renderer, built from plain WGSL modules. */

import { createRuntime } from "shaderkiln/runtime";
import { bindInput } from "../shared/controls.ts";
import { isSoftwareDevice, requestDevice } from "../shared/device.ts";
import { getElement } from "../shared/element.ts";
import { runWithLoadingScreen } from "../shared/overlay.ts";
import { getJets, trackPointer } from "./emitters.ts";
import { createFluid, type Size } from "./fluid.ts";

/** `dyeScale` is the dye's texels per cell, along each axis. */
const QUALITIES = {
  software: { cellCount: 8_000, dyeScale: 3, pressureIterations: 6 },
  hardware: { cellCount: 40_000, dyeScale: 6, pressureIterations: 24 },
};

/** In seconds. Below 30 frames per second, the fluid slows down. */
const MAX_DELTA_TIME = 1 / 30;
const MIN_DELTA_TIME = 1 / 1000;

const device = await requestDevice();
if (device) await runDemo(device, getElement("canvas", HTMLCanvasElement));

async function runDemo(device: GPUDevice, canvas: HTMLCanvasElement): Promise<void> {
  const { cellCount, dyeScale, pressureIterations } =
    QUALITIES[isSoftwareDevice(device) ? "software" : "hardware"];
  // The grid keeps its first aspect ratio, and a resized canvas crops it.
  const aspectRatio = (canvas.clientWidth || 1) / (canvas.clientHeight || 1);
  const rowCount = Math.ceil(Math.sqrt(cellCount / aspectRatio));
  const gridSize: Size = [Math.ceil(rowCount * aspectRatio), rowCount];
  const dyeSize: Size = [gridSize[0] * dyeScale, gridSize[1] * dyeScale];
  [canvas.width, canvas.height] = dyeSize;
  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext("webgpu") as GPUCanvasContext;
  context.configure({ device, format });

  const runtime = createRuntime(device);
  const renderStep = createFluid(runtime, { gridSize, dyeSize, pressureIterations, format });
  await runWithLoadingScreen("Fluid", (onProgress) => runtime.prewarm({ onProgress }));

  const jetsInput = getElement("#jets", HTMLInputElement);
  const vorticityInput = getElement("#vorticity", HTMLInputElement);
  let dyeColor: number[] = [];
  bindInput("dye", ({ value }) => {
    dyeColor = [1, 3, 5].map((start) => Number.parseInt(value.slice(start, start + 2), 16) / 255);
  });
  const getPointerEmitter = trackPointer(canvas, gridSize);

  let time = 0;
  let previousMilliseconds = 0;
  requestAnimationFrame(function renderFrame(milliseconds) {
    const elapsed = (milliseconds - previousMilliseconds) / 1000;
    const deltaTime = Math.min(Math.max(elapsed, MIN_DELTA_TIME), MAX_DELTA_TIME);
    previousMilliseconds = milliseconds;
    time += deltaTime;
    const emitters = jetsInput.checked ? getJets(gridSize, time) : [];
    const pointerEmitter = getPointerEmitter(deltaTime, dyeColor);
    if (pointerEmitter) emitters.push(pointerEmitter);
    const vorticity = vorticityInput.valueAsNumber;
    const step = { deltaTime, vorticity, emitters, emitterCount: emitters.length };
    renderStep(step, context.getCurrentTexture().createView());
    requestAnimationFrame(renderFrame);
  });
}
