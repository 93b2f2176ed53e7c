/** Prints expressions, with constants folded and only the required parentheses and spaces. */

import { getExternalRoot } from "../analysis/externals.ts";
import type {
  Attribute,
  BinaryExpression,
  CallExpression,
  DiagnosticFilter,
  Expression,
  Identifier,
  IndexAccess,
  MemberAccess,
} from "../ast.ts";
import { getConcreteType } from "../builtins/conversions.ts";
import { needsParentheses } from "../syntax/operators.ts";
import { getPointeeType, isInteger, U32 } from "../types.ts";
import { isPackingBitcast, printPackingBitcast } from "./bitcast.ts";
import { printConstant } from "./constants.ts";
import { getMinifiedMemberName } from "./names.ts";
import { printDigits } from "./numbers.ts";
import { isInteriorPointer, printAdaptedCall } from "./pointer-arguments.ts";
import type { Printer } from "./printer.ts";
import { printConstructor, printType } from "./types.ts";
import {
  isElidedPointerOperation,
  isVec3Uniform,
  isVec3UniformPointer,
  printWrappedValue,
} from "./vec3-uniforms.ts";

/** Prints `expression` so that the output has exactly the expression's type. */
export function printExpression(printer: Printer, expression: Expression): string {
  if (expression.value !== undefined && !isPreservedConstant(printer, expression)) {
    return printConstant(printer, expression.value, expression.type);
  }
  switch (expression.kind) {
    case "call":
      // A buffer view can return a pointer that is printed as its value.
      return isVec3UniformPointer(expression.type)
        ? `(*${printCall(printer, expression)})`
        : printCall(printer, expression);
    case "member":
      return substituteExternal(printer, expression) ?? printMember(printer, expression);
    case "index":
      return (
        substituteExternal(printer, expression) ??
        `${printAccessBase(printer, expression.base)}[${printIndex(printer, expression.index)}]`
      );
    case "unary":
      if (isElidedPointerOperation(expression)) return printOperand(printer, expression.operand);
      return joinOperator(expression.operator, printOperand(printer, expression.operand));
    case "binary":
      return printBinary(printer, expression);
    default:
      return printIdentifier(printer, expression as Identifier);
  }
}

export function printIndex(printer: Printer, index: Expression): string {
  return printer.savedIndices.get(index) ?? printWithoutSuffix(printer, index);
}

/** Prints a scalar constant without a suffix, for a context that determines its type. */
export function printWithoutSuffix(printer: Printer, expression: Expression): string {
  const { value, type } = expression;
  // As an index or an attribute argument, an unsuffixed integer becomes an `i32`.
  const needsSuffix = type === U32 && Number(value) >= 2 ** 31;
  return value !== undefined && type.kind === "scalar" && !needsSuffix
    ? printDigits(value, type)
    : printExpression(printer, expression);
}

/** Whether `expression` names a composite `const` whose name is preserved, so is not inlined. */
function isPreservedConstant(printer: Printer, expression: Expression): boolean {
  if (expression.kind !== "identifier") return false;
  const { type, target } = expression;
  if (type.kind === "scalar" || type.kind === "vector") return false;
  if (target?.kind !== "const" || target.scope !== "module") return false;
  return type === getConcreteType(target.type) && printer.shouldPreserveName(target);
}

function printIdentifier(printer: Printer, identifier: Identifier): string {
  const { target, name } = identifier;
  if (target && isVec3Uniform(target)) return printWrappedValue(printer, target);
  return target
    ? (substituteExternal(printer, identifier) ?? printer.useDeclaration(target))
    : name;
}

function substituteExternal(
  printer: Printer,
  expression: Identifier | MemberAccess | IndexAccess,
): string | undefined {
  if (!getExternalRoot(expression)) return undefined;
  return printer.options.substituteExternal?.(expression, {
    useDeclaration: (declaration) => printer.useDeclaration(declaration),
    printIndex: (index) => printExpression(printer, index),
  });
}

function printMember(printer: Printer, access: MemberAccess): string {
  return `${printAccessBase(printer, access.base)}.${printMemberName(printer, access)}`;
}

export function printMemberName(printer: Printer, { base, member, indices }: MemberAccess): string {
  const baseType = getPointeeType(base.type);
  let name = "";
  if (baseType.kind !== "struct") {
    for (const index of indices) name += "xyzw".charAt(index);
  } else {
    const isNamePreserved =
      !baseType.declaration || printer.shouldPreserveName(baseType.declaration);
    name = isNamePreserved ? member.text : getMinifiedMemberName(indices[0] as number);
  }
  return name;
}

