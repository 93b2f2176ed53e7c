import { describe, expect, test } from "vitest";
import { checkWgsl } from "../../../compiler/check-wgsl.ts";
import { DiagnosticCollector } from "../../../compiler/diagnostics/collector.ts";
import { getSpanText } from "../../../compiler/diagnostics/source.ts";
import { checkUniformity } from "../../../compiler/wgsl/analysis/uniformity.ts";
import type { FunctionDeclaration } from "../../../compiler/wgsl/ast.ts";
import type { StructType } from "../../../compiler/wgsl/types.ts";
import { getTintError } from "../../support/oracles.ts";
import { parseAndCheck } from "../../support/wgsl.ts";

const DERIVATIVE_CALL = "_ = dpdx(1.0);";

/** In `body`, `pixel` is non-uniform, `uniformVar` is uniform, and `@@` is a derivative call. */
function createFragmentShader(body: string, directives = ""): string {
  return `${directives}
    @group(0) @binding(0) var<uniform> uniformVar: i32;
    var<private> privateVar: i32;
    fn same(x: i32) -> i32 { return x; }
    fn first(x: i32, y: i32) -> i32 { return x; }
    fn put(p: ptr<function, i32>, x: i32) { *p = x; } fn putInLoop(p: ptr<function, i32>) { loop { *p = 1; return; } } fn clear(p: ptr<function, i32>) -> i32 { *p = 0; return 0; } fn keep(p: ptr<function, i32>, x: i32) {}
    fn derivativeIf(x: i32) { if x > 0 { ${DERIVATIVE_CALL} } }
    @fragment fn main(@location(0) @interpolate(flat) pixel: i32) { ${body.replaceAll("@@", DERIVATIVE_CALL)} }`;
}

test.each([
  ["if uniformVar > 0 { @@ }", true],
  ["if pixel > 0 { @@ }", false],
  ["if privateVar > 0 { @@ }", false],
  ["if pixel > 0 { } @@", true],
  ["if pixel > 0 { discard; } @@", true],
  ["if pixel > 0 { return; } @@", false],
  ["if dpdx(1.0) > 0 { @@ }", false],
  ["_ = pixel > 0 && dpdx(1.0) > 0;", false],
  ["_ = dpdx(1.0) > 0 && pixel > 0;", true],
  ["var x = pixel; x = 1; if x > 0 { @@ }", true],
  ["var x = pixel; keep(&x, clear(&x)); if x > 0 { @@ }", false],
  ["var x = 0; if pixel > 0 { x = 1; } if x > 0 { @@ }", false],
  ["var x = 0; if uniformVar > 0 { x = pixel; return; } if x > 0 { @@ }", true],
  ["var x = vec2(pixel); x.x = 1; if x.x > 0 { @@ }", false],
  ["var x = array(0, 0); let p = &x[pixel]; *p = 1; if x[0] > 0 { @@ }", false],
  ["var x = 0; for (var i = 0; i < 2; i++) { if x > 0 { @@ } x = pixel; }", false],
  ["for (var i = 0; i < 2; i++) { @@ if pixel > 0 { break; } }", false],
  ["for (var i = 0; i < pixel; i++) { } @@", true],
  ["loop { @@ if pixel > 0 { } break; }", true],
  ["loop { @@ continuing { break if pixel > 0; } }", false],
  [
    "var x = 0; switch uniformVar { case 0 { x = pixel; break; } default { } } if x > 0 { @@ }",
    false,
  ],
  ["if same(pixel) > 0 { @@ }", false],
  ["if first(uniformVar, pixel) > 0 { @@ }", true],
  ["var x = pixel; put(&x, uniformVar); if x > 0 { @@ }", true],
  ["var x = 0; put(&x, pixel); if x > 0 { @@ }", false],
  ["var x = pixel; putInLoop(&x); if x > 0 { @@ }", false],
  ["var x = 0; loop { if x > 0 { @@ } if uniformVar > 0 { continue; } x = pixel; break; }", false],
  ["derivativeIf(uniformVar);", true],
  ["derivativeIf(pixel);", false],
  ["if pixel > 0 @diagnostic(off, derivative_uniformity) { @@ }", true],
  ["@diagnostic(off, derivative_uniformity) { derivativeIf(pixel); }", false],
])("agrees with Tint on %s", async (body, isValid) => {
  const text = createFragmentShader(body);
  expect(checkWgsl(text)).toHaveLength(isValid ? 0 : 1);
  expect((await getTintError(text)) === undefined).toBe(isValid);
});

test.each([
  ["warning", ["shader-compile-warning"]],
  ["info", []],
  ["off", []],
])("a directive lowers the severity to %s", (severity, codes) => {
  const text = createFragmentShader(
    "if pixel > 0 { @@ }",
    `diagnostic(${severity}, derivative_uniformity);`,
  );
  expect(checkWgsl(text).map(({ code }) => code)).toEqual(codes);
});

