/** Compiles the examples of the surface language reference, read directly from its text. */

import { expect, test } from "vitest";
import { assemble, compileMaterial, compileProgram, compileShader } from "../../compiler/index.ts";
import { assembleModule } from "../../format/module.ts";
import { compileProgramRecord, createFragmentWgsl } from "../programs/sources.ts";
import {
  compileAndValidate,
  compileValidShader,
  expectValidWgsl,
  getDiagnosticSnippets,
} from "../support/compile.ts";
import { readReference } from "../support/reference.ts";

const text = readReference("spec/surface-shaders.txt").toString();

/** Matches header lines, then code up to the first line of prose. Skips the code-free grammar. */
const examples = text.match(/^(?:\/\/! .*\n)+(?:(?:fn |struct |@|}| {2}[a-z]).*\n)+/gm);
const surfaces = examples.filter((source) => source.includes("fn surface("));

test("the reference has its five surface examples", () => expect(surfaces).toHaveLength(5));

test.each(surfaces)("example %# compiles for the web, and passes Tint and naga", async (source) => {
  await compileAndValidate(source, { targets: ["web"] });
});

test("the quick start's material is valid for its shader", () => {
  const [json] = text.match(/^\{ "shader": .*$/m);
  const { record } = compileValidShader(surfaces[0]);
  const { diagnostics, material } = compileMaterial(json, { family: () => record });
  expect(diagnostics).toEqual([]);
  expect(material.record.values).toEqual(JSON.parse(json).params);
});

test.each(["post", "raw", "pass"])("the `kind: %s` example compiles", async (kind) => {
  const source = examples.find((example) => example.startsWith(`//! kind: ${kind}\n`));
  const { diagnostics, family } = compileShader(source, { raw: true, targets: ["desktop"] });
  expect(diagnostics).toEqual([]);
  await expectValidWgsl(assemble(family, "main"));
});

test("the program reference has one recognized and one unrecognized group 0 layout", async () => {
  const [validGroup, invalidGroup] = readReference("spec/scene-programs.txt")
    .toString()
    .match(/^struct .*\n@group\(0\).*$/gm);
  await expectValidWgsl(
    assembleModule(
      compileProgramRecord(createFragmentWgsl("globals.cam.position.xyz", validGroup)),
    ),
  );
  const invalidSource = createFragmentWgsl("vec3f()", invalidGroup);
  expect(getDiagnosticSnippets(invalidSource, compileProgram(invalidSource).diagnostics)).toEqual([
    ["program-group0-unrecognized", "mystery"],
  ]);
});
