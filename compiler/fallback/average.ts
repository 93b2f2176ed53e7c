/** Averages a surface over the sample quad, stopping early once the estimate has converged. */

import type { LaneBuffer, MaterialInputs } from "./graph.ts";
import { BATCH_COUNT, getBatchCoordinates } from "./sample-quad.ts";
import { type GraphSchedule, LANE_COUNT } from "./schedule.ts";

/** The maximum absolute error of an average, relative to the average of all pixels. */
const TOLERANCE = 0.05;

/** How many standard errors must fit in `TOLERANCE`. Sobol sampling lowers the true error. */
const Z_SCORE = 2.5;

/** Returns each output's mean. Samples are clamped to [0, `limits[i]`], as the wrapper does. */
export function computeOutputAverages(
  schedule: GraphSchedule,
  limits: readonly number[],
  material: MaterialInputs,
): number[] {
  // The pixels of a 2x2 quad are strongly correlated, so they count as one sample.
  const groupSize = schedule.needsQuads ? 4 : 1;
  const accumulators = limits.map(() => ({ total: 0, sumOfSquares: 0 }));
  let sampleCount = 0;
  schedule.beginMaterial(material);
  for (let batch = 0; batch < BATCH_COUNT; batch++) {
    const outputs = schedule.runBatch(
      batch,
      getBatchCoordinates(batch, schedule.needsQuads),
      material,
    );
    for (const [index, accumulator] of accumulators.entries()) {
      const lanes = outputs[index] as LaneBuffer;
      const limit = limits[index] as number;
      if (schedule.variesByPixel[index]) accumulateLanes(accumulator, lanes, limit, groupSize);
      else addSamples(accumulator, clampSample(lanes[0] as number, limit), LANE_COUNT / groupSize);
    }
    sampleCount += LANE_COUNT / groupSize;
    const unsampledFraction = 1 - (batch + 1) / BATCH_COUNT;
    const hasConverged = ({ total, sumOfSquares }: SampleAccumulator): boolean => {
      const variance = (sumOfSquares - (total * total) / sampleCount) / (sampleCount - 1);
      return (variance / sampleCount) * unsampledFraction <= (TOLERANCE / Z_SCORE) ** 2;
    };
    if (accumulators.every(hasConverged)) break;
  }
  return accumulators.map(({ total }) => total / sampleCount);
}

interface SampleAccumulator {
  total: number;
  sumOfSquares: number;
}

function accumulateLanes(
  accumulator: SampleAccumulator,
  lanes: LaneBuffer,
  limit: number,
  groupSize: number,
): void {
  for (let firstLane = 0; firstLane < LANE_COUNT; firstLane += groupSize) {
    let total = 0;
    for (let lane = firstLane; lane < firstLane + groupSize; lane++)
      total += clampSample(lanes[lane] as number, limit);
    addSamples(accumulator, total / groupSize, 1);
  }
}

function addSamples(accumulator: SampleAccumulator, value: number, count: number): void {
  accumulator.total += value * count;
  accumulator.sumOfSquares += value * value * count;
}

function clampSample(value: number, limit: number): number {
  return Number.isFinite(value) ? Math.min(Math.max(value, 0), limit) : 0;
}
