/** Compares the compiler with Tint, Chrome's WGSL compiler, which only validates the output. */

import { compileShader } from "shaderkiln/compiler";
import { type Comparison, measureInterleaved } from "../support/comparison.ts";
import { assembleModule } from "../support/compiled.ts";
import { runProbe } from "../support/fresh-process.ts";
import { generateShaders } from "../workloads/shaders.ts";
import { WORST_CASES } from "../workloads/worst-cases.ts";

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const sources = generateShaders(1000, seed).map(({ source }) => source);
  const modules = sources.map(assembleModule);
  const [compile, check, tint] = await measureInterleaved(5, [
    () => runProbe("compile-shader", sources),
    () => runProbe("check-wgsl", modules),
    () => runProbe("tint", modules),
  ]);
  const baseline = { name: "Tint", value: tint };
  yield {
    label: `compileShader, 1,000 shaders of ${formatMeanSize(sources)}`,
    measured: compile,
    unit: "ms",
    baseline,
    goal: { maxRatio: 0.5 },
  };
  yield {
    label: `checkWgsl, 1,000 assembled modules of ${formatMeanSize(modules)}`,
    measured: check,
    unit: "ms",
    baseline,
    goal: { maxRatio: 1 },
  };

  for (const [caseName, source] of Object.entries(WORST_CASES)) {
    const [measured] = await measureInterleaved(3, [() => runProbe("compile-shader", [source])]);
    yield {
      label: `the first compileShader, on 16 KB of ${caseName}`,
      measured,
      unit: "ms",
      goal: { maxValue: 100 },
    };
    const start = performance.now();
    compileShader(source);
    yield {
      label: `a warm compileShader, on 16 KB of ${caseName}`,
      measured: performance.now() - start,
      unit: "ms",
      goal: { maxValue: 100 },
    };
  }
}

function formatMeanSize(texts: readonly string[]): string {
  return `${(texts.join("").length / texts.length / 1000).toFixed(1)} KB`;
}
