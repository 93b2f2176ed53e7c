/** Exposes the global `testApi` to the page or worker of the browser tests. */

import { compileFamily } from "../../support/records.ts";
import { createUnlitShader } from "../../support/shaders.ts";
import { createHarness } from "./harness.ts";

globalThis.testApi = {
  createFamily: (header, color) => compileFamily(createUnlitShader(header, color)),

  /** Runs `scenario` on a new device. Returns its result, and the state after disposal. */
  async runScenario(scenario) {
    const adapter = await navigator.gpu.requestAdapter();
    const harness = createHarness(await adapter.requestDevice());
    const result = await scenario(harness);
    await harness.renderFrame([]);
    harness.runtime.dispose();
    const { createdAfterLoad } = harness.runtime.stats;
    const finalState = {
      errors: harness.errors,
      leaked: harness.liveResources.size,
      createdAfterLoad,
    };
    harness.device.destroy();
    return { result, finalState };
  },

  createCanvas(color, size = 4, canvas = new OffscreenCanvas(size, size)) {
    const context = canvas.getContext("2d");
    context.fillStyle = color;
    context.fillRect(0, 0, canvas.width, canvas.height);
    return canvas;
  },
};
