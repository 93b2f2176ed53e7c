/**
 * Looks up the implementation (kernel) of an operator or builtin by argument type. Kernels are pure
 * and total, and match GPU behavior. The additional const-expression checks are in `evaluate.ts`.
 */

import type { ConstValue } from "../ast.ts";
import { getScalarType, type ScalarName, type ScalarType, type Type } from "../types.ts";
import { createFloatKernels, getBinaryExponent, getBinaryFraction } from "./float-kernels.ts";
import { type RoundingFunction, truncateToF16 } from "./floats.ts";
import { createGeometryKernels } from "./geometry-kernels.ts";
import {
  ABSTRACT_INT_KERNELS,
  BOOL_KERNELS,
  COMPARISON_KERNELS,
  I32_KERNELS,
  U32_KERNELS,
} from "./integer-kernels.ts";
import { bitcast, PACK_KERNELS, UNPACK_KERNELS } from "./packing-kernels.ts";
import { getComponents, isList } from "./values.ts";

export type ConstKernel = (...args: ConstValue[]) => ConstValue;

/** Kernels by name. Parameter types vary; overload resolution guarantees matching arguments. */
type KernelTable = Readonly<Record<string, ((...args: never[]) => ConstValue) | undefined>>;

/** The kernels for one scalar type of the first argument. */
interface KernelSet {
  readonly componentwise: KernelTable;
  readonly aggregate: KernelTable;
}

export type KernelRegistry = Readonly<Record<ScalarName, KernelSet>>;

/** Applies a scalar `kernel` to each component. Scalar arguments are broadcast. */
function vectorizeKernel(kernel: ConstKernel): ConstKernel {
  const applyKernel: ConstKernel = (...args) => {
    const shape = args.find(isList);
    if (shape === undefined) return kernel(...args);
    return shape.map((_, i) =>
      applyKernel(...args.map((arg) => (isList(arg) ? arg[i] : arg) as ConstValue)),
    );
  };
  return applyKernel;
}

function createKernelSet(componentwise: KernelTable, aggregate: KernelTable): KernelSet {
  const select = (ifFalse: ConstValue, ifTrue: ConstValue, condition: boolean): ConstValue =>
    condition ? ifTrue : ifFalse;
  return { componentwise: { ...componentwise, ...COMPARISON_KERNELS, select }, aggregate };
}

function createFloatKernelSet(
  round: RoundingFunction,
  roundWide: RoundingFunction,
  toInteger: (x: number) => ConstValue,
): KernelSet {
  const mapComponents = (x: ConstValue, kernel: (x: number) => ConstValue): ConstValue =>
    vectorizeKernel(kernel as ConstKernel)(x);
  return createKernelSet(createFloatKernels(round, roundWide), {
    ...createGeometryKernels(round),
    ...PACK_KERNELS,
    frexp: (x: ConstValue) => [
      mapComponents(x, getBinaryFraction),
      mapComponents(x, (y) => toInteger(getBinaryExponent(y))),
    ],
    modf: (x: ConstValue) => [
      mapComponents(x, (y) => y - Math.trunc(y)),
      mapComponents(x, Math.trunc),
    ],
  });
}

function createIntegerKernelSet(kernels: KernelTable): KernelSet {
  const [add, multiply] = [
    kernels["+"] as ConstKernel,
    vectorizeKernel(kernels["*"] as ConstKernel),
  ];
  const dot: ConstKernel = (a, b) =>
    getComponents(multiply(a, b)).reduce<ConstValue>(
      (sum, product) => add(sum, product),
      typeof getComponents(a)[0] === "bigint" ? 0n : 0,
    );
  return createKernelSet(kernels, { ...PACK_KERNELS, ...UNPACK_KERNELS, dot });
}

/** `mapResult` is called with the result of every float operation, and returns the value to use. */
export function createKernelRegistry(mapResult: RoundingFunction = (x) => x): KernelRegistry {
  const roundToF32: RoundingFunction = (x) => mapResult(Math.fround(x));
  return {
    bool: createKernelSet(BOOL_KERNELS, {
      all: (x: ConstValue) => getComponents(x).every(Boolean),
      any: (x: ConstValue) => getComponents(x).some(Boolean),
    }),
    i32: createIntegerKernelSet(I32_KERNELS),
    u32: createIntegerKernelSet(U32_KERNELS),
    f32: createFloatKernelSet(roundToF32, roundToF32, Number),
    f16: createFloatKernelSet((x) => mapResult(truncateToF16(Math.fround(x))), roundToF32, Number),
    "abstract-int": createIntegerKernelSet(ABSTRACT_INT_KERNELS),
    "abstract-float": createFloatKernelSet(mapResult, mapResult, BigInt),
  };
}

const MATRIX_PRODUCTS: Readonly<Record<string, string>> = {
  "matrix matrix": "matrixTimesMatrix",
  "matrix vector": "matrixTimesVector",
  "vector matrix": "vectorTimesMatrix",
};

/**
 * `name` is a const-evaluable builtin, an operator, or `negate` for unary minus.
 * `parameters` and `result` must be the types of a type-checked call.
 */
export function getKernel(
  registry: KernelRegistry,
  name: string,
  parameters: readonly Type[],
  result: Type,
): ConstKernel {
  const firstType = parameters[0] as Type;
  if (name === "bitcast") return (value) => bitcast(value, firstType, result);
  const { componentwise, aggregate } = registry[(getScalarType(firstType) as ScalarType).name];
  const product =
    name === "*" ? MATRIX_PRODUCTS[`${firstType.kind} ${parameters[1]?.kind}`] : undefined;
  const aggregateKernel = aggregate[product ?? name];
  if (aggregateKernel) return aggregateKernel as ConstKernel;
  const kernel = componentwise[name] as ConstKernel;
  return result.kind === "scalar" ? kernel : vectorizeKernel(kernel);
}
