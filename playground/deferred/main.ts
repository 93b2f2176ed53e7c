/** A deferred renderer with ray-cast reflections, on `shaderkiln/runtime` and `shaderkiln/hd`. */

import { createRuntime } from "shaderkiln/runtime";
import { isSoftwareDevice, requestDevice } from "../shared/device.ts";
import { getElement } from "../shared/element.ts";
import { runWithLoadingScreen } from "../shared/overlay.ts";
import { Renderer } from "./renderer.ts";
import { computeFrameValues, SCENE_OBJECTS } from "./scene.ts";

const MAX_PIXEL_COUNT = { hardware: 2_500_000, software: 150_000 };

const device = await requestDevice();
if (device) await runDemo(device, getElement("canvas", HTMLCanvasElement));

async function runDemo(device: GPUDevice, canvas: HTMLCanvasElement): Promise<void> {
  // The canvas size is fixed, and CSS scales it to the window. A `scale` above 1 supersamples.
  const [cssWidth, cssHeight] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
  const pixelBudget = MAX_PIXEL_COUNT[isSoftwareDevice(device) ? "software" : "hardware"];
  const scale = Math.min(2, Math.sqrt(pixelBudget / (cssWidth * cssHeight)));
  const size = [Math.ceil(cssWidth * scale), Math.ceil(cssHeight * scale)] as const;
  [canvas.width, canvas.height] = size;

  const runtime = createRuntime(device);
  const renderer = new Renderer(runtime, canvas, SCENE_OBJECTS);
  const materials = SCENE_OBJECTS.map(({ material }) => material);
  await runWithLoadingScreen("Deferred", (onProgress) =>
    runtime.prewarm({ materials, onProgress }),
  );

  const raysCheckbox = getElement("#rays", HTMLInputElement);
  for (const startTime = performance.now(); ;) {
    await new Promise(requestAnimationFrame);
    const aspect = (canvas.clientWidth || 1) / (canvas.clientHeight || 1);
    renderer.render(
      computeFrameValues((performance.now() - startTime) / 1000, size, aspect),
      raysCheckbox.checked,
    );
    // Limits the queue to one frame in flight on a slow device.
    await device.queue.onSubmittedWorkDone();
  }
}
