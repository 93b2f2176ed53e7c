/** The cost gate. A material that exceeds a cost limit fails the review, whatever its scores. */

import { MAX_PREWARM_PIPELINES } from "../../compiler/scene/limits.ts";
import { MEASURE_FILE, type ReviewInputs } from "./review-inputs.ts";

export interface CostGateResult {
  readonly passes: boolean;
  /** One message per exceeded limit. The key is part of the `--json` output. */
  readonly faults: readonly string[];
  /** Checks that could not run. They do not fail the gate. */
  readonly notes: readonly string[];
}

export function checkCostGate(
  { measurement, scene = {} }: ReviewInputs,
  target: "web" | "desktop",
): CostGateResult {
  if (!measurement) return { passes: false, faults: [`there is no ${MEASURE_FILE}`], notes: [] };
  const { hard } = measurement.caps[target];
  const gpuTimeMs = measurement.measuredMsFullScreen ?? undefined;
  const checks = [
    ["cost units", measurement.static.units, hard.units],
    ["texture fetches", measurement.static.fetches, hard.fetches],
    ["milliseconds per frame", gpuTimeMs, scene.frameBudgetMs],
    [
      "pipelines in the scene",
      scene.pipelines,
      target === "web" ? MAX_PREWARM_PIPELINES : undefined,
    ],
  ] as const;
  const violations = checks.flatMap(([label, actual, limit]) =>
    actual !== undefined && limit !== undefined && actual > limit
      ? `${actual} ${label}, above the limit of ${limit}`
      : [],
  );
  const notes =
    gpuTimeMs === undefined ? ["no GPU time was measured, so the static estimate decides"] : [];
  return { passes: violations.length === 0, faults: violations, notes };
}
