/**
 * The notation of the overload tables. A pattern resembles a WGSL signature:
 * `vecN<T>, T -> vecN<T>`. `T` ranges over a `ScalarSet`. `gen<T>` is `T` or `vecN<T>`, and
 * `frexp<T>` and `modf<T>` are the result structs of those builtins for `gen<T>`. The sizes `N`,
 * `C`, `R` and `K` are inferred from the arguments, so a pattern yields one candidate per scalar
 * type. A pattern is parsed only when a call needs it.
 */

import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  BOOL,
  F16,
  F32,
  getMatrixType,
  getScalarOrVectorType,
  getVectorType,
  I32,
  type ScalarType,
  type Type,
  U32,
  type VectorWidth,
  VOID,
} from "../types.ts";
import type { OverloadSet, OverloadSignature } from "./builtin.ts";
import { getResultStruct } from "./result-structs.ts";

/** The types that `T` ranges over, ordered by conversion rank, so the first match is the best. */
interface ScalarSet {
  readonly types: readonly ScalarType[];
  /** A plural noun for hints, such as "floats". */
  readonly description: string;
}

export const FLOATS: ScalarSet = { types: [ABSTRACT_FLOAT, F32, F16], description: "floats" };
export const INTEGERS: ScalarSet = { types: [ABSTRACT_INT, I32, U32], description: "integers" };
export const CONCRETE_INTEGERS: ScalarSet = { types: [I32, U32], description: "integers" };
export const CONCRETE_NUMBERS: ScalarSet = { types: [I32, U32, F32, F16], description: "numbers" };
export const NUMBERS: ScalarSet = {
  types: [...INTEGERS.types, ...FLOATS.types],
  description: "numbers",
};
export const SIGNED: ScalarSet = {
  types: [ABSTRACT_INT, I32, ...FLOATS.types],
  description: "floats or signed integers",
};
export const SCALARS: ScalarSet = {
  types: [...NUMBERS.types, BOOL],
  description: "numbers or booleans",
};
export const BOOLEANS: ScalarSet = { types: [BOOL], description: "booleans" };
export const F32_ONLY: ScalarSet = { types: [F32], description: "floats" };

export type OverloadPatterns = readonly [scalars: ScalarSet, ...forms: string[]];

const FIXED_SCALARS: Readonly<Record<string, ScalarType>> = {
  bool: BOOL,
  i32: I32,
  u32: U32,
  f32: F32,
};

/** `N` is absent when no argument is a vector. */
type SizeBindings = Readonly<Record<string, VectorWidth | undefined>>;

function inferSizes(args: readonly Type[]): SizeBindings {
  const vector = args.find((arg) => arg.kind === "vector");
  const matrices = args.filter((arg) => arg.kind === "matrix");
  const [first, second] = matrices;
  return {
    2: 2,
    3: 3,
    4: 4,
    N: vector?.width,
    C: first?.columns,
    R: first?.rows,
    K: second?.columns,
  };
}

function resolveScalar(name: string, scalar: ScalarType): ScalarType {
  // The exponent is abstract only if the float argument is abstract.
  if (name === "exponent") return scalar === ABSTRACT_FLOAT ? ABSTRACT_INT : I32;
  return FIXED_SCALARS[name] ?? scalar;
}

function instantiateTerm(term: string, scalar: ScalarType, sizes: SizeBindings): Type {
  if (term === "void") return VOID;
  const [shape = "", inner] = term.split(/[<>]/);
  const element = resolveScalar(inner ?? shape, scalar);
  if (inner === undefined) return element;
  const getSize = (index: number): VectorWidth => sizes[shape.charAt(index)] ?? 2;
  if (shape.startsWith("vec")) return getVectorType(getSize(3), element);
  if (shape.startsWith("mat")) return getMatrixType(getSize(3), getSize(5), element);
  const generic = getScalarOrVectorType(element, sizes.N ?? 1);
  return shape === "frexp" || shape === "modf" ? getResultStruct(shape, generic) : generic;
}

function parsePattern(pattern: string): { parameters: string[]; result: string } {
  const [parameters = "", result = ""] = pattern.split(/ ?-> /);
  return { parameters: parameters === "" ? [] : parameters.split(", "), result };
}

function* generateCandidates(
  rows: readonly OverloadPatterns[],
  args: readonly Type[],
): Generator<OverloadSignature> {
  const sizes = inferSizes(args);
  for (const [scalars, ...patterns] of rows) {
    const matching = patterns
      .map(parsePattern)
      .filter(({ parameters }) => parameters.length === args.length);
    for (const scalar of scalars.types) {
      for (const { parameters, result } of matching) {
        yield {
          parameters: parameters.map((term) => instantiateTerm(term, scalar, sizes)),
          result: instantiateTerm(result, scalar, sizes),
        };
      }
    }
  }
}

const ARITY_LABELS = ["no arguments", "one argument", "two arguments", "three arguments"];

function describePatterns([scalars, ...patterns]: OverloadPatterns): string {
  const { parameters } = parsePattern(patterns[0] as string);
  if (parameters.length === 0) return "no arguments";
  if (parameters.every((term) => term === "gen<T>")) {
    const sameTypeSuffix = parameters.length > 1 ? " of the same type" : "";
    return `${ARITY_LABELS[parameters.length]}${sameTypeSuffix}: ${scalars.description}, or vectors of them`;
  }
  const formatted = patterns
    .filter((pattern) => !pattern.includes("exponent"))
    .map((pattern) => `\`(${parsePattern(pattern).parameters.join(", ")})\``)
    .join(" or ")
    .replace(/gen<(\w+)>/g, "$1 or vecN<$1>");
  return /\bT\b/.test(formatted)
    ? `${formatted}, with ${scalars.description} for \`T\``
    : formatted;
}

/** Creates the overload set that the patterns in `rows` describe. */
export function createOverloadSet(rows: readonly OverloadPatterns[]): OverloadSet {
  return {
    getCandidates: (args) => generateCandidates(rows, args),
    describeUsage: () => rows.map(describePatterns).join("; or "),
  };
}
