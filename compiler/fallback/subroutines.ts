/**
 * The prelude's noise and hash functions make up most of a typical graph. Each is traced once per
 * process into a subroutine, which then appears in every graph as a single operation.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import type { TraceEnvironment } from "./call-frame.ts";
import { buildComposite, flattenScalars } from "./composites.ts";
import {
  createOperation,
  createPixelInput,
  isConstantScalar,
  type LaneExecutor,
  type TracedScalar,
  type TracedValue,
} from "./graph.ts";
import { compileSubroutine } from "./schedule.ts";
import { traceFunction } from "./trace.ts";

/** Pure functions that return one scalar. */
const SUBROUTINE_NAMES = new Set(["hash11", "hash21", "noise2", "noise3"]);

const EMPTY_ENVIRONMENT: TraceEnvironment = {
  optionalMembers: new Map(),
  interceptCall: () => undefined,
};

const executors = new Map<FunctionDeclaration, LaneExecutor>();

/** Returns undefined if the call should be inlined: not a subroutine, or constant arguments. */
export function applySubroutine(
  callee: FunctionDeclaration,
  args: readonly TracedValue[],
): TracedScalar | undefined {
  const scalars = SUBROUTINE_NAMES.has(callee.name.text) ? flattenScalars(args) : [];
  if (scalars.every(isConstantScalar)) return undefined;
  return createOperation(
    getOrInsertComputed(executors, callee, () => traceSubroutine(callee)),
    scalars,
  );
}

function traceSubroutine(callee: FunctionDeclaration): LaneExecutor {
  const args = callee.parameters.map(({ type }) =>
    type.kind === "scalar" ? createPixelInput() : buildComposite(type, createPixelInput),
  );
  return compileSubroutine(
    traceFunction(callee, args, EMPTY_ENVIRONMENT) as TracedScalar,
    flattenScalars(args),
  );
}
