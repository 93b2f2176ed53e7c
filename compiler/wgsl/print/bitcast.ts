/**
 * Prints a bitcast between `f16` vectors and 32-bit types with the packing builtins, because naga
 * supports only bitcasts that keep the component count.
 */

import type { CallExpression, Expression } from "../ast.ts";
import {
  F16,
  getScalarOrVectorType,
  getScalarType,
  getVectorWidth,
  type Type,
  U32,
} from "../types.ts";
import { printExpression } from "./expressions.ts";
import type { Printer } from "./printer.ts";
import { printType } from "./types.ts";

export function isPackingBitcast({ calleeKind, callee, type, args }: CallExpression): boolean {
  if (calleeKind !== "builtin" || callee.name !== "bitcast") return false;
  return getVectorWidth(type) !== getVectorWidth((args[0] as Expression).type);
}

/** Prints a call to a generated function, so that the argument is evaluated once. */
export function printPackingBitcast(printer: Printer, { type, args }: CallExpression): string {
  const argument = args[0] as Expression;
  const fragment = printer.captureFragment(() => {
    const name = printer.getLocalName(0);
    const value =
      getScalarType(type) === F16
        ? printUnpacking(printer, name, argument.type, type)
        : printPacking(printer, name, type);
    return `(${name}:${printType(printer, argument.type)})->${printType(printer, type)}{return ${value};}`;
  });
  return `${printer.hoistFunction(fragment, type)}(${printExpression(printer, argument)})`;
}

function printPacking(printer: Printer, name: string, result: Type): string {
  const packPair = (pair: string): string => `pack2x16float(vec2f(${pair}))`;
  const words =
    result.kind === "scalar"
      ? packPair(name)
      : `vec2u(${packPair(`${name}.xy`)},${packPair(`${name}.zw`)})`;
  return `bitcast<${printType(printer, result)}>(${words})`;
}

function printUnpacking(printer: Printer, name: string, source: Type, result: Type): string {
  const wordType = getScalarOrVectorType(U32, getVectorWidth(source));
  const words = `bitcast<${printType(printer, wordType)}>(${name})`;
  const floats =
    source.kind === "scalar"
      ? `unpack2x16float(${words})`
      : `vec4f(unpack2x16float(${words}.x),unpack2x16float(${words}.y))`;
  return `${printType(printer, result)}(${floats})`;
}
