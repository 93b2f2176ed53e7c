/** The GPU time of each fixture shader and a minimal one, at 1920x1080. Needs a hardware GPU. */

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import type { Comparison } from "../support/comparison.ts";

export async function* runSuite(): AsyncIterable<Comparison> {
  const shaderFiles = readdirSync("fixtures/shaders").filter((file) =>
    file.endsWith(".shader.wgsl"),
  );
  for (const path of [
    "bench/workloads/plain.shader.wgsl",
    ...shaderFiles.map((file) => `fixtures/shaders/${file}`),
  ]) {
    const command = ["dist/exporter/cli/main.js", "measure", path, "--json"];
    const measured = JSON.parse(
      execFileSync(process.execPath, command, { encoding: "utf8", stdio: "pipe" }),
    );
    if (measured.measuredMsFullScreen === null)
      return console.log("  Skipped: no hardware GPU with timestamp queries is available.");
    yield {
      label: `${path}, ${measured.static.units} units`,
      measured: measured.measuredMsFullScreen,
      unit: "ms",
    };
  }
}
