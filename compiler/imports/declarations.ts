/** The `param`, `global` and `texture` lines of an imported file, which join its importer's header. */

import { formatParamSignature } from "../../format/param-text.ts";
import { getSlotShape } from "../../format/texture-formats.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import { getLocation } from "../diagnostics/diagnostic.ts";
import { getSpanText, type Source, type Span } from "../diagnostics/source.ts";
import type { DeclarationSite, ShaderHeader } from "../header/header.ts";
import { type DeclarationKey, findHeaderKey } from "../header/keys.ts";
import { findHeaderLines } from "../header/lines.ts";
import { tooManyDeclarations } from "../header/messages.ts";
import { declarationsDisagree } from "../header/param-messages.ts";
import { appendParam } from "../header/params.ts";
import { parseHeader } from "../header/parse.ts";
import { findKeyOutsideShader } from "../header/reject.ts";
import type { FileResolver } from "../options.ts";
import * as messages from "./messages.ts";

export const LIBRARY_KEY_NAMES: readonly string[] = ["param", "global", "texture"];

/** Returns the file's own declarations. A `//!` line that is not a header item is a comment. */
export function parseLibraryHeader(
  source: Source,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): ShaderHeader {
  const acceptLine = (span: Span): boolean => {
    const key = findKeyOutsideShader(span);
    const isAllowed = key !== undefined && LIBRARY_KEY_NAMES.includes(key.name);
    if (key && !isAllowed) report(span, messages.keyNotAllowedInLibrary(key.name));
    return isAllowed;
  };
  const { lines, misplacedSpans } = findHeaderLines(source);
  return parseHeader(source, files, report, {
    lines: lines.filter(({ span }) => acceptLine(span)),
    misplacedSpans: misplacedSpans.filter(acceptLine),
  });
}

/**
 * Returns `header` with the declarations of `importedHeaders` after its own. A name may be declared
 * in several files if the declarations agree, and always does when two imports share a file.
 */
export function joinHeaders(
  importer: Source,
  header: ShaderHeader,
  importedHeaders: readonly ShaderHeader[],
  report: DiagnosticCallback,
): ShaderHeader {
  if (importedHeaders.every(({ declarationSites }) => declarationSites.size === 0)) return header;
  const joined = {
    ...header,
    params: [...header.params],
    globals: [...header.globals],
    textures: [...header.textures],
    declarationSites: new Map(header.declarationSites),
  };

  const appendDeclaration = (name: string, from: ShaderHeader): DiagnosticMessage | undefined => {
    const [param, global, texture] = [
      findNamedItem(from.params, name),
      findNamedItem(from.globals, name),
      findNamedItem(from.textures, name),
    ];
    if (param) return appendParam("param", joined.params, param);
    if (global) return appendParam("global", joined.globals, global);
    if (texture) joined.textures.push(texture);
    const key = findHeaderKey("texture") as DeclarationKey;
    const slotCount = joined.textures.filter(({ shape }) => !getSlotShape(shape).isPerDraw).length;
    return slotCount === key.maxCount + 1 ? tooManyDeclarations(key) : undefined;
  };

  for (const imported of importedHeaders) {
    for (const [name, site] of imported.declarationSites) {
      const code = findNamedItem(imported.textures, name)
        ? "shader-texture-invalid"
        : "shader-param-invalid";
      const existingSite = joined.declarationSites.get(name);
      if (!existingSite) {
        joined.declarationSites.set(name, site);
        const overflow = appendDeclaration(name, imported);
        if (overflow) report(site.name, { ...messages.inImporter(overflow, importer.file), code });
      } else if (serializeDeclaration(joined, name) !== serializeDeclaration(imported, name)) {
        const conflict = declarationsDisagree(name, describeSite(existingSite), describeSite(site));
        const isGlobal =
          findNamedItem(joined.globals, name) && findNamedItem(imported.globals, name);
        report(site.name, { ...conflict, code: isGlobal ? "shader-global-conflict" : code });
      }
    }
  }
  return joined;
}

function findNamedItem<Item extends { readonly name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined {
  return items.find((item) => item.name === name);
}

/** Equal for two declarations that differ only in comments, spelling or the base of a path. */
function serializeDeclaration(header: ShaderHeader, name: string): string {
  const [param, global] = [findNamedItem(header.params, name), findNamedItem(header.globals, name)];
  return JSON.stringify([
    param && formatParamSignature(param),
    global && formatParamSignature(global),
    { ...findNamedItem(header.textures, name), doc: undefined },
  ]);
}

function describeSite({ name, line }: DeclarationSite): Parameters<typeof declarationsDisagree>[1] {
  return { signature: getSpanText(line), location: getLocation(name) };
}
