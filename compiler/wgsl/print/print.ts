/**
 * Prints a type-checked AST as minified WGSL.
 *
 * Printing starts at the root declarations, and every other declaration is named and queued at its
 * first use. This removes dead code and makes the output independent of comments, whitespace, names
 * and declaration order. Const-expressions are folded to values of concrete types, because browsers
 * differ in how they evaluate them.
 */

import type { Directive, ModuleDeclaration, WgslModule } from "../ast.ts";
import { getShaderStage } from "../check/stages.ts";
import { printDeclaration } from "./declarations.ts";
import { printFilter } from "./expressions.ts";
import { type PrintedDeclaration, Printer, type PrintOptions } from "./printer.ts";

export type { PrintedDeclaration, PrintOptions };

/** Prints `roots` in order, then their transitive dependencies, except foreign declarations. */
export function printDeclarations(
  roots: readonly ModuleDeclaration[],
  options: PrintOptions,
): PrintedDeclaration[] {
  // A generated name can collide with a preserved name found later. The retry knows all of them.
  const preservedNames = new Set<string>();
  for (;;) {
    const printer = new Printer(options, preservedNames);
    const printed = printFromRoots(printer, roots);
    if (!printer.hasNameCollision()) return printed;
  }
}

function printFromRoots(
  printer: Printer,
  roots: readonly ModuleDeclaration[],
): PrintedDeclaration[] {
  const printed: PrintedDeclaration[] = [];
  for (const root of roots) printer.getPrintedName(root);
  for (const declaration of printer.queue) {
    const { code, uses } =
      printer.hoisted.get(declaration) ??
      printer.captureFragment(() => printDeclaration(printer, declaration));
    printed.push({ declaration, code, uses });
  }
  return printed;
}

/** Prints the directives, entry points and overrides of `module`, and their dependencies. */
export function printModule(module: WgslModule): string {
  const roots = module.declarations.filter(isEntryPointOrOverride);
  roots.sort((a, b) => (a.name.text < b.name.text ? -1 : 1));
  const printed = printDeclarations(roots, { shouldPreserveName: isEntryPointOrOverride });
  return printDirectives(module.directives) + printed.map(({ code }) => code).join("");
}

/** Omits `requires`: a browser with the feature does not need it, and one without rejects it. */
export function printDirectives(directives: readonly Directive[]): string {
  const printed = directives.map((directive) => {
    if (directive.kind === "diagnostic") return `diagnostic(${printFilter(directive.filter)});`;
    return directive.kind === "enable"
      ? `enable ${directive.names.map(({ text }) => text).join()};`
      : "";
  });
  return printed.join("");
}

function isEntryPointOrOverride(declaration: ModuleDeclaration): boolean {
  return declaration.kind === "function"
    ? getShaderStage(declaration) !== undefined
    : declaration.kind === "override";
}
