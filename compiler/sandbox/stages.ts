/** Rejects fragment-only operations in `vertex()`: derivatives, implicit LOD and the opaque scene. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { isUserCode } from "../prelude/prelude.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { CallExpression, FunctionDeclaration } from "../wgsl/ast.ts";
import * as messages from "./messages.ts";

/** The wrapper functions whose bindings only the fragment stage has. */
const SCENE_READERS = ["pl_depth_behind", "pl_screen_color", "pl_screen_depth", "pl_sun_shadow"];

export function isDerivative({ calleeKind, callee }: CallExpression): boolean {
  return calleeKind === "builtin" && /^(?:dpd[xy]|fwidth)/.test(callee.name);
}

/** Reports at the call in user code, even if the fragment-only operation is inside the prelude. */
export function checkVertexStage(vertex: FunctionDeclaration, report: DiagnosticCallback): void {
  const fragmentOnlyFunctions = new Set<FunctionDeclaration | undefined>();
  const isFragmentOnlyCall = (call: CallExpression): boolean =>
    isDerivative(call) ||
    fragmentOnlyFunctions.has(getCallee(call)) ||
    (call.callee.name === "textureSample" && call.calleeKind === "builtin") ||
    (SCENE_READERS.includes(call.callee.name) && !isUserCode(call));

  for (const declaration of sortCalleesFirst([vertex])) {
    const calls = declaration.calls.filter(isFragmentOnlyCall);
    if (!isUserCode(declaration)) {
      if (calls.length > 0) fragmentOnlyFunctions.add(declaration);
      continue;
    }
    const callerName = declaration === vertex ? undefined : declaration.name.text;
    for (const { callee } of calls)
      report(callee, messages.fragmentOnlyCall(callee.name, callerName));
  }
}
