/** Helpers that parse, check and print WGSL, for tests of the passes after the checker. */

import { readdirSync, readFileSync } from "node:fs";
import { DiagnosticCollector, isError } from "../../compiler/diagnostics/collector.ts";
import { createSource } from "../../compiler/diagnostics/source.ts";
import type { WgslModule } from "../../compiler/wgsl/ast.ts";
import { typeCheckModule } from "../../compiler/wgsl/check/check.ts";
import type { CheckerEnvironment } from "../../compiler/wgsl/check/environment.ts";
import { printDeclarations, printDirectives } from "../../compiler/wgsl/print/print.ts";
import { parseWgsl } from "../../compiler/wgsl/syntax/parse.ts";

export { WITH_EXTENSIONS } from "../../compiler/check-wgsl.ts";

/** Throws if `text` has a syntax or type error. */
export function parseAndCheck(
  text: string,
  environment?: CheckerEnvironment,
  file = "test.wgsl",
): WgslModule {
  const collector = new DiagnosticCollector();
  const module = parseWgsl(createSource(file, text), collector.report);
  if (!collector.hasErrors()) typeCheckModule(module, collector.report, environment);
  const error = collector.all.find(isError);
  if (error) throw new Error(`${error.message}\n${text}`);
  return module;
}

/** Prints every declaration, including unused ones, so that dead code is tested too. */
export function printAllDeclarations(text: string, environment?: CheckerEnvironment): string {
  const { directives, declarations } = parseAndCheck(text, environment);
  const printed = printDeclarations(declarations, {});
  return printDirectives(directives) + printed.map(({ code }) => code).join("");
}

/** Returns the text of each `.wgsl` file in `fixtures/<directory>/`, by file name. */
export function readFixtures(directory: string): Map<string, string> {
  const url = new URL(`../../fixtures/${directory}/`, import.meta.url);
  const names = readdirSync(url).filter((name) => name.endsWith(".wgsl"));
  return new Map(names.sort().map((name) => [name, readFileSync(new URL(name, url), "utf8")]));
}