test("a directive does not lower the severity for barriers", () => {
  const text = `diagnostic(off, derivative_uniformity);
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {
      if lane == 0 { workgroupBarrier(); }
    }`;
  expect(checkWgsl(text)).toMatchObject([{ severity: "error", line: 3 }]);
});

test.each([
  ["\nif pixel > 0 {\nif uniformVar > 0 { @@ } }", "`pixel > 0` (line 9)"],
  ["\nif uniformVar > 0 {\nif pixel > 1 { return; } }\n@@", "`pixel > 1` (line 10)"],
  ["derivativeIf(pixel); derivativeIf(privateVar);", "`x > 0` (line 7)"],
])("the message for %j names the condition", (body, condition) => {
  expect(checkWgsl(createFragmentShader(body))).toMatchObject([
    { message: expect.stringContaining(condition) },
  ]);
});

test("a call graph that doubles at each of 3,000 levels produces one error", () => {
  const levels = Array.from({ length: 3000 }, (_, n) => `fn f${n + 1}() { f${n}(); f${n}(); }`);
  const text = `fn f0() { ${DERIVATIVE_CALL} } ${levels.join("")} ${createFragmentShader("if pixel > 0 { f3000(); }")}`;
  expect(checkWgsl(text)).toMatchObject([{ line: 1, col: 15 }]);
});

test("an error in an imported function is reported in that function's file", () => {
  const { declarations, source } = parseAndCheck(
    `fn edge(x: f32) { if dpdx(x) > 0 { ${DERIVATIVE_CALL} } }`,
  );
  const module = parseAndCheck("fn main() { edge(1); }", {
    lookup: (name) => (name === "edge" ? declarations[0] : undefined),
    listNames: () => [],
  });
  const { all, report } = new DiagnosticCollector();
  checkUniformity(module, report);
  expect(all.map(({ span }) => [span.source, getSpanText(span)])).toEqual([[source, "dpdx(1.0)"]]);
});

describe("with uniform members", () => {
  const library = parseAndCheck(`
    struct Input { uv: f32, time: f32 }
    fn sample(x: f32) -> f32 { return dpdx(x); }`);
  const [input] = library.declarations;
  const uniformMembers = new Set([(input.type as StructType).members[1]]);

  function getErrorSpans(body: string): string[] {
    const module = parseAndCheck(
      `fn main(in: Input) { ${body.replace(/test\((.*?)\);/, "if $1 > 0 { _ = sample(1); }")} }
      struct Context { depth: f32, input: Input }
      fn clock(in: Input) -> f32 { return in.time; }
      fn moved(in: Input) -> Input { var out = in; out.uv += 1; return out; }
      fn delay(p: ptr<function, Input>, by: f32) { p.time -= by; }
      fn blink(in: Input) { if in.time > 1 { _ = sample(2); } }`,
      {
        lookup: (identifier) => library.declarations.find(({ name }) => name.text === identifier),
        listNames: () => [],
      },
    );
    const { all, report } = new DiagnosticCollector();
    const entries = [module.declarations[0] as FunctionDeclaration];
    const isForeign = ({ source }: FunctionDeclaration) => source === library.source;
    checkUniformity(module, report, { entries, uniformMembers, isForeign });
    return all.map(({ span }) => getSpanText(span));
  }

  test.each([
    "test(in.time);",
    "test(clock(in));",
    "blink(moved(in));",
    "var copy = in; if in.uv > 0 { copy.uv = 0; } test(copy.time);",
    "var copy = in; delay(&copy, 1); test(copy.time);",
    "let value = Input(in.uv, in.time * 2); test(value.time);",
    "let context = Context(in.uv, in); test(context.input.time);",
    "let both = array(in, in); test(both[1].time);",
  ])("%s is uniform", (body) => {
    expect(getErrorSpans(body)).toEqual([]);
  });

  test.each([
    "test(in.uv);",
    "var copy = in; copy.time = in.uv; test(copy.time);",
    "var copy = in; if in.uv > 0 { copy.time = 0; } test(copy.time);",
    "var copy = in; let time = &copy.time; *time = in.uv; test(copy.time);",
    "var copy = in; delay(&copy, in.uv); test(clock(copy));",
    "var context: Context; context.input = Input(0, in.uv); test(context.input.time);",
    "let both = array(in, Input()); test(both[i32(in.uv)].time);",
    "var copy = in; if in.uv > 0 { copy = Input(); } test(copy.time);",
  ])("%s is non-uniform, and the error is at the call in user code", (body) => {
    expect(getErrorSpans(body)).toEqual(["sample(1)"]);
  });

  test("the error is at the innermost call in user code", () => {
    expect(getErrorSpans("blink(Input(0, in.uv));")).toEqual(["sample(2)"]);
  });
});
