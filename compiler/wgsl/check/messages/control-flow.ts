/** Messages about conditions, jumps, loops and `switch`. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { Expression } from "../../ast.ts";
import { BOOL, getScalarType, I32, isFloat, type Type } from "../../types.ts";
import {
  formatOperand,
  getConversionHint,
  getExcerpt,
  quoteSpan,
  quoteType,
} from "./formatting.ts";

function getConditionHint(condition: Expression): string {
  const { type } = condition;
  const text = getExcerpt(condition);
  if (type.kind === "scalar") {
    return `compare it: \`${formatOperand(condition)} != ${isFloat(type) ? "0.0" : "0"}\``;
  }
  if (type.kind === "vector" && getScalarType(type) === BOOL) {
    return `write \`all(${text})\` or \`any(${text})\``;
  }
  return "write a comparison of two numbers, such as `x > 0.0`";
}

export const notACondition = (condition: Expression): DiagnosticMessage => ({
  message: `a condition must be a \`bool\`, but ${quoteSpan(condition)} is ${quoteType(condition.type)}`,
  hint: getConditionHint(condition),
});

export const assertionFailed = (condition: Expression): DiagnosticMessage => ({
  message: `assertion failed: ${quoteSpan(condition)} is false`,
  hint: "change the constants that it references, or the assertion",
});

export const jumpOutsideLoop = (keyword: string): DiagnosticMessage => ({
  message: `this \`${keyword}\` is not inside a loop${keyword === "break" ? " or a `switch`" : ""}`,
  hint: "to exit the function, write `return`",
});

export const jumpOutOfContinuing = (keyword: string): DiagnosticMessage => ({
  message: `\`${keyword}\` cannot exit a \`continuing\` block`,
  hint: "end the block with `break if condition;`, or move this into the body of the loop",
});

export const misplacedBreakIf: DiagnosticMessage = {
  message: "`break if` can only be the last statement of a `continuing` block",
  hint: "write `if condition { break; }` in the body of the loop",
};

export const infiniteLoop: DiagnosticMessage = {
  message: "this loop never terminates",
  hint: "add a condition, or a reachable `break` or `return`",
};

export const invalidDefaultCount = (actualCount: number): DiagnosticMessage => ({
  message: `a \`switch\` needs exactly one \`default\`, but this has ${actualCount || "none"}`,
  hint: actualCount === 0 ? "add `default: {}`" : "keep one of them",
});

export const tooManyCases = (caseCount: number, limit: number): DiagnosticMessage => ({
  message: `this \`switch\` has ${caseCount} cases, and Safari rejects more than ${limit}`,
  hint: "look the value up in an array",
});

export const nonIntegerSelector = (selector: Expression): DiagnosticMessage => ({
  message: `a \`switch\` selector must be an integer, but ${quoteSpan(selector)} is ${quoteType(selector.type)}`,
  hint: getConversionHint(selector, I32),
});

export const caseTypeMismatch = (label: Expression, type: Type): DiagnosticMessage => ({
  message: `the \`switch\` selector is ${quoteType(type)}, but ${quoteSpan(label)} is ${quoteType(label.type)}`,
  hint: getConversionHint(label, type),
});

export const duplicateCase = (value: number): DiagnosticMessage => ({
  message: `there is already a case for ${value}`,
  hint: "remove one of them",
});
