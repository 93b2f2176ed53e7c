/** Import diagnostics. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { suggestName } from "../diagnostics/suggest.ts";

export const missingFilesOption: DiagnosticMessage = {
  message: "imports cannot be resolved without the `files` option",
  hint: "paste the code in, or pass the `files` option to `compileShader`",
};

export const circularImport = (files: readonly string[]): DiagnosticMessage => ({
  message: `circular import: ${files.join(" -> ")}`,
  hint: "move the shared declarations into a separate file",
});

export const shaderNotImportable = (path: string): DiagnosticMessage => ({
  message: `\`${path}\` is a whole shader, which cannot be imported`,
  hint: "move what both need into a plain `.wgsl` file, and import that",
});

export const tooManyFiles = (limit: number): DiagnosticMessage => ({
  message: `a shader can import at most ${limit} files, those of its imports included`,
  hint: "merge some of the files",
});

export const missingExport = (
  name: string,
  path: string,
  exportedNames: Iterable<string>,
): DiagnosticMessage => ({
  message: `\`${path}\` does not declare \`${name}\``,
  hint: suggestName(
    name,
    exportedNames,
    "import a function, constant, struct or alias that the file itself declares",
  ),
});

export const nameConflict = (imported: string, local: string): DiagnosticMessage => ({
  message: `\`${local}\` is already declared in this file`,
  hint: `import it under an alias, as in \`${imported} as ${local}2\``,
});

export const shaderOnlyName = (name: string): DiagnosticMessage => ({
  message: `an imported file cannot access \`${name}\``,
  hint: "read it in the shader, and pass the value in as an argument",
});

export const forbiddenInLibrary = (description: string): DiagnosticMessage => ({
  code: "shader-forbidden",
  message: `an imported file cannot have ${description}`,
  hint: "move it to the file that imports this one, and pass what a function needs as an argument",
});

export const headerInLibrary: DiagnosticMessage = {
  code: "shader-header-invalid",
  message: "a file that a program, raw material or pass imports cannot have a header",
  hint: "declare a binding in the file that imports this one, and pass the value in as an argument",
};

export const keyNotAllowedInLibrary = (key: string): DiagnosticMessage => ({
  code: "shader-header-invalid",
  message: `an imported file cannot have \`${key}\`, only \`param\`, \`global\` and \`texture\` lines`,
  hint: "move the line to the shader, or start it with a plain `//` if it is a comment",
});

export const undeclaredInLibrary = (name: string, exampleLine: string): DiagnosticMessage => ({
  message: `an imported file cannot access \`${name}\` without declaring what it reads`,
  hint: `add a line such as \`//! ${exampleLine}\` at the top of this file, or pass the value in as an argument`,
});

/** A limit applies to a shader and its imports together, so the message names the shader. */
export const inImporter = (diagnostic: DiagnosticMessage, importer: string): DiagnosticMessage => ({
  ...diagnostic,
  message: `when ${importer} imports this file, ${diagnostic.message}`,
});
