/**
 * Splits a source into tokens, dropping whitespace and comments. Symbols use the longest match;
 * template list discovery and the parser split the few that are actually two tokens.
 */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type { Source } from "../../diagnostics/source.ts";
import type { SpannedName } from "../ast.ts";
import { findCommentEnd } from "./comments.ts";
import { getIdentifierPattern, KEYWORDS, RESERVED_WORDS } from "./keywords.ts";
import { LEXICAL } from "./messages.ts";

export interface Token extends SpannedName {
  /**
   * For a keyword or a symbol, the same as `text`. Otherwise `name`, `reserved`, `number`,
   * `string`, `template-start`, `template-end`, `end`, or `invalid` for already reported text.
   */
  readonly kind: string;
}

const SYMBOLS = `
  <<= >>= && || -> << >> <= >= == != ++ -- += -= *= /= %= &= |= ^=
  & | ^ ~ ! + - * / % < > = ( ) [ ] { } , . : ; @ ?
`;

/** Symbols indexed by the code of their first character, longest first. */
const SYMBOLS_BY_START: (string[] | undefined)[] = Array.from({ length: 128 });
for (const symbol of SYMBOLS.trim().split(/\s+/)) {
  const code = symbol.charCodeAt(0);
  SYMBOLS_BY_START[code] = [...(SYMBOLS_BY_START[code] ?? []), symbol];
}

const WORD_KINDS = new Map<string, string>([
  ...Array.from(KEYWORDS, (word) => [word, word] as const),
  ...Array.from(RESERVED_WORDS, (word) => [word, "reserved"] as const),
  ["_", "_"],
]);

const WHITESPACE = /[\t-\r \u0085\u200e\u200f\u2028\u2029]+/y;
const INVALID_WHITESPACE = /[\p{Space_Separator}\p{Format}]/uy;
const PREPROCESSOR_LINE = /#[ \t]*(\w*)(?:\\\r?\n|[^\r\n])*/y;
const STRING = /"[^"\r\n]*"/y;
/** Includes trailing letters, so that `1.0F` is one token and produces one error. */
const NUMBER = /0x[\da-f]*\.?[\da-f]*(?:p[+-]?\d)?\w*|\d*\.?\d*(?:e[+-]?\d)?\w*/iy;

