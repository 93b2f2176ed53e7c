/** Precedence and associativity of binary operators, shared by the parser and the printer. */

import type { BinaryOperator } from "../ast.ts";

export interface OperatorGroup {
  readonly operators: readonly BinaryOperator[];
  /** Higher binds more tightly. */
  readonly precedence: number;
  /** True if left-associative, false if chaining the operators requires parentheses. */
  readonly isLeftAssociative: boolean;
  /** The lowest precedence that an operand can have without parentheses. */
  readonly minOperandPrecedence: number;
}

const UNARY_PRECEDENCE = 7;

const OPERATOR_GROUPS: readonly OperatorGroup[] = [
  {
    operators: ["*", "/", "%"],
    precedence: 6,
    isLeftAssociative: true,
    minOperandPrecedence: UNARY_PRECEDENCE,
  },
  { operators: ["+", "-"], precedence: 5, isLeftAssociative: true, minOperandPrecedence: 6 },
  {
    operators: ["<<", ">>"],
    precedence: 4,
    isLeftAssociative: false,
    minOperandPrecedence: UNARY_PRECEDENCE,
  },
  {
    operators: ["<", "<=", ">", ">=", "==", "!="],
    precedence: 3,
    isLeftAssociative: false,
    minOperandPrecedence: 4,
  },
  {
    operators: ["&"],
    precedence: 2,
    isLeftAssociative: true,
    minOperandPrecedence: UNARY_PRECEDENCE,
  },
  {
    operators: ["|"],
    precedence: 2,
    isLeftAssociative: true,
    minOperandPrecedence: UNARY_PRECEDENCE,
  },
  {
    operators: ["^"],
    precedence: 2,
    isLeftAssociative: true,
    minOperandPrecedence: UNARY_PRECEDENCE,
  },
  { operators: ["&&"], precedence: 1, isLeftAssociative: true, minOperandPrecedence: 3 },
  { operators: ["||"], precedence: 1, isLeftAssociative: true, minOperandPrecedence: 3 },
];

export const BINARY_OPERATORS: ReadonlyMap<string, OperatorGroup> = new Map(
  OPERATOR_GROUPS.flatMap((group) => group.operators.map((operator) => [operator, group])),
);

/** Whether an `inner` operation needs parentheses as the `side` operand of `outer`. */
export function needsParentheses(
  inner: BinaryOperator,
  outer: BinaryOperator,
  side: "left" | "right",
): boolean {
  const innerGroup = BINARY_OPERATORS.get(inner) as OperatorGroup;
  const outerGroup = BINARY_OPERATORS.get(outer) as OperatorGroup;
  if (innerGroup === outerGroup) return side === "right" || !outerGroup.isLeftAssociative;
  return innerGroup.precedence < outerGroup.minOperandPrecedence;
}
