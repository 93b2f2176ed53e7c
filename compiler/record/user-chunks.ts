/**
 * Splits user code into the chunks of one feature: one chunk per entry function, with the helpers
 * that only it reaches, and one per set of entry functions that share helpers. Each shader stage
 * therefore links only the code that it reaches.
 */

import type { Chunk, Feature } from "../../format/chunk.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { ShaderHeader } from "../header/header.ts";
import { printFrameValue } from "../prelude/frame-values.ts";
import { isInPrelude } from "../prelude/prelude.ts";
import { getIterationGuard } from "../sandbox/loops.ts";
import type { Declaration, FunctionDeclaration } from "../wgsl/ast.ts";
import {
  type PrintedDeclaration,
  type PrintOptions,
  printDeclarations,
} from "../wgsl/print/print.ts";
import { createExternalPrinter } from "../wrapped/field-loads.ts";
import { createAccessorResolver } from "../wrapped/imported-accessors.ts";
import { findSharedCode } from "./shared.ts";

export function printUserChunks(
  entries: readonly FunctionDeclaration[],
  header: ShaderHeader,
  redirect?: PrintOptions["redirectCall"],
): Feature {
  const isEntry = (declaration: Declaration): boolean =>
    entries.some((entry) => entry === declaration);
  const resolveAccessor = createAccessorResolver(header);
  const printExternal = createExternalPrinter(header);
  const printed = printDeclarations(entries, {
    isForeign: isInPrelude,
    shouldPreserveName: isEntry,
    redirectCall: (call) => resolveAccessor(call) ?? redirect?.(call),
    getIterationGuard,
    substituteExternal: (expression, context) =>
      printFrameValue(expression, context.useDeclaration) ?? printExternal(expression, context),
  });
  const chunkNames = assignDeclarationsToChunks(entries, printed);

  const chunks = new Map<string, { name: string; code: string; uses: Set<Chunk | string> }>();
  for (const { declaration, code, uses } of printed) {
    const name = chunkNames.get(declaration) as string;
    const chunk = getOrInsertComputed(chunks, name, () => ({
      name,
      code: "",
      uses: new Set<Chunk | string>(),
    }));
    chunk.code += code;
    for (const dependency of uses) {
      const ownerChunk =
        chunkNames.get(dependency) ?? (findSharedCode(dependency.name.text) as Chunk);
      if (ownerChunk !== name) chunk.uses.add(ownerChunk);
    }
  }
  return Array.from(chunks.values(), (chunk) => ({ ...chunk, uses: [...chunk.uses] }));
}

/** Maps each declaration to a chunk named after the entries that reach it: `surface+vertex`. */
function assignDeclarationsToChunks(
  entries: readonly FunctionDeclaration[],
  printed: readonly PrintedDeclaration[],
): Map<Declaration, string> {
  const dependencies = new Map<Declaration, ReadonlySet<Declaration>>(
    printed.map(({ declaration, uses }) => [declaration, uses]),
  );
  const chunkNames = new Map<Declaration, string>();
  for (const entry of entries) {
    const reachable = new Set<Declaration>([entry]);
    for (const declaration of reachable) {
      const ownerChunk = chunkNames.get(declaration);
      chunkNames.set(
        declaration,
        ownerChunk ? `${ownerChunk}+${entry.name.text}` : entry.name.text,
      );
      for (const dependency of dependencies.get(declaration) ?? []) {
        if (dependencies.has(dependency) && !entries.some((other) => other === dependency))
          reachable.add(dependency);
      }
    }
  }
  return chunkNames;
}
