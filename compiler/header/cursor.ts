/** Tokenizer for one header line. Parsing of a line stops at its first error. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import { findKeyword } from "./keys.ts";
import * as messages from "./messages.ts";

export interface HeaderToken extends Span {
  /** Empty at the end of the line. */
  readonly text: string;
}

/** Thrown to abort parsing of a line. `parseHeader` reports it and continues with the next line. */
export class HeaderSyntaxError {
  readonly span: Span;
  readonly diagnostic: DiagnosticMessage;

  constructor(span: Span, diagnostic: DiagnosticMessage) {
    this.span = span;
    this.diagnostic = diagnostic;
  }
}

/** Matches a comment, a quoted string, a run of non-punctuation, or one punctuation character. */
const TOKEN_PATTERN = /\/\/.*|"[^"]*"|'[^']*'|(?:[^\s:;=,()[\]/]|\/(?!\/))+|\S/g;
const NUMBER_PATTERN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?f?$/i;

export class HeaderCursor {
  /** The line's trailing comment. */
  readonly comment: string | undefined;
  /** From the first token to the last one before the comment. */
  readonly lineSpan: Span;
  /** A valid line with the same key, shown in hints. */
  example = "model: unlit";
  readonly #tokens: HeaderToken[];
  readonly #end: HeaderToken;
  #position = 0;

  constructor({ source, start, end }: Span) {
    this.#tokens = Array.from(source.text.slice(start, end).matchAll(TOKEN_PATTERN), (match) => {
      const tokenStart = start + match.index;
      return { source, start: tokenStart, end: tokenStart + match[0].length, text: match[0] };
    });
    const hasComment = this.#tokens.at(-1)?.text.startsWith("//");
    this.comment = hasComment ? this.#tokens.pop()?.text.replace(/^\/+/, "").trim() : undefined;
    const endOffset = this.#tokens.at(-1)?.end ?? start;
    this.lineSpan = { source, start: this.#tokens[0]?.start ?? start, end: endOffset };
    this.#end = { source, start: endOffset, end: endOffset, text: "" };
  }

  peek(): HeaderToken {
    return this.#tokens[this.#position] ?? this.#end;
  }

  next(): HeaderToken {
    const token = this.peek();
    this.#position++;
    return token;
  }

  /** Consumes the next token if it equals `keyword`, ignoring case. Returns whether it did. */
  consumeIf(keyword: string): boolean {
    const isMatch = this.peek().text.toLowerCase() === keyword;
    if (isMatch) this.#position++;
    return isMatch;
  }

  expectToken(punctuation: string): void {
    if (!this.consumeIf(punctuation)) this.throwExpected(`\`${punctuation}\``);
  }

  expectEnd(): void {
    if (this.peek() !== this.#end) this.throwExpected("the end of the line");
  }

  readKeyword<Keyword extends string>(description: string, keywords: readonly Keyword[]): Keyword {
    const token = this.next();
    const keyword = findKeyword(token.text, keywords);
    if (keyword === undefined)
      throw new HeaderSyntaxError(
        token,
        messages.unknownKeyword(description, token.text, keywords),
      );
    return keyword;
  }

  readNumber(): number {
    if (!NUMBER_PATTERN.test(this.peek().text)) this.throwExpected("a number");
    return Number.parseFloat(this.next().text);
  }

  /** Reads comma-separated numbers through `close`. The opening bracket is already consumed. */
  readNumberList(close: string): number[] {
    return this.readList(close, () => this.readNumber());
  }

  /** Like `readNumberList`, for the items that `readItem` consumes. */
  readList<Item>(close: string, readItem: () => Item): Item[] {
    const values: Item[] = [];
    while (!this.consumeIf(close)) {
      values.push(readItem());
      if (!this.consumeIf(",") && this.peek().text !== close)
        this.throwExpected(`\`,\` or \`${close}\``);
    }
    return values;
  }

  /** Returns the span from `first` to the last consumed token. */
  getSpanFrom(first: HeaderToken): Span {
    const { end } = this.#tokens[this.#position - 1] ?? this.#end;
    return { source: first.source, start: first.start, end };
  }

  throwExpected(expected: string): never {
    const token = this.peek();
    throw new HeaderSyntaxError(
      token,
      messages.unexpectedToken(expected, token.text, this.example),
    );
  }
}
