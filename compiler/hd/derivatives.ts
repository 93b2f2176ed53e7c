/**
 * Ray hits and bakes have no neighboring pixels, and WGSL forbids derivative builtins in a compute
 * stage. Derivatives in user code are therefore printed as calls to `pl_derive`, which the `hit`
 * and `bake` variants replace.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { generateDeclaration, isUserCode } from "../prelude/prelude.ts";
import { isDerivative } from "../sandbox/stages.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { CallExpression, Declaration, FunctionDeclaration } from "../wgsl/ast.ts";
import { formatType } from "../wgsl/types.ts";
import type { EntryFunctions } from "../wrapped/entries.ts";
import * as messages from "./messages.ts";

/** In the order of the `switch` cases of `pl_derive`. */
const DERIVATIVE_BUILTINS = ["dpdx", "dpdy", "fwidth"].flatMap((name) =>
  ["", "Coarse", "Fine"].map((precision) => name + precision),
);

/** By derivative type: the argument widened to `vec4f`, and the swizzle that narrows the result. */
const VEC4_CONVERSIONS = new Map([
  ["f32", ["vec4f(value)", ".x"]],
  ["vec2f", ["value.xyxy", ".xy"]],
  ["vec3f", ["value.xyzz", ".xyz"]],
  ["vec4f", ["value", ""]],
]);

const adapters = new Map<string, Declaration>();

/** Returns the adapter function that replaces `call`'s builtin, if that is a derivative. */
export function getDerivativeAdapter(call: CallExpression): Declaration | undefined {
  if (!isDerivative(call)) return undefined;
  const type = formatType(call.type);
  const [widened, narrowing] = VEC4_CONVERSIONS.get(type) as string[];
  const result = `pl_derive(${DERIVATIVE_BUILTINS.indexOf(call.callee.name)}, ${widened})${narrowing}`;
  const code = `fn derive(value: ${type}) -> ${type} { return ${result}; }`;
  return getOrInsertComputed(adapters, code, () => generateDeclaration(code));
}

/** Warns at each derivative call. `bake` runs only `surface()`; `hit` also runs the lighting. */
export function reportDowngrades(entries: EntryFunctions, report: DiagnosticCallback): void {
  const bakedFunctions = new Set(sortCalleesFirst([entries.get("surface") as FunctionDeclaration]));
  for (const caller of sortCalleesFirst(entries.values()).filter(isUserCode)) {
    for (const { callee } of caller.calls.filter(isDerivative)) {
      report(callee, messages.derivativeUnavailable(callee.name, bakedFunctions.has(caller)));
    }
  }
}
