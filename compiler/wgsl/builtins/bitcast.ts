import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import { getTypeSize } from "../layout.ts";
import { ABSTRACT_INT, formatType, getScalarType, isNumeric, type Type, U32 } from "../types.ts";
import type { Builtin } from "./builtin.ts";
import { getConcreteType, replaceLeafScalar } from "./conversions.ts";

const bitcastCache = new WeakMap<Type, Builtin>();

/** Returns the builtin `bitcast<result>`, or undefined if `result` is not a numeric type. */
export function getBitcastBuiltin(result: Type): Builtin | undefined {
  if (!isNumeric(result)) return undefined;
  return getOrInsertComputed(bitcastCache, result, () => ({
    name: "bitcast",
    constant: true,
    getCandidates: ([arg]: readonly Type[]) => {
      if (arg === undefined || !isNumeric(arg)) return [];
      const staysUnsigned = getScalarType(arg) === ABSTRACT_INT && getScalarType(result) === U32;
      const source = staysUnsigned ? replaceLeafScalar(arg, U32) : getConcreteType(arg);
      return [
        { parameters: [getTypeSize(source) === getTypeSize(result) ? source : result], result },
      ];
    },
    describeUsage: () =>
      `one number or vector of ${getTypeSize(result)} bytes, like \`${formatType(result)}\``,
  }));
}
