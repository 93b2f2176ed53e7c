/** The parser's position in the token stream, and the primitives that grammar rules use. */

import type { DiagnosticCallback, DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Source, Span } from "../../diagnostics/source.ts";
import { createToken, type Token } from "./lexer.ts";
import { MAX_NESTING, MAX_STATEMENT_DEPTH, type ParseOptions } from "./limits.ts";
import { LIMIT_MESSAGES, SYNTAX } from "./messages.ts";
import { diagnoseUnexpectedToken, type ExpectedTokenKind } from "./unexpected-token.ts";

/** Thrown after a syntax error is reported, to unwind to the nearest `parseWithRecovery`. */
const PARSE_ABORTED = new Error("Internal error: parsing was aborted outside error recovery.");

export class TokenCursor {
  readonly source: Source;
  readonly options: ParseOptions;
  readonly tokens: Token[];
  index = 0;
  /** The next token to read. */
  token: Token;
  /** The end offset of the last consumed token. */
  end = 0;
  /** The depth of the expression parsed last: 0 for a name or a literal. */
  expressionDepth = 0;
  /** The offset of each syntax error, including suppressed ones, and of each skipped construct. */
  readonly errorOffsets: number[] = [];
  #statementDepth = 0;
  #nestingDepth = 0;
  #bracketDepth = 0;
  readonly #sink: DiagnosticCallback;
  /** The token index at the last call of `report`. */
  #lastErrorIndex = -1;
  readonly #reportedMessages = new Set<string>();

  constructor(source: Source, tokens: Token[], report: DiagnosticCallback, options: ParseOptions) {
    this.source = source;
    this.tokens = tokens;
    this.token = tokens[0] as Token;
    this.#sink = report;
    this.options = options;
  }

  /** Returns the token at `index + distance`, clamped to the first and last token. */
  peek(distance: number): Token {
    const index = Math.max(0, Math.min(this.index + distance, this.tokens.length - 1));
    return this.tokens[index] as Token;
  }

  isAt(kind: string): boolean {
    return this.token.kind === kind;
  }

  /** Whether a line break comes before the next token. */
  isAtLineStart(): boolean {
    return /[\r\n]/.test(this.source.text.slice(this.end, this.token.start));
  }

  advance(): Token {
    const { token } = this;
    if (token.kind !== "end") {
      this.end = token.end;
      this.token = this.tokens[++this.index] as Token;
    }
    return token;
  }

  /** Consumes only the first character of the next token: the `--` in `a--b` is two operators. */
  advanceOneCharacter(): void {
    const { text, start } = this.token;
    if (text.length === 1) {
      this.advance();
      return;
    }
    const rest = text.slice(1);
    this.end = start + 1;
    this.token = createToken(rest, rest, this.source, this.end);
  }

  seek(index: number): void {
    this.index = index;
    this.token = this.peek(0);
    this.end = index === 0 ? 0 : this.peek(-1).end;
  }

