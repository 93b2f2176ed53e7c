/** Runs measurements in a new process, with a cold JIT and empty in-memory caches. */

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/**
 * Runs `probes/<name>.ts` on `input`, and returns the duration that it prints, in milliseconds. The
 * probe is bundled to JavaScript first, so that type stripping does not affect the timing.
 */
export function runProbe(name: string, input: unknown): number {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL(`../probes/${name}.ts`, import.meta.url))],
    bundle: true,
    packages: "external",
    format: "esm",
    write: false,
  });
  const script = ["--input-type=module", "--eval", outputFiles.map(({ text }) => text).join("")];
  const options = { input: JSON.stringify(input), encoding: "utf8" } as const;
  return Number(execFileSync(process.execPath, script, options));
}
