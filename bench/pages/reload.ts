/** A page for Vite's dev server that detects when a shader edit changes the rendered pixels. */

import { type AnyMaterial, createRuntime } from "shaderkiln/runtime";
import { mesh, plane, renderTree } from "shaderkiln/scene";
import { measureDuration } from "../support/page.ts";
import { recordPipelines } from "../support/pipeline-recording.ts";

interface ReloadPage {
  /** Renders until the center pixel's state equals `isRed`, then returns `Date.now()`. */
  waitForColor(isRed: boolean): Promise<number>;
  /** Times recreating the last edit's pipelines with raw WebGPU calls, plus one draw each. */
  measureBaseline(): Promise<number>;
}

export async function startGame(materials: readonly AnyMaterial[]): Promise<ReloadPage> {
  const device = await ((await navigator.gpu.requestAdapter()) as GPUAdapter).requestDevice();
  const canvas = new OffscreenCanvas(8, 8);
  const readback = new OffscreenCanvas(8, 8).getContext("2d") as OffscreenCanvasRenderingContext2D;
  // Bind groups are created only once, so recording must start before the runtime does.
  const recording = recordPipelines(device, (code) => code.replace(/\.4321\d*/, "$&5"));
  const runtime = createRuntime(device);
  const view = renderTree(runtime, canvas);
  const quad = plane({ width: 9, height: 9 });
  view.root.add(...materials.map((material) => mesh(quad, material as never)));
  await runtime.prewarm();
  return {
    async waitForColor(isRed) {
      recording.clear();
      for (let renderedRevision = -1; ; await new Promise((resolve) => setTimeout(resolve))) {
        // Continuous rendering on a software GPU would compete with the build for CPU cores.
        runtime.update();
        if (runtime.revision === renderedRevision) continue;
        renderedRevision = runtime.revision;
        view.render();
        readback.drawImage(canvas, 0, 0);
        if ((readback.getImageData(4, 4, 1, 1).data[0] as number) > 200 === isRed)
          return Date.now();
      }
    },
    measureBaseline: () =>
      measureDuration(() => recording.recreatePipelines().then(recording.drawPipelines)),
  };
}
