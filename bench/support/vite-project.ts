/** Generated projects for `vite build`. */

import { rmSync } from "node:fs";
import { join } from "node:path";
import type { BuildInput } from "../probes/vite-build.ts";
import { type GeneratedProject, writeProject } from "../workloads/project.ts";
import { type Comparison, measureInterleaved } from "./comparison.ts";
import { assembleModule } from "./compiled.ts";
import { runProbe } from "./fresh-process.ts";

interface VgpuComparisonOptions {
  readonly label: string;
  readonly sources: readonly string[];
  readonly modules: readonly string[];
  readonly maxRatio: number;
}

export const PAGE = '<script type="module" src="./main.js"></script>';

export function writeGame(count: number, seed: number): GeneratedProject {
  const project = writeProject(count, seed, 0);
  project.writeFile("index.html", PAGE);
  project.linkPackages("@vgpu");
  return project;
}

export function timeBuild(
  project: GeneratedProject,
  files: readonly string[],
  plugin: BuildInput["plugin"],
): number {
  const imports = files.map((file, index) => `import s${index} from "./${file}";\n`);
  project.writeFile(
    "main.js",
    `${imports.join("")}globalThis.all = [${files.map((_, index) => `s${index}`)}];`,
  );
  return runProbe("vite-build", { root: project.root, plugin });
}

/** Removes the cache and the generated type files, as in a fresh clone. */
export function clearCache(
  project: GeneratedProject,
  sources: readonly string[] = project.shaders,
): GeneratedProject {
  const types = sources.map((source) => source.replace(/\.wgsl$/, ".d.wgsl.ts"));
  for (const name of ["node_modules/.cache", ...types]) {
    rmSync(join(project.root, name), { recursive: true, force: true });
  }
  return project;
}

/** Writes each shader as a complete plain WGSL module, and returns the file names. */
export function writeAssembledModules(project: GeneratedProject): string[] {
  return project.shaders.map((shader) => {
    const name = shader.replace(".shader", "");
    project.writeFile(name, assembleModule(project.readFile(shader)));
    return name;
  });
}

/**
 * Times cold and cached builds of `sources` against vgpu's build of `modules`. `maxRatio` is the
 * goal of the cold build.
 */
export async function* compareWithVgpu(
  project: GeneratedProject,
  { label, sources, modules, maxRatio }: VgpuComparisonOptions,
): AsyncIterable<Comparison> {
  const [cold, warm, vgpu] = await measureInterleaved(3, [
    () => timeBuild(clearCache(project, sources), sources, "shaderkiln"),
    () => timeBuild(project, sources, "shaderkiln"),
    () => timeBuild(project, modules, "vgpu"),
  ]);
  const baseline = { name: "vgpu", value: vgpu };
  yield { label: `${label}, cold`, measured: cold, unit: "ms", baseline, goal: { maxRatio } };
  yield { label: `${label}, from the cache`, measured: warm, unit: "ms", baseline };
}
