/** Generates the unminified prelude declarations, which the compiler checks shaders against. */

import { basename } from "node:path";
import { getSpanText } from "../../compiler/diagnostics/source.ts";
import type { PreludeEntry } from "../../compiler/prelude/entry.ts";
import type { ModuleDeclaration } from "../../compiler/wgsl/ast.ts";
import { getSpanWithAttributes } from "../../compiler/wgsl/check/attributes.ts";
import { readSources } from "../files.ts";
import { checkBase } from "./sources.ts";

const PUBLIC_FILE = /^prelude\/(?:interface|library)\//;

export function generateDeclarationsModule(): string {
  const entries = JSON.stringify(checkBase().map(toEntry), undefined, 2);
  const modules = readSources(["prelude/modules"], /\.wgsl$/).map(
    ({ file, text }) => [basename(file, ".wgsl"), text] as const,
  );
  const names = modules.map(([name]) => JSON.stringify(name));
  return `import type { PreludeEntry } from "../../compiler/prelude/entry.ts";

export const PRELUDE_ENTRIES: readonly PreludeEntry[] = ${entries};

/** The text of each file in \`prelude/modules/\`. */
export const MODULE_SOURCES: Readonly<Record<${names.join(" | ")}, string>> = ${JSON.stringify(Object.fromEntries(modules))};
`;
}

function toEntry(declaration: ModuleDeclaration): PreludeEntry {
  const { source, start, end } = getSpanWithAttributes(declaration);
  const name = declaration.name.text;
  const sourceText = getSpanText({ source, start, end });
  const code = /[;}]$/.test(sourceText) ? sourceText : `${sourceText};`;
  if (name.startsWith("pl_") || !PUBLIC_FILE.test(source.file)) return { name, code };
  const docComment = /(?:^\/\/\/.*\n)*$(?!\n|.)/m.exec(source.text.slice(0, start))?.[0] ?? "";
  const doc = docComment
    .replace(/^\/\/\/ ?/gm, "")
    .replace(/\s+/g, " ")
    .trim();
  return { name, code, topic: basename(source.file, ".wgsl"), doc };
}
