/** Completion and symbol lookup in an `import`: the imported file's declarations and its path. */

import type { Source } from "../../diagnostics/source.ts";
import { parseLibraryHeader } from "../../imports/declarations.ts";
import { importFromPackage } from "../../imports/package-modules.ts";
import type { FileResolver } from "../../options.ts";
import { PRELUDE_ENVIRONMENT } from "../../prelude/environment.ts";
import { addFrameValues } from "../../prelude/frame-values.ts";
import { getOptionalMembers } from "../../surface/optional-members.ts";
import type { Token } from "../../wgsl/syntax/lexer.ts";
import { addLibraryHeader } from "../../wrapped/environment.ts";
import { type CompletionSource, createCompletionSource } from "../cursor-context.ts";
import { tokenizeHeader } from "../header/symbols.ts";
import { createFileSymbolSource, loadSourceAtPath } from "../paths.ts";
import { describeDeclaration } from "./describe.ts";
import { createOutline, type ModuleOutline, type WgslDialect } from "./outline.ts";

/** The dialect of a library file that shaders import. */
export const LIBRARY_DIALECT: WgslDialect = {
  environment: { ...addFrameValues(PRELUDE_ENVIRONMENT), getOptionalMembers },
  isSandboxed: true,
};

/** Returns `LIBRARY_DIALECT` with the declarations of the file `source` and of its imports. */
export function createLibraryDialect(
  source: Source,
  files: FileResolver | undefined,
): Required<WgslDialect> {
  const parsedHeader = tokenizeHeader(source, files, parseLibraryHeader);
  const environment = addLibraryHeader(LIBRARY_DIALECT.environment, parsedHeader.header);
  return { ...LIBRARY_DIALECT, environment, parsedHeader };
}

const IMPORT_CLAUSE_TOKENS = new Set(["name", ",", "{", "}", "as", "from"]);

/** Returns `undefined` if the token at `index` is outside an import or is the alias after `as`. */
export function getImportCompletions(
  { tokens }: ModuleOutline,
  index: number,
  files: FileResolver | undefined,
): CompletionSource | undefined {
  const isOutsideClause = ({ kind, text }: Token): boolean =>
    !IMPORT_CLAUSE_TOKENS.has(kind) && !IMPORT_CLAUSE_TOKENS.has(text);
  const keyword = tokens.slice(0, index).findLast(isOutsideClause);
  if (keyword?.text !== "import" || tokens[index - 1]?.text === "as") return undefined;

  const path = tokens.slice(index).find(isOutsideClause);
  const source = path?.kind === "string" ? loadImportedSource(path, files) : undefined;
  if (!source || tokens[index - 1]?.text === "from") return createFileSymbolSource(source);
  const library = createOutline(source, createLibraryDialect(source, files), files);
  return createCompletionSource(
    library.module.declarations.map((declaration) => [
      declaration.name.text,
      describeDeclaration(declaration, library),
    ]),
  );
}

function loadImportedSource(
  { text, source }: Token,
  files: FileResolver | undefined,
): Source | undefined {
  const path = text.slice(1, -1);
  return importFromPackage(path)?.source ?? loadSourceAtPath(path, source, "import", files);
}
