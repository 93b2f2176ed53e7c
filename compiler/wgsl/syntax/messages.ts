/** Diagnostic messages of the lexer and the parser. */

import { parseHexBytes } from "../../../format/color.ts";
import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { ScalarType } from "../types.ts";

/** Typographic characters that web pages and word processors substitute for ASCII ones. */
const CONFUSABLE_CHARACTERS: readonly (readonly [RegExp, string])[] = [
  [/[\u2010-\u2015\u2212]/, "-"],
  [/[×∗·]/, "*"],
  [/[÷∕⁄]/, "/"],
  [/[‘’“”]/, '"'],
  [/\u037e/, ";"],
  [/≤/, "<="],
  [/≥/, ">="],
  [/≠/, "!="],
  [/→/, "->"],
];

function getInvalidCharacterMessage(character: string): DiagnosticMessage {
  const hex = (character.codePointAt(0) as number).toString(16).toUpperCase();
  const code = `U+${hex.padStart(4, "0")}`;
  if (/\p{Space_Separator}/u.test(character)) {
    return {
      message: `this is a non-breaking or typographic space (${code}), which WGSL does not allow`,
      hint: "replace each one in the file with a plain space; they often come with pasted text",
    };
  }
  if (/[\p{Control}\p{Format}\p{Surrogate}\ufffd]/u.test(character)) {
    return {
      message: `there is an invisible or unreadable character here (${code})`,
      hint: "delete each one in the file, and save it as UTF-8",
    };
  }
  const replacement = /[\uff01-\uff5e]/.test(character)
    ? character.normalize("NFKC")
    : CONFUSABLE_CHARACTERS.find(([pattern]) => pattern.test(character))?.[1];
  return {
    message: `\`${character}\` (${code}) has no meaning in WGSL`,
    hint: replacement
      ? `replace each one with a plain \`${replacement}\``
      : "remove it, or move it into a comment",
  };
}

function getDirectiveHint(directive: string, line: string): string {
  if (directive === "define") {
    const [, name = "NAME", parameters, value] = /define\s+(\w+)(\()?\s*([^/\\]*)/.exec(line) ?? [];
    if (parameters) return `write a function: \`fn ${name}(x: f32) -> f32 { … }\``;
    return `write \`const ${name} = ${value?.trim() || "true"};\``;
  }
  if (/^(?:if|el|endif)/.test(directive)) return "declare a `const`, and test it with a plain `if`";
  if (/^(?:include|import)$/.test(directive)) return 'write `import { name } from "./file.wgsl";`';
  if (/^(?:version|extension|pragma)$/.test(directive)) return "remove the line";
  return "remove the line, or start it with `//` to make it a comment";
}

function getNumberHint(text: string): string {
  const [, digits, suffix] = /^(\d*(?:\.\d*)?(?:e[+-]?\d+)?)(l?[fhiu]|l)$/i.exec(text) ?? [];
  if (/^0\d+[iuf]?$/.test(text))
    return `remove the leading zero: \`${text.replace(/^0+(?=\d)/, "")}\``;
  if (/^\d+$/.test(digits ?? "") && /^[IU]$/.test(suffix ?? ""))
    return `write \`${text.toLowerCase()}\``;
  if (suffix === "F" || suffix === "H")
    return `write \`${digits}\` or \`${digits}${suffix.toLowerCase()}\``;
  if (digits) return `write \`${digits}\``;
  return "write it like `2`, `2u`, `0.5`, `1e-3` or `0xff`; a product needs `*`, and a name cannot start with a digit";
}

export const LEXICAL = {
  invalidCharacter: (character: string): DiagnosticMessage => getInvalidCharacterMessage(character),
  unclosedComment: (): DiagnosticMessage => ({
    message: "this comment is never closed",
    hint: "add `*/`; comments nest, so each `/*` inside needs one too",
  }),
  markdownFence: (): DiagnosticMessage => ({
    message: "this is a Markdown code fence, not WGSL",
    hint: "remove the line, and keep only the code between the fences",
  }),
  invalidQuotes: (quoted: string): DiagnosticMessage => ({
    message: "a path must be enclosed in ASCII double quotes",
    hint: `write \`"${quoted.slice(1, -1)}"\` in an import; WGSL has no other strings`,
  }),
  hexColor(text: string): DiagnosticMessage {
    const channels = parseHexBytes(text);
    return {
      message: `WGSL has no color literals such as \`${text}\``,
      hint: `write \`vec3f(${channels.join(", ")}) / 255\`, inside \`srgb_to_linear(…)\` where a linear color is expected`,
    };
  },
  preprocessorDirective: (directive: string, line: string): DiagnosticMessage => ({
    message: `WGSL has no preprocessor, so \`#${directive}\` is not supported`,
    hint: getDirectiveHint(directive, line),
  }),
  malformedNumber: (text: string): DiagnosticMessage => ({
    message: `\`${text}\` is not a number in WGSL`,
    hint: getNumberHint(text),
  }),
  numberTooLarge: (text: string, type: ScalarType, max: number | bigint): DiagnosticMessage => ({
    message: `\`${text}\` is too large for ${type.name.startsWith("abstract") ? "any type" : `\`${type.name}\``}`,
    hint: `write a value of at most ${max}`,
  }),
  hexFloatTooLong: (text: string): DiagnosticMessage => ({
    message: `\`${text}\` has too many digits`,
    hint: "write at most 16 hexadecimal digits, and a smaller exponent",
  }),
  hexFloatInexact: (text: string, type: ScalarType): DiagnosticMessage => ({
    message: `\`${type.name}\` cannot represent \`${text}\` exactly`,
    hint: "write fewer digits, or remove the suffix to have it rounded",
  }),
};

