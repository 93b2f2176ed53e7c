/**
 * Parses a shader's header. Lines are parsed independently, so one run reports every invalid line.
 * The keys are then checked against the shader kind. Whitespace and keyword case are ignored.
 */

import type { Code } from "../diagnostics/codes.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Source, Span } from "../diagnostics/source.ts";
import type { FileResolver } from "../options.ts";
import { isStockName } from "../stock/names.ts";
import { isReservedWord } from "../wgsl/syntax/keywords.ts";
import { HeaderCursor, HeaderSyntaxError } from "./cursor.ts";
import type {
  DeclarationSite,
  HeaderSettings,
  ParamInfo,
  ShaderHeader,
  TextureInfo,
  VaryingInfo,
} from "./header.ts";
import {
  type DeclarationKey,
  findHeaderKey,
  findKeyword,
  HEADER_KEYS,
  type HeaderKey,
  type SettingKey,
} from "./keys.ts";
import { findHeaderLines, type HeaderLine, type HeaderLines } from "./lines.ts";
import * as messages from "./messages.ts";
import {
  appendParam,
  PARAM_LIST_NAMES,
  type ParamKeyName,
  parseParamDeclaration,
} from "./params.ts";
import { parseStockLimit, STOCK_KEYS, type StockLimits } from "./stock-limits.ts";
import { parseTextureDeclaration } from "./textures.ts";
import { parseVaryingDeclaration } from "./varyings.ts";

const DEFAULT_SETTINGS: HeaderSettings = {
  kind: "surface",
  model: "lit",
  blend: "opaque",
  tonemap: "on",
  slot: "beforeTonemap",
};

const CAMEL_CASE_PATTERN = /^[a-z][a-zA-Z\d]*$/;
const LICENSE_PATTERN = /copyright|licen[cs]e|spdx|©/i;

/** The header state accumulated while parsing. */
interface HeaderParseState {
  readonly files: FileResolver | undefined;
  readonly settings: Partial<Record<keyof HeaderSettings, unknown>>;
  /** Undefined unless the file is a stock module. */
  readonly limits: StockLimits | undefined;
  readonly settingSpans: Map<keyof HeaderSettings, Span>;
  readonly params: ParamInfo[];
  readonly instances: ParamInfo[];
  readonly globals: ParamInfo[];
  readonly declarationSites: Map<string, DeclarationSite>;
  readonly textures: TextureInfo[];
  readonly varyings: VaryingInfo[];
  readonly names: Set<string>;
  /** The key of each line, including lines with errors. */
  readonly keys: { readonly key: HeaderKey; readonly span: Span }[];
}

export function parseHeader(
  source: Source,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
  { lines, misplacedSpans }: HeaderLines = findHeaderLines(source),
): ShaderHeader {
  const state: HeaderParseState = {
    files,
    settings: {},
    limits: isStockName(source.file) ? {} : undefined,
    settingSpans: new Map(),
    params: [],
    instances: [],
    globals: [],
    declarationSites: new Map(),
    textures: [],
    varyings: [],
    names: new Set(),
    keys: [],
  };
  for (const line of lines) {
    // The comment above the first line documents the file, not that line.
    parseLine(line === lines[0] ? { ...line, leadingComment: undefined } : line, state, report);
  }
  for (const misplacedSpan of misplacedSpans) report(misplacedSpan, messages.misplacedHeaderLine);

  const { params, instances, textures, settingSpans, limits } = state;
  const settings = { ...DEFAULT_SETTINGS, ...state.settings } as HeaderSettings;
  checkKeysForKind(settings, state, report);
  const leadingComment = lines[0]?.leadingComment;
  const doc = leadingComment && !LICENSE_PATTERN.test(leadingComment) ? leadingComment : undefined;
  return {
    ...settings,
    ...limits,
    params,
    instances,
    globals: state.globals,
    declarationSites: state.declarationSites,
    textures,
    varyings: state.varyings,
    settingSpans,
    isStock: !!limits,
    doc,
  };
}

function parseLine(
  { span, leadingComment }: HeaderLine,
  state: HeaderParseState,
  report: DiagnosticCallback,
): void {
  const cursor = new HeaderCursor(span);
  const keyToken = cursor.next();
  if (keyToken.text === "") return;
  const key = findHeaderKey(keyToken.text);
  const { limits } = state;
  if (!key) {
    const stockKey = findKeyword(keyToken.text, STOCK_KEYS);
    if (!stockKey) report(keyToken, messages.unknownKey(keyToken.text));
    else if (!limits) report(keyToken, messages.stockOnlyKey(stockKey));
    else {
      const parseValue = (): unknown => Object.assign(limits, parseStockLimit(stockKey, cursor));
      parseToEndOfLine(cursor, "shader-header-invalid", report, parseValue);
    }
    return;
  }
  state.keys.push({ key, span: keyToken });
  cursor.example = key.example;
  parseToEndOfLine(
    cursor,
    key.valueKind === "declaration" ? key.code : "shader-header-invalid",
    report,
    () => {
      if (key.valueKind === "declaration")
        parseDeclaration(key, cursor, cursor.comment || leadingComment, state, report);
      else parseSetting(key, cursor, state);
    },
  );
  if (key.valueKind !== "declaration")
    state.settingSpans.set(key.name, cursor.getSpanFrom(keyToken));
}

