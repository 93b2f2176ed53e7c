/** Syntax highlighting for WGSL and its `//!` header. Purely lexical, so invalid code works too. */

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface TokenizerState {
  /** Nesting depth of block comments. */
  commentDepth: number;
  /** Nesting depth of brackets, used for indentation. */
  bracketDepth: number;
  isInHeader: boolean;
}

/** Pairs of a pattern and a highlight tag name. The first match wins. */
type TokenRules = readonly (readonly [RegExp, string])[];

const createWordPattern = (wordList: string): RegExp =>
  new RegExp(`^(?:${wordList.replaceAll(" ", "|")})\\b`);

const LITERAL_RULES: TokenRules = [
  [/^\/\/.*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^(?:0x[\da-f.]+(?:p[+-]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[iufh]?/i, "number"],
  [createWordPattern("true false"), "number"],
  [createWordPattern("bool [iuf]32 f16 vec[234][iufh]? mat[234]x[234][fh]? array ptr"), "typeName"],
];

const HEADER_RULES: TokenRules = [
  ...LITERAL_RULES,
  [/^#[\da-f]+/i, "number"],
  [/^\w+(?=\s*:)/, "propertyName"],
  [/^\w+/, "typeName"],
];

const CODE_RULES: TokenRules = [
  ...LITERAL_RULES,
  [
    createWordPattern("fn let var const struct alias import from as override enable const_assert"),
    "keyword",
  ],
  [
    createWordPattern("if else for while loop switch case default break continue return discard"),
    "keyword",
  ],
  [/^@\w+/, "meta"],
  [createWordPattern("params instance"), "variableName.standard"],
  [/^[A-Z][A-Z\d_]+\b/, "number"],
  [/^[A-Z]\w*/, "typeName"],
  [/^[_\p{XID_Start}]\p{XID_Continue}*(?=\s*\()/u, "variableName.function"],
  [/^[_\p{XID_Start}]\p{XID_Continue}*/u, "variableName"],
  [/^\.\p{XID_Continue}+/u, "propertyName"],
];

function readToken(stream: StringStream, state: TokenizerState): string | null {
  if (stream.sol()) state.isInHeader = false;
  if (state.commentDepth > 0 || stream.match("/*", false)) return skipComment(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/!\s*\w*/)) {
    state.isInHeader = true;
    return "meta";
  }
  const rule = (state.isInHeader ? HEADER_RULES : CODE_RULES).find(([pattern]) =>
    stream.match(pattern),
  );
  if (rule) return rule[1];
  const character = stream.next() ?? "";
  if (!state.isInHeader && "{(".includes(character)) state.bracketDepth++;
  if (!state.isInHeader && "})".includes(character))
    state.bracketDepth = Math.max(0, state.bracketDepth - 1);
  return "punctuation";
}

function skipComment(stream: StringStream, state: TokenizerState): string {
  do {
    if (stream.match("/*")) state.commentDepth++;
    else if (stream.match("*/")) state.commentDepth--;
    else stream.next();
  } while (state.commentDepth > 0 && !stream.eol());
  return "comment";
}

const language = StreamLanguage.define<TokenizerState>({
  name: "wgsl",
  startState: () => ({ commentDepth: 0, bracketDepth: 0, isInHeader: false }),
  token: readToken,
  indent: ({ bracketDepth }, line, { unit }) =>
    Math.max(0, bracketDepth - (/^[})]/.test(line) ? 1 : 0)) * unit,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
    indentOnInput: /^\s*[})]$/,
  },
});

const highlightStyle = HighlightStyle.define([
  { tag: tags.comment, color: "#8f88a6", fontStyle: "italic" },
  { tag: tags.keyword, color: "#ff9a6b" },
  { tag: [tags.meta, tags.standard(tags.variableName)], color: "#f58fd0" },
  { tag: tags.typeName, color: "#6fdcc8" },
  { tag: tags.number, color: "#c7a8ff" },
  { tag: tags.string, color: "#b5e48c" },
  { tag: tags.function(tags.variableName), color: "#ffd66b" },
  { tag: tags.propertyName, color: "#9ecbff" },
  { tag: tags.punctuation, color: "#aea7c0" },
]);

export const wgsl = [language, syntaxHighlighting(highlightStyle)];
