/**
 * Rejects valid WGSL that Firefox's compiler (naga) does not support and the printer cannot
 * rewrite. Only functions reachable from an entry point are checked, since no others are emitted.
 */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type { Attribute, WgslModule } from "../ast.ts";
import { getShaderStage } from "../check/stages.ts";
import { hasExtension } from "../extensions.ts";
import { type AstNode, walkAst } from "../walk.ts";
import { sortCalleesFirst } from "./call-graph.ts";
import { PORTABILITY } from "./messages.ts";

/** Requires `module` to be type-checked and free of errors. */
export function checkPortability({ declarations }: WgslModule, report: DiagnosticCallback): void {
  const functions = declarations.filter((declaration) => declaration.kind === "function");
  for (const declaration of sortCalleesFirst(functions.filter(getShaderStage))) {
    const { parameters, body } = declaration;
    const isUnrestricted = hasExtension(declaration, "unrestricted_pointer_parameters");
    for (const { name, annotation, type } of isUnrestricted ? [] : parameters) {
      if (type.kind !== "pointer" || type.space === "function" || type.space === "private")
        continue;
      report(annotation, PORTABILITY.unsupportedPointerParameter(name.text, type.space));
    }
    walkAst(body, (node) => {
      for (const attribute of getStatementAttributes(node))
        report(attribute, PORTABILITY.unsupportedStatementFilter());
    });
  }
}

/** The only attribute that a statement can have is `@diagnostic`. */
function getStatementAttributes(node: AstNode): readonly Attribute[] {
  if (node.kind === "switch") return [...node.attributes, ...node.bodyAttributes];
  return "attributes" in node ? node.attributes : [];
}
