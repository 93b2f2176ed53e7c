/**
 * The semantic rules of WGSL. Names are resolved first. Module-scope declarations are then checked
 * in dependency order, so the types and values of a declaration's dependencies are already known
 * and no check recurses into another declaration. Invalid code gets the type `INVALID`, which
 * propagates without further diagnostics, so that errors do not cascade. Diagnostics inside the
 * ranges where a syntax error makes the AST unreliable are suppressed.
 */

import { type DiagnosticCallback, runWithErrorLimit } from "../../diagnostics/collector.ts";
import type { ModuleDeclaration, WgslModule } from "../ast.ts";
import { getEnabledExtensions } from "../extensions.ts";
import { suppressCascadingErrors } from "../syntax/error-ranges.ts";
import type { CheckerContext } from "./context.ts";
import { checkDirectives } from "./directives.ts";
import type { CheckerEnvironment } from "./environment.ts";
import { checkFunction } from "./functions.ts";
import { resolveNames } from "./names.ts";
import { sortByDependencies } from "./order.ts";
import { checkPrivateMemory } from "./private-memory.ts";
import { checkImmediates, checkOverrideIds, checkResourceBindings } from "./resources.ts";
import { checkAssertion } from "./statements.ts";
import { checkAlias, checkStruct } from "./structs.ts";
import { checkVariable } from "./variables.ts";

/** Type-checks `module` and annotates its tree. The caller resolves imports into `environment`. */
export function typeCheckModule(
  module: WgslModule,
  report: DiagnosticCallback,
  environment?: CheckerEnvironment,
): void {
  runWithErrorLimit(suppressCascadingErrors(module, report), (limitedReport) =>
    runChecks(module, limitedReport, environment),
  );
}

function runChecks(
  module: WgslModule,
  report: DiagnosticCallback,
  environment?: CheckerEnvironment,
): void {
  const allowsExtensions = environment?.allowsExtensions ?? false;
  checkDirectives(module.directives, allowsExtensions, report);
  const extensions = getEnabledExtensions(module.directives, allowsExtensions);
  const context: CheckerContext = {
    report,
    environment,
    extensions,
    currentFunction: undefined,
    localBytes: 0,
    evaluating: true,
  };
  const dependencies = resolveNames(module, report, environment, extensions);
  const declarations = [...sortByDependencies(dependencies, report)];
  for (const declaration of declarations) checkDeclaration(context, declaration);
  for (const assertion of module.assertions) checkAssertion(context, assertion);
  checkOverrideIds(module.declarations, report);
  checkResourceBindings(declarations, report);
  checkPrivateMemory(declarations, report);
  if (allowsExtensions) checkImmediates(declarations, report);
}

function checkDeclaration(context: CheckerContext, declaration: ModuleDeclaration): void {
  switch (declaration.kind) {
    case "function":
      checkFunction(context, declaration);
      break;
    case "struct":
      checkStruct(context, declaration);
      break;
    case "alias":
      checkAlias(context, declaration);
      break;
    default:
      checkVariable(context, declaration);
  }
}
