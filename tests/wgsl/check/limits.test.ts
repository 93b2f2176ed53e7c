import { describe, expect, test } from "vitest";
import { getTintError } from "../../support/oracles.ts";
import { checkSource, repeatText } from "./support.ts";

describe("accepts Tint's maximum and rejects the maximum plus one", () => {
  test.each([
    ["parameters", 255, (n) => `fn f(${repeatText(n, (i) => `a${i}: i32`, ",")}) {}`],
    ["elements of a value", 65535, (n) => `const a = array<f32, ${n}>();`],
    ["elements of a parameter", 65535, (n) => `fn f(a: array<f32, ${n}>) {}`],
    ...["let a = big;", "_ = big;"].map((statement) => [
      `elements that \`${statement}\` reads`,
      65535,
      (n) => `@group(0) @binding(0) var<storage> big: array<f32, ${n}>; fn f() { ${statement} }`,
    ]),
    ["elements of a type", 2 ** 30 - 1, (n) => `alias A = array<f32, ${n}>;`],
  ])("%s", async (_, limit, createSource) => {
    expect(checkSource(createSource(limit)).messages).toEqual([]);
    expect(await getTintError(createSource(limit))).toBeUndefined();
    expect(checkSource(createSource(limit + 1)).messages).toHaveLength(1);
    expect(await getTintError(createSource(limit + 1))).toBeDefined();
  });
});

describe("accepts WGSL's guaranteed limit and, like Safari, rejects the limit plus one", () => {
  test.each([
    [
      "nested arrays",
      15,
      (n) => `const a0 = 1; ${repeatText(n, (i) => `const a${i + 1} = array(a${i});`)}`,
    ],
    [
      "nested structs",
      13,
      (n) => `alias S0 = mat2x2f; ${repeatText(n, (i) => `struct S${i + 1} { a: S${i} }`)}`,
    ],
    ["members", 1023, (n) => `struct S { ${repeatText(n, (i) => `a${i}: i32`, ",")} }`],
    [
      "cases",
      1023,
      (n) => `fn f() { switch 0 { ${repeatText(n - 1, (i) => `case ${i} {}`)} default {} } }`,
    ],
    ["array constructor arguments", 2047, (n) => `const a = array(${repeatText(n, String, ",")});`],
    [
      "4-byte words of function variables",
      2048,
      (n) => `fn f() { { var a: array<f32, ${n - 1}>; let b = a; } var c = 1; }
        fn g() { var a: array<f32, 2048>; }`,
    ],
    [
      "4-byte words of an entry point's private variables",
      2048,
      (n) => `var<private> a: array<f32, ${n - 1}>; var<private> b: f32; var<private> c: mat4x4f;
        fn g() { _ = a; _ = b; } @fragment fn f() { g(); _ = b; } @fragment fn other() { _ = c; }`,
    ],
  ])("%s", async (_, limit, createSource) => {
    expect(checkSource(createSource(limit)).messages).toEqual([]);
    expect(await getTintError(createSource(limit))).toBeUndefined();
    expect(checkSource(createSource(limit + 1)).messages).toEqual([
      expect.stringContaining("Safari rejects"),
    ]);
  });
});

test("an entry point has at most 64 inputs", () => {
  const createSource = (n) =>
    `@fragment fn f(${repeatText(n, (i) => `@location(${i}) a${i}: f32`, ",")}) {}`;
  expect(checkSource(createSource(64)).messages).toEqual([]);
  expect(checkSource(createSource(65)).messages).toEqual([
    "this raises the number of fragment inputs to 65, and no device supports more than 64",
  ]);
});

// Each case would exhaust time, memory or the call stack if the checker expanded it.
test.each([
  [
    "exponentially growing constants",
    `const a0 = array(1, 2); ${repeatText(14, (i) => `const a${i + 1} = array(${`a${i},`.repeat(4)});`)}
     fn f(i: i32) { ${repeatText(1000, () => "_ = a14[i];")} }`,
  ],
  [
    "exponentially growing structs",
    `struct S0 { a: vec4f, b: vec4f } ${repeatText(13, (i) => `struct S${i + 1} { a: S${i}, b: S${i}, c: S${i}, d: S${i} }`)}
     const zero = S13(); @group(0) @binding(0) var<uniform> u: S13;`,
  ],
  ["long zero arrays", repeatText(20000, (i) => `const a${i} = array<mat4x4f, ${60000 - i}>();`)],
  [
    "exponentially growing call trees",
    `fn f_0() { discard; } ${repeatText(10000, (i) => `fn f_${i + 1}() { f_${i}(); f_${i}(); }`)}
     @fragment fn main() { f_10000(); }`,
  ],
  [
    "long constant chains",
    `${repeatText(30000, (i) => `const a${i} = a${i + 1};`)} const a30000 = 1;`,
  ],
  [
    "long alias chains",
    `${repeatText(30000, (i) => `alias A${i} = A${i + 1};`)} alias A30000 = f32;`,
  ],
])("%s are checked without being expanded", (_, source) => {
  expect(checkSource(source).messages).toEqual([]);
});
