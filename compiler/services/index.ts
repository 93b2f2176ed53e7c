/**
 * Language services for editors. Offsets are UTF-16 code units in `text`, including any byte order
 * mark. Calls are stateless, and an unsupported file type yields empty results.
 *
 * Completion, hover and go-to-definition are all derived from the `CursorContext` at `offset`.
 */

import type { ShaderResult } from "../compile-shader.ts";
import type { Source } from "../diagnostics/source.ts";
import type { FileResolver } from "../options.ts";
import type { CursorContext, SymbolInfo } from "./cursor-context.ts";
import { detectLanguage, type ServiceOptions } from "./languages.ts";
import type { TextRange } from "./ranges.ts";

export interface Completion
  extends Pick<SymbolInfo, "kind" | "signature" | "detail" | "doc" | "insert"> {
  readonly label: string;
}

/** An accepted item replaces the range. `items` is not filtered by the typed prefix. */
export interface Completions extends TextRange {
  readonly items: readonly Completion[];
}

export interface Hover extends TextRange, Pick<SymbolInfo, "signature" | "doc"> {}

export interface Definition extends TextRange {
  readonly file: string;
}

const UNTITLED = "untitled.shader.wgsl";

/**
 * Returns the diagnostics that a build would report for this file and its dependencies. For a
 * valid shader, the result includes its `family`.
 */
export function diagnose(text: string, options: ServiceOptions = {}): ShaderResult {
  const { file = UNTITLED } = options;
  const source = { file, text };
  return detectLanguage(source, options)?.diagnose(source, options) ?? { diagnostics: [] };
}

export function complete(text: string, offset: number, options: ServiceOptions = {}): Completions {
  const context = getCursorContext(text, offset, options);
  if (!context) return { start: offset, end: offset, items: [] };
  const items = [...new Set(context.getLabels())].flatMap((label) => {
    const symbol = context.resolveSymbol(label);
    if (!symbol) return [];
    const { definitionSpan: _, ...fields } = symbol;
    return { label, ...fields };
  });
  return { start: context.start, end: context.end, items };
}

export function hover(
  text: string,
  offset: number,
  options: ServiceOptions = {},
): Hover | undefined {
  const symbol = getSymbolAtOffset(text, offset, options);
  if (!symbol?.signature && !symbol?.doc) return undefined;
  const { start, end, signature, doc } = symbol;
  return { start, end, signature, doc };
}

/** Returns `undefined` for WGSL builtins and prelude declarations, which have no source file. */
export function findDefinition(
  text: string,
  offset: number,
  options: ServiceOptions = {},
): Definition | undefined {
  const { file = UNTITLED, files } = options;
  const loadedFiles = new Set([file]);
  const trackingFiles =
    files &&
    overrideFileReader(files, (name) => {
      loadedFiles.add(name);
      return files.read(name);
    });
  const definitionSpan = getSymbolAtOffset(text, offset, {
    ...options,
    files: trackingFiles,
  })?.definitionSpan;
  if (!definitionSpan || !loadedFiles.has(definitionSpan.source.file)) return undefined;
  return { file: definitionSpan.source.file, start: definitionSpan.start, end: definitionSpan.end };
}

function getSymbolAtOffset(
  text: string,
  offset: number,
  options: ServiceOptions,
): (TextRange & SymbolInfo) | undefined {
  const context = getCursorContext(text, offset, options);
  const symbol = context?.resolveSymbol(text.slice(context.start, context.end));
  return context && symbol && { start: context.start, end: context.end, ...symbol };
}

function getCursorContext(
  text: string,
  offset: number,
  options: ServiceOptions,
): CursorContext | undefined {
  const { file = UNTITLED, files } = options;
  const source: Source = { file, text: replaceByteOrderMark(text) };
  const normalizedFiles =
    files && overrideFileReader(files, (name) => replaceByteOrderMark(files.read(name)));
  return detectLanguage(source, options)?.getCursorContext(source, offset, normalizedFiles);
}

function overrideFileReader(files: FileResolver, read: FileResolver["read"]): FileResolver {
  return { resolve: (path, from, kind) => files.resolve(path, from, kind), read };
}

/** Replaces a byte order mark with a space. The compiler would strip it and shift all offsets. */
function replaceByteOrderMark(text: string): string {
  return text.replace(/^\uFEFF/, " ");
}
