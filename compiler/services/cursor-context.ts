/** The interface through which each language describes the cursor position to the services. */

import type { Span } from "../diagnostics/source.ts";

export type SymbolKind =
  "keyword" | "function" | "type" | "constant" | "variable" | "field" | "value" | "file";

/** Describes a keyword, identifier or value, for completion and hover. */
export interface SymbolInfo {
  readonly kind: SymbolKind;
  /** Source text, such as a function signature or a param's header line. */
  readonly signature?: string | undefined;
  /** A short label beside the name in a completion list, such as the type. */
  readonly detail?: string | undefined;
  /** Paragraphs, with code in backticks. */
  readonly doc?: string | undefined;
  /** The text to insert on completion, if it differs from the label. */
  readonly insert?: string | undefined;
  /** The span of the declaration in user code. */
  readonly definitionSpan?: Span | undefined;
}

/** Supplies the completions and symbol information for one cursor position. */
export interface CompletionSource {
  /** Returns the labels to suggest, most relevant first. */
  getLabels(): Iterable<string>;
  /** May also resolve words that `getLabels` does not return. */
  resolveSymbol(word: string): SymbolInfo | undefined;
}

/** The range of the word at the cursor (empty if there is none), with its completion source. */
export interface CursorContext extends CompletionSource {
  readonly start: number;
  readonly end: number;
}

export function createCompletionSource(
  entries: Iterable<readonly [string, SymbolInfo]>,
): CompletionSource {
  const symbols = new Map(entries);
  return { getLabels: () => symbols.keys(), resolveSymbol: (word) => symbols.get(word) };
}

/** Resolves symbols but suggests nothing, for positions where the user types a new name. */
export function createLookupOnlySource({
  resolveSymbol,
}: Pick<CompletionSource, "resolveSymbol">): CompletionSource {
  return { getLabels: () => [], resolveSymbol };
}

export function joinParagraphs(
  ...parts: readonly (string | false | undefined)[]
): string | undefined {
  return parts.filter(Boolean).join("\n\n") || undefined;
}
