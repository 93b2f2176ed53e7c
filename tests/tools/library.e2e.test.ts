import { expect, test } from "vitest";
import { PUBLIC_NAMES } from "../../compiler/prelude/prelude.ts";
import { getLibrarySection } from "../../tools/authoring/library.ts";
import { compileValidShader } from "../support/compile.ts";
import { runCli } from "./cli/run.ts";

test("the library has every public name, and examples that compile", () => {
  const text =
    getLibrarySection({ section: "models" }).text +
    getLibrarySection({ section: "functions" }).text;
  expect([...PUBLIC_NAMES].filter((name) => !text.includes(name))).toEqual([]);
  expect(text).not.toContain("pl_");
  const examples = getLibrarySection({ section: "examples" })
    .text.split(/^\/\/ \S+\.shader\.wgsl\n/m)
    .slice(1);
  expect(
    examples.map((source) => compileValidShader(source, { targets: ["web"] }).hash),
  ).toHaveLength(6);
  expect(runCli(".", "library", "nope").status).toBe(2);
});
