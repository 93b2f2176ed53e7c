/** Messages about const-expressions: overflow, domain errors and non-constant operands. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { Expression } from "../../ast.ts";
import { getLeafScalar } from "../../builtins/conversions.ts";
import { ABSTRACT_FLOAT, ABSTRACT_INT, type ScalarType, type Type } from "../../types.ts";
import { getExcerpt, quoteSpan, quoteType } from "./formatting.ts";

const RANGE_HINTS: Readonly<Record<string, string>> = {
  i32: "`i32` ranges from -2147483648 to 2147483647; for a larger number write a `u32`, with the suffix `u`",
  u32: "`u32` ranges from 0 to 4294967295",
  f32: "keep it between -3.4e38 and 3.4e38",
  f16: "keep it between -65504 and 65504",
};

/** Hints that state the domain in which each builtin has a finite result. */
const DOMAIN_HINTS = new Map(
  Object.entries({
    "/": "divide by something other than 0",
    "%": "divide by something other than 0",
    acos: "keep the argument between -1 and 1",
    asin: "keep the argument between -1 and 1",
    acosh: "keep the argument at 1 or more",
    atanh: "keep the argument above -1 and below 1",
    sqrt: "keep the argument at 0 or more",
    inverseSqrt: "keep the argument above 0",
    log: "keep the argument above 0",
    log2: "keep the argument above 0",
    pow: "keep the base above 0; for a square, write `x * x`",
    quantizeToF16: "keep the argument between -65504 and 65504",
    unpack2x16float: "WGSL has no infinity or NaN: pass the bits of two finite numbers",
    normalize: "pass a vector whose length is not 0",
    bitcast: "WGSL has no infinity or NaN: use a large number, such as 3.4e38",
  }),
);

export const notRepresentable = (expression: Expression, to: ScalarType): DiagnosticMessage => ({
  message: `${quoteSpan(expression)} does not fit in ${quoteType(to)}`,
  hint: RANGE_HINTS[to.name] as string,
});

export function nonFiniteResult(
  expression: Expression,
  name: string,
  type: Type,
): DiagnosticMessage {
  const leaf = getLeafScalar(type) as ScalarType;
  const capacity = leaf === ABSTRACT_INT || leaf === ABSTRACT_FLOAT ? "64 bits" : quoteType(leaf);
  const domain = leaf === ABSTRACT_INT ? undefined : DOMAIN_HINTS.get(name);
  return {
    message: `${quoteSpan(expression)} ${domain ? "has no finite value" : `overflows ${capacity}`}`,
    hint: domain ?? "use smaller numbers",
  };
}

export function notConstant(expression: Expression, consumer: string): DiagnosticMessage {
  const evaluationTime = expression.stage === "override" ? "at pipeline creation" : "at run time";
  const isLet = expression.kind === "identifier" && expression.target?.kind === "let";
  const fixes = [
    consumer.startsWith("`const ") && "compute it with `let`, inside a function",
    isLet && `declare \`const ${getExcerpt(expression)}\``,
  ].filter(Boolean);
  return {
    message: `${consumer} needs a constant, but ${quoteSpan(expression)} is known only ${evaluationTime}`,
    hint: fixes.join(", or ") || "use only literals, `const` names and builtin functions",
  };
}