function printCall(printer: Printer, call: CallExpression): string {
  const { callee, calleeKind, type, args } = call;
  const target = printer.options.redirectCall?.(call) ?? callee.target;
  if (target?.kind === "function" && args.some(isInteriorPointer))
    return printAdaptedCall(printer, call, target);
  if (printer.isInFunctionBody && isPackingBitcast(call)) return printPackingBitcast(printer, call);
  let code: string;
  if (calleeKind === "constructor") code = printConstructor(printer, type);
  else if (target) code = printer.useDeclaration(target);
  else
    code = callee.templateArgs
      ? `${callee.name}<${printType(printer, getPointeeType(type))}>`
      : callee.name;
  // A one-argument constructor may be a conversion, whose result depends on the argument's type.
  const printArgument =
    calleeKind === "constructor" && args.length > 1 ? printWithoutSuffix : printExpression;
  let separator = "(";
  for (const argument of args) {
    const text = printArgument(printer, argument);
    code += separator + (argument === args.at(-1) ? text : protectLessThan(argument, text));
    separator = ",";
  }
  return args.length === 0 ? `${code}()` : `${code})`;
}

/** In `f(a<b,c>d)`, the `<` and `>` would be parsed as a template list. */
export function protectLessThan(argument: Expression, code: string): string {
  return hasTrailingLessThan(argument) ? `(${code})` : code;
}

function hasTrailingLessThan(expression: Expression): boolean {
  if (!isUnfoldedBinary(expression)) return false;
  return expression.operator === "<" || hasTrailingLessThan(expression.right);
}

function printBinary(printer: Printer, binary: BinaryExpression): string {
  const { left, operator, right } = binary;
  return (
    printBinaryOperand(printer, binary, left, "left") +
    joinOperator(
      operator,
      getRangeCheckWorkaround(operator, right) +
        printBinaryOperand(printer, binary, right, "right"),
    )
  );
}

/**
 * Returns `~~` if the `right` operand needs it as a prefix. naga range-checks each constant
 * component of a divisor or shift count, as in `v / vec2(n, 0)`, but not through an operator.
 */
export function getRangeCheckWorkaround(operator: string, right: Expression): string {
  const { type, value } = right;
  if (value !== undefined || type.kind !== "vector" || !isInteger(type.element)) return "";
  const hasVisibleComponents =
    (right.kind === "call" && right.calleeKind === "constructor") ||
    (right.kind === "identifier" && right.target?.kind === "let");
  return hasVisibleComponents && ["/", "%", "<<", ">>"].includes(operator) ? "~~" : "";
}

function printBinaryOperand(
  printer: Printer,
  { operator }: BinaryExpression,
  operand: Expression,
  side: "left" | "right",
): string {
  if (!isUnfoldedBinary(operand)) {
    // The other operand is not constant and determines the type, except for a shift's left operand.
    const isShifted = side === "left" && (operator === "<<" || operator === ">>");
    return (isShifted ? printExpression : printWithoutSuffix)(printer, operand);
  }
  const text = printBinary(printer, operand);
  const opensTemplate = operator === "<" && operand.operator === ">>";
  return opensTemplate || needsParentheses(operand.operator, operator, side) ? `(${text})` : text;
}

function isUnfoldedBinary(expression: Expression): expression is BinaryExpression {
  return expression.kind === "binary" && expression.value === undefined;
}

function printOperand(printer: Printer, operand: Expression): string {
  const text = printExpression(printer, operand);
  return isUnfoldedBinary(operand) ? `(${text})` : text;
}

function printAccessBase(printer: Printer, base: Expression): string {
  return base.kind === "unary" && base.value === undefined
    ? `(${printExpression(printer, base)})`
    : printOperand(printer, base);
}

/** Inserts a space so that `- -` is not lexed as a decrement, nor `/ *` as a comment. */
function joinOperator(operator: string, operand: string): string {
  const needsSpace = operator === "-" ? operand[0] === "-" : operator === "/" && operand[0] === "*";
  return needsSpace ? `${operator} ${operand}` : operator + operand;
}

/** Omits `@must_use`, which only affects checking. Appends a space if the output ends in a name. */
export function printAttributes(printer: Printer, attributes: readonly Attribute[]): string {
  let code = "";
  for (const { name, args, filter } of attributes) {
    if (name === "must_use") continue;
    const argumentList = filter
      ? printFilter(filter)
      : args.map((arg) => printWithoutSuffix(printer, arg)).join();
    code = `${code.trimEnd()}@${name}${argumentList === "" ? " " : `(${argumentList})`}`;
  }
  return code;
}

export function printFilter({ severity, rule }: DiagnosticFilter): string {
  return `${severity.text},${rule.text}`;
}