/** Runs `parseValue` and expects the end of the line. Reports any syntax error under `code`. */
function parseToEndOfLine(
  cursor: HeaderCursor,
  code: Code,
  report: DiagnosticCallback,
  parseValue: () => void,
): void {
  try {
    parseValue();
    cursor.expectEnd();
  } catch (error) {
    if (!(error instanceof HeaderSyntaxError)) throw error;
    report(error.span, { ...error.diagnostic, code });
  }
}

function parseSetting(key: SettingKey, cursor: HeaderCursor, state: HeaderParseState): void {
  cursor.expectToken(":");
  const firstToken = cursor.peek();
  const value = parseSettingValue(key, cursor);
  if (state.settingSpans.has(key.name)) {
    throw new HeaderSyntaxError(cursor.getSpanFrom(firstToken), messages.duplicateKey(key.name));
  }
  state.settings[key.name] = value;
}

function parseSettingValue(key: SettingKey, cursor: HeaderCursor): number | string | string[] {
  if (key.valueKind === "distance") {
    const token = cursor.peek();
    const meters = cursor.readNumber();
    if (meters === 0) return 0;
    if (Math.fround(meters) > 0 && Number.isFinite(Math.fround(meters))) return meters;
    throw new HeaderSyntaxError(token, messages.boundsNotPositive(meters));
  }
  if (key.valueKind === "keyword")
    return cursor.readKeyword(`the value of \`${key.name}\``, key.keywords);
  const keywords = new Set<string>();
  do keywords.add(cursor.readKeyword(`the value of \`${key.name}\``, key.keywords));
  while (cursor.consumeIf(",") && cursor.peek().text !== "");
  return [...keywords];
}

function parseDeclaration(
  key: DeclarationKey,
  cursor: HeaderCursor,
  doc: string | undefined,
  state: HeaderParseState,
  report: DiagnosticCallback,
): void {
  if (!/^[^:=]/.test(cursor.peek().text)) cursor.throwExpected("a name");
  const token = cursor.next();
  const { text: name } = token;
  const isTexture = key.code === "shader-texture-invalid";
  if (!CAMEL_CASE_PATTERN.test(name))
    throw new HeaderSyntaxError(token, messages.nameNotCamelCase(name));
  if (!isTexture && isReservedWord(name))
    throw new HeaderSyntaxError(token, messages.reservedName(name));
  if (state.names.has(name)) throw new HeaderSyntaxError(token, messages.duplicateName(name));
  state.names.add(name);
  state.declarationSites.set(name, { name: token, line: cursor.lineSpan });
  if (state.keys.filter((line) => line.key === key).length === key.maxCount + 1) {
    throw new HeaderSyntaxError(token, messages.tooManyDeclarations(key));
  }
  cursor.expectToken(":");

  const docProperty = doc === undefined ? {} : { doc };
  if (key.name === "varying") {
    state.varyings.push({ ...parseVaryingDeclaration(cursor, token), ...docProperty });
    return;
  }
  if (isTexture) {
    const texture = parseTextureDeclaration(cursor, name, key.name === "drawTexture", state.files);
    state.textures.push({ ...texture, ...docProperty });
    return;
  }
  const keyName = key.name as ParamKeyName;
  const param = { ...parseParamDeclaration(cursor, keyName, name, report), ...docProperty };
  const list = state[PARAM_LIST_NAMES[keyName]];
  const overflow = appendParam(keyName, list, param, state.limits?.paramBytes);
  if (overflow) throw new HeaderSyntaxError(token, overflow);
}

function checkKeysForKind(
  { kind }: HeaderSettings,
  { keys, settingSpans, settings }: HeaderParseState,
  report: DiagnosticCallback,
): void {
  const kindSpan = settingSpans.get("kind");
  // If the `kind` line is invalid, the other keys cannot be checked against it.
  if (kindSpan && !settings.kind) return;
  for (const { key, span } of keys) {
    if (!key.kinds.includes(kind)) report(span, messages.keyNotAllowedForKind(key, kind));
  }
  for (const key of HEADER_KEYS) {
    const isRequired = key.valueKind !== "declaration" && key.required && key.kinds.includes(kind);
    if (kindSpan && isRequired && !settingSpans.has(key.name)) {
      report(kindSpan, messages.missingKey(key, kind));
    }
  }
}
