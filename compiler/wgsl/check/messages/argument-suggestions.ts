/** Finds the conversions that would make a call or an operation valid, for use in a hint. */

import type { Expression } from "../../ast.ts";
import type { Builtin } from "../../builtins/builtin.ts";
import { getLeafScalar, isAbstract, isConvertible } from "../../builtins/conversions.ts";
import { BOOL, F16, getVectorWidth, isFloat, type Type } from "../../types.ts";
import { formatConversion } from "./formatting.ts";

/** Returns the cost of converting `arg` to `to`. Lossy conversions are the most expensive. */
function getConversionCost(arg: Expression, to: Type, hasVectorArgument: boolean): number {
  if (isConvertible(arg.type, to)) return 0;
  if (formatConversion(arg, to) === undefined) return Infinity;
  const [source, target] = [getLeafScalar(arg.type), getLeafScalar(to)];
  if (!source || !target) return 1;
  const [actualWidth, expectedWidth] = [getVectorWidth(arg.type), getVectorWidth(to)];
  if (actualWidth !== expectedWidth && (expectedWidth === 1 || !hasVectorArgument)) return Infinity;
  const resizeCost =
    actualWidth === expectedWidth ? 0 : actualWidth === 1 ? 1 : actualWidth > expectedWidth ? 8 : 9;
  if (isConvertible(source, target)) return resizeCost;
  const isLossy = target === BOOL || target === F16 || (isFloat(source) && !isFloat(target));
  return resizeCost + (isLossy ? 8 : 2);
}

/** Returns `args` converted for the closest overload. `formatArgument` formats unchanged ones. */
export function suggestArguments(
  builtin: Builtin,
  args: readonly Expression[],
  formatArgument: (arg: Expression) => string,
): string[] | undefined {
  const types = args.map(({ type }) =>
    type.kind === "pointer" && builtin.constant ? type.element : type,
  );
  const hasVector = types.some(({ kind }) => kind === "vector");
  let closest: readonly Type[] | undefined;
  let minCost = Infinity;
  // A pattern infers its sizes from the first vector, so the reversed order yields another width.
  for (const { parameters } of [types, types.toReversed()].flatMap((list) => [
    ...builtin.getCandidates(list),
  ])) {
    if (parameters.length !== args.length || parameters.some(isAbstract)) continue;
    const cost = args.reduce(
      (sum, arg, i) => sum + getConversionCost(arg, parameters[i] as Type, hasVector),
      0,
    );
    if (cost < minCost) [closest, minCost] = [parameters, cost];
  }
  return closest?.map((to, i) => {
    const arg = args[i] as Expression;
    return isConvertible(arg.type, to)
      ? formatArgument(arg)
      : (formatConversion(arg, to) as string);
  });
}