/** Patterns that are not WGSL tokens but have a dedicated error message. */
const FOREIGN_TOKENS = [
  { pattern: /`{3,}\w*/y, createMessage: LEXICAL.markdownFence, isValue: false },
  {
    pattern: /['`‘’“”][^'`‘’“”"\r\n]*['`‘’“”"]/y,
    createMessage: LEXICAL.invalidQuotes,
    isValue: true,
  },
  { pattern: /#(?:[\da-f]{3}){1,2}\b/iy, createMessage: LEXICAL.hexColor, isValue: true },
];

const SPACE = 0x20;
const DOT = 0x2e;
const SLASH = 0x2f;
const STAR = 0x2a;
const LAST_ASCII = 0x7f;

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function isAsciiWordStart(code: number): boolean {
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x41 && code <= 0x5a) || code === 0x5f;
}

/** Returns the tokens of `source`. The last one has kind `end`. */
export function tokenizeSource(source: Source, report: DiagnosticCallback): Token[] {
  return new Lexer(source, report).scanTokens();
}

/** Each `scan` method takes the start offset of a lexeme and returns its end offset. */
class Lexer {
  readonly #source: Source;
  readonly #text: string;
  readonly #report: DiagnosticCallback;
  readonly #tokens: Token[] = [];
  /** Each invalid character is reported once, since pasted text can repeat it on every line. */
  readonly #reportedCharacters = new Set<string>();

  constructor(source: Source, report: DiagnosticCallback) {
    this.#source = source;
    this.#text = source.text;
    this.#report = report;
  }

  scanTokens(): Token[] {
    const text = this.#text;
    const nul = text.indexOf("\0");
    if (nul >= 0) this.#reportInvalidCharacter(nul, "\0");
    let offset = 0;
    while (offset < text.length) offset = this.#scanToken(offset);
    this.#pushToken("end", "", text.length);
    return this.#tokens;
  }

  #scanToken(start: number): number {
    const text = this.#text;
    const code = text.charCodeAt(start);
    if (code === SPACE || (code >= 0x09 && code <= 0x0d)) return start + 1;
    if (isAsciiWordStart(code)) return this.#scanAsciiWord(start);
    const next = start + 1 < text.length ? text.charCodeAt(start + 1) : 0;
    if (isDigit(code) || (code === DOT && isDigit(next))) {
      return this.#pushToken("number", text.slice(start, this.#matchPattern(NUMBER, start)), start);
    }
    if (code === SLASH && (next === SLASH || next === STAR)) return this.#scanComment(start);
    for (const symbol of SYMBOLS_BY_START[code] ?? []) {
      if (symbol.length === 1 || text.startsWith(symbol, start)) {
        return this.#pushToken(symbol, symbol, start);
      }
    }
    return this.#scanRareToken(start);
  }

  #scanAsciiWord(start: number): number {
    const text = this.#text;
    let end = start + 1;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > LAST_ASCII)
        return this.#pushWord(start, this.#matchPattern(getIdentifierPattern(), start));
      if (!isAsciiWordStart(code) && !isDigit(code)) break;
    }
    return this.#pushWord(start, end);
  }

  #scanComment(start: number): number {
    const end = findCommentEnd(this.#text, start);
    if (end !== undefined) return end;
    this.#report({ source: this.#source, start, end: start + 2 }, LEXICAL.unclosedComment());
    return this.#pushToken("invalid", this.#text.slice(start), start);
  }

  #scanRareToken(start: number): number {
    const source = this.#source;
    const text = this.#text;
    let end = this.#matchPattern(WHITESPACE, start);
    if (end > start) return end;
    end = this.#matchPattern(getIdentifierPattern(), start);
    if (end > start) return this.#pushWord(start, end);
    end = this.#matchPattern(STRING, start);
    if (end > start) return this.#pushToken("string", text.slice(start, end), start);
    for (const { pattern, createMessage, isValue } of FOREIGN_TOKENS) {
      end = this.#matchPattern(pattern, start);
      if (end === start) continue;
      const lexeme = text.slice(start, end);
      this.#report({ source, start, end }, createMessage(lexeme));
      return isValue ? this.#pushToken("invalid", lexeme, start) : end;
    }
    if (text[start] === "#") return this.#scanPreprocessorLine(start);
    const character = String.fromCodePoint(text.codePointAt(start) as number);
    this.#reportInvalidCharacter(start, character);
    const isWhitespace = this.#matchPattern(INVALID_WHITESPACE, start) > start;
    return isWhitespace ? start + character.length : this.#pushToken("invalid", character, start);
  }

  #scanPreprocessorLine(start: number): number {
    PREPROCESSOR_LINE.lastIndex = start;
    const [line, directive = ""] = PREPROCESSOR_LINE.exec(this.#text) as RegExpExecArray;
    const continuesConditional = /^(else|elif|endif)$/.test(directive);
    if (!continuesConditional || !this.#reportedCharacters.has("#")) {
      const span = { source: this.#source, start, end: start + line.trimEnd().length };
      this.#report(span, LEXICAL.preprocessorDirective(directive, line));
    }
    this.#reportedCharacters.add("#");
    return start + line.length;
  }

  #reportInvalidCharacter(start: number, character: string): void {
    if (this.#reportedCharacters.has(character)) return;
    this.#reportedCharacters.add(character);
    const span = { source: this.#source, start, end: start + character.length };
    this.#report(span, LEXICAL.invalidCharacter(character));
  }

  /** Returns the end offset of a match of `pattern` at `start`, or `start` if there is none. */
  #matchPattern(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(this.#text) ? pattern.lastIndex : start;
  }

  #pushWord(start: number, end: number): number {
    const word = this.#text.slice(start, end);
    const kind = WORD_KINDS.get(word) ?? (word.startsWith("__") ? "reserved" : "name");
    return this.#pushToken(kind, word, start);
  }

  #pushToken(kind: string, text: string, start: number): number {
    const token = createToken(kind, text, this.#source, start);
    this.#tokens.push(token);
    return token.end;
  }
}

/**
 * A class, because V8 pretenures an object literal whose first instances survive a minor garbage
 * collection. Every later token would then be allocated in the old generation.
 */
class SourceToken implements Token {
  declare readonly kind: string;
  declare readonly text: string;
  declare readonly source: Source;
  declare readonly start: number;
  declare readonly end: number;

  constructor(kind: string, text: string, source: Source, start: number) {
    this.kind = kind;
    this.text = text;
    this.source = source;
    this.start = start;
    this.end = start + text.length;
  }
}

export function createToken(kind: string, text: string, source: Source, start: number): Token {
  return new SourceToken(kind, text, source, start);
}
