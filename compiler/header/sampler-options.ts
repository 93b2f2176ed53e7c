/** Parses the sampler options at the end of a `texture` or `drawTexture` line, in any order. */

import type { SamplerOptions } from "../../format/samplers.ts";
import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import {
  checkAnisotropy,
  FILTER_MODES,
  toFilterOptions,
  toWrapOptions,
  WRAP_MODES,
  type WrapMode,
} from "../sampler-keywords.ts";
import { type HeaderCursor, HeaderSyntaxError } from "./cursor.ts";

/** A line has at most one keyword of each group. */
export const SAMPLER_KEYWORD_GROUPS: readonly (readonly string[])[] = [
  WRAP_MODES,
  FILTER_MODES,
  ["anisotropy"],
];

const conflictingOptions = (previous: string, keyword: string): DiagnosticMessage => ({
  message:
    previous === keyword
      ? `this line already has the sampler option \`${keyword}\``
      : `\`${keyword}\` conflicts with \`${previous}\` on the same line`,
  hint: "keep one of them; a material file can set `wrapU` and `wrapV` separately, in `samplers`",
});

/** Returns `undefined` if the line has no options. */
export function parseSamplerOptions(cursor: HeaderCursor): SamplerOptions | undefined {
  const keywordsByGroup = new Map<readonly string[] | undefined, string>();
  let anisotropy: { readonly value: number; readonly span: Span } | undefined;
  while (/^[\w,]/.test(cursor.peek().text)) {
    if (cursor.consumeIf(",")) continue;
    const token = cursor.peek();
    const keyword = cursor.readKeyword("a sampler option", SAMPLER_KEYWORD_GROUPS.flat());
    const group = SAMPLER_KEYWORD_GROUPS.find((keywords) => keywords.includes(keyword));
    const previous = keywordsByGroup.get(group);
    if (previous) throw new HeaderSyntaxError(token, conflictingOptions(previous, keyword));
    keywordsByGroup.set(group, keyword);
    if (keyword !== "anisotropy") continue;
    if (!cursor.consumeIf("(")) cursor.throwExpected("`(`, as in `anisotropy(8)`");
    const value = cursor.readNumber();
    cursor.expectToken(")");
    anisotropy = { value, span: cursor.getSpanFrom(token) };
  }
  if (keywordsByGroup.size === 0) return undefined;

  const wrap = keywordsByGroup.get(WRAP_MODES) as WrapMode | undefined;
  const filter = keywordsByGroup.get(FILTER_MODES) as GPUFilterMode | undefined;
  const error = anisotropy && checkAnisotropy(anisotropy.value, filter);
  if (anisotropy && error) throw new HeaderSyntaxError(anisotropy.span, error);
  return {
    ...(wrap && toWrapOptions(wrap)),
    ...(filter && toFilterOptions(filter)),
    ...(anisotropy && { maxAnisotropy: anisotropy.value }),
  };
}
