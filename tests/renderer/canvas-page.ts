/** Runs in the page of canvas.e2e.test.ts, and again in a worker. */

import { environment, mesh, orthographicCamera, plane, renderTree } from "../../renderer/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { defineFamily } from "../../runtime/internal.ts";

/** Draws an orange square in front of a blue panorama, at several canvas sizes. */
async function drawFrames(canvas, record) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.pushErrorScope("validation");
  const panorama = new OffscreenCanvas(4, 2).getContext("2d");
  panorama.fillStyle = "blue";
  panorama.fillRect(0, 0, 4, 2);

  const runtime = createRuntime(device);
  const view = renderTree(runtime, canvas, {
    camera: orthographicCamera({ position: [0, 0, 1] }),
    use: [environment(panorama.canvas, { size: 16 })],
  });
  view.root.add(mesh(plane(), defineFamily(record).material(), { tint: [1, 0.4, 0] }));
  await runtime.prewarm();

  const resizes = [
    () => view.resize(32, 32),
    () => view.resize(96.2, 47.9),
    () => {
      canvas.width = 0;
      view.render();
      Object.assign(canvas, { width: 16, height: 8 });
    },
  ];
  const frames = resizes.map((resize) => {
    resize();
    view.render();
    return summarizeCanvas(canvas);
  });
  Object.assign(canvas, { width: 2 * device.limits.maxTextureDimension2D, height: 2 });
  view.render();
  const shrunk = [canvas.width, canvas.height];
  const error = (await device.popErrorScope())?.message;
  device.destroy();
  return { frames, shrunk, error, createdAfterLoad: runtime.stats.createdAfterLoad };
}

function summarizeCanvas(canvas) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const getPixel = (x, y) => [...data.subarray((y * width + x) * 4).subarray(0, 3)];
  const covered = data.filter((byte, index) => index % 4 === 0 && byte === 255).length;
  return {
    size: [width, height],
    covered,
    middle: getPixel(width / 2, height / 2),
    corner: getPixel(0, 0),
  };
}

if ("document" in globalThis) {
  globalThis.drawOnCanvas = (record) => drawFrames(document.createElement("canvas"), record);
  globalThis.drawInWorker = (record) =>
    new Promise((resolve) => {
      const worker = new Worker(import.meta.url, { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(record);
    });
} else {
  globalThis.onmessage = async ({ data }) =>
    postMessage(await drawFrames(new OffscreenCanvas(1, 1), data).catch((error) => ({ error })));
}
