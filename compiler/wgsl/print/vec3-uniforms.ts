/**
 * Prints a uniform whose whole type is a `vec3`, which is reported to fail in Safari, as a struct
 * of three scalars. A struct with one `vec3` member would be padded to 16 bytes; this one keeps the
 * vector's size, so the same buffers can be bound.
 *
 * A use of the variable becomes a vector constructor, which has no address. Uniforms are immutable,
 * so every pointer to a uniform `vec3` is printed as the value that it points to.
 */

import type { Declaration, UnaryExpression, VariableDeclaration } from "../ast.ts";
import { formatType, type Type, type VectorType } from "../types.ts";
import type { Printer } from "./printer.ts";
import { createSyntheticAlias } from "./synthetic-nodes.ts";

const MEMBER_NAMES = ["x", "y", "z"];

function isVec3(type: Type): boolean {
  return type.kind === "vector" && type.width === 3;
}

export function isVec3Uniform(declaration: Declaration): boolean {
  return (
    declaration.kind === "var" && declaration.view?.space === "uniform" && isVec3(declaration.type)
  );
}

export function isVec3UniformPointer(type: Type): boolean {
  return type.kind === "pointer" && type.space === "uniform" && isVec3(type.element);
}

/** Whether `unary` is the `&` or `*` of a pointer that is printed as its value. */
export function isElidedPointerOperation({ type, operand }: UnaryExpression): boolean {
  return isVec3UniformPointer(type) || isVec3UniformPointer(operand.type);
}

/** Declares the struct that replaces the type of `variable`, and returns its name. */
export function printWrapperType(printer: Printer, { type }: VariableDeclaration): string {
  const element = formatType((type as VectorType).element);
  const body = `{${MEMBER_NAMES.map((member) => `${member}:${element}`).join()}}`;
  const struct = printer.hoistDeclaration(body, (name) => ({
    declaration: createSyntheticAlias(name, type),
    code: `struct ${name}${body}`,
    uses: new Set(),
  }));
  return printer.useDeclaration(struct);
}

/** Prints the vector that the wrapped `variable` holds. */
export function printWrappedValue(printer: Printer, variable: Declaration): string {
  const name = printer.useDeclaration(variable);
  return `${formatType(variable.type)}(${MEMBER_NAMES.map((member) => `${name}.${member}`).join()})`;
}