export const SYNTAX = {
  unexpectedToken: (expected: string, actual: string): DiagnosticMessage => ({
    message: `expected ${expected}, but found \`${actual}\``,
    hint: `write ${expected} here, or look for a missing operator, comma or bracket just before`,
  }),
  unexpectedEndOfFile: (expected: string): DiagnosticMessage => ({
    message: `expected ${expected}, but the file ends here`,
    hint: `add ${expected}, and finish the declaration`,
  }),
  expectedDeclaration: (actual: string): DiagnosticMessage => ({
    message: `expected a declaration, but found \`${actual}\``,
    hint: "start with `fn`, `const`, `struct` or `alias`; statements belong inside a function, so look for a `}` that ends one too early",
  }),
  missingSemicolon: (last: string): DiagnosticMessage => ({
    message: `a \`;\` is missing after \`${last}\``,
    hint: "add `;` at the end of the statement",
  }),
  reservedWord: (word: string): DiagnosticMessage =>
    word.startsWith("__")
      ? {
          message: `\`${word}\` cannot be a name, as it starts with two underscores`,
          hint: `write \`${word.replace(/^_+/, "") || "name"}\``,
        }
      : {
          message: `\`${word}\` is a reserved word in WGSL, and cannot be a name`,
          hint: `rename it everywhere, for example to \`${word}_\``,
        },
  unclosedBrace: (next: string): DiagnosticMessage => ({
    message: "this `{` is never closed",
    hint: next
      ? `add \`}\` where its block ends: the next \`${next}\` is not allowed inside a function`
      : "add `}` where its block ends",
  }),
  unmatchedBrace: (): DiagnosticMessage => ({
    message: "this `}` has no matching `{`",
    hint: "remove it, or add the `{` that is missing above",
  }),
  unmatchedElse: (): DiagnosticMessage => ({
    message: "this `else` has no matching `if`",
    hint: "put it right after the `}` of the `if`, with no `;` between them",
  }),
  moduleScopeOnly: (keyword: string): DiagnosticMessage => ({
    message: `\`${keyword}\` is not allowed inside a function`,
    hint: "move it to the top of the file",
  }),
  misplacedDirective: (keyword: string): DiagnosticMessage => ({
    message: `\`${keyword}\` must come before all declarations`,
    hint: "move this line above the first declaration",
  }),
  malformedImport: (): DiagnosticMessage => ({
    message: "an import lists names in braces, then a path in quotes",
    hint: 'write `import { name, other as renamed } from "./file.wgsl";`',
  }),
  mixedOperators: (first: string, second: string): DiagnosticMessage => ({
    message: `\`${first}\` and \`${second}\` cannot be combined without parentheses`,
    hint:
      /^[<>]=?$/.test(first) && /^[<>]=?$/.test(second)
        ? `to test a range, write \`(a ${first} b) && (b ${second} c)\``
        : `write \`(a ${first} b) ${second} c\` or \`a ${first} (b ${second} c)\``,
  }),
  comparisonsAsTemplate: (): DiagnosticMessage => ({
    message: "the preceding `<` and `>` are parsed as a template list, as in `vec3<f32>`",
    hint: "if they compare, put each comparison in parentheses: `(a < b)`; if not, add the `;` or `(` that is missing here",
  }),
  emptyTemplate: (): DiagnosticMessage => ({
    message: "there is nothing between `<` and `>`",
    hint: "name a type, as in `vec3<f32>`, or remove the brackets",
  }),
  unusedValue: (): DiagnosticMessage => ({
    message: "this expression is not a statement",
    hint: "assign it with `=`, return it with `return`, or remove it",
  }),
  missingInitializer: (keyword: string, name: string): DiagnosticMessage => ({
    message: `\`${keyword} ${name}\` needs an initializer`,
    hint: `write \`${keyword} ${name} = …;\`, or use \`var\` to assign it later`,
  }),
  missingType: (name: string): DiagnosticMessage => ({
    message: `\`${name}\` needs a type`,
    hint: `write \`${name}: f32\`, with its type after the colon`,
  }),
  missingColon: (name: string, type: string): DiagnosticMessage => ({
    message: `a \`:\` is missing between \`${name}\` and its type`,
    hint: `write \`${name}: ${type}\``,
  }),
  forWithoutHeader: (): DiagnosticMessage => ({
    message: "`for` needs an initializer, a condition and an update, in parentheses",
    hint: "write `for (var i = 0; i < 4; i++) { … }`",
  }),
  emptyStruct: (name: string): DiagnosticMessage => ({
    message: `\`${name}\` has no members`,
    hint: "add at least one, such as `value: f32`",
  }),
  semicolonInStruct: (): DiagnosticMessage => ({
    message: "a struct's members are separated by `,`, not `;`",
    hint: "replace each `;` in the struct with `,`",
  }),
  missingMemberSeparator: (name: string): DiagnosticMessage => ({
    message: `a \`,\` or \`}\` is missing after the member \`${name}\``,
    hint: "add `,` between members, and `}` after the last",
  }),
  misplacedAttribute: (name: string, next: string): DiagnosticMessage => ({
    message: `\`@${name}\` is not allowed before ${next ? `\`${next}\`` : "the end of the file"}`,
    hint: "remove it, or move it to the declaration that it describes",
  }),
  emptyAttribute: (name: string): DiagnosticMessage => ({
    message: `the parentheses of \`@${name}\` are empty`,
    hint: "put its arguments between them, or remove them if it takes none",
  }),
};

const SPLIT_EXPRESSION_HINT = "move subexpressions into separate `let` declarations";

export const LIMIT_MESSAGES = {
  bracketsTooDeep: (limit: number): DiagnosticMessage => ({
    message: `brackets are nested more than ${limit} deep`,
    hint: "move the inner part into a `let` or a function",
  }),
  tooManyPrefixOperators: (limit: number): DiagnosticMessage => ({
    message: `there are more than ${limit} prefix operators in a row`,
    hint: "remove the pairs that cancel out",
  }),
  nestingTooDeep: (limit: number): DiagnosticMessage => ({
    message: `brackets and prefix operators are nested more than ${limit} deep, which browsers may reject`,
    hint: SPLIT_EXPRESSION_HINT,
  }),
  expressionTooDeep: (limit: number): DiagnosticMessage => ({
    message: `this expression chains more than ${limit} operations, which browsers may reject`,
    hint: SPLIT_EXPRESSION_HINT,
  }),
  statementsTooDeep: (limit: number): DiagnosticMessage => ({
    message: `statements are nested or chained more than ${limit} deep, which browsers reject`,
    hint: "move the inner part into a function, or replace a long `else if` chain with a `switch`",
  }),
};
