/** The state of a traced call: its variables, its lane masks, and the limits on its work. */

import type { Declaration, FunctionDeclaration, MemberAccess } from "../wgsl/ast.ts";
import { createZeroValue } from "../wgsl/constants/values.ts";
import { getTypeSize } from "../wgsl/layout.ts";
import { formatType, getElementType, getPointeeType, type Type } from "../wgsl/types.ts";
import { readComponent, toTracedValue } from "./composites.ts";
import type { ExternalTracer } from "./externals.ts";
import type { TracedScalar, TracedValue } from "./graph.ts";

/** Supplies the values and functions that are defined outside user code. */
export interface TraceEnvironment {
  /**
   * The current value of each optional member, by a key such as `SurfaceOutput.sheen`. All values of
   * one struct type share it, which approximates code that keeps several. Default: zero.
   */
  readonly optionalMembers: Map<string, TracedValue>;
  /** Absent if the traced code reads no external. */
  readonly externals?: ExternalTracer;
  /** Returns the result of a call that is not inlined, or undefined to trace `callee` normally. */
  interceptCall(callee: FunctionDeclaration, args: readonly TracedValue[]): TracedValue | undefined;
}

/** The cost estimate counts one branch and tracing runs all, so a cheap shader can exceed this. */
const MAX_STEPS = 200_000;
const MAX_DEPTH = 1_000;
/** Selecting between two arrays or structs takes work proportional to their size. */
const BYTES_PER_STEP = 32;

/** Thrown when a trace exceeds `MAX_STEPS` or `MAX_DEPTH`. */
export class TraceLimitError extends Error {}

interface TracedVariable {
  value: TracedValue;
  readonly type: Type;
  /** The lane mask at the declaration. Lanes outside it can never read the variable. */
  readonly laneMask: TracedScalar;
}

/** The target of a reference or pointer: a variable and a path of component indices. */
export interface VariableReference {
  readonly variable: TracedVariable;
  readonly path: readonly TracedScalar[];
}

/** The state of one function call. */
export interface CallFrame {
  readonly context: { readonly environment: TraceEnvironment; stepCount: number; depth: number };
  readonly returnType: Type;
  readonly references: Map<Declaration, VariableReference>;
  /** The mask of the lanes that are executing. */
  activeMask: TracedScalar;
  /** Masks of the lanes that left the innermost loop or switch, or continued that loop. */
  breakMask: TracedScalar;
  continueMask: TracedScalar;
  result: TracedValue | undefined;
}

export function createVariable(
  value: TracedValue,
  type: Type,
  laneMask: TracedScalar,
): VariableReference {
  return { variable: { value, type, laneMask }, path: [] };
}

export function loadReference({ variable, path }: VariableReference): TracedValue {
  let { value, type } = variable;
  for (const index of path) {
    value = readComponent(value, type, index);
    type = getElementType(type, typeof index === "number" ? index : 0);
  }
  return value;
}

export function resolveOptionalMember(
  { base, member, type }: MemberAccess,
  { context }: CallFrame,
): VariableReference {
  const { optionalMembers } = context.environment;
  const key = `${formatType(getPointeeType(base.type))}.${member.text}`;
  const variable: TracedVariable = {
    get value() {
      return optionalMembers.get(key) ?? toTracedValue(createZeroValue(type));
    },
    set value(value) {
      optionalMembers.set(key, value);
    },
    type,
    laneMask: 1,
  };
  return { variable, path: [] };
}

export function enterNode({ context }: CallFrame): void {
  if (++context.stepCount > MAX_STEPS || ++context.depth > MAX_DEPTH) throw new TraceLimitError();
}

export function addSizeSteps({ context }: CallFrame, type: Type): void {
  context.stepCount += getTypeSize(type) / BYTES_PER_STEP;
  if (context.stepCount > MAX_STEPS) throw new TraceLimitError();
}
