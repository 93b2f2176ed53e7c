/** `shaderkiln/modules`: the speed of typed writes, and the size of an application with one kernel. */

import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";
import { compileModule } from "../../compiler/index.ts";
import type { WgslModuleRecord } from "../../format/wgsl-module.ts";
import { emitCodecs } from "../../plugin/emit/codecs.ts";
import type { WriteInput } from "../probes/typed-writes.ts";
import { type Comparison, measureInterleaved } from "../support/comparison.ts";
import { runProbe } from "../support/fresh-process.ts";
import { STRUCT_COUNT, STRUCT_NAMES, STRUCTS_WGSL } from "../workloads/structs.ts";

const PACKAGE_ROOT = resolve(import.meta.dirname, "../..");
const PEERS = ["TypeGPU", "webgpu-utils, set()", "webgpu-utils, views"] as const;

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const codecsCode = emitCodecs(compileModule(STRUCTS_WGSL).module as WgslModuleRecord);
  for (const struct of STRUCT_NAMES) {
    const createMeasurement =
      (writer: WriteInput["writer"], metric: WriteInput["metric"] = "duration") =>
      () =>
        runProbe("typed-writes", { seed, codecsCode, struct, writer, metric } satisfies WriteInput);
    const [measured, ...peerDurations] = await measureInterleaved(3, [
      createMeasurement("shaderkiln"),
      ...PEERS.map((peer) => createMeasurement(peer)),
    ]);
    const value = Math.min(...peerDurations);
    const label = `A write of ${STRUCT_COUNT.toLocaleString("en-US")} ${struct} structs`;
    yield {
      label,
      measured,
      unit: "ms",
      baseline: { name: `${PEERS[peerDurations.indexOf(value)]}`, value },
      goal: { maxRatio: 0.5 },
    };
    yield {
      label: `${label}: allocations`,
      measured: createMeasurement("shaderkiln", "allocation")(),
      unit: "bytes",
      goal: { maxValue: 0 },
    };
  }
  yield {
    label: "One kernel with typed bindings and prewarm, built by Vite and gzipped",
    measured: await measureApplicationSize(),
    unit: "bytes",
    goal: { maxValue: 5 * 1024 },
  };
}

async function measureApplicationSize(): Promise<number> {
  const root = mkdtempSync(join(tmpdir(), "shaderkiln-bench-"));
  try {
    for (const fixture of ["bundlers", "one-kernel"])
      cpSync(join(PACKAGE_ROOT, "fixtures/projects", fixture), root, { recursive: true });
    mkdirSync(join(root, "node_modules"));
    symlinkSync(PACKAGE_ROOT, join(root, "node_modules/shaderkiln"), "junction");
    const { output } = (await build({ root, logLevel: "error" })) as Rolldown.RolldownOutput;
    const code = output.map((file) => (file.type === "chunk" ? file.code : "")).join("");
    return gzipSync(code, { level: 9 }).length;
  } finally {
    rmSync(root, { recursive: true });
  }
}
