/** Load and frame times of 200 shaders, 2,000 materials and 10,000 boxes, with baselines. */

import type { CrowdTimes } from "../pages/crowd.ts";
import { openBrowser } from "../support/browser.ts";
import type { Comparison } from "../support/comparison.ts";
import { compileFamily } from "../support/compiled.ts";
import { generateCrowd } from "../workloads/crowd.ts";

const FRAME_LABEL = "CPU time per frame, with 10% of the boxes moving";

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const crowd = generateCrowd(seed);
  const records = crowd.colorFunctions.map(
    (colorFunction) => compileFamily(createSurfaceShader(colorFunction)).record,
  );
  const browser = await openBrowser();
  try {
    const measured = await browser.call<CrowdTimes>("crowd", "measureCrowd", { crowd, records });
    yield createComparison(
      "prewarm",
      measured.prewarm,
      "raw createRenderPipelineAsync",
      measured.baseline,
      1.15,
    );
    // A software GPU compiles a pipeline at its first draw, and `prewarm()` includes that draw.
    yield createComparison(
      "prewarm",
      measured.prewarm,
      "raw createRenderPipelineAsync and one draw per pipeline",
      measured.baselineWithDraws,
      1.15,
    );
    const unbatched = await browser.call<{ load: number; frame: number }>(
      "crowd-three",
      "measureMeshes",
      crowd,
    );
    yield createComparison(
      "load to the first complete frame",
      measured.load,
      "three.js",
      unbatched.load,
      0.5,
    );
    yield createComparison(
      FRAME_LABEL,
      measured.frame,
      "three.js with plain meshes",
      unbatched.frame,
      0.1,
    );
    const batched = await browser.call<number>("crowd-three", "measureInstanced", crowd);
    yield createComparison(
      FRAME_LABEL,
      measured.frame,
      "three.js with its best batching",
      batched,
      0.5,
    );
    yield {
      label: `${FRAME_LABEL}, and the camera`,
      measured: measured.frameWithCamera,
      unit: "ms",
    };
  } finally {
    await browser.close();
  }
}

function createComparison(
  label: string,
  measured: number,
  name: string,
  value: number,
  maxRatio: number,
): Comparison {
  return { label, measured, unit: "ms", baseline: { name, value }, goal: { maxRatio } };
}

function createSurfaceShader(colorFunction: string): string {
  return `//! param tint: color = (1, 1, 1)
//! param scale: f32 = 1
${colorFunction}
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var out = surface_default();
  out.baseColor = look(in.objectPos, params.tint, params.scale);
  return out;
}`;
}
