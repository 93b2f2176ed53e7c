/** Prints resolved types, so source aliases do not appear in the output. */

import type { Expression, VariableDeclaration } from "../ast.ts";
import { isAbstract } from "../builtins/conversions.ts";
import { type ArrayType, type BufferType, formatType, type Type } from "../types.ts";
import { printWithoutSuffix } from "./expressions.ts";
import type { CodeFragment, Printer } from "./printer.ts";
import { createSyntheticAlias } from "./synthetic-nodes.ts";
import { isVec3UniformPointer } from "./vec3-uniforms.ts";

/** In characters. A longer array type is hoisted to an alias, bounding its length and nesting. */
const MAX_INLINE_TYPE_LENGTH = 40;

export function printType(printer: Printer, type: Type): string {
  switch (type.kind) {
    case "struct":
      return type.declaration ? printer.useDeclaration(type.declaration) : type.name;
    case "array":
      return printer.insertFragment(printer.types.get(type) ?? printSizedType(printer, type));
    case "pointer": {
      if (isVec3UniformPointer(type)) return formatType(type.element);
      const access = type.space === "storage" && type.access !== "read" ? `,${type.access}` : "";
      return `ptr<${type.space},${printType(printer, type.element)}${access}>`;
    }
    case "buffer":
      return type.size === "runtime"
        ? "buffer"
        : printer.insertFragment(printer.types.get(type) ?? printSizedType(printer, type));
    case "texture":
      return formatType(type).replace(" ", "");
    default:
      return formatType(type);
  }
}

/** Prints a constructor name. Omits template arguments that WGSL has no syntax for. */
export function printConstructor(printer: Printer, type: Type): string {
  if (isNameableType(type) && !isAbstract(type)) return printType(printer, type);
  if (type.kind === "vector") return `vec${type.width}`;
  return type.kind === "matrix" ? `mat${type.columns}x${type.rows}` : "array";
}

/** Whether WGSL has syntax for `type`. It has none for the results of `frexp` and `modf`. */
export function isNameableType(type: Type): boolean {
  if (type.kind === "array") return isNameableType(type.element);
  return type.kind !== "struct" || type.declaration !== undefined;
}

function printSizedType(printer: Printer, type: ArrayType | BufferType): CodeFragment {
  const count = type.kind === "array" ? type.count : type.size;
  let fragment = printer.captureFragment(() => {
    const args = type.kind === "array" ? [printType(printer, type.element)] : [];
    if (count !== "runtime") args.push(printCount(printer, count));
    return `${type.kind}<${args.join()}>`;
  });
  // Each occurrence of an override-expression as an element count creates a distinct type.
  const needsAlias = typeof count === "object" && !isOverride(count);
  if (needsAlias || fragment.code.length > MAX_INLINE_TYPE_LENGTH) {
    fragment = printer.hoistFragment(fragment, (name) => createSyntheticAlias(name, type));
  }
  printer.types.set(type, fragment);
  return fragment;
}

function printCount(printer: Printer, count: number | object): string {
  if (typeof count === "number") return `${count}`;
  return isOverride(count)
    ? printer.useDeclaration(count)
    : `(${printWithoutSuffix(printer, count as Expression)})`;
}

function isOverride(count: object): count is VariableDeclaration {
  return "kind" in count && count.kind === "override";
}
