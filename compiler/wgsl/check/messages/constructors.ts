import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { CallExpression, Expression } from "../../ast.ts";
import {
  formatType,
  getElementType,
  type MatrixType,
  type Type,
  type VectorType,
} from "../../types.ts";
import {
  formatCount,
  formatOperand,
  getConversionHint,
  getExcerpt,
  quoteSpan,
  quoteType,
} from "./formatting.ts";

export const notConstructible = (type: Type): DiagnosticMessage => ({
  message: `a value of type ${quoteType(type)} cannot be constructed`,
  hint:
    type.kind === "array" && type.count === "runtime"
      ? "specify the length, or write `array(…)` to have both inferred"
      : "declare a variable of this type instead",
});

export function notAScalar({ args }: CallExpression, type: Type): DiagnosticMessage {
  const [first] = args;
  const isVector = args.length === 1 && first?.type.kind === "vector";
  return {
    message: `${quoteType(type)} takes one scalar argument`,
    hint: `write it like \`${formatType(type)}(${isVector ? `${formatOperand(first)}.x` : "x"})\``,
  };
}

function getComponentCountHint(
  { args }: CallExpression,
  type: VectorType,
  actualCount: number,
): string {
  const [first] = args;
  if (args.length === 1 && first) return getConversionHint(first, type);
  const difference = formatCount(Math.abs(type.width - actualCount), "component");
  return actualCount < type.width ? `add ${difference}` : `remove ${difference}`;
}

export const componentCountMismatch = (
  call: CallExpression,
  type: VectorType,
  actualCount: number,
): DiagnosticMessage => ({
  message: `${quoteType(type)} needs ${type.width} components, but got ${actualCount}`,
  hint: getComponentCountHint(call, type, actualCount),
});

function getMatrixHint({ args }: CallExpression, type: MatrixType): string {
  const [first] = args;
  if (args.length === 1 && first?.type.kind === "scalar") {
    const isDiagonal = (i: number): boolean => i % type.rows === Math.floor(i / type.rows);
    const numbers = Array.from({ length: type.columns * type.rows }, (_, i) =>
      isDiagonal(i) ? getExcerpt(first) : "0",
    );
    return `to fill the diagonal, write \`${formatType(type)}(${numbers.join(", ")})\``;
  }
  if (args.length > 1 || first?.type.kind !== "matrix")
    return "pass every column, or every scalar component";
  if (first.type.columns < type.columns || first.type.rows < type.rows) return "pass every column";
  const swizzle = first.type.rows > type.rows ? `.${"xyz".slice(0, type.rows)}` : "";
  const columns = Array.from(
    { length: type.columns },
    (_, i) => `${getExcerpt(first)}[${i}]${swizzle}`,
  );
  return `write \`${formatType(type)}(${columns.join(", ")})\``;
}

export const invalidMatrixArguments = (
  call: CallExpression,
  type: MatrixType,
): DiagnosticMessage => ({
  message: `${quoteType(type)} takes ${type.columns} columns of ${quoteType(getElementType(type))}, or ${type.columns * type.rows} scalars`,
  hint: getMatrixHint(call, type),
});

export const valueCountMismatch = (
  type: Type,
  expectedCount: number,
  actualCount: number,
): DiagnosticMessage => ({
  message: `${quoteType(type)} needs ${formatCount(expectedCount, "value")}, but got ${actualCount}`,
  hint: `pass one for each ${type.kind === "struct" ? "member, in order" : "element"}, or none for all zeros`,
});

export const tooManyElements = (actualCount: number, limit: number): DiagnosticMessage => ({
  message: `this array lists ${actualCount} elements, and Safari rejects more than ${limit}`,
  hint: "split it into several arrays, or keep the data in a texture or a buffer",
});

export function componentTypeMismatch(
  type: Type,
  index: number,
  arg: Expression,
  expectedType: Type,
): DiagnosticMessage {
  const location = type.kind === "struct" ? `for \`${type.members[index]?.name}\`` : "here";
  return {
    message: `${quoteType(type)} takes ${quoteType(expectedType)} ${location}, but ${quoteSpan(arg)} is ${quoteType(arg.type)}`,
    hint: getConversionHint(arg, expectedType),
  };
}
