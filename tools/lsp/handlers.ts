/** Converts language service results to LSP types. A `TextDocument` maps offsets to positions. */

import * as lsp from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import {
  joinParagraphs,
  type SymbolInfo,
  type SymbolKind,
} from "../../compiler/services/cursor-context.ts";
import { complete, findDefinition, hover } from "../../compiler/services/index.ts";
import { rangeOf, type TextRange } from "../../compiler/services/ranges.ts";
import { callService, type DocumentSnapshot, getDocument } from "./snapshot.ts";

/** The text document capabilities that the client sent in `initialize`. */
export type ClientCapabilities = lsp.TextDocumentClientCapabilities;

const ITEM_KINDS: Readonly<Record<SymbolKind, lsp.CompletionItemKind>> = {
  keyword: lsp.CompletionItemKind.Keyword,
  function: lsp.CompletionItemKind.Function,
  type: lsp.CompletionItemKind.Struct,
  constant: lsp.CompletionItemKind.Constant,
  variable: lsp.CompletionItemKind.Variable,
  field: lsp.CompletionItemKind.Field,
  value: lsp.CompletionItemKind.Value,
  file: lsp.CompletionItemKind.File,
};

export function handleCompletion(
  snapshot: DocumentSnapshot,
  offset: number,
  { completion }: ClientCapabilities,
): lsp.CompletionItem[] {
  const { items, ...replacedRange } = callService(complete, snapshot, offset);
  const range = toRange(replacedRange, snapshot.document);
  // A client without a `valueSet` supports only the item kinds of the first LSP version.
  const maxKind = completion?.completionItemKind?.valueSet
    ? Infinity
    : lsp.CompletionItemKind.Reference;
  return items.map((item, index) => ({
    label: item.label,
    kind: ITEM_KINDS[item.kind] <= maxKind ? ITEM_KINDS[item.kind] : undefined,
    detail: item.detail,
    documentation: toMarkup(item, completion?.completionItem?.documentationFormat),
    sortText: String(index).padStart(5, "0"),
    textEdit: { range, newText: item.insert ?? item.label },
  }));
}

export function handleHover(
  snapshot: DocumentSnapshot,
  offset: number,
  capabilities: ClientCapabilities,
): lsp.Hover | undefined {
  const result = callService(hover, snapshot, offset);
  if (!result) return undefined;
  const contents = toMarkup(result, capabilities.hover?.contentFormat);
  return { contents, range: toRange(result, snapshot.document) };
}

export function handleDefinition(
  snapshot: DocumentSnapshot,
  offset: number,
): lsp.Location | undefined {
  const result = callService(findDefinition, snapshot, offset);
  if (!result) return undefined;
  const target = getDocument(snapshot, result.file);
  return { uri: target.uri, range: toRange(result, target) };
}

/** `document` is the file that `diagnostic` refers to. */
export function toLspDiagnostic(diagnostic: Diagnostic, document: TextDocument): lsp.Diagnostic {
  const { code, severity, message, hint } = diagnostic;
  return {
    range: toRange(rangeOf(diagnostic, document.getText()), document),
    severity: severity === "error" ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
    source: "shaderkiln",
    code,
    message: hint ? `${message}\nhint: ${hint}` : message,
  };
}

function toRange({ start, end }: TextRange, document: TextDocument): lsp.Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

/** Uses the client's preferred format (the first of the list), or Markdown if it lists none. */
function toMarkup(
  { signature, doc }: Pick<SymbolInfo, "signature" | "doc">,
  [kind = lsp.MarkupKind.Markdown]: readonly lsp.MarkupKind[] = [],
): lsp.MarkupContent {
  const isFenced = signature && kind === lsp.MarkupKind.Markdown;
  return {
    kind,
    value: joinParagraphs(isFenced ? `\`\`\`wgsl\n${signature}\n\`\`\`` : signature, doc) ?? "",
  };
}
