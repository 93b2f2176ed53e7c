import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import { formatNameList } from "../../../diagnostics/suggest.ts";
import type {
  AssignableOperator,
  AssignmentStatement,
  Expression,
  IncrementStatement,
  MemberAccess,
  MemoryView,
} from "../../ast.ts";
import { BINARY_OPERATORS } from "../../builtins/operators.ts";
import { resolveOverload } from "../../builtins/overloads.ts";
import {
  formatType,
  getPointeeType,
  getScalarOrVectorType,
  getScalarType,
  getVectorWidth,
  I32,
  isFloat,
  U32,
} from "../../types.ts";
import {
  formatConversion,
  formatOperand,
  getConversionHint,
  getExcerpt,
  isScalarOrVector,
  quoteSpan,
  quoteType,
} from "./formatting.ts";
import { invalidOperands } from "./operators.ts";

/** Returns the multi-component swizzle that is `target` or one of its bases. */
function findSwizzle(target: Expression): MemberAccess | undefined {
  if (target.kind === "member" && target.indices.length > 1) return target;
  return "base" in target ? findSwizzle(target.base) : undefined;
}

function getRootExpression(target: Expression): Expression {
  return "base" in target ? getRootExpression(target.base) : target;
}

function formatAssignedValue(
  { operator, value }: AssignmentStatement,
  swizzle: MemberAccess,
): string {
  return operator
    ? `${getExcerpt(swizzle)} ${operator} ${formatOperand(value)}`
    : getExcerpt(value);
}

/** Rewrites `statement` to assign the whole vector, if the swizzle's components are consecutive. */
function formatVectorAssignment(
  statement: AssignmentStatement,
  swizzle: MemberAccess,
): string | undefined {
  const { base, member, indices } = swizzle;
  const vector = getPointeeType(base.type);
  const [first = 0] = indices;
  if (vector.kind !== "vector" || indices.some((index, i) => index !== first + i)) return undefined;
  const letters = (/[xyzw]/.test(member.text) ? "xyzw" : "rgba").slice(0, vector.width);
  const formatUnchanged = (part: string): string[] =>
    part ? [`${formatOperand(base)}.${part}`] : [];
  const assigned = formatAssignedValue(statement, swizzle);
  const parts = [
    ...formatUnchanged(letters.slice(0, first)),
    assigned,
    ...formatUnchanged(letters.slice(first + indices.length)),
  ];
  const vectorText = parts.length === 1 ? assigned : `${formatType(vector)}(${parts.join(", ")})`;
  return `${base.type.kind === "pointer" ? "*" : ""}${getExcerpt(base)} = ${vectorText};`;
}

/** Rewrites `statement` as a `let` and one store per component, as `p.xz *= rotation` needs. */
function formatComponentAssignments(statement: AssignmentStatement, swizzle: MemberAccess): string {
  const stores = Array.from(
    swizzle.member.text,
    (letter, index) => `${formatOperand(swizzle.base)}.${letter} = part.${"xyzw"[index]};`,
  );
  return `let part = ${formatAssignedValue(statement, swizzle)}; ${stores.join(" ")}`;
}

function getSwizzleHint(
  statement: AssignmentStatement | IncrementStatement,
  swizzle: MemberAccess,
): string {
  if (statement.kind === "assignment" && statement.target === swizzle) {
    const replacement =
      formatVectorAssignment(statement, swizzle) ?? formatComponentAssignments(statement, swizzle);
    return `write \`${replacement}\``;
  }
  const components = Array.from(
    swizzle.member.text,
    (letter) => `${formatOperand(swizzle.base)}.${letter}`,
  );
  return `assign to ${formatNameList(components, "and")} one at a time`;
}

/** Suggests a mutable copy. For a struct, only the member is copied: `var uv = in.uv;`. */
function getCopyHint(target: Expression): string {
  if (target.kind === "member" && target.base.type.kind === "struct") {
    const { text } = target.member;
    return `copy it first, \`var ${text} = ${getExcerpt(target)};\`, and change \`${text}\``;
  }
  if ("base" in target) return getCopyHint(target.base);
  return `copy it first, \`var copy = ${getExcerpt(target)};\`, and change \`copy\``;
}

export const repeatedComponent = (target: Expression): DiagnosticMessage => ({
  message: `${quoteSpan(target)} assigns to one component twice`,
  hint: "name each component at most once",
});

