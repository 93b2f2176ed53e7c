import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { complete, diagnose, findDefinition, hover, rangeOf } from "../../compiler/index.ts";
import { createColorShader, TINTED_SHADER } from "../support/shaders.ts";
import { createServiceOptions } from "./cursor.ts";

const listDiagnostics = (text: string, file: string, otherFiles = {}) =>
  diagnose(text, createServiceOptions(file, otherFiles)).diagnostics.map(
    (diagnostic) => `${diagnostic.file} ${diagnostic.code}`,
  );

test("a valid shader has a family and no diagnostics", () => {
  expect(diagnose(TINTED_SHADER)).toMatchObject({
    diagnostics: [],
    family: { params: [{ name: "tint" }] },
  });
});

test("a library file is checked in isolation, with the sandbox rules", () => {
  expect(listDiagnostics("fn f(p: vec2f) -> f32 { return noise2(p); }", "a.wgsl")).toEqual([]);
  expect(listDiagnostics("fn f() { while true {} }", "a.wgsl")).toContain(
    "a.wgsl shader-loop-unbounded",
  );
  const [{ message }] = diagnose("fn f() { _ = params.a; }", { file: "a.wgsl" }).diagnostics;
  expect(message).toContain("params");
});

test("a module with entry points is plain WGSL", () => {
  const module =
    "var<private> n: u32; @compute @workgroup_size(1) fn main() { while n < 4 { n++; } }";
  expect(listDiagnostics(module, "a.wgsl")).toEqual([]);
  expect(listDiagnostics(module.replace("n++", "m++"), "a.wgsl")).toEqual([
    "a.wgsl shader-compile-error",
  ]);
});

test("a material is checked against its shader, and the shader's errors are included", () => {
  const text = '{ "shader": "a.shader.wgsl", "params": { "tnit": 1 } }';
  expect(listDiagnostics(text, "a.material.json", { "a.shader.wgsl": TINTED_SHADER })).toEqual([
    "a.material.json material-shader-param-unknown",
  ]);
  expect(
    listDiagnostics(text, "a.material.json", { "a.shader.wgsl": createColorShader("nope") }),
  ).toEqual(["a.shader.wgsl shader-compile-error"]);
});

test("a scene reports each error of its dependencies once", () => {
  const text =
    '{ "materials": ["a.material.json", "a.shader.wgsl", "b.material.json", "c.material.json"] }';
  const otherFiles = {
    "a.shader.wgsl": createColorShader("nope"),
    "a.material.json": '{ "shader": "a.shader.wgsl" }',
    "b.material.json": '{ "roughness": 0.5 }',
  };
  expect(listDiagnostics(text, "a.scene.json", otherFiles)).toEqual([
    "a.scene.json build.scene-invalid",
    "a.shader.wgsl shader-compile-error",
  ]);
});

test("a lighting file's entry functions are checked as in a build", () => {
  expect(listDiagnostics("fn shine() {}", "a.lighting.wgsl")).toEqual([
    "a.lighting.wgsl shader-model-mismatch",
  ]);
});

test("a lighting file has no header", () => {
  expect(listDiagnostics("//! param gain: f32 = 1", "a.lighting.wgsl")).toEqual([
    "a.lighting.wgsl shader-header-invalid",
  ]);
});

test("unsupported files get empty results", () => {
  expect(listDiagnostics("{", "package.json")).toEqual([]);
  expect(complete("{", 1, { file: "package.json" }).items).toEqual([]);
});

test.each(["\n", "\r\n", "\r"])("rangeOf counts UTF-16 units, with the line break %j", (end) => {
  const text = `\uFEFF${createColorShader("/* 🔥🔥 */ nope").replaceAll("\n", end)}`;
  const { start, end: endOffset } = rangeOf(diagnose(text).diagnostics[0], text);
  expect(text.slice(start, endOffset)).toBe("nope");
});

test("any edit of a fixture file yields results whose ranges are within the text", async () => {
  const readFixtures = (directory: string) =>
    readdirSync(`fixtures/${directory}`)
      .filter((name) => !name.endsWith(".ts"))
      .map((name) => [
        `${directory}/${name}`,
        readFileSync(`fixtures/${directory}/${name}`, "utf8"),
      ]);
  const fixtures = ["shaders", "materials", "wgsl"].flatMap(readFixtures);
  const otherFiles = Object.fromEntries(fixtures);
  const insertions = fc.constantFrom(
    "",
    ".",
    "(",
    "{",
    "}",
    '"',
    "let ",
    "fn ",
    "for ",
    "/*",
    "<",
    ":",
  );
  const deletionLengths = fc.oneof(fc.nat(30), fc.constant(1e6));
  const positions = fc.noBias(fc.nat(1e6));
  const property = fc.property(
    fc.constantFrom(...fixtures),
    positions,
    insertions,
    deletionLengths,
    ([file, original], position, insertion, deletionLength) => {
      const start = position % original.length;
      const text = original.slice(0, start) + insertion + original.slice(start + deletionLength);
      const offset = start + insertion.length;
      const options = createServiceOptions(file, otherFiles);
      const completions = complete(text, offset, options);
      expect(
        completions.start <= offset && offset <= completions.end && completions.end <= text.length,
      ).toBe(true);
      expect(hover(text, offset, options)?.end ?? 0).toBeLessThanOrEqual(text.length);
      expect(findDefinition(text, offset, options)?.start ?? 0).toBeGreaterThanOrEqual(0);
      for (const diagnostic of diagnose(text, options).diagnostics) {
        expect(rangeOf(diagnostic, text).end).toBeLessThanOrEqual(text.length);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ["a.shader.wgsl", `fn f() ${"{ let a = 1; ".repeat(20_000)}_ = `],
  ["a.shader.wgsl", `fn f() { _ = ${"(".repeat(20_000)}a${")".repeat(20_000)}.`],
  ["a.material.json", '{"a":'.repeat(20_000)],
])("deep nesting in %s does not overflow the stack", (file, text) => {
  expect(complete(text, text.length, { file }).end).toBe(text.length);
});
