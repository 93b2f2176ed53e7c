/** The main loop of the differential fuzzer: generates inputs, checks them and counts outcomes. */

import { Random } from "../../bench/support/random.ts";

/** `stricter` means that only our compiler rejects the input, which is safe. `failure` is a bug. */
export type FuzzResult =
  | { readonly outcome: "accepted" | "rejected" }
  | { readonly outcome: "stricter" | "failure"; readonly detail: string };

export interface InputGenerator {
  generateInput(): string;
  /** Called with the last generated input if it was accepted. */
  onAccepted?(text: string): void;
}

export interface FuzzTarget {
  createGenerator(random: Random): InputGenerator;
  checkInput(text: string): Promise<FuzzResult>;
}

interface FuzzStatistics {
  accepted: number;
  rejected: number;
  /** The count and the shortest input per `detail`, with its names and numbers normalized. */
  readonly stricter: Map<string, { count: number; text: string }>;
  readonly failures: Map<string, { count: number; text: string }>;
}

/** In microseconds of CPU time, including the oracles. A typical case takes about 1/1000 of it. */
const MAX_CASE_CPU_MICROSECONDS = 3_000_000;

export async function runFuzzer(
  target: FuzzTarget,
  seed: number,
  count: number,
): Promise<FuzzStatistics> {
  const generator = target.createGenerator(new Random(seed));
  const statistics: FuzzStatistics = {
    accepted: 0,
    rejected: 0,
    stricter: new Map(),
    failures: new Map(),
  };
  for (let iteration = 0; iteration < count; iteration++) {
    const text = generator.generateInput();
    const result = await runCase(target.checkInput, text);
    recordResult(statistics, result, text);
    if (result.outcome === "accepted") generator.onAccepted?.(text);
  }
  return statistics;
}

async function runCase(checkInput: FuzzTarget["checkInput"], text: string): Promise<FuzzResult> {
  const start = process.cpuUsage();
  try {
    const result = await checkInput(text);
    const isSlow = process.cpuUsage(start).user > MAX_CASE_CPU_MICROSECONDS;
    return isSlow
      ? { outcome: "failure", detail: `exceeded ${MAX_CASE_CPU_MICROSECONDS} µs of CPU time` }
      : result;
  } catch (error) {
    return { outcome: "failure", detail: `threw ${error.stack}` };
  }
}

function recordResult(statistics: FuzzStatistics, result: FuzzResult, text: string): void {
  if (!("detail" in result)) {
    if (result.outcome === "accepted") statistics.accepted++;
    else statistics.rejected++;
    return;
  }
  const groupKey = result.detail.replace(/`.*?`|'.*?'/g, "…").replace(/-?\d[\d.e+]*/g, "N");
  const groups = result.outcome === "stricter" ? statistics.stricter : statistics.failures;
  const group = groups.get(groupKey) ?? { count: 0, text };
  const shortest = text.length < group.text.length ? text : group.text;
  groups.set(groupKey, { count: group.count + 1, text: shortest });
}
