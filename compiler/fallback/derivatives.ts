/** Screen-space derivatives, as on a GPU: differences between the lanes of a row-major 2x2 quad. */

import {
  createOperation,
  isConstantScalar,
  type LaneBuffer,
  type LaneExecutor,
  type TracedScalar,
  VARIES_BY_PIXEL,
} from "./graph.ts";

const computeQuadDifference = (lanes: LaneBuffer, lane: number, laneStride: 1 | 2): number =>
  (lanes[lane | laneStride] as number) - (lanes[lane & ~laneStride] as number);

function createDerivativeExecutor(
  computeDifference: (lanes: LaneBuffer, lane: number) => number,
): LaneExecutor {
  return (out, [lanes], count) => {
    for (let lane = 0; lane < count; lane++)
      out[lane] = computeDifference(lanes as LaneBuffer, lane);
  };
}

const DPDX = createDerivativeExecutor((lanes, lane) => computeQuadDifference(lanes, lane, 1));
const DPDY = createDerivativeExecutor((lanes, lane) => computeQuadDifference(lanes, lane, 2));
const FWIDTH = createDerivativeExecutor(
  (lanes, lane) =>
    Math.abs(computeQuadDifference(lanes, lane, 1)) +
    Math.abs(computeQuadDifference(lanes, lane, 2)),
);

/** `name` is `dpdx`, `dpdy` or `fwidth`, optionally with the suffix `Fine` or `Coarse`. */
export function traceDerivative(name: string, value: TracedScalar): TracedScalar {
  if (isConstantScalar(value) || !(value.dependencyMask & VARIES_BY_PIXEL)) return 0;
  const executor = name.startsWith("dpdx") ? DPDX : name.startsWith("dpdy") ? DPDY : FWIDTH;
  return createOperation(executor, [value], 0, true);
}
