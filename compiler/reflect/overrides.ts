/**
 * A device evaluates `override` expressions only on pipeline creation, and then applies the rules
 * for constants. A module with overrides is therefore validated again, with each as a `const`.
 */

import { type DiagnosticCallback, ignoreDiagnostic, isError } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import type { Identifier, VariableDeclaration, WgslModule } from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { parseWgsl } from "../wgsl/syntax/parse.ts";
import { formatType, INVALID } from "../wgsl/types.ts";
import { validateModule } from "../wgsl/validate.ts";
import * as messages from "./messages.ts";

/**
 * Returns the validated module with each override replaced by its default, as in a pipeline created
 * without `constants`. Returns `module` itself if it has no overrides or one lacks a default.
 */
export function resolveOverrides(
  module: WgslModule,
  environment: CheckerEnvironment,
  report: DiagnosticCallback,
): WgslModule {
  const overrides = module.declarations.filter(
    (declaration): declaration is VariableDeclaration => declaration.kind === "override",
  );
  const withoutDefault = overrides.filter(({ initializer }) => !initializer);
  for (const { name } of withoutDefault) report(name, messages.missingOverrideDefault(name.text));
  if (overrides.length === 0 || withoutDefault.length > 0) return module;

  const reparsed = parseWgsl(module.source, ignoreDiagnostic);
  const declarations = reparsed.declarations.map((declaration, index) =>
    declaration.kind === "override"
      ? toConstant(declaration, module.declarations[index] as VariableDeclaration)
      : declaration,
  );
  const resolved = { ...reparsed, declarations };
  const reportErrors: DiagnosticCallback = (span, message) => {
    if (isError(message)) report(span, messages.addOverrideContext(message));
  };
  validateModule(resolved, reportErrors, environment);
  return resolved;
}

/** Adds an explicit type: a `const` stays abstract where an `override` is concretized. */
function toConstant(
  override: VariableDeclaration,
  checked: VariableDeclaration,
): VariableDeclaration {
  const annotation = override.annotation ?? createTypeName(override.name, formatType(checked.type));
  return { ...override, kind: "const", attributes: [], annotation };
}

/** Returns an unchecked reference to the predeclared type `name`. */
function createTypeName({ source, start, end }: Span, name: string): Identifier {
  return {
    kind: "identifier",
    source,
    start,
    end,
    name,
    templateArgs: undefined,
    type: INVALID,
    stage: "runtime",
    value: undefined,
    view: undefined,
    target: undefined,
  };
}
