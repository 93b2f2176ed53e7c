/** Prints statements. Omits unreachable statements and those with no runtime effect. */

import { canFallThrough, canReachNextIteration } from "../analysis/reachability.ts";
import type {
  BlockStatement,
  ForStatement,
  IfStatement,
  LoopStatement,
  Statement,
  SwitchStatement,
  VariableDeclaration,
} from "../ast.ts";
import { isInteger, VOID } from "../types.ts";
import { getRangeCheckWorkaround, printAttributes, printExpression } from "./expressions.ts";
import { printSavedIndices } from "./pointer-arguments.ts";
import type { Printer } from "./printer.ts";
import { printType } from "./types.ts";

/** `printTail` returns code to append after the statements, within the block's scope. */
export function printBlock(
  printer: Printer,
  block: BlockStatement,
  printTail?: () => string,
): string {
  const { localCount } = printer;
  let code = `${printAttributes(printer, block.attributes)}{`;
  for (const statement of block.statements) {
    code += printer.options.markStatement?.(statement) ?? "";
    code += printStatement(printer, statement);
    if (canFallThrough(statement)) continue;
    // naga requires a final `return`, even after a loop that exits only by returning.
    if ((statement.kind === "loop" || statement.kind === "for") && printer.returnType !== VOID) {
      code += `return ${printType(printer, printer.returnType)}();`;
    }
    break;
  }
  code += printTail?.() ?? "";
  printer.localCount = localCount;
  return `${code}}`;
}

function printStatement(printer: Printer, statement: Statement): string {
  switch (statement.kind) {
    case "block":
      return printBlock(printer, statement);
    case "if":
      return printAttributes(printer, statement.attributes) + printIf(printer, statement);
    case "switch":
      return printAttributes(printer, statement.attributes) + printSwitch(printer, statement);
    case "loop":
      return printAttributes(printer, statement.attributes) + printLoop(printer, statement);
    case "for":
      return printAttributes(printer, statement.attributes) + printForLoop(printer, statement);
    case "let":
      return `${printSavedIndices(printer, statement.initializer)}${printLocal(printer, statement)};`;
    case "while": {
      const head = prependKeyword("while", printExpression(printer, statement.condition));
      return (
        printAttributes(printer, statement.attributes) + head + printBlock(printer, statement.body)
      );
    }
    default: {
      const code = printSimpleStatement(printer, statement);
      return code === "" ? "" : `${code};`;
    }
  }
}

/** The result excludes the trailing `;`. */
function printSimpleStatement(printer: Printer, statement: Statement | undefined): string {
  switch (statement?.kind) {
    case "let":
    case "var":
      return printLocal(printer, statement);
    case "assignment": {
      const { target, operator = "", value } = statement;
      // naga would convert the constant to a concrete type, which can overflow.
      if (!target && value.stage === "const") return "_=0";
      const left = target ? printExpression(printer, target) : "_";
      return `${left}${operator}=${getRangeCheckWorkaround(operator, value)}${printExpression(printer, value)}`;
    }
    case "increment":
      return printExpression(printer, statement.target) + statement.operator;
    case "call-statement":
      return printExpression(printer, statement.call);
    case "return":
      return statement.value
        ? prependKeyword("return", printExpression(printer, statement.value))
        : "return";
    case "break-if":
      return prependKeyword("break if", printExpression(printer, statement.condition));
    case "break":
    case "continue":
    case "discard":
      return statement.kind;
    default:
      return "";
  }
}

function printLocal(printer: Printer, variable: VariableDeclaration): string {
  const { kind, type, initializer } = variable;
  // Tint on Vulkan and older naga zero an uninitialized `var` only in a loop's first iteration.
  const value = initializer
    ? printExpression(printer, initializer)
    : `${printType(printer, type)}()`;
  // naga propagates a constant `let` into a divisor, shift count or index, and range-checks it.
  const isConstantInteger =
    initializer?.value !== undefined && isInteger(type.kind === "vector" ? type.element : type);
  return `${isConstantInteger ? "var" : kind} ${printer.declareLocal(variable)}=${value}`;
}

function printIf(printer: Printer, { condition, consequent, alternate }: IfStatement): string {
  const code =
    prependKeyword("if", printExpression(printer, condition)) + printBlock(printer, consequent);
  if (!alternate) return code;
  if (alternate.kind === "if") return `${code}else ${printIf(printer, alternate)}`;
  return `${code}else${printBlock(printer, alternate)}`;
}

function printSwitch(
  printer: Printer,
  { selector, bodyAttributes, clauses }: SwitchStatement,
): string {
  let code = prependKeyword("switch", printExpression(printer, selector));
  code += `${printAttributes(printer, bodyAttributes)}{`;
  for (const { selectors, body } of clauses) {
    const selectorList = selectors
      .map((caseSelector) =>
        caseSelector === "default" ? caseSelector : printExpression(printer, caseSelector),
      )
      .join();
    code +=
      (selectorList === "default" ? selectorList : prependKeyword("case", selectorList)) +
      printBlock(printer, body);
  }
  return `${code}}`;
}

function printLoop(printer: Printer, { body, continuing }: LoopStatement): string {
  const printTail = (): string =>
    continuing && canReachNextIteration(body) ? `continuing${printBlock(printer, continuing)}` : "";
  return `loop${printBlock(printer, body, printTail)}`;
}

function printForLoop(printer: Printer, loop: ForStatement): string {
  const { initializer, condition, update, body } = loop;
  const { localCount } = printer;
  const maxCount = printer.options.getIterationGuard?.(loop);
  const counter = maxCount === undefined ? "" : printer.getLocalName(printer.localCount++);
  const prologue =
    (counter && `var ${counter}=0;`) +
    (initializer?.kind === "let" ? printSavedIndices(printer, initializer.initializer) : "");
  const initializerCode = printSimpleStatement(printer, initializer);
  const conditionCode = condition ? printExpression(printer, condition) : "";
  const head = `for(${initializerCode};${conditionCode};${printSimpleStatement(printer, update)})`;
  const block = printBlock(printer, body);
  const code =
    head + (counter ? `{if ${counter}==${maxCount}{break;}${counter}++;${block}}` : block);
  printer.localCount = localCount;
  return prologue === "" ? code : `{${prologue}${code}}`;
}

function prependKeyword(keyword: string, code: string): string {
  return "(!-*~".includes(code.charAt(0)) ? keyword + code : `${keyword} ${code}`;
}
