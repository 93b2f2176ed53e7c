import { expect, test } from "vitest";
import { checkWgsl } from "../../../compiler/check-wgsl.ts";
import { readFixtures } from "../../support/wgsl.ts";

/** `«` and `»` in `marked` delimit the expected span of the only error. */
function expectOneError(marked: string, hint: string): void {
  const text = marked.replace(/[«»]/g, "");
  const lines = marked.slice(0, marked.indexOf("«")).split("\n");
  const col = lines.at(-1).length + 1;
  const endCol = col + marked.indexOf("»") - marked.indexOf("«") - 1;
  expect(checkWgsl(text)).toEqual([
    expect.objectContaining({
      line: lines.length,
      col,
      endCol,
      hint: expect.stringContaining(hint),
    }),
  ]);
}

test.each([
  ["«float x» = 1.0;", "`let x: f32 = …;`"],
  ["«vec3<f32> c»;", "`var c: vec3<f32>;`"],
  ["«ivec2 a»[3];", "`var a: array<vec2i, 3>;`"],
  ["const «mat3 m» = n;", "`const m: mat3x3f`"],
  ["for («int i» = 0; i < 4; i++) { x += 1; }", "`var i: i32 = …;`"],
  ["for (var i = 0; i < 4; «++»i) { x += 1; }", "`i++`"],
  ["for «i» in 0..4 { }", "for (var i = 0;"],
  ["let a = b > 0 «?» 1 : 2;", "select(if_false, if_true, condition)"],
  ["let a = b\n«?» 1\n: 2;", "select("],
  ["let a = «mod»(x, 1.0);", "x - y * floor(x / y)"],
  ["if (x > 0) «return»;", "`if (…) { … }`"],
  ["if (x > 0)\n«x» = 1;\nelse\nx = 2;", "`if (…) { … }`"],
  ["if (x «=» 0) { }", "`==`"],
  ["if false { } «elif» (x < 0) { } else { }", "`else if`"],
  ["if a «and» b { }", "`&&`"],
  ["«do» { x++; }\nwhile (x < 3);", "break;"],
  ["switch x { case 1: «y» = 1; break; default: break; }", "`case 1, 2: { … }`"],
  ["let a = «1.0F»;", "`1.0f`"],
  ["let a = «2U»;", "`2u`"],
  ["let a = «007»;", "`7`"],
  ["let a = «3000000000i»;", "2147483647"],
  ["var a: f32«[»3];", "array<f32, 3>"],
  ["let a = float[2]«(»1, 2);", "array<f32,"],
  ["let a = «{»1, 2};", "array(a, b, c)"],
  ["let a = (float)«x»;", "`f32(value)`"],
  ["let a = v.«length»();", "`length(value"],
  ["let a = 1«,» b = 2;", "separate statements"],
  ["let a = i«++»;", "`i++;` as a separate statement"],
  ["let a = b[i«--»];", "`i--;` as a separate statement"],
  ["let «mut» a = 1;", "`var a = …;`"],
  ["let «a»;", "`let a = …;`"],
  ["let a = f(1«)» // why\nlet b = 2;", "add `;`"],
  ["let «filter» = 1; let b = filter * filter;", "`filter_`"],
  ["let «loop» = 1;", "`loop_`"],
  ["let a = 1 «−» 2;", "plain `-`"],
  ["let«\u00a0»a =\u00a01;", "plain space"],
  ["let a = «“x”»;", '`"x"`'],
  ["if 0 < a «<» 1 { }", "`(a < b) && (b < c)`"],
  ["if a && b «||» c { }", "`(a && b) || c`"],
  ["let a = f(a < b, c > «d»);", "parentheses"],
  ["let a = f(1, 2«;»", "`)`"],
  ["«/*» never closed", "`*/`"],
  ["}\n  «x» = 1;", "ends one too early"],
])("in a function: %s", (statement, hint) => {
  expectOneError(`fn f() {\n  ${statement}\n  return;\n}\nfn g() {}`, hint);
});

test.each([
  [
    "«vec3 f»(in vec2 p, out float d) {\n  return p;\n}",
    "`fn f(p: vec2f, d: ptr<function, f32>) -> vec3f",
  ],
  ["«void main»() {\n  gl_FragColor = vec4(1);\n}", "fn surface("],
  ["«uniform float speed»;", "`//! param speed: f32"],
  ["«uniform sampler2D map»;", "`tex_map(uv)`"],
  ["«varying vec2 vUv»;", "`in.uv`"],
  ["«precision» highp float;", "remove the line"],
  ["«#version 300 es»\r", "remove the line"],
  ["«#define PI 3.14»", "`const PI = 3.14;`"],
  ["«#define SQUARE(x) x * x»", "`fn SQUARE("],
  ["«#ifdef FANCY»\n#else\n#endif", "plain `if`"],
  ['«#include "noise.glsl"»', "import { name }"],
  ["fn f(«float x») {}", "`x: f32`"],
  ["fn f(«in SurfaceInput») {}", "`in: SurfaceInput`"],
  ["fn f()«:» f32 { return 1; }", "-> Type"],
  ["struct S { a: f32«;» b: f32; };", "with `,`"],
  ["struct S {\n  a: «f32»\n  b: f32\n}", "add `,`"],
  ["«let» a = 1;", "`const a = …;`"],
  ["fn f() «{»\n  if true {\n  }\n@fragment", "add `}`"],
  ["fn f() {\n  loop {\n    if true «{»\n      break;\n  }\n  return;\n}", "add `}`"],
  ["import { a } from «'./a.wgsl'»;", '`"./a.wgsl"`'],
  ["const a = 1;\n«enable» f16;", "above the first declaration"],
])("at module scope: %s", (declaration, hint) => {
  expectOneError(`${declaration}\nfn g() {}`, hint);
});

test("one run reports each of several errors, with no cascading errors", () => {
  const text = `
    const SCALE = 2.0
    fn first(x: f32) -> f32 {
      float y = x * SCALE;
      if (y > 1.0) y = 1.0;
      return y > 0.0 ? y : 0.0;
    }
    vec2 second(vec2 p) { return p; }
    fn third() {
      for (int i = 0; i < 4; i++) {
        _ = first(1.0F);
      }
    }`;
  expect(checkWgsl(text).map(({ line }) => line)).toEqual([2, 4, 5, 6, 8, 10, 11]);
});

test("a file truncated at any offset produces at most two errors", () => {
  const text = readFixtures("wgsl").get("control-flow.wgsl");
  for (let length = 0; length < text.length; length++) {
    const prefix = text.slice(0, length);
    expect(checkWgsl(prefix).length, prefix.slice(-60)).toBeLessThanOrEqual(2);
  }
});