export function notAssignable(
  statement: AssignmentStatement | IncrementStatement,
  target: Expression,
): DiagnosticMessage {
  const swizzle = findSwizzle(target);
  if (swizzle?.base.view) {
    return {
      message: `not every browser can assign to a swizzle such as \`.${swizzle.member.text}\``,
      hint: getSwizzleHint(statement, swizzle),
    };
  }
  if (target.type.kind === "pointer") {
    return {
      message: `${quoteSpan(target)} is a pointer, which cannot be reassigned`,
      hint: `to assign through the pointer, write \`*${getExcerpt(target)}\``,
    };
  }
  const root = getRootExpression(target);
  const declaration = root.kind === "identifier" ? root.target : undefined;
  const name = getExcerpt(root);
  const hint = getCopyHint(target);
  switch (declaration?.kind) {
    case "let":
    case "const":
    case "override":
      return {
        message: `\`${name}\` is declared with \`${declaration.kind}\`, so it cannot be assigned to`,
        hint: declaration.scope === "function" ? `declare it as \`var ${name}\`` : hint,
      };
    case "parameter":
      return { message: `\`${name}\` is a parameter, so it cannot be assigned to`, hint };
    default:
      return {
        message: `${quoteSpan(target)} is not a variable, so it cannot be assigned to`,
        hint,
      };
  }
}

export const readOnlyTarget = ({ space, root }: MemoryView): DiagnosticMessage => ({
  message: `\`${root.name.text}\` is read-only`,
  hint:
    space === "handle"
      ? "a texture or sampler is bound by the host: to write a texel, call `textureStore`"
      : "copy the value into a `var`, or use `storage, read_write` memory",
});

export const notCopyable = (target: Expression): DiagnosticMessage => ({
  message: `a value of type ${quoteType(target.type)} cannot be assigned`,
  hint:
    target.type.kind === "atomic"
      ? `write \`atomicStore(&${getExcerpt(target)}, …)\` or \`atomicAdd(&${getExcerpt(target)}, …)\``
      : "assign its members or elements individually",
});

/** Returns a hint if `target` was inferred as `i32` from a literal without a decimal point. */
function getDecimalPointHint(target: Expression, value: Expression): string | undefined {
  const declaration = target.kind === "identifier" ? target.target : undefined;
  const initializer =
    declaration?.kind === "var" && !declaration.annotation && declaration.initializer;
  return initializer &&
    initializer.kind === "literal" &&
    initializer.type === I32 &&
    isFloat(value.type)
    ? `to store floats, declare it as \`var ${getExcerpt(target)} = ${initializer.value}.0;\``
    : undefined;
}

export const assignmentTypeMismatch = (
  target: Expression,
  value: Expression,
): DiagnosticMessage => ({
  message: `${quoteSpan(target)} is ${quoteType(target.type)}, but ${quoteSpan(value)} is ${quoteType(value.type)}`,
  hint: getDecimalPointHint(target, value) ?? getConversionHint(value, target.type),
});

function getCompoundAssignmentHint(
  operator: AssignableOperator,
  target: Expression,
  value: Expression,
): string {
  const scalar = operator === "<<" || operator === ">>" ? U32 : getScalarType(target.type);
  if (!scalar || !isScalarOrVector(target.type) || !isScalarOrVector(value.type)) {
    return `make sure that \`${formatOperand(target)} ${operator} ${formatOperand(value)}\` is ${quoteType(target.type)}`;
  }
  const widths =
    value.type.kind === "scalar" ? [1, getVectorWidth(target.type)] : [getVectorWidth(target.type)];
  const operandType = widths
    .map((width) => getScalarOrVectorType(scalar, width))
    .find((type) => resolveOverload(BINARY_OPERATORS[operator], [target, { type }], false));
  return operandType
    ? `write \`${getExcerpt(target)} ${operator}= ${formatConversion(value, operandType)}\``
    : invalidOperands(operator, target, value).hint;
}

export const compoundAssignmentMismatch = (
  operator: AssignableOperator,
  target: Expression,
  value: Expression,
): DiagnosticMessage => ({
  message: `\`${operator}=\` cannot be applied to ${quoteType(target.type)} and ${quoteType(value.type)}`,
  hint: getDecimalPointHint(target, value) ?? getCompoundAssignmentHint(operator, target, value),
});

export const nonIntegerIncrement = ({
  operator,
  target,
}: IncrementStatement): DiagnosticMessage => ({
  message: `\`${operator}\` requires an integer, but ${quoteSpan(target)} is ${quoteType(target.type)}`,
  hint: `write \`${getExcerpt(target)} ${operator[0]}= 1\``,
});
