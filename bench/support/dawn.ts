/** Runs the files in `pages/` in Node on Dawn, for a machine with a GPU but no browser. */

import { create, globals } from "webgpu";
import type { BenchBrowser } from "./browser.ts";

export function openDawn(): BenchBrowser {
  Object.assign(globalThis, globals, {
    self: globalThis,
    document: { createElement: createCanvas },
    requestAnimationFrame: (callback: (time: number) => void) =>
      setTimeout(() => callback(performance.now()), 1).unref(),
    ProgressEvent: Event,
    cancelAnimationFrame: clearTimeout,
  });
  Object.defineProperty(globalThis, "navigator", { value: { gpu: create([]), userAgent: "Node" } });
  // Dawn's pending promises do not keep the event loop alive.
  const keepAliveTimer = setInterval(() => {}, 1000);
  return {
    call: async (page, name, input) => (await import(`../pages/${page}.ts`))[name](input),
    close: async () => clearInterval(keepAliveTimer),
  };
}

/** Returns a mock canvas, backed by one texture, with the members that the renderers use. */
function createCanvas(): object {
  let configuration: GPUCanvasConfiguration;
  let texture: GPUTexture | undefined;
  const context = {
    configure(newConfiguration: GPUCanvasConfiguration): void {
      configuration = newConfiguration;
    },
    getCurrentTexture(): GPUTexture {
      const { device, format, usage = GPUTextureUsage.RENDER_ATTACHMENT } = configuration;
      texture ??= device.createTexture({ size: [canvas.width, canvas.height], format, usage });
      return texture;
    },
  };
  const canvas = { width: 1, height: 1, style: {}, getContext: () => context };
  return canvas;
}
