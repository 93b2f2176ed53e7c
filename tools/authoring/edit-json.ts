/** Sets one value in a JSON document, and preserves its comments and indentation. */

import { applyEdits, type Edit, type FormattingOptions, format, modify } from "jsonc-parser";

/** Matches each trailing comma or comment on a line, with its leading whitespace. */
const TRAILING_TRIVIA = /[ \t]*(?:,|\/\/.*|\/\*[\s\S]*?\*\/)/gy;

/** Throws if an intermediate value on the path `keys` is not an object. */
export function setJsonValue(text: string, keys: readonly string[], value: unknown): string {
  const [proposed] = modify(text, [...keys], value, {});
  if (!proposed) return text;
  const edit = moveEditAfterComment(text, proposed);
  const edited = applyEdits(text, [edit]);
  const start = edited.lastIndexOf("\n", edit.offset - 1) + 1;
  const after = edit.offset + edit.content.length;
  const end = after + edited.slice(after).search(/[\r\n]|$/);
  const lines = { offset: start, length: end - start };
  return applyEdits(edited, format(edited, lines, detectIndentation(text)));
}

/** jsonc-parser inserts a key directly after the last value or brace, before a trailing comment. */
function moveEditAfterComment(text: string, edit: Edit): Edit {
  if (edit.length > 0) return edit;
  const triviaTokens = text.slice(edit.offset).match(TRAILING_TRIVIA) ?? [];
  const isComma = (token: string): boolean => token.trim() === ",";
  if (triviaTokens.every(isComma)) return edit;
  const trivia = triviaTokens.join("");
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  const comma = edit.content.startsWith(",") ? "," : "";
  const line = trivia + lineBreak + edit.content.slice(comma.length);
  // Preserve the file's trailing comma style.
  const content = triviaTokens.some(isComma) ? line + comma : comma + line;
  return { offset: edit.offset, length: trivia.length, content };
}

function detectIndentation(text: string): FormattingOptions {
  const [, indent = "  "] = /^([ \t]+)"/m.exec(text) ?? [];
  return indent.includes("\t")
    ? { insertSpaces: false }
    : { insertSpaces: true, tabSize: indent.length };
}
