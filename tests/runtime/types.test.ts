import { fileURLToPath } from "node:url";
import ts from "typescript6";
import { expect, test } from "vitest";

test("a misspelled param or a value of the wrong type does not compile", () => {
  const gamePath = fileURLToPath(new URL("support/typed-game.ts", import.meta.url));
  const program = ts.createProgram([gamePath], {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.Preserve,
    target: ts.ScriptTarget.ES2023,
    types: ["@webgpu/types"],
  });
  const file = program.getSourceFile(gamePath);
  const diagnostics = program.getSemanticDiagnostics(file).map(({ start, messageText }) => {
    const line = file.getLineAndCharacterOfPosition(start).line + 1;
    return `${line}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
  expect(diagnostics).toEqual([]);
});
