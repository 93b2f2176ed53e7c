import { expect, test } from "vitest";
import { checkWgsl } from "../../../compiler/check-wgsl.ts";
import { repeatText } from "./support.ts";

const summarizeDiagnostics = (source) =>
  checkWgsl(source).map(({ line, message }) => `${line}: ${message}`);

test("a diagnostic names the file, and counts columns in Unicode scalar values", () => {
  expect(checkWgsl("const a = 1;\r\n/* 🔥 */ const é = b;", { file: "fire.wgsl" })).toEqual([
    {
      file: "fire.wgsl",
      code: "shader-compile-error",
      severity: "error",
      line: 2,
      col: 19,
      endLine: 2,
      endCol: 20,
      message: "`b` is not defined",
      hint: "declare it first: `const b = …;`",
      next: "Fix the first error, then check the file again.",
    },
  ]);
});

test("each error is reported once, in source order, without cascading errors", () => {
  const source = `fn f(i: i32) -> vec3f {
    let a = missing * 2.0;
    var c = vec3f(a).xy + g(a).nothing;
    c.x = i * 0.5;
    let d: f32 = true;
    if d > 0.0 { return c; }
    return vec3f(d, K, twice(1.0));
  }
  const K = 1.0 / 0.0;
  struct S { member: Unknown }
  fn g(a: f32) -> S { return S(a, a); }
  fn twice(a: vec2f) -> vec2f { return a + a; }
  fn twice(a: vec3f) -> vec3f { return a + a; }`;
  expect(summarizeDiagnostics(source)).toEqual([
    "2: `missing` is not defined",
    "4: `*` cannot be applied to `i32` and `f32`",
    "5: `d` is declared as `f32`, but `true` is `bool`",
    "9: `1.0 / 0.0` has no finite value",
    "10: `Unknown` is not defined",
    "13: `twice` is already declared",
  ]);
});

test("a module with a syntax error is not checked further", () => {
  expect(summarizeDiagnostics("fn f() { let a = ; _ = a; }")).toHaveLength(1);
});

test("a warning leaves the module valid", () => {
  expect(checkWgsl("diagnostic(off, unheard_of);")).toMatchObject([{ severity: "warning" }]);
});

test("reports an `import` and a byte order mark, which a device rejects", () => {
  expect(summarizeDiagnostics('import { a } from "./a.wgsl";')).toEqual([
    "1: plain WGSL has no `import`",
  ]);
  expect(summarizeDiagnostics("\uFEFFconst a = 1;")).toEqual([
    "1: this text starts with a byte order mark, which `createShaderModule` rejects",
  ]);
});

test("errors and warnings are each limited to 100, independently", () => {
  const warnings = repeatText(150, (i) => `diagnostic(off, rule${i});`);
  const diagnostics = checkWgsl(warnings + repeatText(150, (i) => `const a${i} = nothing;`));
  expect(diagnostics.map(({ severity }) => severity)).toEqual([
    ...Array(100).fill("warning"),
    ...Array(100).fill("error"),
  ]);
});

test("a module has at most 1,048,576 characters", () => {
  expect(summarizeDiagnostics(" ".repeat(2 ** 20))).toEqual([]);
  expect(summarizeDiagnostics(" ".repeat(2 ** 20 + 1))).toEqual([
    "1: this module is longer than 1048576 characters",
  ]);
});
