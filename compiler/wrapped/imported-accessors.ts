/**
 * An imported file is checked once for all of its importers, so its `tex_*` accessors do not have
 * the importer's bindings and offsets. Calls to them are printed as calls to the importer's.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { ShaderHeader } from "../header/header.ts";
import { generateDeclaration, isUserCode } from "../prelude/prelude.ts";
import { getCallee } from "../wgsl/analysis/call-graph.ts";
import type { CallExpression, Declaration } from "../wgsl/ast.ts";
import { generateAccessor, parseAccessorName } from "./accessors.ts";

/** The result returns the accessor that `call` runs in a shader with `header`, if it calls one. */
export function createAccessorResolver(
  header: ShaderHeader,
): (call: CallExpression) => Declaration | undefined {
  const accessors = new Map<string, Declaration>();
  return (call) => {
    const callee = getCallee(call);
    const accessor = callee && !isUserCode(callee) && parseAccessorName(callee.name.text, header);
    if (!accessor) return undefined;
    return getOrInsertComputed(accessors, callee.name.text, () =>
      generateDeclaration(generateAccessor(accessor, header)),
    );
  };
}
