/** An error-tolerant JSON scanner that finds the token at the cursor and its containers. */

import { createScanner } from "jsonc-parser";
import type { Source, Span } from "../../diagnostics/source.ts";

/** An object or an array. */
export interface JsonContainer {
  readonly parent: JsonContainer | undefined;
  /** The key of this container in its parent object. */
  readonly name: string | undefined;
  readonly isArray: boolean;
  /** All keys of an object, including those after the cursor. */
  readonly keys: JsonToken[];
  /** The strings and other primitive values in this container. */
  readonly values: JsonToken[];
}

export interface JsonToken extends Span {
  /** Without quotes. */
  readonly text: string;
  readonly container: JsonContainer;
  /** The key whose value this token is. `undefined` for keys and array elements. */
  readonly name: string | undefined;
}

const COMMENT = /^\/[/*]/;
const PUNCTUATION = /^[{}[\]:,]/;

/** Returns the token at `offset`, or an empty token there. Returns `undefined` in a comment. */
export function findTokenAtOffset(source: Source, offset: number): JsonToken | undefined {
  const cursor = { source, start: offset, end: offset, text: "" };
  let container: JsonContainer | undefined;
  let name: string | undefined;
  let current: JsonToken | undefined;
  for (const { raw, ...scanned } of scanTokens(source, offset)) {
    const { start, end } = scanned;
    if (COMMENT.test(raw)) {
      if (start < offset && offset <= end) return undefined;
    } else if (PUNCTUATION.test(raw) || raw.trim() === "") {
      if (container && start <= offset && offset < end) current ??= { ...cursor, container, name };
      if (!PUNCTUATION.test(raw)) continue;
      container = getNextContainer(raw, container, name);
      name = raw === ":" ? container?.keys.at(-1)?.text : undefined;
    } else if (container) {
      const token = { ...scanned, container, name };
      (name === undefined && !container.isArray ? container.keys : container.values).push(token);
      if (start <= offset && offset <= end) current = token;
      name = undefined;
    }
  }
  const isAtEnd = offset === source.text.length;
  return current ?? (container && isAtEnd ? { ...cursor, container, name } : undefined);
}

/** Also yields whitespace and comment tokens. */
function* scanTokens(
  source: Source,
  offset: number,
): Generator<Span & { raw: string; text: string }> {
  const scanner = createScanner(source.text);
  for (let start = 0; start < source.text.length; start = scanner.getPosition()) {
    scanner.scan();
    const end = scanner.getPosition();
    const raw = source.text.slice(start, end);
    // An unterminated string ends at the cursor, so that completion keeps the rest of the line.
    const isUnterminated = raw[0] === '"' && !/.["]$/.test(raw) && start < offset && offset < end;
    yield { source, start, end: isUnterminated ? offset : end, raw, text: scanner.getTokenValue() };
  }
}

function getNextContainer(
  punctuation: string,
  container: JsonContainer | undefined,
  name: string | undefined,
): JsonContainer | undefined {
  if (punctuation === "}" || punctuation === "]") return container?.parent;
  if (punctuation !== "{" && punctuation !== "[") return container;
  return { parent: container, name, isArray: punctuation === "[", keys: [], values: [] };
}
