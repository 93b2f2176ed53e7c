/** Measures a process and its descendants, such as esbuild and the image decoder. Requires Linux. */

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

const SAMPLE_INTERVAL_MS = 10;

/**
 * Returns the peak resident set size in megabytes, once `child` exits. That is the largest sampled
 * sum over the process tree, or the kernel's high-water mark of one process if that is larger.
 */
export async function measurePeakMemory(child: ChildProcess): Promise<number> {
  let peakBytes = 0;
  const timer = setInterval(() => {
    const statuses = listProcessTree(String(child.pid)).map((pid) => readProcFile(`${pid}/status`));
    const totalBytes = statuses.reduce((sum, status) => sum + parseBytes(status, "VmRSS"), 0);
    const highWaterMarks = statuses.map((status) => parseBytes(status, "VmHWM"));
    peakBytes = Math.max(peakBytes, totalBytes, ...highWaterMarks);
  }, SAMPLE_INTERVAL_MS);
  const [code] = await once(child, "exit").finally(() => clearInterval(timer));
  if (code !== 0) throw new Error(`The measured process exited with code ${code}.`);
  return peakBytes / 1e6;
}

function listProcessTree(pid: string): string[] {
  const childPids = readProcFile(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  return [pid, ...childPids.flatMap(listProcessTree)];
}

function parseBytes(status: string, field: string): number {
  return Number(new RegExp(`${field}:\\s*(\\d+) kB`).exec(status)?.[1] ?? 0) * 1024;
}

/** Returns an empty string if the process has exited. */
function readProcFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}
