/** Traces operators, builtins and constructors, using the constant evaluator's kernels. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { ConstValue } from "../wgsl/ast.ts";
import { decodeF32, encodeF32 } from "../wgsl/constants/floats.ts";
import { type ConstKernel, createKernelRegistry, getKernel } from "../wgsl/constants/kernels.ts";
import { convertScalar, type ScalarValue } from "../wgsl/constants/values.ts";
import {
  F32,
  getElementType,
  getScalarType,
  type ScalarType,
  type Type,
  U32,
} from "../wgsl/types.ts";
import { buildComposite, flattenScalars, readComponent, toTracedValue } from "./composites.ts";
import { traceDerivative } from "./derivatives.ts";
import {
  applyKernel,
  createOperation,
  isConstantScalar,
  type LaneBuffer,
  type LaneExecutor,
  selectScalar,
  type TracedScalar,
  type TracedValue,
} from "./graph.ts";

const ARITHMETIC = createKernelRegistry();

/** Conversion kernels by scalar type pair. Cached, because each new kernel compiles a lane loop. */
const conversionKernels = new Map<string, ConstKernel>();

/** `name` is a builtin, an operator, or `negate`. */
export function applyBuiltin(
  name: string,
  args: readonly TracedValue[],
  types: readonly Type[],
  result: Type,
): TracedValue {
  const scalar = getScalarType(types[0] as Type) as ScalarType;
  const { componentwise, aggregate } = ARITHMETIC[scalar.name];
  const isMatrixProduct = name === "*" && types.some(isMatrix) && !types.some(isScalar);
  if (name === "bitcast") return convertValue(args[0] as TracedValue, scalar, result, name);
  if (name === "select")
    return mapComponents(args, ([ifFalse, ifTrue, condition]) =>
      selectScalar(condition as TracedScalar, ifTrue as TracedScalar, ifFalse as TracedScalar),
    );
  if (isMatrixProduct || name in aggregate)
    return applyCompositeKernel(getKernel(ARITHMETIC, name, types, result), args, result);
  const kernel = componentwise[name] as ConstKernel | undefined;
  if (!kernel)
    return mapComponents(args, ([value]) => traceDerivative(name, value as TracedScalar));
  // `time` is 0. Folding `x * 0` keeps time-scaled terms constant instead of varying.
  return mapComponents(args, (scalars) =>
    name === "*" && scalars.includes(0) ? 0 : applyKernel(kernel, scalars),
  );
}

export function traceConstructor(
  type: Type,
  args: readonly TracedValue[],
  types: readonly Type[],
): TracedValue {
  if (type.kind === "array" || type.kind === "struct") return args;
  const from = getScalarType(types[0] as Type) as ScalarType;
  const scalars = flattenScalars(convertValue(args, from, type, "convert"));
  if (type.kind === "scalar") return scalars[0] as TracedScalar;
  if (type.kind !== "matrix")
    return buildComposite(type, (index) => scalars[index] ?? (scalars[0] as TracedScalar));
  return buildComposite(type, (column) =>
    scalars.slice(column * type.rows, (column + 1) * type.rows),
  );
}

const isMatrix = ({ kind }: Type): boolean => kind === "matrix";
const isScalar = ({ kind }: Type): boolean => kind === "scalar";

function convertValue(
  value: TracedValue,
  from: ScalarType,
  type: Type,
  mode: "convert" | "bitcast",
): TracedValue {
  const to = getScalarType(type) as ScalarType;
  if (from === to) return value;
  const key = `${mode} ${from.name} ${to.name}`;
  const kernel = getOrInsertComputed(conversionKernels, key, () =>
    createConversion(from, to, mode === "bitcast"),
  );
  return mapComponents([value], (scalars) => applyKernel(kernel, scalars));
}

/** A conversion between integer types preserves the bits, so it also serves as their bitcast. */
function createConversion(from: ScalarType, to: ScalarType, isBitcast: boolean): ConstKernel {
  if (isBitcast && to === F32) return (x) => decodeF32(x as number);
  if (isBitcast && from === F32) return (x) => convertScalar(encodeF32(x as number), U32, to);
  return (x) => convertScalar(x as ScalarValue, from, to);
}

/** Applies `combine` to each component of `args`. Scalar arguments are broadcast. */
function mapComponents(
  args: readonly TracedValue[],
  combine: (scalars: readonly TracedScalar[]) => TracedScalar,
): TracedValue {
  const shape = args.find(Array.isArray);
  if (!shape) return combine(args as readonly TracedScalar[]);
  return shape.map((_, index) =>
    mapComponents(
      args.map((arg) => (Array.isArray(arg) ? arg[index] : arg)),
      combine,
    ),
  );
}

/** Traces a kernel that takes whole vectors or matrices, as one operation per result component. */
function applyCompositeKernel(
  kernel: ConstKernel,
  args: readonly TracedValue[],
  result: Type,
): TracedValue {
  const scalars = flattenScalars(args);
  if (scalars.every(isConstantScalar))
    return toTracedValue(kernel(...(args as readonly ConstValue[])));
  const values = createZeroValue(args) as ConstValue[];
  const slots = collectScalarSlots(values);
  const createExecutor =
    (path: readonly number[]): LaneExecutor =>
    (out, lanes, count) => {
      for (let lane = 0; lane < count; lane++) {
        for (let index = 0; index < slots.length; index++) {
          const { array, offset } = slots[index] as ScalarSlot;
          array[offset] = (lanes[index] as LaneBuffer)[lane] as number;
        }
        let value = kernel(...values);
        for (const index of path) value = (value as ConstValue[])[index] as ConstValue;
        out[lane] = Number(value);
      }
    };
  const traceComponent = (type: Type, path: readonly number[]): TracedValue =>
    type.kind === "scalar"
      ? createOperation(createExecutor(path), scalars)
      : buildComposite(type, (index) =>
          traceComponent(getElementType(type, index), [...path, index]),
        );
  return traceComponent(result, []);
}

/** The position of one scalar in nested arrays. */
interface ScalarSlot {
  readonly array: ConstValue[];
  readonly offset: number;
}

/** Returns a zero-filled value with the shape of `value`. */
function createZeroValue(value: TracedValue): ConstValue {
  return Array.isArray(value) ? value.map(createZeroValue) : 0;
}

function collectScalarSlots(array: ConstValue[]): ScalarSlot[] {
  return array.flatMap((item, offset) =>
    Array.isArray(item) ? collectScalarSlots(item) : [{ array, offset }],
  );
}

export function applySwizzle(
  vector: TracedValue,
  type: Type,
  indices: readonly number[],
): TracedValue {
  const components = indices.map((index) => readComponent(vector, type, index));
  return components.length === 1 ? (components[0] as TracedValue) : components;
}
