/** Runs in the page of load-pack.e2e.test.ts. */

import { loadPack } from "../../runtime/index.ts";
import { createHarness } from "../runtime/support/harness.ts";

const rig = navigator.gpu
  .requestAdapter()
  .then((adapter) => adapter.requestDevice())
  .then(createHarness);

/** Returns the color of each material in the scene, any errors, and `stats.createdAfterLoad`. */
globalThis.draw = async (name) => {
  const { runtime, renderColors, errors } = await rig;
  const { scene } = await loadPack(`shader-pack/prewarm/${name}.json`);
  await runtime.prewarm();
  const drawnColors = await renderColors(...scene.uses.map(([material]) => material));
  return [...drawnColors, ...errors, runtime.stats.createdAfterLoad];
};
