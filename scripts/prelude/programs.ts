import { basename } from "node:path";
import { formatDiagnostic } from "../../compiler/diagnostics/format.ts";
import { compileProgram } from "../../compiler/program/compile-program.ts";
import { readSources } from "../files.ts";
import { PreludeError } from "./sources.ts";

/** Emits the programs of `shaderkiln/shading`. They use no prelude chunk, so they are JSON. */
export function generateProgramsModule(): string {
  const records = readSources(["prelude/programs"], /\.wgsl$/).map(({ file, text }) => {
    const { diagnostics, program } = compileProgram(text, { file });
    if (!program)
      throw new PreludeError(
        diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, text)).join("\n"),
      );
    const name = basename(file, ".program.wgsl");
    return `export const ${name}Record: ModuleRecord = ${JSON.stringify(program)};\n`;
  });
  return `import type { ModuleRecord } from "../../format/module.ts";\n${records.join("")}`;
}
