/** Computes the cursor context in a JSON file from a table of rules for that file kind. */

import type { Source } from "../../diagnostics/source.ts";
import type { FileResolver, PathKind } from "../../options.ts";
import type { CompletionSource, CursorContext } from "../cursor-context.ts";
import { tokenizeHeader } from "../header/symbols.ts";
import { createFileSymbolSource, loadSourceAtPath } from "../paths.ts";
import { findTokenAtOffset, type JsonContainer, type JsonToken } from "./tokens.ts";

/** `pattern` matches a JSON path such as `.layers[].material`. A trailing dot denotes a key. */
export type JsonPathRule = readonly [
  pattern: RegExp,
  getCompletions: (
    token: JsonToken,
    files: FileResolver | undefined,
  ) => CompletionSource | undefined,
];

/** Applies the first of `rules` that matches the JSON path at `offset`. */
export function getJsonContext(
  source: Source,
  offset: number,
  rules: readonly JsonPathRule[],
  files: FileResolver | undefined,
): CursorContext | undefined {
  const token = findTokenAtOffset(source, offset);
  if (!token) return undefined;
  const jsonPath = formatJsonPath(token.container, token.name);
  const completions = rules.find(([pattern]) => pattern.test(jsonPath))?.[1](token, files);
  return completions && { start: token.start, end: token.end, ...completions };
}

/** Resolves a file path token: its definition is the file, and its doc is a shader's comment. */
export function resolveFileLink(
  token: JsonToken,
  kind: PathKind,
  files: FileResolver | undefined,
): CompletionSource {
  const target = loadSourceAtPath(token.text, token.source, kind, files);
  return createFileSymbolSource(
    target,
    target && kind === "shader" ? tokenizeHeader(target).header.doc : undefined,
  );
}

function formatJsonPath(innermost: JsonContainer, key: string | undefined): string {
  let jsonPath = "";
  let name = key;
  for (
    let container: JsonContainer | undefined = innermost;
    container;
    container = container.parent
  ) {
    jsonPath = (container.isArray ? "[]" : `.${name ?? ""}`) + jsonPath;
    name = container.name;
  }
  return jsonPath;
}