  accept(kind: string): boolean {
    if (this.token.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: string): Token {
    return this.token.kind === kind ? this.advance() : this.failUnexpected(`\`${kind}\``);
  }

  /** Reports a reserved word, then consumes it as a name so that parsing continues. */
  expectName(description: string): Token {
    const { token } = this;
    if (token.kind === "reserved") this.#reportOnce(token, SYNTAX.reservedWord(token.text));
    else if (token.kind !== "name") this.failUnexpected(description, "name");
    return this.advance();
  }

  /** A `;` missing at the end of a line is reported at the last token, and parsing continues. */
  expectSemicolon(): void {
    if (this.accept(";")) return;
    const endsLine = this.isAt("}") || this.isAt("end") || this.isAtLineStart();
    if (!endsLine || this.isAt("?") || this.isAt(")")) this.failUnexpected("`;`");
    const last = this.peek(-1);
    this.report(last, SYNTAX.missingSemicolon(last.text));
  }

  /** Consumes an opening bracket of any `kind`, and enforces the nesting limits. */
  openBracket(kind: string): void {
    const bracket = this.expect(kind);
    this.enterNesting(bracket);
    const { maxBrackets = MAX_NESTING } = this.options;
    if (kind !== "template-start" && ++this.#bracketDepth > maxBrackets) {
      this.fail(bracket, LIMIT_MESSAGES.bracketsTooDeep(maxBrackets));
    }
  }

  closeBracket(kind: string): void {
    if (!this.accept(kind)) this.failUnexpected(kind === "template-end" ? "`>`" : `\`${kind}\``);
    this.exitNesting();
    if (kind !== "template-end") this.#bracketDepth--;
  }

  enterNesting(opener: Span): void {
    if (++this.#nestingDepth > MAX_NESTING)
      this.fail(opener, LIMIT_MESSAGES.nestingTooDeep(MAX_NESTING));
  }

  exitNesting(): void {
    this.#nestingDepth--;
  }

  /** Enters a statement, a block or a clause, and enforces `MAX_STATEMENT_DEPTH`. */
  enterStatement(): void {
    if (++this.#statementDepth <= MAX_STATEMENT_DEPTH) return;
    this.#reportOnce(this.token, LIMIT_MESSAGES.statementsTooDeep(MAX_STATEMENT_DEPTH));
    throw PARSE_ABORTED;
  }

  exitStatement(): void {
    this.#statementDepth--;
  }

  /** Parses comma-separated items between `opener` and `closer`. Allows a trailing comma. */
  parseList<Item>(
    opener: string,
    closer: string,
    parseItem: (cursor: TokenCursor) => Item,
  ): Item[] {
    const items: Item[] = [];
    this.openBracket(opener);
    while (this.token.kind !== closer) {
      items.push(parseItem(this));
      if (!this.accept(",")) break;
    }
    this.closeBracket(closer);
    return items;
  }

  /** Returns the span from `start` to the end of the last consumed token. */
  getSpanFrom(start: number): Span {
    return { source: this.source, start, end: this.end };
  }

  /** Suppresses a second error at the same token, which is a cascade of the first. */
  report(span: Span, message: DiagnosticMessage): void {
    if (this.index !== this.#lastErrorIndex && !this.isAt("invalid")) this.#sink(span, message);
    this.#lastErrorIndex = this.index;
    this.errorOffsets.push(span.start);
  }

  /** Deduplicates by message text, for an error that occurs many times but has a single fix. */
  #reportOnce(span: Span, message: DiagnosticMessage): void {
    if (!this.#reportedMessages.has(message.message)) this.report(span, message);
    this.#reportedMessages.add(message.message);
  }

  /** Reports an error and aborts the current statement or declaration. */
  fail(span: Span, message: DiagnosticMessage): never {
    this.report(span, message);
    throw PARSE_ABORTED;
  }

  /** Reports that the next token is not `expected`, and aborts the statement or declaration. */
  failUnexpected(expected: string, expectedKind?: ExpectedTokenKind): never {
    if (this.isAt("end") && this.peek(-1).kind === "invalid") throw PARSE_ABORTED;
    const diagnostic = diagnoseUnexpectedToken(this, expected, expectedKind);
    this.fail(diagnostic.span, diagnostic);
  }

  /** Runs `parse`. If it aborts, rewinds to its first token and calls `skip` to resynchronize. */
  parseWithRecovery<Result>(
    parse: (cursor: TokenCursor) => Result,
    skip: (cursor: TokenCursor, errorIndex: number) => void,
  ): Result | undefined {
    const { index } = this;
    const nestingDepth = this.#nestingDepth;
    const bracketDepth = this.#bracketDepth;
    const statementDepth = this.#statementDepth;
    try {
      return parse(this);
    } catch (error) {
      if (error !== PARSE_ABORTED) throw error;
      const errorIndex = this.index;
      this.#nestingDepth = nestingDepth;
      this.#bracketDepth = bracketDepth;
      this.#statementDepth = statementDepth;
      this.seek(index);
      this.errorOffsets.push(this.token.start);
      skip(this, errorIndex);
      return undefined;
    }
  }
}
