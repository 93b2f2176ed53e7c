/** Compares `vite build` of plain WGSL modules with vgpu's loader, on the same files. */

import type { Comparison } from "../support/comparison.ts";
import { compareWithVgpu, writeAssembledModules, writeGame } from "../support/vite-project.ts";

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const project = writeGame(1000, seed);
  try {
    const modules = writeAssembledModules(project);
    project.writeFile("shaderkiln.config.json", JSON.stringify({ modules: ["shaders/*.wgsl"] }));
    const label = "vite build, 1,000 modules";
    yield* compareWithVgpu(project, { label, sources: modules, modules, maxRatio: 0.2 });
  } finally {
    project.remove();
  }
}
