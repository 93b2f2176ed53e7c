/** Converts source offsets to lines and columns. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { findUpperBound } from "../binary-search.ts";
import type { Source } from "./source.ts";

/** The line terminators that editors recognize: CRLF, CR and LF. */
export const LINE_BREAK: RegExp = /\r\n?|\n/g;
const SURROGATE_PAIR = /[\u{10000}-\u{10FFFF}]/gu;

/** Per source, the offset after each line break and after each surrogate pair. */
const lineOffsetCache = new WeakMap<Source, { lineStarts: number[]; pairEnds: number[] }>();

/** Returns the 1-based line and column (in Unicode scalar values) of `offset`, in O(log n). */
export function getPosition(source: Source, offset: number): [line: number, col: number] {
  const { lineStarts, pairEnds } = getOrInsertComputed(lineOffsetCache, source, () => ({
    lineStarts: findMatchEnds(LINE_BREAK, source.text),
    pairEnds: findMatchEnds(SURROGATE_PAIR, source.text),
  }));
  const breakCount = findUpperBound(lineStarts, offset);
  const lineStart = lineStarts[breakCount - 1] ?? 0;
  const pairCount = findUpperBound(pairEnds, offset) - findUpperBound(pairEnds, lineStart);
  const [line, col] = source.origin ?? [1, 1];
  return [line + breakCount, (breakCount === 0 ? col : 1) + offset - lineStart - pairCount];
}

/**
 * Returns a function that slices `line` between two 0-based columns. A line without surrogate pairs
 * is not split into characters, because a minified file can have lines of several megabytes.
 */
export function createLineSlicer(
  { text }: Source,
  line: number,
): (from: number, to?: number) => string {
  const lineText = text.split(LINE_BREAK, line)[line - 1] ?? "";
  if (lineText.search(SURROGATE_PAIR) < 0) return (from, to) => lineText.slice(from, to);
  const characters = [...lineText];
  return (from, to) => characters.slice(from, to).join("");
}

function findMatchEnds(pattern: RegExp, text: string): number[] {
  return Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);
}
