/** Collects the prelude functions and struct members reachable from a set of entry functions. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { isInPrelude, isUserCode } from "../prelude/prelude.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { getPointeeType, type StructType, type Type } from "../wgsl/types.ts";
import { walkAst } from "../wgsl/walk.ts";

/**
 * Names of prelude functions, such as `noise3`, and of prelude struct members, such as
 * `SurfaceInput.uv`. Constructing such a struct in user code counts as using all its members.
 */
export type PreludeUsage = ReadonlySet<string>;

/** In the usage of entry functions that include the second form of `vertex()`. */
export const RETURNS_VERTEX_OUTPUT = "vertex -> VertexOutput";

const directUsageCache = new WeakMap<FunctionDeclaration, readonly string[]>();

export function collectUsage(entries: Iterable<FunctionDeclaration>): PreludeUsage {
  const getDirectUsage = (declaration: FunctionDeclaration): readonly string[] =>
    getOrInsertComputed(directUsageCache, declaration, () => collectDirectUsage(declaration));
  const roots = [...entries];
  const usage = new Set(sortCalleesFirst(roots).flatMap(getDirectUsage));
  const returnsOutput = roots.some(({ type }) => getInterfaceStruct(type)?.name === "VertexOutput");
  return returnsOutput ? usage.add(RETURNS_VERTEX_OUTPUT) : usage;
}

/** Returns the struct that `type` is or points to, if the prelude declares it. */
export function getInterfaceStruct(type: Type): StructType | undefined {
  const struct = getPointeeType(type);
  return struct.kind === "struct" && struct.declaration && isInPrelude(struct.declaration)
    ? struct
    : undefined;
}

function collectDirectUsage(declaration: FunctionDeclaration): readonly string[] {
  const names = isInPrelude(declaration) ? [declaration.name.text] : [];
  walkAst(declaration.body, (node) => {
    if (node.kind === "member") {
      const struct = getInterfaceStruct(node.base.type);
      if (struct) names.push(`${struct.name}.${node.member.text}`);
    } else if (isUserCode(node) && (node.kind === "call" || node.kind === "identifier")) {
      const isConstructed =
        node.stage === "const" || (node.kind === "call" && node.calleeKind === "constructor");
      const struct = isConstructed ? getInterfaceStruct(node.type) : undefined;
      // Only a read of `uv1` needs its vertex attribute.
      const members = struct?.members.filter(({ name }) => name !== "uv1") ?? [];
      for (const member of members) names.push(`${struct?.name}.${member.name}`);
    }
  });
  return names;
}
