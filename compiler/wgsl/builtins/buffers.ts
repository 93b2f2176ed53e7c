/** The builtins that take a pointer to a `buffer`, which need `requires buffer_view;`. */

import { getPointerType, I32, type PointerType, type Type, U32 } from "../types.ts";
import type { Builtin } from "./builtin.ts";

/** The builtins with a type argument, and their `u32` or `i32` parameters after the pointer. */
export const BUFFER_VIEWS: ReadonlyMap<string, readonly string[]> = new Map([
  ["bufferView", ["offset"]],
  ["bufferArrayView", ["offset", "size"]],
]);

function createBufferBuiltin(name: string, getResultType: (pointer: PointerType) => Type): Builtin {
  const roles = BUFFER_VIEWS.get(name) ?? [];
  return {
    name,
    constant: false,
    extension: "buffer_view",
    getCandidates([pointer, ...rest]) {
      if (pointer?.kind !== "pointer" || pointer.element.kind !== "buffer") return [];
      const integers = roles.map((_, index) => (rest[index] === U32 ? U32 : I32));
      return [{ parameters: [pointer, ...integers], result: getResultType(pointer) }];
    },
    describeUsage: () =>
      `a pointer to a \`buffer\`${roles.map((role) => `, then an integer \`${role}\` in bytes`).join("")}`,
  };
}

export const BUFFER_LENGTH: Builtin = createBufferBuiltin("bufferLength", () => U32);

/** Returns `name<storeType>`, where `name` is a key of `BUFFER_VIEWS`. */
export function createBufferViewBuiltin(name: string, storeType: Type): Builtin {
  return createBufferBuiltin(name, ({ space, access }) => getPointerType(space, storeType, access));
}
