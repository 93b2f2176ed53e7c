/** A measurement and an optional baseline from the same run. Lower is better. */
export interface Comparison {
  readonly label: string;
  readonly measured: number;
  readonly unit: "ms" | "MB" | "bytes";
  readonly baseline?: { readonly name: string; readonly value: number };
  /** The maximum for `measured`: relative to `baseline.value`, or absolute. */
  readonly goal?:
    | { readonly maxRatio: number }
    | { readonly maxDifference: number }
    | { readonly maxValue: number };
}

export type Suite = (seed: number) => AsyncIterable<Comparison>;

export function formatComparison({ label, measured, unit, baseline, goal }: Comparison): string {
  const formatValue = (value: number): string => `${Number(value.toPrecision(3))} ${unit}`;
  const parts = [formatValue(measured)];
  if (baseline)
    parts.push(
      `${baseline.name} ${formatValue(baseline.value)}`,
      `ratio ${(measured / baseline.value).toFixed(2)}`,
    );
  if (goal) {
    const baselineValue = baseline?.value ?? 0;
    const maxValue =
      "maxRatio" in goal
        ? baselineValue * goal.maxRatio
        : "maxDifference" in goal
          ? baselineValue + goal.maxDifference
          : goal.maxValue;
    parts.push(`goal ${formatValue(maxValue)}: ${measured <= maxValue ? "met" : "MISSED"}`);
  }
  return `  ${label}\n    ${parts.join(" | ")}`;
}

export function getMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Returns each measurement's median. Runs are interleaved, so that drift affects all equally. */
export async function measureInterleaved<
  const Measurements extends readonly (() => number | Promise<number>)[],
>(
  roundCount: number,
  measurements: Measurements,
): Promise<{ [Index in keyof Measurements]: number }> {
  const results = measurements.map((): number[] => []);
  for (let round = 0; round < roundCount; round++) {
    for (const [index, runMeasurement] of measurements.entries())
      results[index]?.push(await runMeasurement());
  }
  return results.map(getMedian) as { [Index in keyof Measurements]: number };
}
