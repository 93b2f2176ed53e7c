/** Messages about type expressions and type declarations. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import { formatNameList, suggestName } from "../../../diagnostics/suggest.ts";
import type { Expression } from "../../ast.ts";
import { formatType, type Type } from "../../types.ts";
import { getExcerpt, quoteSpan, quoteType } from "./formatting.ts";

const SIZED_TYPE_HINT = "use a number, vector or matrix, or an array or struct of a constant size";

export const notAType = (expression: Expression): DiagnosticMessage => ({
  message: `${quoteSpan(expression)} is not a type`,
  hint: "write a type, such as `f32` or `vec3f`",
});

export const invalidEnumerant = (
  arg: Expression,
  description: string,
  choices: readonly string[],
): DiagnosticMessage => ({
  message: `${quoteSpan(arg)} is not ${description}`,
  hint:
    arg.kind === "identifier" && choices.includes(arg.name) && arg.target
      ? `rename the \`${arg.name}\` that shadows it`
      : suggestName(getExcerpt(arg), choices, `write ${formatNameList(choices)}`),
});

export const templateArityMismatch = (
  name: string,
  args: readonly Expression[],
  example: string,
): DiagnosticMessage => ({
  message:
    args.length === 0
      ? `\`${name}\` is an incomplete type: its template arguments are missing`
      : `\`${name}\` has the wrong number of template arguments`,
  hint: example.includes("<") ? `write it like \`${example}\`` : `write \`${example}\``,
});

export const invalidElementType = (
  name: string,
  element: Type,
  choices: readonly Type[],
): DiagnosticMessage => ({
  message: `\`${name}\` cannot contain ${quoteType(element)}`,
  hint: `use ${formatNameList(choices.map(formatType))}`,
});

export const invalidArrayLength = (length: Expression): DiagnosticMessage => ({
  message: `${quoteSpan(length)} cannot be the length of an array`,
  hint: "use an integer, 1 or more",
});

export const invalidArrayElement = (element: Type): DiagnosticMessage => ({
  message: `an array cannot contain ${quoteType(element)}`,
  hint: SIZED_TYPE_HINT,
});

export const typeTooDeep = (depth: number, limit: number): DiagnosticMessage => ({
  message: `this type has a nesting depth of ${depth}, and Safari rejects more than ${limit}`,
  hint: "flatten the arrays and structs inside it",
});

export const typeTooLarge = (type: Type): DiagnosticMessage => ({
  message: `${quoteType(type)} takes 4 GiB or more`,
  hint: "use fewer elements, or a runtime-sized array in a storage buffer",
});

export const duplicateMember = (struct: string, name: string): DiagnosticMessage => ({
  message: `\`${struct}\` already has a member \`${name}\``,
  hint: "rename or remove one of them",
});

export const tooManyMembers = (
  struct: string,
  memberCount: number,
  limit: number,
): DiagnosticMessage => ({
  message: `\`${struct}\` has ${memberCount} members, and Safari rejects more than ${limit}`,
  hint: "group members of one type into an array",
});

export const invalidMemberType = (type: Type): DiagnosticMessage => ({
  message: `a struct cannot contain ${quoteType(type)}`,
  hint: SIZED_TYPE_HINT,
});

export const runtimeArrayNotLast = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is a runtime-sized array, so it must be the last member`,
  hint: "move it to the end, or specify a length",
});

export const sizeOnRuntimeArray = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is a runtime-sized array, so it cannot have a \`@size\``,
  hint: "remove the `@size`",
});

export const invalidMemberAlignment = (
  type: Type,
  actual: number,
  min: number,
): DiagnosticMessage => ({
  message: `${quoteType(type)} cannot be aligned to ${actual} bytes`,
  hint: `use a power of two, ${min} or more`,
});

export const memberSizeTooSmall = (type: Type, actual: number, min: number): DiagnosticMessage => ({
  message: `${quoteType(type)} does not fit in ${actual} bytes`,
  hint: `write \`@size(${min})\` or more`,
});
