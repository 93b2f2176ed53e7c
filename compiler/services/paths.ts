/** Resolves the file paths in a source file, for hover and go-to-definition. */

import type { Source } from "../diagnostics/source.ts";
import type { FileResolver, PathKind } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { type CompletionSource, createLookupOnlySource } from "./cursor-context.ts";

/** Reads the file that `path` resolves to. Returns `undefined` if it does not resolve. */
export function loadSourceAtPath(
  path: string,
  from: Source,
  kind: PathKind,
  files: FileResolver | undefined,
): Source | undefined {
  const file = resolvePath(path, from.file, kind, files);
  return files && typeof file === "string" ? { file, text: files.read(file) } : undefined;
}

/** Creates a completion source with no labels, whose definition is the start of `source`. */
export function createFileSymbolSource(source: Source | undefined, doc?: string): CompletionSource {
  const definitionSpan = source && { source, start: 0, end: 0 };
  return createLookupOnlySource({
    resolveSymbol: () => definitionSpan && { kind: "file", doc, definitionSpan },
  });
}
