/**
 * Parses JSON with source spans. Accepts comments, trailing commas and a byte order mark. All JSON
 * file readers use this module, so they report the same errors with the same messages.
 */

import {
  createScanner,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { Code } from "../diagnostics/codes.ts";
import {
  type DiagnosticCallback,
  type DiagnosticMessage,
  runWithErrorLimit,
} from "../diagnostics/collector.ts";
import type { Source, Span } from "../diagnostics/source.ts";
import * as messages from "./messages.ts";

const MAX_LENGTH = 4 * 1024 * 1024;
const MAX_DEPTH = 32;

interface JsonProperty {
  readonly key: Span;
  readonly value: JsonNode;
}

export type JsonNode = Span &
  (
    | { readonly type: "object"; readonly properties: ReadonlyMap<string, JsonProperty> }
    | { readonly type: "array"; readonly items: readonly JsonNode[] }
    | { readonly type: "string"; readonly value: string }
    | { readonly type: "number"; readonly value: number }
    | { readonly type: "boolean"; readonly value: boolean }
    | { readonly type: "null" }
  );

export type TypedJsonNode<Type extends JsonNode["type"]> = Extract<JsonNode, { type: Type }>;

/** Wraps `report` so that messages without an error code get `code`. */
export function withDefaultCode(code: Code, report: DiagnosticCallback): DiagnosticCallback {
  return (span, message) => report(span, { ...message, code: message.code ?? code });
}

/** Returns `readRoot` of the root object, or undefined without one or at the error limit. */
export function readJsonFile<Result>(
  source: Source,
  report: DiagnosticCallback,
  readRoot: (root: TypedJsonNode<"object">, report: DiagnosticCallback) => Result,
): Result | undefined {
  return runWithErrorLimit(report, (limitedReport) => {
    const root = readJsonObject(source, limitedReport);
    return root && readRoot(root, limitedReport);
  });
}

/** Returns the root object. On a syntax error, reports only the first and returns undefined. */
export function readJsonObject(
  source: Source,
  report: DiagnosticCallback,
): TypedJsonNode<"object"> | undefined {
  const { text } = source;
  if (text.length > MAX_LENGTH) {
    report({ source, start: 0, end: 0 }, messages.fileTooLarge(MAX_LENGTH));
    return undefined;
  }
  const tooDeepOffset = findExcessiveNesting(text);
  if (tooDeepOffset !== undefined) {
    report(
      { source, start: tooDeepOffset, end: tooDeepOffset + 1 },
      messages.nestingTooDeep(MAX_DEPTH),
    );
    return undefined;
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [{ offset, length, error } = { offset: 0, length: 0, error: undefined }] = errors;
  if (error === undefined && root)
    return expectJsonType(toJsonNode(root, source, report), "object", "the file", report);
  const diagnostic = messages.syntaxError(
    error && printParseErrorCode(error),
    text.slice(offset, offset + length),
  );
  report({ source, start: offset, end: offset + length }, diagnostic);
  return undefined;
}

/**
 * Returns `json` if it is of `type`, and otherwise reports an error. `description` names the value
 * in the message, as in "`doubleSided`".
 */
export function expectJsonType<Type extends JsonNode["type"]>(
  json: JsonNode,
  type: Type,
  description: string,
  report: DiagnosticCallback,
): TypedJsonNode<Type> | undefined {
  if (json.type === type) return json as TypedJsonNode<Type>;
  report(json, messages.typeMismatch(description, type, json));
  return undefined;
}

/** Returns the string in `json` if it is one of `keywords`, and otherwise reports an error. */
export function expectKeyword<Keyword extends string>(
  json: JsonNode,
  keywords: readonly Keyword[],
  description: string,
  report: DiagnosticCallback,
): Keyword | undefined {
  const actual = expectJsonType(json, "string", description, report)?.value;
  if (actual === undefined) return undefined;
  const keyword = keywords.find((candidate) => candidate === actual);
  if (keyword === undefined) report(json, messages.unknownKeyword(description, actual, keywords));
  return keyword;
}

/** Reports each key that is not in `allowedKeys`. Returns true if there is none. */
export function checkKeys(
  object: TypedJsonNode<"object">,
  allowedKeys: readonly string[],
  report: DiagnosticCallback,
): boolean {
  const unknownEntries = [...object.properties].filter(([name]) => !allowedKeys.includes(name));
  for (const [name, { key }] of unknownEntries) report(key, messages.unknownKey(name, allowedKeys));
  return unknownEntries.length === 0;
}

/**
 * Checks the keys of `object` and returns its property `requiredKey`. `missingKeyMessage` is not
 * reported if there is an unknown key, which is probably a misspelling of `requiredKey`.
 */
export function requireKey(
  object: TypedJsonNode<"object">,
  requiredKey: string,
  allowedKeys: readonly string[],
  missingKeyMessage: DiagnosticMessage,
  report: DiagnosticCallback,
): JsonProperty | undefined {
  const property = object.properties.get(requiredKey);
  if (checkKeys(object, allowedKeys, report) && !property)
    report({ ...object, end: object.start + 1 }, missingKeyMessage);
  return property;
}

/** Unwraps a string, number, boolean or array of them. Returns `null` for any other node. */
export function toPlainValue(json: JsonNode): unknown {
  if (json.type === "array") return json.items.map(toPlainValue);
  return "value" in json ? json.value : null;
}

function toJsonNode(node: Node, source: Source, report: DiagnosticCallback): JsonNode {
  const start = node.offset;
  const end = start + node.length;
  const children = node.children ?? [];
  if (node.type === "array") {
    const items = children.map((child) => toJsonNode(child, source, report));
    return { source, start, end, type: "array", items };
  }
  if (node.type !== "object")
    return { source, start, end, type: node.type, value: node.value } as JsonNode;

  const properties = new Map<string, JsonProperty>();
  for (const child of children) {
    const [name, value] = child.children as [Node, Node];
    const key = toJsonNode(name, source, report);
    if (properties.has(name.value)) report(key, messages.duplicateKey(name.value));
    else properties.set(name.value, { key, value: toJsonNode(value, source, report) });
  }
  return { source, start, end, type: "object", properties };
}

/** Returns the offset where nesting exceeds `MAX_DEPTH`. Runs before the recursive parser. */
function findExcessiveNesting(text: string): number | undefined {
  if ((text.match(/[[{]/g)?.length ?? 0) <= MAX_DEPTH) return undefined;
  const scanner = createScanner(text, true);
  const expectedClosers: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const firstCharacter = text[scanner.getTokenOffset()];
    if (firstCharacter === "[" || firstCharacter === "{")
      expectedClosers.push(firstCharacter === "[" ? "]" : "}");
    else if (firstCharacter === expectedClosers.at(-1)) expectedClosers.pop();
    if (expectedClosers.length > MAX_DEPTH) return scanner.getTokenOffset();
  }
  return undefined;
}
