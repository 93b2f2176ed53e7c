/**
 * Evaluates const-expressions: runs the kernels and rejects unrepresentable results.
 * An overflow in any step of a float kernel becomes a NaN, which propagates to the result.
 */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { ConstValue } from "../ast.ts";
import type { OverloadSignature } from "../builtins/builtin.ts";
import { ABSTRACT_INT, F16, F32, I32, type ScalarType, U32 } from "../types.ts";
import { MAX_F16, MAX_F32 } from "./floats.ts";
import { createKernelRegistry, getKernel, type KernelRegistry } from "./kernels.ts";
import { convertScalar, isList, type ScalarValue } from "./values.ts";

let kernelRegistry: KernelRegistry | undefined;

function isRepresentable(value: ConstValue): boolean {
  if (isList(value)) return value.every(isRepresentable);
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value;
  return Number.isFinite(Number(value));
}

/** Returns the result, or `undefined` if it overflows or is NaN. */
type Evaluator = (args: ConstValue[]) => ConstValue | undefined;

export function createEvaluator(
  name: string,
  { parameters, result }: OverloadSignature,
): Evaluator {
  kernelRegistry ??= createKernelRegistry((x) => (Number.isFinite(x) ? x : NaN));
  const kernel = getKernel(kernelRegistry, name, parameters, result);
  return (args) => {
    const value = kernel(...args);
    return isRepresentable(value) ? value : undefined;
  };
}

const evaluators = new WeakMap<OverloadSignature, Evaluator>();

/** `signature` must come from overload resolution for `name`: it alone is the cache key. */
export function evaluateOperation(
  name: string,
  signature: OverloadSignature,
  args: ConstValue[],
): ConstValue | undefined {
  return getOrInsertComputed(evaluators, signature, () => createEvaluator(name, signature))(args);
}

function isInRange(x: number, from: ScalarType, to: ScalarType): boolean {
  if (to === F32) return Math.abs(x) <= MAX_F32;
  if (to === F16) return Math.abs(x) <= MAX_F16;
  if (from !== ABSTRACT_INT) return true;
  if (to === I32) return x === (x | 0);
  return to !== U32 || x === x >>> 0;
}

/** Constants share lists, so conversions are cached per list and target type. */
const convertedLists = new WeakMap<
  readonly ConstValue[],
  Map<ScalarType, ConstValue | undefined>
>();

/** Converts each scalar in `value`. Returns `undefined` if any is out of range for `to`. */
export function convertValue(
  value: ConstValue,
  from: ScalarType,
  to: ScalarType,
): ConstValue | undefined {
  if (!isList(value)) {
    return isInRange(Number(value), from, to)
      ? convertScalar(value as ScalarValue, from, to)
      : undefined;
  }
  if (value.length <= 4 && !value.some(isList)) return convertList(value, from, to);
  const conversions = convertedLists.get(value) ?? new Map<ScalarType, ConstValue | undefined>();
  if (!conversions.has(to)) {
    convertedLists.set(value, conversions.set(to, convertList(value, from, to)));
  }
  return conversions.get(to);
}

function convertList(
  list: readonly ConstValue[],
  from: ScalarType,
  to: ScalarType,
): ConstValue | undefined {
  const converted = list.map((element) => convertValue(element, from, to));
  return converted.includes(undefined) ? undefined : (converted as ConstValue[]);
}
