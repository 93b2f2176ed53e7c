/** Helpers that compile shaders and assert on the locations of diagnostics. */

import { expect } from "vitest";
import { assemble, compileShader } from "../../compiler/index.ts";
import { getNagaError, getTintError } from "./oracles.ts";

export function compileValidShader(source, options = {}) {
  const { diagnostics, family } = compileShader(source, { targets: ["desktop"], ...options });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return family;
}

/** Asserts that both Tint and naga accept `code`. */
export async function expectValidWgsl(code: string, label?: string) {
  expect([await getTintError(code), getNagaError(code)], label).toEqual([undefined, undefined]);
}

/** Compiles `source`, and validates every variant with Tint and naga. */
export async function compileAndValidate(source, options = {}) {
  const family = compileValidShader(source, options);
  for (const variant of family.variants) await expectValidWgsl(assemble(family, variant), variant);
  return family;
}

/** Strips the « and » markers from `marked`. Returns the text and the range of each marked span. */
export function parseMarkedSource(marked) {
  const getEndPosition = (prefix) => {
    const lines = prefix.replace(/[«»\uFEFF]/g, "").split(/\r\n?|\n/);
    return [lines.length, [...lines.at(-1)].length + 1];
  };
  const ranges = Array.from(marked.matchAll(/«[^»]*»/g), ({ 0: range, index }) => {
    const [line, col] = getEndPosition(marked.slice(0, index));
    const [endLine, endCol] = getEndPosition(marked.slice(0, index + range.length));
    return { line, col, endLine, endCol };
  });
  return { text: marked.replace(/[«»]/g, ""), ranges };
}

/**
 * Asserts that each marked span has one error of `code`, that there are no other errors, and that
 * the first error's message or hint contains `expectedText`.
 */
export function expectErrors(marked, code, expectedText, compile = (text) => compileShader(text)) {
  const { text, ranges } = parseMarkedSource(marked);
  const { diagnostics, ...output } = compile(text);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject(ranges.map((range) => ({ code, ...range })));
  expect(`${errors[0].message}\n${errors[0].hint}`).toContain(expectedText);
  expect(output).toEqual({});
}

/** Returns each diagnostic's code and the source text of its range. */
export function getDiagnosticSnippets(text: string, diagnostics) {
  const lines = text.split("\n");
  return diagnostics.map(({ code, line, col, endCol }) => [
    code,
    lines[line - 1].slice(col - 1, endCol - 1),
  ]);
}

/** Creates an in-memory `FileResolver`. `texts` is keyed by path relative to the project root. */
export function createMemoryFiles(texts) {
  return {
    resolve(path, from) {
      const file = new URL(path, `file:///${from}`).pathname.slice(1);
      return file in texts ? file : { message: `there is no ${file}`, hint: "create it" };
    },
    read: (file) => texts[file],
  };
}
