import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { CallExpression, Expression, FunctionDeclaration, Parameter } from "../../ast.ts";
import type { Builtin } from "../../builtins/builtin.ts";
import { BOOL, formatType } from "../../types.ts";
import { suggestArguments } from "./argument-suggestions.ts";
import { formatCount, getConversionHint, getExcerpt, quoteSpan, quoteType } from "./formatting.ts";

/** The maximum number of arguments or parameters that a message lists. */
const MAX_LISTED_ITEMS = 8;

function formatList<T>(items: readonly T[], formatItem: (item: T) => string): string {
  const rest = items.length > MAX_LISTED_ITEMS ? ["…"] : [];
  return [...items.slice(0, MAX_LISTED_ITEMS).map(formatItem), ...rest].join(", ");
}

function getOverloadHint({ callee, args }: CallExpression, builtin: Builtin): string {
  const { name } = builtin;
  const texts = args.slice(0, MAX_LISTED_ITEMS).map(getExcerpt);
  if (name === "atan" && args.length === 2) return `write \`atan2(${texts.join(", ")})\``;
  if ((name === "min" || name === "max") && args.length === 3) {
    return `it takes two arguments: \`${name}(${name}(${texts[0]}, ${texts[1]}), ${texts[2]})\``;
  }
  if (name === "select" && args.length === 3 && args[0]?.type === BOOL) {
    const call = `select(${texts.toReversed().join(", ")})`;
    return `the condition comes last, and the false value first: \`${call}\``;
  }
  const repaired = suggestArguments(builtin, args, getExcerpt);
  if (repaired) return `write \`${getExcerpt(callee)}(${repaired.join(", ")})\``;
  return `it takes ${builtin.describeUsage(args.map(({ type }) => type))}`;
}

export const noOverload = (call: CallExpression, builtin: Builtin): DiagnosticMessage => ({
  message: `\`${builtin.name}\` cannot take \`(${formatList(call.args, ({ type }) => formatType(type))})\``,
  hint: getOverloadHint(call, builtin),
});

export const invalidBitcastType: DiagnosticMessage = {
  message: "`bitcast` needs a result type: a numeric scalar or vector",
  hint: "write it like `bitcast<u32>(x)`",
};

export const outOfRange = (
  role: string,
  value: number,
  range: { min: number; max: number },
): DiagnosticMessage => ({
  message: `this ${role} is out of range: ${value}`,
  hint: `use a value from ${range.min} to ${range.max}`,
});

export const unevaluatedArgument = (role: string): DiagnosticMessage => ({
  message: `this ${role} must be evaluated, but a constant \`&&\` or \`||\` short-circuits it`,
  hint: "make the call first, in a `let`",
});

export function argumentCountMismatch(
  name: string,
  { parameters }: FunctionDeclaration,
  actualCount: number,
): DiagnosticMessage {
  const signature = formatList(parameters, ({ name, type }) => `${name.text}: ${formatType(type)}`);
  return {
    message: `\`${name}\` takes ${formatCount(parameters.length, "argument")}, but got ${actualCount}`,
    hint: `call it as \`${name}(${signature})\``,
  };
}

export const argumentTypeMismatch = (
  name: string,
  parameter: Parameter,
  arg: Expression,
): DiagnosticMessage => ({
  message: `\`${name}\` takes ${quoteType(parameter.type)} for \`${parameter.name.text}\`, but ${quoteSpan(arg)} is ${quoteType(arg.type)}`,
  hint: getConversionHint(arg, parameter.type),
});

export const entryPointCalled = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is an entry point, so it cannot be called`,
  hint: "move the shared code into a separate function",
});

export const unusedResult = (call: CallExpression): DiagnosticMessage => ({
  message: `the result of \`${call.callee.name}\` is not used`,
  hint: `keep it, as in \`let result = ${getExcerpt(call)};\`, or remove the call`,
});
