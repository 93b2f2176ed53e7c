/** Key and value completions shared by all JSON file kinds. */

import {
  type CompletionSource,
  createCompletionSource,
  joinParagraphs,
  type SymbolInfo,
} from "../cursor-context.ts";
import type { JsonToken } from "./tokens.ts";

/** A key, its symbol information, and the value that is inserted with it. */
export type JsonKeyEntry = readonly [name: string, symbol: SymbolInfo | undefined, value: unknown];

/** The subset of a key's JSON Schema that editors display. */
export interface KeySchema {
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
}

export const BOOLEAN_COMPLETIONS: CompletionSource = createValueCompletions([true, false]);

const EMPTY_VALUES: Readonly<Record<string, unknown>> = { object: {}, array: [] };

export function createSchemaKeyEntry(
  name: string,
  { type, description, default: value }: KeySchema,
): JsonKeyEntry {
  const doc = joinParagraphs(
    description,
    value !== undefined && `Default: \`${formatJsonValue(value)}\`.`,
  );
  return [name, { kind: "field", detail: type, doc }, value ?? EMPTY_VALUES[type ?? ""] ?? ""];
}

/** Suggests the keys of `entries` that the object containing `token` does not have yet. */
export function getJsonKeyCompletions(
  entries: readonly JsonKeyEntry[],
  token: JsonToken,
): CompletionSource {
  const hasValue = /^\s*:/.test(token.source.text.slice(token.end));
  const siblingKeys = token.container.keys.filter((key) => key !== token);
  const existingKeys = new Set(siblingKeys.map((key) => key.text));
  const { resolveSymbol } = createCompletionSource(
    entries.map(([name, symbol, value]) => {
      const insert = hasValue ? undefined : `"${name}": ${formatJsonValue(value)}`;
      return [`"${name}"`, { kind: "field", ...symbol, insert }];
    }),
  );
  const missingEntries = entries.filter(([name]) => !existingKeys.has(name));
  return { getLabels: () => missingEntries.map(([name]) => `"${name}"`), resolveSymbol };
}

export function createValueCompletions(values: readonly unknown[]): CompletionSource {
  return createCompletionSource(values.map((value) => [formatJsonValue(value), { kind: "value" }]));
}

/** Rounds array elements to 7 digits: hex colors converted to linear have long fractions. */
export function formatJsonValue(value: unknown): string {
  if (!Array.isArray(value)) return JSON.stringify(value);
  const elements = value.map((element) =>
    typeof element === "number" ? +element.toPrecision(7) : element,
  );
  return `[${elements.map(formatJsonValue).join(", ")}]`;
}
