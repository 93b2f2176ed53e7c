/**
 * Checks that a sized buffer is large enough for the views that a callee creates through a pointer
 * parameter, whose own type may have no size.
 */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type {
  CallExpression,
  Expression,
  FunctionDeclaration,
  MemoryView,
  WgslModule,
} from "../ast.ts";
import { getViewEnd } from "../check/buffer-views.ts";
import { getPointeeType } from "../types.ts";
import { getCallee, summarizeCalleesFirst } from "./call-graph.ts";
import { bufferTooSmall } from "./messages.ts";

/** The minimum size, in bytes, of each buffer that a function or its callees view. */
type RequiredSizes = Map<MemoryView["root"], number>;

const summaries = new WeakMap<FunctionDeclaration, RequiredSizes>();

/** Requires `module` to be type-checked and free of errors. */
export function checkBufferSizes({ declarations }: WgslModule, report: DiagnosticCallback): void {
  for (const declaration of declarations) {
    if (declaration.kind !== "function") continue;
    for (const call of declaration.calls) {
      for (const [argument, requiredSize] of listRequiredSizes(call)) {
        const buffer = getPointeeType(argument.type);
        if (
          buffer.kind === "buffer" &&
          typeof buffer.size === "number" &&
          buffer.size < requiredSize
        )
          report(argument, bufferTooSmall(call.callee.name, buffer.size, requiredSize));
      }
    }
  }
}

/** Returns each buffer pointer that `call` passes, with the size that the callee needs. */
function listRequiredSizes(call: CallExpression): [argument: Expression, size: number][] {
  const callee = getCallee(call);
  if (!callee) return call.view ? [[call.args[0] as Expression, getViewEnd(call)]] : [];
  return callee.parameters.flatMap((parameter, index) => {
    if (getPointeeType(parameter.type).kind !== "buffer") return [];
    const size = summarizeCalleesFirst(callee, summaries, summarizeSizes).get(parameter) ?? 0;
    return [[call.args[index] as Expression, size]];
  });
}

function summarizeSizes({ calls }: FunctionDeclaration): RequiredSizes {
  const sizes: RequiredSizes = new Map();
  for (const [argument, size] of calls.flatMap(listRequiredSizes)) {
    const { root } = argument.view as MemoryView;
    sizes.set(root, Math.max(size, sizes.get(root) ?? 0));
  }
  return sizes;
}
