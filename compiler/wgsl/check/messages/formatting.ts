/** Formatting helpers for the checker's messages: source excerpts and suggested conversions. */

import type { Span } from "../../../diagnostics/source.ts";
import type { Expression } from "../../ast.ts";
import { getLeafScalar, isConvertible, replaceLeafScalar } from "../../builtins/conversions.ts";
import { BOOL, formatType, getVectorWidth, isFloat, isInteger, type Type } from "../../types.ts";

/** The maximum length of a source excerpt in a message, in UTF-16 code units. */
const MAX_EXCERPT_LENGTH = 40;

/** Returns the span's text on one line, or `…` if it is too long or contains a line comment. */
export function getExcerpt({ source, start, end }: Span): string {
  if (end - start > MAX_EXCERPT_LENGTH) return "…";
  const text = source.text.slice(start, end);
  return text.includes("//") ? "…" : text.replace(/\s+/g, " ");
}

/** Returns an excerpt, parenthesized if needed so that it can be used as an operand. */
export function formatOperand(expression: Expression): string {
  const text = getExcerpt(expression);
  const needsParentheses = expression.kind === "binary" || expression.kind === "unary";
  return needsParentheses && text !== "…" ? `(${text})` : text;
}

/** Returns the excerpt of `span` in backticks, or "this" if it is elided. */
export function quoteSpan(span: Span): string {
  const text = getExcerpt(span);
  return text === "…" ? "this" : `\`${text}\``;
}

export function quoteType(type: Type): string {
  return `\`${formatType(type)}\``;
}

/** Formats `amount` with `noun`, pluralized: "1 value", "2 values". */
export function formatCount(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function isScalarOrVector(type: Type): boolean {
  return type.kind === "scalar" || type.kind === "vector";
}

/** Returns source text that converts `expression` to `to`, if there is an obvious conversion. */
export function formatConversion(expression: Expression, to: Type): string | undefined {
  const from = expression.type;
  const [name, text] = [formatType(to), getExcerpt(expression)];
  if (isConvertible(from, to)) return text;
  if (to.kind === "pointer" && to.element === from) return `&${formatOperand(expression)}`;
  if (from.kind === "pointer" && from.element === to) return `*${formatOperand(expression)}`;
  const [source, target] = [getLeafScalar(from), getLeafScalar(to)];
  if (!source || !target || !isScalarOrVector(from) || !isScalarOrVector(to)) return undefined;
  const [actualWidth, expectedWidth] = [getVectorWidth(from), getVectorWidth(to)];
  // For an integer target, suggest `4` instead of `i32(4.0)`.
  if (isInteger(to) && /^\d+\.0*$/.test(text)) return text.replace(/\..*/, "");
  if (actualWidth === expectedWidth) return `${name}(${text})`;
  const formatCast = (code: string, type: Type): string =>
    isConvertible(source, target)
      ? code
      : `${formatType(replaceLeafScalar(type, target))}(${code})`;
  if (actualWidth > expectedWidth)
    return formatCast(`${formatOperand(expression)}.${"xyz".slice(0, expectedWidth)}`, to);
  const padding = target === BOOL ? "false" : isFloat(target) ? "1.0" : "1";
  return `${name}(${formatCast(text, from)}${actualWidth === 1 ? "" : `, ${padding}`.repeat(expectedWidth - actualWidth)})`;
}

/** Returns a hint on how to replace `expression` with a value of type `to`. */
export function getConversionHint(expression: Expression, to: Type): string {
  const code = formatConversion(expression, to);
  return code ? `write \`${code}\`` : `use a value of type ${quoteType(to)}`;
}
