/** Token-level mutations, which ignore the grammar. Most produce an invalid module. */

import type { Random } from "../../bench/support/random.ts";
import type { Span } from "../../compiler/diagnostics/source.ts";
import { tokenizeSource } from "../../compiler/wgsl/syntax/lexer.ts";
import { CHARACTERS, NAMES, NUMBERS, SYMBOLS } from "./dictionary.ts";

export function replaceSpan({ source, start, end }: Span, text: string): string {
  return source.text.slice(0, start) + text + source.text.slice(end);
}

export function mutateTokens(text: string, random: Random): string {
  const tokens = tokenizeSource({ file: "", text }, () => {});
  const index = random.nextInteger(0, tokens.length - 1);
  const token = tokens[index];
  const next = tokens[index + 1] ?? token;
  const similarTokens =
    token.kind === "number" ? NUMBERS : /^\w/.test(token.text) ? NAMES : SYMBOLS;
  const splitOffset = random.nextInteger(0, token.text.length);
  const mutations = [
    () => replaceSpan(token, ""),
    () => replaceSpan(token, `${token.text} ${token.text}`),
    () => replaceSpan(token, ` ${random.pickItem(similarTokens)} `),
    () => replaceSpan(token, ` ${random.pickItem(similarTokens)} `),
    () =>
      replaceSpan(token, random.pickItem(tokens.filter(({ kind }) => kind === token.kind)).text),
    () => replaceSpan(token, `${random.pickItem(SYMBOLS)}${token.text}`),
    () => replaceSpan(token, `${random.pickItem(tokens).text} ${token.text}`),
    () => replaceSpan({ ...token, end: next.end }, `${next.text} ${token.text}`),
    () => replaceSpan({ ...token, end: next.end }, token.text + next.text),
    () =>
      replaceSpan(
        token,
        token.text.slice(0, splitOffset) +
          random.pickItem(CHARACTERS) +
          token.text.slice(splitOffset),
      ),
  ];
  return random.pickItem(mutations)();
}
