/** Compares `vite build` with the plugin, with vgpu's loader, and with no plugin. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Comparison, measureInterleaved } from "../support/comparison.ts";
import {
  clearCache,
  compareWithVgpu,
  PAGE,
  timeBuild,
  writeAssembledModules,
  writeGame,
} from "../support/vite-project.ts";
import type { GeneratedProject } from "../workloads/project.ts";

const RENDERER = `import { createRuntime } from "shaderkiln/runtime";
  import { renderTree } from "shaderkiln/scene";
  globalThis.start = (device, canvas) => renderTree(createRuntime(device), canvas);`;

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const [small, half, large] = [3, 500, 1000].map((count) => writeGame(count, seed)) as [
    GeneratedProject,
    GeneratedProject,
    GeneratedProject,
  ];
  try {
    yield* compareWithVgpu(large, {
      label: "vite build, 1,000 shaders",
      sources: large.shaders,
      // vgpu has no wrapper or prelude, so its inputs are the fully assembled modules.
      modules: writeAssembledModules(large),
      maxRatio: 0.5,
    });
    yield compareSizes(half, large);
    yield await compareWithNoPlugin(small);
  } finally {
    for (const project of [small, half, large]) project.remove();
  }
}

function compareSizes(half: GeneratedProject, full: GeneratedProject): Comparison {
  const additionalCount = full.shaders.length - half.shaders.length;
  const getSourceSize = (project: GeneratedProject): number =>
    getTotalSize(project, project.shaders);
  return {
    label: "bundle size per additional family",
    measured: (measureBundleSize(full) - measureBundleSize(half)) / additionalCount,
    unit: "bytes",
    baseline: {
      name: "source size",
      value: (getSourceSize(full) - getSourceSize(half)) / additionalCount,
    },
    goal: { maxRatio: 1.25 },
  };
}

/** Both builds include the renderer, so that bundling it is not attributed to the plugin. */
async function compareWithNoPlugin(project: GeneratedProject): Promise<Comparison> {
  project.writeFile("index.html", `${PAGE}<script type="module">${RENDERER}</script>`);
  const rawImports = project.shaders.map((shader) => `${shader}?raw`);
  const [measured, baselineTime] = await measureInterleaved(15, [
    () => timeBuild(clearCache(project), project.shaders, "shaderkiln"),
    () => timeBuild(project, rawImports, "none"),
  ]);
  const baseline = { name: "imported as text", value: baselineTime };
  return {
    label: "vite build, 3 shaders, cold",
    measured,
    unit: "ms",
    baseline,
    goal: { maxDifference: 100 },
  };
}

function measureBundleSize(project: GeneratedProject): number {
  timeBuild(project, project.shaders, "shaderkiln");
  const assets = readdirSync(join(project.root, "dist/assets"));
  return getTotalSize(
    project,
    assets.map((name) => `dist/assets/${name}`),
  );
}

function getTotalSize(project: GeneratedProject, names: readonly string[]): number {
  return names.reduce((sum, name) => sum + Buffer.byteLength(project.readFile(name)), 0);
}
