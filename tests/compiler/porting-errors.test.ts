/**
 * Diagnostics for common beginner errors. A case in `porting-errors/` is a source with each error span
 * between « and », followed by a `>` message line and a `hint:` line per error. Indented lines at
 * the end of a source are the body of its `surface()`.
 */

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { parseMarkedSource } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const CASE_DIRECTORY = new URL("porting-errors/", import.meta.url);

function toSource(lines: string[]): string {
  const bodyStart = lines.findLastIndex((line) => !line.startsWith(" ")) + 1;
  if (bodyStart === lines.length) return lines.join("\n");
  return createSurfaceShader(
    lines.slice(bodyStart).join("\n"),
    lines.slice(0, bodyStart).join("\n"),
  );
}

describe.each(readdirSync(CASE_DIRECTORY))("%s", (name) => {
  const cases = readFileSync(new URL(name, CASE_DIRECTORY), "utf8").trimEnd().split("\n\n");

  test.each(cases.map((block) => [/«[^»]*»/.exec(block)[0], block]))("%s", (_, block) => {
    const lines = block.split("\n");
    const expectedStart = lines.findIndex((line) => line.startsWith("> "));
    const { text, ranges: spans } = parseMarkedSource(toSource(lines.slice(0, expectedStart)));
    const { diagnostics } = compileShader(text);
    const actualLines = diagnostics.flatMap(({ message, hint }) => [
      `> ${message}`,
      `hint: ${hint}`,
    ]);
    expect(actualLines).toEqual(lines.slice(expectedStart));
    expect(diagnostics).toMatchObject(spans);
  });
});
