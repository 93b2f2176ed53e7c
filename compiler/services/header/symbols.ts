/** Header declarations, for symbol lookup from shader code, header lines and material files. */

import { ignoreDiagnostic } from "../../diagnostics/collector.ts";
import { getSpanText, type Source, type Span } from "../../diagnostics/source.ts";
import { HeaderCursor, type HeaderToken } from "../../header/cursor.ts";
import type { ParamInfo, ShaderHeader } from "../../header/header.ts";
import { findHeaderLines } from "../../header/lines.ts";
import { parseHeader } from "../../header/parse.ts";
import type { parseLibraryHeader } from "../../imports/declarations.ts";
import { joinImportedDeclarations } from "../../imports/load.ts";
import type { FileResolver } from "../../options.ts";
import { MAX_SOURCE_BYTES } from "../../sandbox/check-sandboxed.ts";
import { formatSlotType } from "../../slot-sources.ts";
import { joinParagraphs, type SymbolInfo } from "../cursor-context.ts";

interface TokenizedHeaderLine {
  /** From after the `//!` to the end of the line. */
  readonly span: Span;
  /** Excludes the trailing comment. */
  readonly tokens: readonly HeaderToken[];
}

export interface TokenizedHeader {
  readonly header: ShaderHeader;
  readonly lines: readonly TokenizedHeaderLine[];
}

/** With `files`, the header includes the declarations of imported files. */
export function tokenizeHeader(
  source: Source,
  files?: FileResolver,
  parse: typeof parseLibraryHeader = parseHeader,
): TokenizedHeader {
  const lines = findHeaderLines(source).lines.map(({ span }) => {
    const cursor = new HeaderCursor(span);
    const tokens: HeaderToken[] = [];
    while (cursor.peek().text !== "") tokens.push(cursor.next());
    return { span, tokens };
  });
  // A longer file is an error, and could declare more params than the struct member limit.
  const truncatedSource = { ...source, text: source.text.slice(0, MAX_SOURCE_BYTES) };
  const header = parse(truncatedSource, undefined, ignoreDiagnostic);
  const joined = files && joinImportedDeclarations(source, header, files, ignoreDiagnostic);
  return { header: joined ?? header, lines };
}

/** Describes the header declaration `name`. Names are unique in a header. */
export function describeHeaderSymbol(
  { header }: TokenizedHeader,
  name: string,
): SymbolInfo | undefined {
  const param = [...header.params, ...header.instances, ...header.globals].find(
    (candidate) => candidate.name === name,
  );
  const slot = header.textures.find((candidate) => candidate.name === name);
  const varying = header.varyings.find((candidate) => candidate.name === name);
  const site = header.declarationSites.get(name);
  if (!site || !(param ?? slot ?? varying)) return undefined;
  return {
    kind: "field",
    signature: getSpanText(site.line),
    detail: (param ?? varying)?.type ?? (slot && `${formatSlotType(slot)} texture`),
    doc: joinParagraphs((param ?? slot ?? varying)?.doc, param && describeRange(param)),
    definitionSpan: site.name,
  };
}

function describeRange({ min, max, default: value }: ParamInfo): string | undefined {
  if (min === undefined) return undefined;
  return `From ${min} to ${max}${typeof value === "object" ? ", in each component" : ""}.`;
}
