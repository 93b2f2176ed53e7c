/** The CPU time of `setGlobals()` and its upload, for 2,000 materials against one. */

import { openBrowser } from "../support/browser.ts";
import type { Comparison } from "../support/comparison.ts";
import { compileFamily } from "../support/compiled.ts";

const SHADER = `//! global wetness: f32 = 0 [0, 1]
//! param tint: color = (1, 1, 1)
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var out = surface_default();
  out.baseColor = params.tint * globals.wetness;
  return out;
}`;

export async function* runSuite(): AsyncIterable<Comparison> {
  const browser = await openBrowser();
  try {
    const { record } = compileFamily(SHADER);
    const [one, many] = await browser.call<[number, number]>("globals", "measureSetGlobals", {
      record,
      materialCounts: [1, 2000],
    });
    yield {
      label: "1,000 calls of setGlobals() and update(), with 2,000 materials",
      measured: many,
      unit: "ms",
      baseline: { name: "one material", value: one },
      goal: { maxRatio: 1.15 },
    };
  } finally {
    await browser.close();
  }
}
