/** Messages about operands that match no overload of an operator. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { BinaryOperator, Expression } from "../../ast.ts";
import { BINARY_OPERATORS } from "../../builtins/operators.ts";
import {
  BOOL,
  formatType,
  getScalarOrVectorType,
  getScalarType,
  getVectorWidth,
  I32,
  isFloat,
  U32,
} from "../../types.ts";
import { suggestArguments } from "./argument-suggestions.ts";
import {
  formatConversion,
  formatOperand,
  getExcerpt,
  isScalarOrVector,
  quoteType,
} from "./formatting.ts";

function getUnaryHint(operator: string, value: Expression): string {
  const scalar = getScalarType(value.type);
  if (value.type.kind === "pointer") return `write \`${operator}*${formatOperand(value)}\``;
  if (value.type.kind === "matrix" && operator === "-")
    return `write \`${formatOperand(value)} * -1.0\``;
  if (!isScalarOrVector(value.type)) return "apply it to a number or a vector";
  if (scalar === BOOL) return `write \`!${formatOperand(value)}\``;
  const width = getVectorWidth(value.type);
  if (operator === "!") {
    return `compare it: \`${formatOperand(value)} == ${width === 1 ? "0" : `${formatType(value.type)}(0)`}\``;
  }
  if (operator === "~")
    return `convert it first: \`~${formatConversion(value, getScalarOrVectorType(U32, width))}\``;
  const signed = formatConversion(value, getScalarOrVectorType(I32, width));
  return `an unsigned number has no sign: write \`-${signed}\` or \`0u - ${formatOperand(value)}\``;
}

export const invalidOperand = (operator: string, value: Expression): DiagnosticMessage => ({
  message: `\`${operator}\` cannot be applied to ${quoteType(value.type)}`,
  hint: getUnaryHint(operator, value),
});

function getBinaryHint(operator: BinaryOperator, left: Expression, right: Expression): string {
  const [a, b] = [formatOperand(left), formatOperand(right)];
  const scalars = [getScalarType(left.type), getScalarType(right.type)];
  if (operator === "&&" || operator === "||") {
    const nonBoolean = left.type === BOOL ? right : left;
    if (getScalarType(nonBoolean.type) !== BOOL)
      return `compare it first: \`${formatOperand(nonBoolean)} != 0\``;
    return `write \`all(${getExcerpt(nonBoolean)})\`, or \`${operator[0]}\` to combine each component`;
  }
  if (operator === "^" && scalars.some(isFloat)) return `for a power, write \`pow(${a}, ${b})\``;
  if (operator === "^" && scalars.includes(BOOL)) return `write \`${a} != ${b}\``;
  const repaired = suggestArguments(BINARY_OPERATORS[operator], [left, right], formatOperand);
  if (repaired) return `write \`${repaired.join(` ${operator} `)}\``;
  if (left.type.kind === "matrix" || right.type.kind === "matrix") {
    return operator === "*"
      ? "the left side needs as many columns as the right side has rows"
      : "matrices take `*`, and `+` or `-` with a matrix of the same size";
  }
  return "apply it to scalars or vectors, one member or element at a time";
}

export const invalidOperands = (
  operator: BinaryOperator,
  left: Expression,
  right: Expression,
): DiagnosticMessage => ({
  message: `\`${operator}\` cannot be applied to ${quoteType(left.type)} and ${quoteType(right.type)}`,
  hint: getBinaryHint(operator, left, right),
});
