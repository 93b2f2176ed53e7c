/** Messages about function parameters and return values. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { Expression } from "../../ast.ts";
import { formatType, type Type, VOID } from "../../types.ts";
import { getConversionHint, quoteSpan, quoteType } from "./formatting.ts";

export const tooManyParameters = (
  name: string,
  parameterCount: number,
  limit: number,
): DiagnosticMessage => ({
  message: `\`${name}\` has ${parameterCount} parameters, and browsers reject more than ${limit}`,
  hint: "group them in a struct or an array",
});

export const invalidParameterType = (type: Type): DiagnosticMessage => ({
  message: `${quoteType(type)} cannot be passed by value`,
  hint: "use an array with a constant length, or access the module-scope variable directly",
});

export const invalidReturnType = (type: Type): DiagnosticMessage => ({
  message: `a function cannot return ${quoteType(type)}`,
  hint: "return a number, vector or matrix, or an array or struct of a constant size",
});

export const mustUseWithoutReturnType = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` returns nothing, so it cannot be \`@must_use\``,
  hint: "remove `@must_use`, or add a return type",
});

export const missingReturn = (name: string, type: Type): DiagnosticMessage => ({
  message: `\`${name}\` can reach its end without returning ${quoteType(type)}`,
  hint: "add `return …;` before this `}`",
});

export const missingReturnValue = (name: string, type: Type): DiagnosticMessage => ({
  message: `\`${name}\` returns ${quoteType(type)}, so \`return\` needs a value`,
  hint: "write `return …;`",
});

export const returnTypeMismatch = (
  name: string,
  type: Type,
  value: Expression,
): DiagnosticMessage =>
  type === VOID
    ? {
        message: `\`${name}\` has no return type, so it cannot return a value`,
        hint: `add \`-> ${formatType(value.type)}\` after its parameters`,
      }
    : {
        message: `\`${name}\` returns ${quoteType(type)}, but ${quoteSpan(value)} is ${quoteType(value.type)}`,
        hint: getConversionHint(value, type),
      };
