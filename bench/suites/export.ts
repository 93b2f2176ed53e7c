/**
 * Compares the CLI, including startup and file I/O, with vgpu's loader, which is timed on in-memory
 * modules and does no type checking.
 */

import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { type Comparison, measureInterleaved } from "../support/comparison.ts";
import { assembleModule } from "../support/compiled.ts";
import { runProbe } from "../support/fresh-process.ts";
import { type GeneratedProject, writeProject } from "../workloads/project.ts";

const CLI = fileURLToPath(new URL(`../../${manifest.bin.shaderkiln}`, import.meta.url));
const REPORT_MEMORY = `data:text/javascript,
  process.on("exit", () => console.log(process.resourceUsage().maxRSS / 1024))`;

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const project = writeProject(1000, seed);
  const large = writeProject(10_000, seed);
  try {
    yield await measureSingleFileCheck(project);
    const modules = project.shaders.map(project.readFile).map(assembleModule);
    const [cold, warm, edited, vgpu] = await measureInterleaved(3, [
      () => runExport(project, "cold").milliseconds,
      () => runExport(project, "warm").milliseconds,
      () => runExport(project, "edited").milliseconds,
      () => runProbe("vgpu-loader", modules),
    ]);
    yield {
      label: "a cold export of 1,000 shaders and 10,000 materials",
      measured: cold,
      unit: "ms",
      baseline: { name: "vgpu's loader on the 1,000 modules", value: vgpu },
      goal: { maxRatio: 0.5 },
    };
    const baseline = { name: "the cold export", value: cold };
    yield { label: "a warm export", measured: warm, unit: "ms", baseline, goal: { maxRatio: 0.2 } };
    yield {
      label: "a warm export after one shader is edited",
      measured: edited,
      unit: "ms",
      baseline,
    };

    const { milliseconds, megabytes } = runExport(large, "cold");
    const label = "a cold export of 10,000 shaders and 100,000 materials";
    yield { label, measured: milliseconds, unit: "ms", baseline, goal: { maxRatio: 11 } };
    yield {
      label: `${label}: peak memory`,
      measured: megabytes,
      unit: "MB",
      goal: { maxValue: 1500 },
    };
  } finally {
    project.remove();
    large.remove();
  }
}

async function measureSingleFileCheck({ root, shaders }: GeneratedProject): Promise<Comparison> {
  const [measured, baselineTime] = await measureInterleaved(15, [
    () => runNode(root, [CLI, "check", shaders[0] as string]).milliseconds,
    () => runNode(root, ["--eval", ""]).milliseconds,
  ]);
  const baseline = { name: "Node startup", value: baselineTime };
  return {
    label: "check, on one shader",
    measured,
    unit: "ms",
    baseline,
    goal: { maxDifference: 100 },
  };
}

/** A cold export starts without a cache or an existing pack. */
function runExport({ root, shaders }: GeneratedProject, state: "cold" | "warm" | "edited") {
  if (state === "edited") appendFileSync(join(root, shaders[0] as string), "// Edited.\n");
  for (const directory of state === "cold" ? ["node_modules", "out"] : []) {
    rmSync(join(root, directory), { recursive: true, force: true });
  }
  const args = ["--import", REPORT_MEMORY, CLI, "export", "--out", "out"];
  const { milliseconds, output } = runNode(root, args);
  return { milliseconds, megabytes: Number(output.trimEnd().split("\n").at(-1)) };
}

function runNode(cwd: string, args: readonly string[]): { milliseconds: number; output: string } {
  const start = performance.now();
  const options = { cwd, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (status !== 0) throw new Error(stderr);
  return { milliseconds: performance.now() - start, output: stdout };
}
