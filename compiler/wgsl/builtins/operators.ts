/** Operator overloads. Unary `&` and `*` operate on memory views: see `check/access.ts`. */

import type { BinaryOperator } from "../ast.ts";
import type { Builtin } from "./builtin.ts";
import {
  BOOLEANS,
  createOverloadSet,
  FLOATS,
  INTEGERS,
  NUMBERS,
  type OverloadPatterns,
  SCALARS,
  SIGNED,
} from "./overload-patterns.ts";

const UNARY = "gen<T> -> gen<T>";
const BINARY = "gen<T>, gen<T> -> gen<T>";
const COMPARISON = "gen<T>, gen<T> -> gen<bool>";
const SHIFT: OverloadPatterns = [INTEGERS, "gen<T>, gen<u32> -> gen<T>"];
const ARITHMETIC: OverloadPatterns = [
  NUMBERS,
  BINARY,
  "vecN<T>, T -> vecN<T>",
  "T, vecN<T> -> vecN<T>",
];
const MATRIX_SUM: OverloadPatterns = [FLOATS, "matCxR<T>, matCxR<T> -> matCxR<T>"];
const MATRIX_PRODUCT: OverloadPatterns = [
  FLOATS,
  "matCxR<T>, vecC<T> -> vecR<T>",
  "vecR<T>, matCxR<T> -> vecC<T>",
  "matCxR<T>, matKxC<T> -> matKxR<T>",
  "matCxR<T>, T -> matCxR<T>",
  "T, matCxR<T> -> matCxR<T>",
];

function createOperator(name: string, ...rows: OverloadPatterns[]): Builtin {
  return { name, constant: true, ...createOverloadSet(rows) };
}

export const UNARY_OPERATORS: Readonly<Record<"-" | "!" | "~", Builtin>> = {
  "-": createOperator("negate", [SIGNED, UNARY]),
  "!": createOperator("!", [BOOLEANS, UNARY]),
  "~": createOperator("~", [INTEGERS, UNARY]),
};

export const BINARY_OPERATORS: Readonly<Record<BinaryOperator, Builtin>> = {
  "+": createOperator("+", ARITHMETIC, MATRIX_SUM),
  "-": createOperator("-", ARITHMETIC, MATRIX_SUM),
  "*": createOperator("*", ARITHMETIC, MATRIX_PRODUCT),
  "/": createOperator("/", ARITHMETIC),
  "%": createOperator("%", ARITHMETIC),
  "&": createOperator("&", [INTEGERS, BINARY], [BOOLEANS, BINARY]),
  "|": createOperator("|", [INTEGERS, BINARY], [BOOLEANS, BINARY]),
  "^": createOperator("^", [INTEGERS, BINARY]),
  "<<": createOperator("<<", SHIFT),
  ">>": createOperator(">>", SHIFT),
  "==": createOperator("==", [SCALARS, COMPARISON]),
  "!=": createOperator("!=", [SCALARS, COMPARISON]),
  "<": createOperator("<", [NUMBERS, COMPARISON]),
  "<=": createOperator("<=", [NUMBERS, COMPARISON]),
  ">": createOperator(">", [NUMBERS, COMPARISON]),
  ">=": createOperator(">=", [NUMBERS, COMPARISON]),
  "&&": createOperator("&&", [BOOLEANS, "bool, bool -> bool"]),
  "||": createOperator("||", [BOOLEANS, "bool, bool -> bool"]),
};
