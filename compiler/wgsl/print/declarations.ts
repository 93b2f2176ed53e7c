/** Prints module-scope declarations. */

import type {
  ConstValue,
  FunctionDeclaration,
  MemoryView,
  ModuleDeclaration,
  StructDeclaration,
  VariableDeclaration,
} from "../ast.ts";
import { getShaderStage } from "../check/stages.ts";
import { printInlineConstant } from "./constants.ts";
import { printAttributes, printExpression } from "./expressions.ts";
import { getMinifiedMemberName } from "./names.ts";
import { findArgumentIndices } from "./pointer-arguments.ts";
import type { Printer } from "./printer.ts";
import { printBlock } from "./statements.ts";
import { printType } from "./types.ts";
import { isVec3Uniform, printWrapperType } from "./vec3-uniforms.ts";

export function printDeclaration(printer: Printer, declaration: ModuleDeclaration): string {
  const name = printer.getPrintedName(declaration);
  const attributes = printAttributes(printer, declaration.attributes);
  switch (declaration.kind) {
    case "function":
      return `${attributes}fn ${name}${printFunction(printer, declaration)}`;
    case "struct":
      return `struct ${name}{${printMembers(printer, declaration)}}`;
    case "alias":
      return `alias ${name}=${printType(printer, declaration.type)};`;
    case "const":
      return `const ${name}=${printInlineConstant(printer, declaration.initializer?.value as ConstValue, declaration.type)};`;
    default:
      return `${attributes}${printKeyword(declaration)}${name}${printInitializerOrType(printer, declaration)};`;
  }
}

function printFunction(printer: Printer, declaration: FunctionDeclaration): string {
  const { parameters, returnAnnotation, returnAttributes, type, body } = declaration;
  printer.localCount = 0;
  printer.returnType = type;
  const isEntryPoint = getShaderStage(declaration) !== undefined;
  const printedParameters = parameters.map((parameter) => {
    // A function that replaces an entry point shares its parameters, including their attributes.
    const attributes = isEntryPoint ? printAttributes(printer, parameter.attributes) : "";
    return `${attributes}${printer.declareLocal(parameter)}:${printType(printer, parameter.type)}`;
  });
  const result = returnAnnotation
    ? `->${printAttributes(printer, returnAttributes)}${printType(printer, type)}`
    : "";
  printer.argumentIndices = findArgumentIndices(declaration);
  printer.isInFunctionBody = true;
  const printedBody = printBlock(printer, body);
  printer.isInFunctionBody = false;
  return `(${printedParameters.join()})${result}${printedBody}`;
}

function printMembers(printer: Printer, declaration: StructDeclaration): string {
  const keepsNames = printer.shouldPreserveName(declaration);
  const members = declaration.members.map(({ attributes, name, type }, index) => {
    const printedName = keepsNames ? name.text : getMinifiedMemberName(index);
    return `${printAttributes(printer, attributes)}${printedName}:${printType(printer, type)}`;
  });
  return members.join();
}

/** A printed initializer has the variable's type, so the type is printed only if there is none. */
function printInitializerOrType(printer: Printer, variable: VariableDeclaration): string {
  const { type, initializer } = variable;
  if (isVec3Uniform(variable)) return `:${printWrapperType(printer, variable)}`;
  return initializer ? `=${printExpression(printer, initializer)}` : `:${printType(printer, type)}`;
}

function printKeyword({ kind, view }: VariableDeclaration): string {
  if (kind === "override") return "override ";
  const { space, access } = view as MemoryView;
  if (space === "handle") return "var ";
  return space === "storage" && access !== "read" ? `var<${space},${access}>` : `var<${space}>`;
}
