/** Builtins whose first argument is a pointer. Its type determines their only overload. */

import { getTypeTraits } from "../traits.ts";
import { type PointerType, type Type, U32, VOID } from "../types.ts";
import type { Builtin, OverloadSignature } from "./builtin.ts";
import { getResultStruct } from "./result-structs.ts";

function createPointerResolver(
  getSignature: (pointer: PointerType) => OverloadSignature | undefined,
): Builtin["getCandidates"] {
  return ([pointer]) => {
    const signature = pointer?.kind === "pointer" ? getSignature(pointer) : undefined;
    return signature ? [signature] : [];
  };
}

function createAtomicBuiltin(
  name: string,
  operandCount: number,
  getResultType: (value: Type) => Type,
  elementKind: "scalar" | "vector" = "scalar",
): Builtin {
  return {
    name,
    constant: false,
    discardable: true,
    stages: ["fragment", "compute"],
    getCandidates: createPointerResolver((pointer) => {
      if (pointer.element.kind !== "atomic" || pointer.access !== "read_write") return undefined;
      const value = pointer.element.element;
      if (value.kind !== elementKind) return undefined;
      return {
        parameters: [pointer, ...Array(operandCount).fill(value)],
        result: getResultType(value),
      };
    }),
    describeUsage: () =>
      `a pointer to an ${elementKind === "vector" ? "`atomic<vec2u>`" : "atomic"}, as in \`${name}(&counter${", value".repeat(operandCount)})\`` +
      (operandCount > 0 ? ", and values of the atomic's type" : ""),
  };
}

const ATOMIC_OPERATIONS = ["Add", "Sub", "Max", "Min", "And", "Or", "Xor", "Exchange"];

export const POINTER_BUILTINS: readonly Builtin[] = [
  createAtomicBuiltin("atomicLoad", 0, (value) => value),
  createAtomicBuiltin("atomicStore", 1, () => VOID),
  ...ATOMIC_OPERATIONS.map((operation) =>
    createAtomicBuiltin(`atomic${operation}`, 1, (value) => value),
  ),
  createAtomicBuiltin("atomicCompareExchangeWeak", 2, (value) =>
    getResultStruct("atomicCompareExchangeWeak", value),
  ),
  ...["atomicStoreMin", "atomicStoreMax"].map(
    (name): Builtin => ({
      ...createAtomicBuiltin(name, 1, () => VOID, "vector"),
      extension: "atomic_vec2u_min_max",
    }),
  ),
  {
    name: "arrayLength",
    constant: false,
    getCandidates: createPointerResolver((pointer) =>
      pointer.element.kind === "array" && pointer.element.count === "runtime"
        ? { parameters: [pointer], result: U32 }
        : undefined,
    ),
    describeUsage: () =>
      "a pointer to a storage array that is runtime-sized, as in `arrayLength(&items)`",
  },
  {
    name: "workgroupUniformLoad",
    constant: false,
    stages: ["compute"],
    getCandidates: createPointerResolver((pointer) => {
      const { space, element } = pointer;
      const result = element.kind === "atomic" ? element.element : element;
      const isLoadable = space === "workgroup" && getTypeTraits(result).constructible;
      return isLoadable ? { parameters: [pointer], result } : undefined;
    }),
    describeUsage: () =>
      "a pointer to workgroup memory of a fixed size, as in `workgroupUniformLoad(&tile)`",
  },
];
