/**
 * Template list discovery: decides before parsing which `<` and `>` delimit a template list.
 * A `<` after a name opens one if a `>` follows at the same bracket depth within one expression.
 */

import { createToken, type Token } from "./lexer.ts";

interface Candidate {
  /** The index of the `<` token in the output. */
  readonly index: number;
  readonly depth: number;
}

/** Returns `tokens` with template delimiters marked. Splits a closing `>>`, `>=` or `>>=`. */
export function discoverTemplates(tokens: readonly Token[]): Token[] {
  const output: Token[] = [];
  const pending: Candidate[] = [];
  let depth = 0;

  const discardCandidatesAtDepth = (): void => {
    while (pending.at(-1)?.depth === depth) pending.pop();
  };
  const closeTemplateLists = ({ text, source, start }: Token): void => {
    let closedCount = 0;
    for (; text[closedCount] === ">" && pending.at(-1)?.depth === depth; closedCount++) {
      const { index } = pending.pop() as Candidate;
      output[index] = createToken("template-start", "<", source, (output[index] as Token).start);
      output.push(createToken("template-end", ">", source, start + closedCount));
    }
    const rest = text.slice(closedCount);
    if (rest !== "") output.push(createToken(rest, rest, source, start + closedCount));
    if (rest === "=") pending.length = 0;
  };

  for (const token of tokens) {
    switch (token.kind) {
      case "<": {
        const previousKind = output.at(-1)?.kind;
        if (previousKind === "name" || previousKind === "var")
          pending.push({ index: output.length, depth });
        break;
      }
      case ">":
      case ">>":
      case ">=":
      case ">>=":
        closeTemplateLists(token);
        continue;
      case "(":
      case "[":
        depth++;
        break;
      case ")":
      case "]":
        discardCandidatesAtDepth();
        depth = Math.max(0, depth - 1);
        break;
      case "&&":
      case "||":
        discardCandidatesAtDepth();
        break;
      case ";":
      case "{":
      case "=":
      case ":":
        depth = 0;
        if (pending.length > 0) pending.length = 0;
        break;
    }
    output.push(token);
  }
  return output;
}
