/** Locates the header lines in a source file, with their doc comments. */

import type { Source, Span } from "../diagnostics/source.ts";
import { findCommentEnd } from "../wgsl/syntax/comments.ts";
import { findHeaderKey } from "./keys.ts";

export interface HeaderLine {
  /** From after the `//!` to the end of the line. */
  readonly span: Span;
  /** The `//` comment lines directly above. */
  readonly leadingComment: string | undefined;
}

export interface HeaderLines {
  readonly lines: readonly HeaderLine[];
  /** `//!` lines after the first WGSL token. */
  readonly misplacedSpans: readonly Span[];
}

/** Includes Markdown code fences: they are reported separately and do not end the header. */
const WHITESPACE_PATTERN = /(?:[\s\u0085\u200e\u200f]+|```\w*)*/y;
const COMMENT_START_PATTERN = /\/[/*]/g;
const MARKER_PATTERN = /\/\/(?:!|[ \t]+![ \t]*(?=(\w+)))/y;

export function findHeaderLines(source: Source): HeaderLines {
  const { text } = source;
  const lines: HeaderLine[] = [];
  let comments: string[] = [];
  let position = skipWhitespace(text, 0);
  while (text.startsWith("//", position) || text.startsWith("/*", position)) {
    const end = findCommentEnd(text, position) ?? text.length;
    const start = findMarkerEnd(text, position);
    if (start !== undefined) {
      lines.push({
        span: { source, start, end },
        leadingComment: comments.join("\n") || undefined,
      });
      comments = [];
    } else if (text[position + 1] === "/") {
      comments.push(text.slice(position, end).replace(/^\/+/, "").trim());
    }
    position = skipWhitespace(text, end);
    if (/\n\s*\n/.test(text.slice(end, position))) comments = [];
  }
  return {
    lines,
    misplacedSpans: text.includes("!", position) ? findMisplacedLines(source, position) : [],
  };
}

function findMisplacedLines(source: Source, from: number): Span[] {
  const { text } = source;
  const misplacedSpans: Span[] = [];
  COMMENT_START_PATTERN.lastIndex = from;
  for (
    let match = COMMENT_START_PATTERN.exec(text);
    match;
    match = COMMENT_START_PATTERN.exec(text)
  ) {
    const start = match.index;
    const end = findCommentEnd(text, start) ?? text.length;
    const itemStart = findMarkerEnd(text, start);
    if (
      itemStart !== undefined &&
      (isAtLineStart(text, start) || isHeaderItem(text.slice(itemStart, end)))
    ) {
      misplacedSpans.push({ source, start, end });
    }
    COMMENT_START_PATTERN.lastIndex = end;
  }
  return misplacedSpans;
}

/**
 * Returns the offset after the `//!` marker at `position`, if there is one. `// !`, which some
 * formatters produce, is also a marker if a known key follows it.
 */
function findMarkerEnd(text: string, position: number): number | undefined {
  MARKER_PATTERN.lastIndex = position;
  const marker = MARKER_PATTERN.exec(text);
  if (!marker || (marker[1] !== undefined && !findHeaderKey(marker[1]))) return undefined;
  return MARKER_PATTERN.lastIndex;
}

/** After code, `//!` may be a Doxygen comment, so only `key:` or `key name:` is a header item. */
function isHeaderItem(comment: string): boolean {
  const key = /^\s*(\w+)(?:\s+\w+)?\s*:/.exec(comment)?.[1];
  return key !== undefined && findHeaderKey(key) !== undefined;
}

function isAtLineStart(text: string, position: number): boolean {
  let previousIndex = position - 1;
  while (text[previousIndex] === " " || text[previousIndex] === "\t") previousIndex--;
  return text[previousIndex] === "\n" || text[previousIndex] === "\r";
}

function skipWhitespace(text: string, position: number): number {
  WHITESPACE_PATTERN.lastIndex = position;
  WHITESPACE_PATTERN.test(text);
  return WHITESPACE_PATTERN.lastIndex;
}
