/** Header lines in files that are not shaders, where `//!` can also start a Rust-style doc comment. */

import { listElementTypes } from "../../format/param-types.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import { getSpanText, type Source, type Span } from "../diagnostics/source.ts";
import { findHeaderKey, findKeyword, type HeaderKey } from "./keys.ts";
import { findHeaderLines } from "./lines.ts";

/**
 * A line of the form `key:` or `key name:` is never a comment for these keys. The list is part of
 * the file format: adding a key to it would turn existing comments into errors.
 */
const RESERVED_KEYS = [
  ...["kind", "model", "blend", "reads", "bounds", "tonemap", "slot", "renderers", "targets"],
  ...["at", "input", "param", "instance", "texture", "drawTexture"],
];

/** Captures the type of a `global` line, and the `=` if it has one. */
const GLOBAL_LINE_PATTERN = /^\W*global\s+\w+\s*:\s*(?:array\s*<|([\w<>]+)\s*(?:(=)|\[|\/\/|$))/i;

/** Returns the key of the `//!` line at `span`, or `undefined` if the line is a comment. */
export function findKeyOutsideShader(span: Span): HeaderKey | undefined {
  const text = getSpanText(span);
  const key = /^\W*(\w+)\s*\w*\s*:/.exec(text)?.[1] ?? "";
  return findKeyword(key, RESERVED_KEYS) || isGlobalLine(text) ? findHeaderKey(key) : undefined;
}

/** Tells `global wetness: f32 = 0` from prose such as `global illumination: helpers`. */
function isGlobalLine(text: string): boolean {
  const match = GLOBAL_LINE_PATTERN.exec(text);
  if (!match) return false;
  const [, type, equalsSign] = match;
  return !type || !!equalsSign || !!findKeyword(type, listElementTypes());
}

/** Reports `message` at each header line of a file whose kind has no header. */
export function rejectHeader(
  source: Source,
  message: DiagnosticMessage,
  report: DiagnosticCallback,
): void {
  const { lines, misplacedSpans } = findHeaderLines(source);
  for (const span of [...lines.map((line) => line.span), ...misplacedSpans]) {
    if (findKeyOutsideShader(span)) report(span, message);
  }
}
