/**
 * Compiles the `wgsl` templates of a script. Each template is hoisted to a module-level constant,
 * so a template inside a function evaluates to the same object on every call. Also moves the
 * constants in a WGSL import's attributes to its query, which every bundler passes to plugins.
 */

import MagicString, { type SourceMap } from "magic-string";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import { serializeRecord } from "../../compiler/record/store.ts";
import type { Project } from "../../project/project.ts";
import { compileTemplates } from "../../project/templates/compile.ts";
import { findConstantImports } from "../../project/templates/constant-imports.ts";
import { COMPONENT_PATH, mayHaveTemplates } from "../../project/templates/filter.ts";
import { createTextureImporter } from "../host.ts";
import { toConstantsQuery } from "../ids.ts";
import { toLiteral } from "./literal.ts";
import { emitModuleDefinition, PURE_ANNOTATION } from "./module.ts";
import { ModuleWriter } from "./writer.ts";

export interface CompiledScript {
  readonly code: string;
  readonly map: SourceMap;
  readonly compilerDiagnostics: readonly Diagnostic[];
  /** The WGSL files that the templates import. */
  readonly dependencies: readonly string[];
}

/** Prevents collisions between generated identifiers and the script's identifiers. */
const IDENTIFIER_PREFIX = "__shaderkiln_";

/** Returns `undefined` if `code` has no template and sets no constant. */
export function rewriteScript(
  code: string,
  path: string,
  project: Project,
): CompiledScript | undefined {
  const file = project.toRelativeName(path);
  const files = project.createFileResolver();
  const originalText = project.getSourceText(file);
  // An earlier plugin may have shifted lines in `code`. A virtual module has no text on disk.
  const isChanged = originalText !== "" && code.replace(/^\uFEFF/, "") !== originalText;
  const isCompiled = isChanged || COMPONENT_PATH.test(path);
  const script = mayHaveTemplates(code)
    ? compileTemplates(code, file, files, isCompiled ? originalText : undefined)
    : undefined;
  const { imports, diagnostics: importDiagnostics } = findConstantImports(
    code,
    file,
    project,
    false,
  );
  if (!script && imports.length + importDiagnostics.length === 0) return undefined;
  const host = { declareTexture: createTextureImporter("") };
  const writer = new ModuleWriter(host, { name: file, path }, project, IDENTIFIER_PREFIX);
  const magicString = new MagicString(code);
  for (const { start, end, specifier, constants } of imports)
    magicString.update(start, end, toLiteral(specifier + toConstantsQuery(constants)));
  const constants = (script?.templates ?? []).map(({ start, end, program }, index) => {
    const name = `${IDENTIFIER_PREFIX}template${index}`;
    magicString.update(start, end, name);
    const value = program
      ? PURE_ANNOTATION + emitModuleDefinition(serializeRecord(program), writer)
      : "undefined";
    return `const ${name} = ${value};`;
  });
  if (script)
    magicString.prependLeft(script.start, `${[...writer.statements, ...constants].join(" ")} `);
  const map = magicString.generateMap({ source: path, includeContent: true, hires: "boundary" });
  return {
    code: magicString.toString(),
    map,
    compilerDiagnostics: [
      ...(script?.diagnostics ?? []),
      // Positions must refer to the text on disk.
      ...(isCompiled && originalText && importDiagnostics.length > 0
        ? findConstantImports(originalText, file, project).diagnostics
        : importDiagnostics),
    ],
    dependencies: [...files.dependencies],
  };
}
