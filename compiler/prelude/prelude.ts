/**
 * Access to the prelude's declarations. The prelude is fully validated when the package is built,
 * so a declaration is only type-checked here: lazily on first use, once per process.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { PRELUDE_ENTRIES } from "../../prelude/generated/declarations.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { createSource, type Source, type Span } from "../diagnostics/source.ts";
import type { FunctionDeclaration, ModuleDeclaration, WgslModule } from "../wgsl/ast.ts";
import { typeCheckModule } from "../wgsl/check/check.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { parseWgsl } from "../wgsl/syntax/parse.ts";

const PRELUDE_FILE = "<prelude>";
const GENERATED_FILE = "<generated>";

const entriesByName = new Map(PRELUDE_ENTRIES.map((entry) => [entry.name, entry]));
const checkedDeclarations = new Map<string, ModuleDeclaration>();
const signatures = new Map<string, FunctionDeclaration>();

/** The prelude names that user code may reference. */
export const PUBLIC_NAMES: ReadonlySet<string> = new Set(
  PRELUDE_ENTRIES.filter(({ topic }) => topic).map(({ name }) => name),
);

/** Returns the name, without its suffix, of the prelude file that declares the public `name`. */
export function getPreludeTopic(name: string): string | undefined {
  return entriesByName.get(name)?.topic;
}

export const FULL_PRELUDE_ENVIRONMENT: CheckerEnvironment = {
  lookup: (name) => (entriesByName.has(name) ? getPreludeDeclaration(name) : undefined),
  listNames: () => entriesByName.keys(),
};

/** Returns the checked declaration of `name`, public or internal. `name` must be in the prelude. */
export function getPreludeDeclaration(name: string): ModuleDeclaration {
  return getOrInsertComputed(checkedDeclarations, name, () =>
    checkSingleDeclaration(createSource(PRELUDE_FILE, entriesByName.get(name)?.code ?? name)),
  );
}

/** Returns a stub with the signature of the prelude function `name`, without its dependencies. */
export function getPreludeSignature(name: string): FunctionDeclaration {
  return getOrInsertComputed(signatures, name, () => {
    const code = entriesByName.get(name)?.code.replace(/-> (\w+) \{.*/s, "-> $1 { return $1(); }");
    return generateDeclaration(code ?? name) as FunctionDeclaration;
  });
}

/** Parses and checks compiler-generated `code`, which may reference any prelude name. */
export function generateDeclaration(code: string): ModuleDeclaration {
  return checkSingleDeclaration(createSource(GENERATED_FILE, code));
}

export function isInPrelude({ source }: Span): boolean {
  return source.file === PRELUDE_FILE;
}

/** Whether the span is in user code: a shader or a file that it imports. */
export function isUserCode({ source }: Span): boolean {
  return source.file !== PRELUDE_FILE && source.file !== GENERATED_FILE;
}

function checkSingleDeclaration(source: Source): ModuleDeclaration {
  return checkInternalModule(source, FULL_PRELUDE_ENVIRONMENT).declarations[0] as ModuleDeclaration;
}

/** Parses and checks WGSL that ships with the package. Throws on an error, which is our bug. */
export function checkInternalModule(source: Source, environment?: CheckerEnvironment): WgslModule {
  const report: DiagnosticCallback = (_, { message }) => {
    throw new Error(
      `Internal error: invalid built-in WGSL in ${source.file}: ${message}\n${source.text}`,
    );
  };
  const module = parseWgsl(source, report);
  typeCheckModule(module, report, environment);
  return module;
}
