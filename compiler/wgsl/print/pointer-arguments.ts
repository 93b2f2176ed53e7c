/**
 * Prints calls that pass a pointer to a member, element or column, on which naga's SPIR-V writer
 * fails. Such a call goes through a generated adapter function, which takes a pointer to the whole
 * variable and the dynamic indices, copies the part to a temporary, calls the callee, and copies
 * the temporary back if the callee writes it. WGSL's aliasing rules make the copy unobservable.
 */

import { getParameterAccess } from "../analysis/aliasing.ts";
import { getCallee } from "../analysis/call-graph.ts";
import type {
  CallExpression,
  Expression,
  FunctionDeclaration,
  IndexAccess,
  MemberAccess,
  MemoryView,
  Parameter,
} from "../ast.ts";
import { getPointeeType, getPointerType, type Type, VOID } from "../types.ts";
import { printExpression, printIndex, printMemberName, protectLessThan } from "./expressions.ts";
import type { Printer } from "./printer.ts";
import { createSyntheticVariable } from "./synthetic-nodes.ts";
import { printType } from "./types.ts";

type AccessPath = readonly (MemberAccess | IndexAccess)[];

/** The parts of an adapter function. */
interface Adapter {
  readonly parameters: string[];
  copyIn: string;
  copyOut: string;
  localCount: number;
}

/**
 * Returns the accesses that lead from the root variable of `pointer` to its pointee, through any
 * `let`s. Empty unless `pointer` is a pointer in the `function` or `private` address space.
 */
function getAccessPath(pointer: Expression): AccessPath {
  const { type } = pointer;
  if (type.kind !== "pointer" || (type.space !== "function" && type.space !== "private")) return [];
  const path: (MemberAccess | IndexAccess)[] = [];
  for (let current = pointer; ;) {
    if (current.kind === "member" || current.kind === "index") {
      path.unshift(current);
      current = current.base;
    } else if (current.kind === "unary") current = current.operand;
    else if (current.kind === "identifier" && current.target?.kind === "let")
      current = current.target.initializer as Expression;
    else return path;
  }
}

function getDynamicIndices(pointer: Expression): Expression[] {
  return getAccessPath(pointer).flatMap((access) =>
    access.kind === "index" && access.index.value === undefined ? [access.index] : [],
  );
}

/** Whether `argument` points to a part of a variable. */
export function isInteriorPointer(argument: Expression): boolean {
  return getAccessPath(argument).length > 0;
}

/** Returns the dynamic indices of all the pointers that `caller` passes to functions. */
export function findArgumentIndices(caller: FunctionDeclaration): Set<Expression> {
  return new Set(
    caller.calls.filter(getCallee).flatMap(({ args }) => args.flatMap(getDynamicIndices)),
  );
}

/**
 * Returns the statements that must precede a `let` with this `initializer`. If it is a pointer that
 * is later an argument, they save its dynamic indices, which must be evaluated here and only once.
 */
export function printSavedIndices(printer: Printer, initializer: Expression | undefined): string {
  let code = "";
  for (const index of initializer ? getDynamicIndices(initializer) : []) {
    if (!printer.argumentIndices.has(index) || printer.savedIndices.has(index)) continue;
    const value = printExpression(printer, index);
    const name = printer.getLocalName(printer.localCount++);
    printer.savedIndices.set(index, name);
    code += `let ${name}=${value};`;
  }
  return code;
}

export function printAdaptedCall(
  printer: Printer,
  call: CallExpression,
  callee: FunctionDeclaration,
): string {
  const adapter: Adapter = { parameters: [], copyIn: "", copyOut: "", localCount: 0 };
  const fragment = printer.captureFragment(() => {
    const calleeArgs = call.args.map((argument, index) =>
      isInteriorPointer(argument)
        ? addInteriorPointer(printer, adapter, argument, callee, index)
        : addParameter(printer, adapter, argument.type),
    );
    const calleeCall = `${printer.useDeclaration(callee)}(${calleeArgs.join()});`;
    const { parameters, copyIn, copyOut } = adapter;
    if (call.type === VOID) return `(${parameters.join()}){${copyIn}${calleeCall}${copyOut}}`;
    const result = printer.getLocalName(adapter.localCount);
    const body = `${copyIn}let ${result}=${calleeCall}${copyOut}return ${result};`;
    return `(${parameters.join()})->${printType(printer, call.type)}{${body}}`;
  });
  const args = call.args.flatMap((argument) => printAdapterArguments(printer, argument));
  return `${printer.hoistFunction(fragment, call.type)}(${args.join()})`;
}

/** Prints the arguments that replace `argument`, in the original evaluation order. */
function printAdapterArguments(printer: Printer, argument: Expression): string[] {
  if (!isInteriorPointer(argument))
    return [protectLessThan(argument, printExpression(printer, argument))];
  const { root } = argument.view as MemoryView;
  return [
    (root.kind === "parameter" ? "" : "&") + printer.useDeclaration(root),
    ...getDynamicIndices(argument).map((index) => printIndex(printer, index)),
  ];
}

/** Returns the name of the new parameter. */
function addParameter(printer: Printer, adapter: Adapter, type: Type): string {
  const name = printer.getLocalName(adapter.localCount++);
  adapter.parameters.push(`${name}:${printType(printer, type)}`);
  return name;
}

/** Adds the parameters and copies for `pointer`. Returns the address of its temporary. */
function addInteriorPointer(
  printer: Printer,
  adapter: Adapter,
  pointer: Expression,
  callee: FunctionDeclaration,
  parameterIndex: number,
): string {
  const { root, space, access } = pointer.view as MemoryView;
  const rootType = getPointerType(space, getPointeeType(root.type), access);
  let reference = `(*${addParameter(printer, adapter, rootType)})`;
  for (const step of getAccessPath(pointer)) {
    if (step.kind === "member") reference += `.${printMemberName(printer, step)}`;
    else if (step.index.value !== undefined) reference += `[${printIndex(printer, step.index)}]`;
    else reference += `[${addParameter(printer, adapter, step.index.type)}]`;
  }
  const type = getPointeeType(pointer.type);
  let temporary: string;
  if (space === "private") {
    // WGSL has no recursion, so all calls can share one temporary for each parameter.
    const key = `${printer.useDeclaration(callee)} ${parameterIndex}`;
    temporary = hoistPrivateVariable(printer, key, type);
  } else {
    temporary = printer.getLocalName(adapter.localCount++);
    adapter.copyIn += `var ${temporary}:${printType(printer, type)};`;
  }
  // An access that the callee does not make could conflict with another alias of the variable.
  const accessKind = getParameterAccess(callee, callee.parameters[parameterIndex] as Parameter);
  if (accessKind) adapter.copyIn += `${temporary}=${reference};`;
  if (accessKind === "write") adapter.copyOut += `${reference}=${temporary};`;
  return `&${temporary}`;
}

function hoistPrivateVariable(printer: Printer, key: string, type: Type): string {
  const { code, uses } = printer.captureFragment(() => printType(printer, type));
  const variable = printer.hoistDeclaration(key, (name) => ({
    declaration: createSyntheticVariable("var", name, type),
    code: `var<private>${name}:${code};`,
    uses,
  }));
  return printer.useDeclaration(variable);
}
