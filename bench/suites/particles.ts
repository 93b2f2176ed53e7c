/** Compares a moving emitter of 100,000 sprites with CPU and GPU simulations in three.js. */

import type { FountainTimes } from "../pages/fountain.ts";
import { openBrowser } from "../support/browser.ts";
import type { Comparison } from "../support/comparison.ts";
import type { Fountain } from "../workloads/fountain.ts";

const SPRITE_COUNT = 100_000;

/** The export name in `fountain-three.ts`, a label, and the maximum ratio of frame times. */
const BASELINES = [
  ["measureCpuSimulation", "three.js, simulated in JavaScript", 0.5],
  ["measureGpuSimulation", "three.js, simulated in a compute pass", 1],
] as const;

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const fountain: Fountain = { spriteCount: SPRITE_COUNT, seed };
  const browser = await openBrowser();
  try {
    const measured = await browser.call<FountainTimes>("fountain", "measureFountain", fountain);
    for (const [exportName, name, maxRatio] of BASELINES) {
      const { load, frame } = await browser.call<FountainTimes>(
        "fountain-three",
        exportName,
        fountain,
      );
      const label = `${SPRITE_COUNT.toLocaleString("en")} sprites`;
      yield {
        label: `${label}: CPU time per frame`,
        measured: measured.frame,
        unit: "ms",
        baseline: { name, value: frame },
        goal: { maxRatio },
      };
      yield {
        label: `${label}: load to the first frame`,
        measured: measured.load,
        unit: "ms",
        baseline: { name, value: load },
      };
    }
  } finally {
    await browser.close();
  }
}
