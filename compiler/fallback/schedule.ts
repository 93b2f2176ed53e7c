/**
 * Schedules and runs a traced graph. Operations that no output depends on are skipped. Those that
 * depend only on the material run once per material, and those that depend only on the pixel run
 * once per batch for all materials of the family.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import {
  isConstantScalar,
  type LaneBuffer,
  type LaneExecutor,
  type MaterialInputs,
  type TracedOperation,
  type TracedScalar,
  VARIES_BY_MATERIAL,
  VARIES_BY_PIXEL,
} from "./graph.ts";

export const LANE_COUNT = 64;

interface Instruction {
  readonly execute: LaneExecutor;
  readonly out: LaneBuffer;
  readonly args: readonly LaneBuffer[];
}

export interface GraphSchedule {
  readonly needsQuads: boolean;
  /** For each output, whether its value can differ between lanes. */
  readonly variesByPixel: readonly boolean[];
  /** Loads the constants and runs the per-material instructions. Call it before `runBatch`. */
  beginMaterial(material: MaterialInputs): void;
  /**
   * Returns the lanes of each output, valid until the next call. Per-pixel results are cached by
   * `batch`, so a given `batch` must always have the same `inputs`.
   */
  runBatch(
    batch: number,
    inputs: readonly LaneBuffer[],
    material: MaterialInputs,
  ): readonly LaneBuffer[];
}

/** Shared by all schedules, since only one runs at a time. */
const registers: LaneBuffer[] = [];

export function createSchedule(
  outputs: readonly TracedScalar[],
  inputs: readonly TracedOperation[],
): GraphSchedule {
  const assignedRegisters = new Map<TracedScalar, LaneBuffer>();
  const getRegister = (scalar: TracedScalar): LaneBuffer =>
    getOrInsertComputed(assignedRegisters, scalar, () => {
      registers[assignedRegisters.size] ??= new Float64Array(LANE_COUNT);
      return registers[assignedRegisters.size] as LaneBuffer;
    });
  const inputLanes = inputs.map(getRegister);
  const operations = sortTopologically(outputs, inputs);
  const selectInstructions = (dependencyMask: number): Instruction[] =>
    operations
      .filter((operation) => operation.dependencyMask === dependencyMask)
      .map((operation) => toInstruction(operation, getRegister));
  const [perMaterial, perPixel, perMaterialAndPixel] = [
    VARIES_BY_MATERIAL,
    VARIES_BY_PIXEL,
    VARIES_BY_MATERIAL | VARIES_BY_PIXEL,
  ].map(selectInstructions) as [Instruction[], Instruction[], Instruction[]];
  const outputLanes = outputs.map(getRegister);
  const constants = [...assignedRegisters].filter((entry): entry is [number, LaneBuffer] =>
    isConstantScalar(entry[0]),
  );

  const liveRegisters = new Set([
    ...outputLanes,
    ...perMaterialAndPixel.flatMap(({ args }) => args),
  ]);
  const cachedRegisters = perPixel
    .map(({ out }) => out)
    .filter((lanes) => liveRegisters.has(lanes));
  const cacheByBatch: LaneBuffer[][] = [];

  return {
    needsQuads: operations.some(({ needsQuads }) => needsQuads),
    variesByPixel: outputs.map(
      (scalar) => !isConstantScalar(scalar) && (scalar.dependencyMask & VARIES_BY_PIXEL) !== 0,
    ),
    beginMaterial(material) {
      for (const [value, lanes] of constants) lanes.fill(value);
      for (const { execute, out, args } of perMaterial) {
        execute(out, args, 1, material);
        out.fill(out[0] as number);
      }
    },
    runBatch(batch, pixels, material) {
      for (const [index, lanes] of inputLanes.entries()) lanes.set(pixels[index] as LaneBuffer);
      const cachedLanes = cacheByBatch[batch];
      if (cachedLanes) {
        for (const [index, lanes] of cachedRegisters.entries())
          lanes.set(cachedLanes[index] as LaneBuffer);
      } else {
        for (const { execute, out, args } of perPixel) execute(out, args, LANE_COUNT, material);
        cacheByBatch[batch] = cachedRegisters.map((lanes) => lanes.slice());
      }
      for (const { execute, out, args } of perMaterialAndPixel)
        execute(out, args, LANE_COUNT, material);
      return outputLanes;
    },
  };
}

/** Compiles a graph with one `output` into one executor over `inputs`, with private registers. */
export function compileSubroutine(
  output: TracedScalar,
  inputs: readonly TracedScalar[],
): LaneExecutor {
  const assignedRegisters = new Map<TracedScalar, LaneBuffer>();
  const getRegister = (scalar: TracedScalar): LaneBuffer =>
    getOrInsertComputed(assignedRegisters, scalar, () =>
      new Float64Array(LANE_COUNT).fill(isConstantScalar(scalar) ? scalar : 0),
    );
  const inputLanes = inputs.map(getRegister);
  const instructions = sortTopologically([output], inputs).map((operation) =>
    toInstruction(operation, getRegister),
  );
  const result = getRegister(output);
  return (out, args, count, material) => {
    for (const [index, lanes] of inputLanes.entries()) lanes.set(args[index] as LaneBuffer);
    for (const instruction of instructions)
      instruction.execute(instruction.out, instruction.args, count, material);
    out.set(result);
  };
}

function toInstruction(
  operation: TracedOperation,
  getRegister: (scalar: TracedScalar) => LaneBuffer,
): Instruction {
  return {
    execute: operation.execute,
    out: getRegister(operation),
    args: operation.args.map(getRegister),
  };
}

/** Sorts the dependencies of `outputs` topologically. Iterative: chains can overflow the stack. */
function sortTopologically(
  outputs: readonly TracedScalar[],
  inputs: readonly TracedScalar[],
): TracedOperation[] {
  const ordered: TracedOperation[] = [];
  const isDone = new Map<TracedScalar, boolean>(inputs.map((input) => [input, true]));
  const stack = [...outputs];
  for (let scalar = stack.pop(); scalar !== undefined; scalar = stack.pop()) {
    if (isConstantScalar(scalar) || isDone.get(scalar)) continue;
    const isExpanded = isDone.has(scalar);
    isDone.set(scalar, isExpanded);
    if (isExpanded) ordered.push(scalar);
    else stack.push(scalar, ...scalar.args);
  }
  return ordered;
}
