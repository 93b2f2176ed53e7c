/**
 * The intermediate representation of a traced function: a graph of scalar operations. Each
 * operation runs on a batch of pixels, one pixel per lane. Booleans are represented as 0 and 1.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { SamplerState } from "../../format/samplers.ts";
import type { ConstKernel } from "../wgsl/constants/kernels.ts";
import type { SlotTextures } from "./textures.ts";

export type LaneBuffer = Float64Array;

/** The param values and textures of one material, as inputs to operations. */
export interface MaterialInputs {
  readonly params: ReadonlyMap<string, readonly number[]>;
  readonly textures: SlotTextures;
  readonly samplers: ReadonlyMap<string, SamplerState>;
}

/** Executes one operation, writing the first `count` lanes of `out`. */
export type LaneExecutor = (
  out: LaneBuffer,
  args: readonly LaneBuffer[],
  count: number,
  material: MaterialInputs,
) => void;

/** Bit flags for the inputs that an operation's result depends on. */
export const VARIES_BY_PIXEL = 1;
export const VARIES_BY_MATERIAL = 2;

export interface TracedOperation {
  readonly execute: LaneExecutor;
  readonly args: readonly TracedScalar[];
  readonly dependencyMask: number;
  /** Whether the operation reads the other lanes of its 2x2 quad. */
  readonly needsQuads: boolean;
}

/** A scalar: a constant known during tracing, or an operation evaluated when the graph runs. */
export type TracedScalar = number | TracedOperation;

/** A value of any type. Composites are nested arrays, as in the constant evaluator. */
export type TracedValue = TracedScalar | readonly TracedValue[];

export function isConstantScalar(scalar: TracedScalar): scalar is number {
  return typeof scalar === "number";
}

export function createOperation(
  execute: LaneExecutor,
  args: readonly TracedScalar[],
  directDependencyMask = 0,
  needsQuads = false,
): TracedOperation {
  let dependencyMask = directDependencyMask;
  for (const arg of args) if (!isConstantScalar(arg)) dependencyMask |= arg.dependencyMask;
  return { execute, args, dependencyMask, needsQuads };
}

/** Creates a per-pixel input node. It is never executed: the schedule fills its lanes. */
export function createPixelInput(): TracedOperation {
  return createOperation(() => {}, [], VARIES_BY_PIXEL);
}

/** Applies a scalar `kernel` to `args`, folding it to a constant if all of them are constant. */
export function applyKernel(kernel: ConstKernel, args: readonly TracedScalar[]): TracedScalar {
  if (args.every(isConstantScalar)) return Number(kernel(...args));
  return createOperation(getLaneLoop(kernel, args.length), args);
}

const laneLoops = new Map<ConstKernel, LaneExecutor>();

/**
 * Generates a separate lane loop for each `kernel`, so that the JS engine can inline the kernel. A
 * single shared loop would make a call and box a number for every lane.
 */
function getLaneLoop(kernel: ConstKernel, arity: number): LaneExecutor {
  return getOrInsertComputed(laneLoops, kernel, () => {
    const names = Array.from({ length: arity }, (_, index) => `a${index}`);
    const source = `return function lanes${laneLoops.size}(out, args, count) {
      const ${names.map((name, index) => `${name} = args[${index}]`).join()};
      for (let lane = 0; lane < count; lane++) out[lane] = kernel(${names.map((name) => `${name}[lane]`).join()});
    }`;
    return new Function("kernel", source)(kernel) as LaneExecutor;
  });
}

const selectByCondition: ConstKernel = (condition, ifTrue, ifFalse) =>
  condition ? ifTrue : ifFalse;

export function selectScalar(
  condition: TracedScalar,
  ifTrue: TracedScalar,
  ifFalse: TracedScalar,
): TracedScalar {
  if (isConstantScalar(condition)) return condition ? ifTrue : ifFalse;
  if (ifTrue === 1 && ifFalse === 0) return condition;
  return ifTrue === ifFalse ? ifTrue : applyKernel(selectByCondition, [condition, ifTrue, ifFalse]);
}

export const traceAnd = (a: TracedScalar, b: TracedScalar): TracedScalar => selectScalar(a, b, 0);
export const traceOr = (a: TracedScalar, b: TracedScalar): TracedScalar => selectScalar(a, 1, b);
export const traceNot = (a: TracedScalar): TracedScalar => selectScalar(a, 0, 1);

const isEqual: ConstKernel = (a, b) => a === b;

export const traceEquals = (a: TracedScalar, b: TracedScalar): TracedScalar =>
  applyKernel(isEqual, [a, b]);
