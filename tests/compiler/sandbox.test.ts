import { describe, expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { compileAndValidate, compileValidShader, expectErrors } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

test.each([
  ["", "«enable f16»;", "`enable`"],
  ["", "«diagnostic(off, derivative_uniformity)»;", "`diagnostic`"],
  ["", "«@diagnostic(off, derivative_uniformity)» fn f() {}", "`diagnostic`"],
  ["«@diagnostic(off, derivative_uniformity)» if true {}", "", "`diagnostic`"],
  ["", "«var<private> seed: f32»;", "`seed` is a `var`"],
  ["", "«var<uniform> unbound: f32»;", "`unbound`"],
  ["", "«override gain = 1.0»;", "`override`"],
  ["", "«@group(0)» @binding(0) var map: texture_2d<f32>;", "bindings"],
  ["", "«@fragment» fn main() -> @location(0) vec4f { return vec4f(); }", "entry point"],
  ["if in.uv.x > 0.5 { «discard»; }", "", "blend: mask"],
  ["s.ao = «textureSample»(map, linear, in.uv).r;", "", "tex_albedo(uv)"],
  ["«textureStore»(map, vec2i(), vec4f());", "", "writes a texture"],
  ["«workgroupBarrier»();", "", "shared memory"],
  ["", "fn f(map: «texture_2d<f32>», how: «sampler») {}", "`texture_2d`"],
  ["", "struct Counter { counts: array<«atomic<u32>», 2> }", "shared memory"],
  ["s.ao = «pl_frame».time;", "", "belongs to the wrapper"],
  ["s.ao = «user_params»[0].x;", "", "belongs to the wrapper"],
  ["var «table»: array<f32, 65>;", "", "has 65"],
  ["let «grid» = array<array<f32, 9>, 8>();", "", "has 72"],
  ["", "const T = array<f32, 65>(); fn f() -> «array<f32, 65>» { return T; }", "has 65"],
  ["var «big»: Big;", "struct Big { table: array<f32, 100> }", "has 100"],
])("shader-forbidden: %s %s", (body, preamble, expectedText) => {
  expectErrors(createSurfaceShader(body, preamble), "shader-forbidden", expectedText);
});

test("code that only resembles a forbidden construct is allowed", async () => {
  const preamble = `// discard; while true {}
    const_assert 1 < 2;
    const TABLE = array(${Array.from({ length: 100 }, (_, index) => `${index}.5`)});
    fn textureStore(x: f32) -> f32 { return x; }`;
  await compileAndValidate(
    createSurfaceShader(
      "var table: array<f32, 64>; s.ao = textureStore(table[1]) + TABLE[i32(in.time)];",
      preamble,
    ),
  );
});

test.each([
  ["«dpdx»(in.uv.x)", "", "cannot use it"],
  ["«aa_step»(0.5, in.uv.x)", "", "`surface()`"],
  ["«tex_map»(in.uv).r", "", "`tex_map_lod`"],
  ["edge(in.uv.x)", "fn edge(x: f32) -> f32 { return «fwidth»(x); }", "through `edge`"],
])("vertex() cannot use %s", (value, helper, expectedText) => {
  const vertex = `fn vertex(in: VertexInput) -> vec3f { return vec3f(${value}); }`;
  const preamble = `//! bounds: 1\n//! texture map: data = "white"\n${helper}\n${vertex}`;
  expectErrors(createSurfaceShader("", preamble), "shader-forbidden", expectedText);
});

describe("loops", () => {
  /** Derives the iteration count from the cost of adding one `sin` (4 units) to the loop body. */
  function measureIterations(loopHeader, preamble = "") {
    const measureCost = (value) =>
      compileValidShader(
        createSurfaceShader(`${preamble} for ${loopHeader} { s.ao = ${value}; }`, "const N = 6;"),
      ).cost.units;
    return (measureCost("sin(in.time)") - measureCost("in.time")) / 4;
  }

  test.each([
    ["(var i = 0; i < 32; i++)", 32],
    ["(var i = -2; i <= 2; i++)", 5],
    ["(var i = 10; i > 0; i -= 3)", 4],
    ["(var i = 0u; N > i; i = i + 2)", 3],
    ["(var i = 1; i < 1000; i *= 2)", 10],
    ["(var i = 256u; i != 0; i >>= 1)", 9],
    ["(var x = 0.0; x < 1; x += 0.25)", 4],
    ["(var i: i32; f32(i) < 2.5; i++)", 3],
    ["(var i = 0; i < N * 2 && in.uv.x > 0; i++)", 12],
    ["(var i = 5; i < 5; i++)", 0],
  ])("for %s runs %d times", (loopHeader, iterationCount) =>
    expect(measureIterations(loopHeader)).toBe(iterationCount),
  );

  test("a bound can be a let of a constant, and a counter can be declared earlier", () => {
    expect(measureIterations("(var i = 0; i < twice; i++)", "let n = 4; let twice = n * 2;")).toBe(
      8,
    );
    expect(measureIterations("(i = 1; i < 4; i++)", "var i = 0;")).toBe(3);
  });

  test("break, continue and return are allowed", async () => {
    const body =
      "if i == 1 { continue; } if in.uv.x > 0.5 { break; } if in.uv.y > 0.5 { return s; }";
    await compileAndValidate(createSurfaceShader(`for (var i = 0; i < 4; i++) { ${body} }`));
  });

  test.each([
    ["«while» s.ao > 0 { s.ao -= 1; }", "`while`"],
    ["«loop» { break; }", "`loop`"],
    ["«loop» { s.ao += 1; }", "`loop`"],
    ["«for» (;;) { break; }", "a single counter"],
    ["«for» (;;) { s.ao += 1; }", "a single counter"],
    ["«for» (var i = 0; ; i++) { s.ao += 1; }", "a single counter"],
    ["«for (var i = 0; i < 33; i++») {}", "33 times"],
    ["«for (var i = 0; i < 4; i--») {}", "never terminates"],
    ["«for (var i = 4u; i >= 0; i--») {}", "never terminates"],
    ["«for (var i = 0; i != 5; i += 2») {}", "never terminates"],
    ["«for (var x = 16777216.0; x < 16777220; x += 0.5») {}", "never terminates"],
    ["for (var i = 0; «i < params.count»; i++) {}", "if i >= params.count { break; }"],
    ["for (var i = «params.count»; i < 4; i++) {}", "the start"],
    ["for (var i = 0; i < 4; «i += params.count») {}", "the step"],
    ["var n = 4; for (var i = 0; «i < n»; i++) { n++; }", "the bound"],
    ["for (var i = 0; «i < 4 || in.frontFacing»; i++) {}", "the bound"],
    ["for (var i = 0; i < 4; i++) { «i--»; }", "counter `i`"],
    ["for (var i = 0; i < 4; i++) { reset(«&i»); }", "counter `i`"],
    ["var i = 0; let p = «&i»; for (i = 0; i < 4; i++) { *p = 0; }", "counter `i`"],
    ["«for (var i = 0; i < 17; i++») { for (var j = 0; j < 16; j++) {} }", "272"],
    ["«for (var i = 0; i < 17; i++») { sixteen(); }", "272"],
  ])("shader-loop-unbounded: %s", (body, expectedText) => {
    const preamble = `//! param count: i32 = 2
      fn reset(p: ptr<function, i32>) { *p = 0; }
      fn sixteen() { for (var j = 0; j < 16; j++) {} }`;
    expectErrors(createSurfaceShader(body, preamble), "shader-loop-unbounded", expectedText);
  });

  test.each([
    ["var i = 1; i <= params.count; i++", "var i = 1; i < 17; i++) { if i > params.count {"],
    ["var i = 24; i > params.count; i--", "var i = 24; i > 8; i--) { if i <= params.count {"],
    ["var i = 6u; i != u32(in.time); i--", "var i = 6u; i > 0; i--) { if !(i != u32(in.time)) {"],
    ["var t = 0.0; t < in.time; t += 0.1", "var t = 0.0; t < 1.6; t += 0.1) { if t >= in.time {"],
    ["var k = 1; k < params.count; k *= 2", "var k = 1; k < 65536; k *= 2) { if k >="],
  ])("the hint for (%s) keeps the start and the step, and compiles", (loopHeader, expected) => {
    const preamble = "//! param count: i32 = 2";
    const [{ hint }] = compileShader(
      createSurfaceShader(`for (${loopHeader}) {}`, preamble),
    ).diagnostics;
    expect(hint).toContain(expected);
    compileValidShader(createSurfaceShader(hint.split("`")[1].replace("…", ""), preamble));
  });

  test("256 nested iterations are allowed, and sequential loops are counted separately", () => {
    const nestedLoops = "for (var i = 0; i < 16; i++) { for (var j = 0; j < 16; j++) {} }";
    compileValidShader(createSurfaceShader(nestedLoops + nestedLoops));
  });

  test.each([
    "for (var k = 64 < 0; k < 3; k++) {}",
    "for (var i = 1; (i <= 3) * true; i++) {}",
    "let n = true * 2; for (var i = 1; i < 2; i++) {}",
  ])("%s reports only type errors", (body) => {
    const codes = compileShader(createSurfaceShader(body)).diagnostics.map(({ code }) => code);
    expect(new Set(codes)).toEqual(new Set(["shader-compile-error"]));
  });

  test("a loop with a type error is not also reported as unbounded", () => {
    expectErrors(
      createSurfaceShader("for (var i = 0; i < «nope»; i++) {}"),
      "shader-compile-error",
      "`nope`",
    );
  });
});

test("brackets and prefix operators nest up to a depth of 64", async () => {
  const createNestedCalls = (depth) =>
    createSurfaceShader(`s.ao = ${"abs(".repeat(depth - 1)}in.time${")".repeat(depth - 1)};`);
  const createPrefixChain = (count) =>
    createSurfaceShader(`let b = ${"!".repeat(count)}in.frontFacing; s.ao = f32(b);`);
  await compileAndValidate(createNestedCalls(64));
  await compileAndValidate(createPrefixChain(64));
  for (const source of [createNestedCalls(65), createPrefixChain(65)]) {
    expect(compileShader(source).diagnostics).toMatchObject([{ code: "shader-compile-error" }]);
  }
});
