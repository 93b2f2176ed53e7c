/** Diagnostics for all JSON files. The reader of each file kind supplies the error code. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList, suggestName } from "../diagnostics/suggest.ts";
import type { JsonNode } from "./read.ts";

const TYPE_NAMES: Readonly<Record<JsonNode["type"], string>> = {
  object: "an object",
  array: "an array",
  string: "a string",
  number: "a number",
  boolean: "`true` or `false`",
  null: "`null`",
};

const TYPE_SYNTAX_HINTS: Readonly<Record<JsonNode["type"], string>> = {
  object: 'write it in braces, as in `{ "key": 1 }`',
  array: "write it in square brackets",
  string: "write it in double quotes",
  number: "write a number, without quotes",
  boolean: "write `true` or `false`, without quotes",
  null: "write `null`",
};

const QUOTE_HINT = 'JSON requires straight double quotes around keys and strings, as in `"shader"`';
const NUMBER_HINT = "write a finite number like `0.5`, with a digit on both sides of the point";
const BACKSLASH_HINT = "write `/` in a path, or double each backslash";

/** Keyed by the name of jsonc-parser's `ParseErrorCode`. */
const SYNTAX_ERRORS: Readonly<Record<string, readonly [message: string, hint: string]>> = {
  InvalidNumberFormat: ["this is not a JSON number", NUMBER_HINT],
  UnexpectedEndOfNumber: ["this number is truncated", NUMBER_HINT],
  PropertyNameExpected: ["expected a key", QUOTE_HINT],
  ValueExpected: ["expected a value", "add the value, or remove the extra comma"],
  ColonExpected: ["expected `:` after the key", 'write `"key": value`'],
  CommaExpected: ["expected `,` before this", "put a comma between entries"],
  CloseBraceExpected: ["a `{` is never closed", "add the missing `}`"],
  CloseBracketExpected: ["a `[` is never closed", "add the missing `]`"],
  EndOfFileExpected: ["unexpected content after the closing bracket", "keep one object in a file"],
  UnexpectedEndOfComment: ["this comment is never closed", "end it with `*/`"],
  UnexpectedEndOfString: ["this string is never closed", 'end it with `"` on the same line'],
  InvalidUnicode: ["this string has an invalid `\\u` escape", BACKSLASH_HINT],
  InvalidEscapeCharacter: ["this string has an invalid escape sequence", BACKSLASH_HINT],
  InvalidCharacter: ["this string contains a control character", "remove it"],
};

export function syntaxError(errorName: string | undefined, actual: string): DiagnosticMessage {
  if (errorName === "ValueExpected" && actual === "") {
    return { message: "the file ends where a value should be", hint: TYPE_SYNTAX_HINTS.object };
  }
  if (actual.startsWith("```")) {
    return {
      message: "this is a Markdown code fence, not JSON",
      hint: "keep only what is between the fences",
    };
  }
  const entry = errorName && SYNTAX_ERRORS[errorName];
  if (entry) return { message: entry[0], hint: entry[1] };
  const invisibleCodePoint = /[^\S ]|\p{C}/u.exec(actual)?.[0].codePointAt(0);
  if (invisibleCodePoint !== undefined) {
    const name = `U+${invisibleCodePoint.toString(16).toUpperCase().padStart(4, "0")}`;
    return { message: `the invisible character ${name} is not JSON`, hint: "retype it as a space" };
  }
  const hint = /^[+.\d]|^NaN|^Infinity/.test(actual) ? NUMBER_HINT : QUOTE_HINT;
  return { message: `\`${actual.slice(0, 40)}\` is not JSON`, hint };
}

export const fileTooLarge = (limit: number): DiagnosticMessage => ({
  message: `the file is longer than ${limit.toLocaleString("en")} characters`,
  hint: "split it into several files",
});

export const nestingTooDeep = (limit: number): DiagnosticMessage => ({
  message: `brackets are nested more than ${limit} deep`,
  hint: "look for brackets that are never closed",
});

export const duplicateKey = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is given twice`,
  hint: "keep one of the two",
});

export const unknownKey = (name: string, allowedKeys: readonly string[]): DiagnosticMessage => ({
  message: `\`${name}\` is not a key here`,
  hint: suggestName(name, allowedKeys, `the keys are ${formatNameList(allowedKeys, "and")}`),
});

export const typeMismatch = (
  description: string,
  type: JsonNode["type"],
  actual: JsonNode,
): DiagnosticMessage => ({
  message: `${description} must be ${TYPE_NAMES[type]}, not ${TYPE_NAMES[actual.type]}`,
  hint: TYPE_SYNTAX_HINTS[type],
});

export const unknownKeyword = (
  description: string,
  actual: string,
  keywords: readonly string[],
): DiagnosticMessage => ({
  message: `${description} cannot be \`${actual}\``,
  hint: suggestName(actual, keywords, `use ${formatNameList(keywords)}`),
});
