/**
 * Parses source text to an AST: tokenization, template list discovery, then recursive descent.
 *
 * After an unambiguous error, such as a missing `;`, parsing continues in place. Any other error
 * drops its statement or declaration, and parsing resumes at the next one. An AST with errors may
 * therefore be incomplete; `errorRanges` lists the affected source ranges.
 */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type { Source } from "../../diagnostics/source.ts";
import type {
  ConstAssert,
  Directive,
  ImportDeclaration,
  ModuleDeclaration,
  SpannedName,
  WgslModule,
} from "../ast.ts";
import { parseAttributes, parseDiagnosticFilter, rejectAttributes } from "./attributes.ts";
import { TokenCursor } from "./cursor.ts";
import { parseAlias, parseFunction, parseStruct } from "./declarations.ts";
import { findErrorRanges } from "./error-ranges.ts";
import { rejectForeignDeclaration } from "./foreign-syntax.ts";
import { tokenizeSource } from "./lexer.ts";
import type { ParseOptions } from "./limits.ts";
import { SYNTAX } from "./messages.ts";
import { skipDeclaration } from "./recovery.ts";
import { discoverTemplates } from "./templates.ts";
import { parseConstAssert, parseVariable } from "./variables.ts";

interface MutableModule extends WgslModule {
  readonly imports: ImportDeclaration[];
  readonly directives: Directive[];
  readonly declarations: ModuleDeclaration[];
  readonly assertions: ConstAssert[];
}

export function parseWgsl(
  source: Source,
  report: DiagnosticCallback,
  options: ParseOptions = {},
): WgslModule {
  const lexicalErrorOffsets: number[] = [];
  const tokens = tokenizeSource(source, (span, message) => {
    lexicalErrorOffsets.push(span.start);
    report(span, message);
  });
  const cursor = new TokenCursor(source, discoverTemplates(tokens), report, options);
  const module: MutableModule = {
    source,
    imports: [],
    directives: [],
    declarations: [],
    assertions: [],
    errorRanges: [],
  };
  let isPastPreamble = false;
  const parseItem = (): void => {
    const first = cursor.token;
    if (!parsePreambleItem(cursor, module)) {
      if (!cursor.accept(";")) parseDeclaration(cursor, module);
      isPastPreamble = true;
    } else if (isPastPreamble) {
      cursor.report(first, SYNTAX.misplacedDirective(first.text));
    }
  };
  while (!cursor.isAt("end")) cursor.parseWithRecovery(parseItem, skipDeclaration);
  return {
    ...module,
    errorRanges: findErrorRanges(module, lexicalErrorOffsets.concat(cursor.errorOffsets)),
  };
}

/** Parses an import or a directive. Returns false if the next token starts neither. */
function parsePreambleItem(cursor: TokenCursor, module: MutableModule): boolean {
  const { text, source, start } = cursor.token;
  switch (text) {
    case "import":
      module.imports.push(parseImport(cursor));
      break;
    case "diagnostic": {
      cursor.advance();
      const filter = parseDiagnosticFilter(cursor);
      module.directives.push({ kind: text, source, start, end: cursor.end, filter });
      break;
    }
    case "enable":
    case "requires": {
      cursor.advance();
      const names: SpannedName[] = [];
      do names.push(cursor.expectName("the name of an extension"));
      while (cursor.accept(",") && !cursor.isAt(";"));
      module.directives.push({ kind: text, source, start, end: cursor.end, names });
      break;
    }
    default:
      return false;
  }
  cursor.expectSemicolon();
  return true;
}

function parseImport(cursor: TokenCursor): ImportDeclaration {
  const { source, start } = cursor.advance();
  if (!cursor.isAt("{")) cursor.fail(cursor.token, SYNTAX.malformedImport());
  const names = cursor.parseList("{", "}", parseImportedName);
  if (!acceptWord(cursor, "from") || !cursor.isAt("string")) {
    cursor.fail(cursor.token, SYNTAX.malformedImport());
  }
  const quoted = cursor.advance();
  const path = { ...cursor.getSpanFrom(quoted.start), text: quoted.text.slice(1, -1) };
  return { source, start, end: cursor.end, names, path };
}

function parseImportedName(cursor: TokenCursor): ImportDeclaration["names"][number] {
  const imported = cursor.expectName("a name to import");
  return { imported, local: acceptWord(cursor, "as") ? cursor.expectName("a name") : imported };
}

function acceptWord(cursor: TokenCursor, word: string): boolean {
  return cursor.token.text === word && cursor.accept("reserved");
}

function parseDeclaration(cursor: TokenCursor, module: MutableModule): void {
  const attributes = parseAttributes(cursor);
  const { kind } = cursor.token;
  if (kind !== "fn" && kind !== "var" && kind !== "override") rejectAttributes(cursor, attributes);
  switch (kind) {
    case "fn":
      module.declarations.push(parseFunction(cursor, attributes));
      return;
    case "struct":
      module.declarations.push(parseStruct(cursor));
      return;
    case "var":
    case "override":
    case "const":
      module.declarations.push(parseVariable(cursor, "module", attributes));
      break;
    case "alias":
      module.declarations.push(parseAlias(cursor));
      break;
    case "const_assert":
      module.assertions.push(parseConstAssert(cursor));
      break;
    default:
      rejectForeignDeclaration(cursor);
  }
  cursor.expectSemicolon();
}
