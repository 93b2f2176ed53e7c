/** Computes the cursor context in a `//!` header line from the preceding tokens. */

import type { HeaderToken } from "../../header/cursor.ts";
import type { ShaderHeader } from "../../header/header.ts";
import {
  type DeclarationKey,
  findHeaderKey,
  findKeyword,
  HEADER_KEYS,
  type HeaderKey,
} from "../../header/keys.ts";
import { isParamKeyName, listDeclarableTypes } from "../../header/params.ts";
import { SAMPLER_KEYWORD_GROUPS } from "../../header/sampler-options.ts";
import { SHAPE_KEYWORDS, TEXEL_KIND_NAMES } from "../../header/textures.ts";
import { INTERPOLATION_TYPES, VARYING_TYPES } from "../../header/varyings.ts";
import { BUILTIN_TEXTURES } from "../../paths.ts";
import {
  type CompletionSource,
  type CursorContext,
  createCompletionSource,
  createLookupOnlySource,
  type SymbolInfo,
  type SymbolKind,
} from "../cursor-context.ts";
import { KEY_DOCS, VALUE_DOCS } from "./docs.ts";
import { describeHeaderSymbol, type TokenizedHeader } from "./symbols.ts";

const PUNCTUATION = /^[:=,()[\]]$/;

/** The built-in texture names, quoted as in both headers and material files. */
export const BUILTIN_TEXTURE_COMPLETIONS: CompletionSource = createCompletionSource(
  BUILTIN_TEXTURES.map((name) => [
    `"${name}"`,
    { kind: "value", doc: VALUE_DOCS.get(`image ${name}`) },
  ]),
);

export function getHeaderContext(
  parsedHeader: TokenizedHeader,
  offset: number,
  allowedKeys?: readonly string[],
): CursorContext | undefined {
  const line = parsedHeader.lines.find(({ span }) => span.start <= offset && offset <= span.end);
  if (!line) return undefined;
  const { span, tokens } = line;
  const lastTokenEnd = tokens.at(-1)?.end ?? span.start;
  if (span.source.text.slice(lastTokenEnd, offset).trim() !== "") return undefined;

  const isWord = ({ start, end, text }: HeaderToken): boolean =>
    start <= offset && offset <= end && !PUNCTUATION.test(text);
  const { start, end } = tokens.find(isWord) ?? { start: offset, end: offset };
  const previousTokens = tokens.filter((token) => token.end <= start).map(({ text }) => text);
  const completions =
    previousTokens.length === 0
      ? getHeaderKeyCompletions(parsedHeader.header, end >= lastTokenEnd, allowedKeys)
      : getCompletionsAfterKey(previousTokens, parsedHeader);
  return completions && { start, end, ...completions };
}

function getHeaderKeyCompletions(
  { kind, settingSpans }: ShaderHeader,
  endsLine: boolean,
  allowedKeys: readonly string[] | undefined,
): CompletionSource {
  const isAvailable = (key: HeaderKey): boolean =>
    (allowedKeys?.includes(key.name) ?? key.kinds.includes(kind)) &&
    (key.valueKind === "declaration" || !settingSpans.has(key.name));
  return {
    getLabels: () => HEADER_KEYS.filter(isAvailable).map(({ name }) => name),
    resolveSymbol(word) {
      const key = findHeaderKey(word);
      if (!key) return undefined;
      const { name, valueKind, example } = key;
      const insert = endsLine ? name + (valueKind === "declaration" ? " " : ": ") : undefined;
      return { kind: "keyword", signature: `//! ${example}`, doc: KEY_DOCS[name], insert };
    },
  };
}

function getCompletionsAfterKey(
  [word = "", ...rest]: string[],
  parsedHeader: TokenizedHeader,
): CompletionSource | undefined {
  const key = findHeaderKey(word);
  if (!key || key.valueKind === "distance") return undefined;
  if (key.valueKind !== "declaration") {
    const isValueNext =
      rest.at(-1) === ":" || (key.valueKind === "keywordList" && rest.at(-1) === ",");
    const unused = key.keywords.filter((value) => !findKeyword(value, rest));
    return isValueNext ? createEnumCompletions(key.name, unused, "value") : undefined;
  }
  if (rest.length > 0) return getCompletionsAfterName(key, rest.slice(1).join("").toLowerCase());
  return createLookupOnlySource({
    resolveSymbol: (name) => describeHeaderSymbol(parsedHeader, name),
  });
}

/** `typedText` is the text between the declared name and the cursor, without whitespace. */
function getCompletionsAfterName(
  { name }: DeclarationKey,
  typedText: string,
): CompletionSource | undefined {
  if (name === "varying") {
    if (typedText === ":") return createEnumCompletions("type", VARYING_TYPES, "type");
    return (
      findKeyword(typedText.slice(1), VARYING_TYPES) &&
      createEnumCompletions(name, INTERPOLATION_TYPES, "value")
    );
  }
  if (isParamKeyName(name)) {
    const types = [...listDeclarableTypes(name), ...(name === "instance" ? [] : ["array"])];
    if (typedText === ":") return createEnumCompletions("type", types, "type");
    return typedText === ":bool="
      ? createEnumCompletions(name, ["true", "false"], "value")
      : undefined;
  }
  if (typedText.endsWith("=")) return BUILTIN_TEXTURE_COMPLETIONS;
  const typedOptions = /=(["']).*\1(.*)(?<![(\d])$/.exec(typedText)?.[2];
  if (typedOptions !== undefined) {
    const unusedGroups = SAMPLER_KEYWORD_GROUPS.filter(
      (group) => !group.some((keyword) => typedOptions.includes(keyword)),
    );
    return createEnumCompletions("sampler", unusedGroups.flat(), "value");
  }
  if (typedText !== ":" && !SHAPE_KEYWORDS.some((shape) => typedText === `:${shape}(`))
    return undefined;
  const takesShape = name === "texture" && typedText === ":";
  return createEnumCompletions(
    "texels",
    takesShape ? [...TEXEL_KIND_NAMES, ...SHAPE_KEYWORDS] : TEXEL_KIND_NAMES,
    "type",
  );
}

function createEnumCompletions(
  topic: string,
  values: readonly string[],
  kind: SymbolKind,
): CompletionSource {
  return {
    getLabels: () => values,
    resolveSymbol(typedText): SymbolInfo | undefined {
      const word = findKeyword(typedText, values);
      return word === undefined ? undefined : { kind, doc: VALUE_DOCS.get(`${topic} ${word}`) };
    },
  };
}
