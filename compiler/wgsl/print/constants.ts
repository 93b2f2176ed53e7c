/**
 * Prints folded constants. A long matrix, array or struct is hoisted to module scope, as are its
 * long elements, so output size depends on the number of distinct values, not of uses.
 */

import type { ConstValue } from "../ast.ts";
import { isAbstract, replaceLeafScalar } from "../builtins/conversions.ts";
import {
  ABSTRACT_FLOAT,
  F32,
  getElementType,
  getScalarType,
  type StructType,
  type Type,
} from "../types.ts";
import { printDigits, printScalar } from "./numbers.ts";
import type { Printer } from "./printer.ts";
import { createSyntheticVariable } from "./synthetic-nodes.ts";
import { isNameableType, printConstructor } from "./types.ts";

type ValueList = readonly ConstValue[];

const MAX_INLINE_CONSTANT_LENGTH = 40;
/** naga cannot evaluate `frexp` or `modf` in a `const`, so their results have a higher limit. */
const MAX_INLINE_CALL_LENGTH = 4000;
/** Replaces a fraction that `f32` rounding made 1: it is below 1, but rounds to 1 again. */
const ROUNDS_TO_ONE = 1 - 2 ** -26;

export function printConstant(printer: Printer, value: ConstValue, type: Type): string {
  if (type.kind === "scalar" || type.kind === "vector")
    return printInlineConstant(printer, value, type);
  let cached = printer.constants.get(value);
  if (cached?.type !== type) {
    let fragment = printer.captureFragment(() => printInlineConstant(printer, value, type));
    const { code } = fragment;
    const maxLength = isNameableType(type) ? MAX_INLINE_CONSTANT_LENGTH : MAX_INLINE_CALL_LENGTH;
    if (code.length > maxLength && !isZeroLiteral(code)) {
      fragment = printer.hoistFragment(fragment, (name) =>
        createSyntheticVariable("const", name, type),
      );
    }
    cached = { ...fragment, type };
    printer.constants.set(value, cached);
  }
  return printer.insertFragment(cached);
}

/** Prints `value` as a literal or a constructor call, without hoisting the outermost one. */
export function printInlineConstant(printer: Printer, value: ConstValue, type: Type): string {
  if (type.kind === "scalar") return printScalar(value, type);
  const parts = value as ValueList;
  if (type.kind === "struct" && !type.declaration) return printFrexpOrModf(printer, parts, type);
  const callee = printConstructor(printer, type);
  // An abstract type cannot be named, so its constructor infers it from the arguments.
  const isInferred = isAbstract(type);
  const args = getConstructorArguments(parts, type).map((part, index) => {
    const partType = type.kind === "matrix" ? type.element : getElementType(type, index);
    const omitsSuffix = partType.kind === "scalar" && !isInferred;
    return omitsSuffix ? printDigits(part, partType) : printConstant(printer, part, partType);
  });
  return `${callee}(${!isInferred && args.every(isZeroLiteral) ? "" : args.join()})`;
}

function getConstructorArguments(parts: ValueList, type: Type): ValueList {
  if (type.kind === "matrix") return (parts as readonly ValueList[]).flat();
  const isSplat = type.kind === "vector" && parts.every((part) => Object.is(part, parts[0]));
  return isSplat ? parts.slice(0, 1) : parts;
}

/**
 * The result of `frexp` or `modf` has no constructor, so this prints an equivalent call. An `f32`
 * argument is printed as an abstract float, since the recombined value may not fit in an `f32`.
 */
function printFrexpOrModf(
  printer: Printer,
  [fract, wholeOrExponent]: ValueList,
  type: StructType,
): string {
  const isModf = type.members[1]?.name === "whole";
  const combineParts = (a: ConstValue | undefined, b: ConstValue | undefined): ConstValue => {
    if (Array.isArray(a))
      return a.map((part, index) => combineParts(part, (b as ValueList)[index]));
    const fraction = Math.abs(Number(a)) === 1 ? Number(a) * ROUNDS_TO_ONE : Number(a);
    return isModf ? fraction + Number(b) : fraction * 2 * 2 ** (Number(b) - 1);
  };
  const part = getElementType(type);
  const argumentType = getScalarType(part) === F32 ? replaceLeafScalar(part, ABSTRACT_FLOAT) : part;
  return `${isModf ? "modf" : "frexp"}(${printInlineConstant(printer, combineParts(fract, wholeOrExponent), argumentType)})`;
}

function isZeroLiteral(code: string): boolean {
  return code === "0" || code === "false" || code.endsWith("()");
}
