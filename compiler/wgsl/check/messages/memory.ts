/** Messages about pointers and address spaces. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { Expression } from "../../ast.ts";
import { getTypeTraits } from "../../traits.ts";
import type { AddressSpace, ArrayType, StructMember, StructType, Type } from "../../types.ts";
import { bufferNotLoadable } from "./buffers.ts";
import { formatOperand, getExcerpt, quoteSpan, quoteType } from "./formatting.ts";

export function notLoadable(expression: Expression): DiagnosticMessage {
  const { type } = expression;
  if (type.kind === "buffer") return bufferNotLoadable(getExcerpt(expression));
  if (type.kind === "atomic") {
    return {
      message: `${quoteSpan(expression)} is atomic, so it cannot be read directly`,
      hint: `pass \`&${getExcerpt(expression)}\` to an atomic builtin, such as \`atomicLoad\``,
    };
  }
  const reason = getTypeTraits(type).hasAtomic ? "contains an atomic" : "has no constant size";
  return {
    message: `${quoteSpan(expression)} ${reason}, so it cannot be loaded as a value`,
    hint: `read one member or element, or pass a pointer: \`&${getExcerpt(expression)}\``,
  };
}

export const notAddressable = (value: Expression): DiagnosticMessage => ({
  message: `${quoteSpan(value)} has no address`,
  hint:
    value.view === undefined
      ? `copy it into a variable, \`var copy = ${getExcerpt(value)};\`, and write \`&copy\``
      : "remove the `&`: a pointer, texture or sampler is passed directly",
});

export const componentNotAddressable = (vector: Expression): DiagnosticMessage => ({
  message: "a component of a vector has no address",
  hint: `point to the whole vector, \`&${formatOperand(vector)}\`, or copy the component into a \`var\``,
});

export const notAPointer = (value: Expression): DiagnosticMessage => ({
  message: `${quoteSpan(value)} is of type ${quoteType(value.type)}, not a pointer`,
  hint: "remove the `*`, or put the missing factor before it; for `x ** y`, write `pow(x, y)`",
});

export const invalidAccessMode = (space: AddressSpace): DiagnosticMessage =>
  space === "storage"
    ? { message: "a storage buffer cannot be write-only", hint: "write `read_write`" }
    : { message: `\`${space}\` memory takes no access mode`, hint: "remove the access mode" };

export const notStorable = (type: Type, space: AddressSpace): DiagnosticMessage => ({
  message: `${quoteType(type)} cannot be stored in \`${space}\` memory`,
  hint:
    type.kind === "pointer"
      ? "declare a pointer with `let`"
      : "declare it at module scope with no address space: `@group(0) @binding(0) var name: …;`",
});

export const misplacedAtomic: DiagnosticMessage = {
  message: "an atomic must be in memory that invocations share and can write",
  hint: "use `workgroup` or `storage, read_write` memory",
};

export const misplacedVectorAtomic: DiagnosticMessage = {
  message: "an `atomic<vec2u>` can only be in a storage buffer",
  hint: "use `storage, read_write` memory",
};

export const arrayInImmediate = (type: Type): DiagnosticMessage => ({
  message: `${quoteType(type)} cannot be immediate data, since it is or contains an array`,
  hint: "use a struct of scalars, vectors and matrices, or a `var<uniform>`",
});

export const misplacedRuntimeArray: DiagnosticMessage = {
  message: "a runtime-sized array can only be in a storage buffer",
  hint: "specify a length, as in `array<f32, 4>`, or use `storage` memory",
};

export const misplacedOverrideArray: DiagnosticMessage = {
  message: "an array whose length is an `override` can only be in `workgroup` memory",
  hint: "make the length a `const`",
};

export const arrayTooLong = (length: number, limit: number): DiagnosticMessage => ({
  message: `an array of ${length} elements can only be in a storage buffer`,
  hint: `use at most ${limit} elements, or \`storage\` memory`,
});

export const notHostShareable = (type: Type, space: AddressSpace): DiagnosticMessage => ({
  message: `${quoteType(type)} cannot be in ${space === "immediate" ? "immediate data" : `a ${space} buffer`}, since \`bool\` has no fixed layout`,
  hint: "store a `u32`, and compare it with 0",
});

export const invalidUniformStride = (type: ArrayType, stride: number): DiagnosticMessage => ({
  message: `the elements of ${quoteType(type)} are ${stride} bytes apart, but a uniform buffer needs a multiple of 16`,
  hint: "use elements such as `vec4f`, pad the struct with `@size`, or use a storage buffer",
});

export const invalidUniformOffset = (
  struct: StructType,
  member: StructMember,
): DiagnosticMessage => ({
  message: `\`${struct.name}.${member.name}\` is at byte ${member.offset}, but in a uniform buffer structs and arrays occupy whole 16-byte blocks`,
  hint: `write \`@align(16) ${member.name}\``,
});
