import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { compileAndValidate, compileValidShader, expectErrors } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const createShaderWithHeader = (...lines) =>
  createSurfaceShader("", lines.map((line) => `//! ${line}`).join("\n"));
const generateLines = (count, formatLine) =>
  Array.from({ length: count }, (_, index) => formatLine(index));

test("params are packed in order, and an f32 fills the padding after a vec3f", () => {
  const family = compileValidShader(
    createShaderWithHeader(
      "param a: f32 = 1",
      "param b: vec2f = (1, 2)",
      "param c: color = (1, 0.5, 0)",
      "param d: i32 = -3 [-4, 4]",
      "param e: bool = true",
      "param f: vec4f = (1, 2, 3, 4)",
      "param g: vec3f = (0, 1, 0)",
    ),
  );
  expect(family.params.map(({ name, offset, size }) => [name, offset, size])).toEqual([
    ["a", 0, 4],
    ["b", 8, 8],
    ["c", 16, 12],
    ["d", 28, 4],
    ["e", 32, 4],
    ["f", 48, 16],
    ["g", 64, 12],
  ]);
  expect(family.totalBytes).toBe(80);
  expect(family.params[3]).toMatchObject({ type: "i32", default: -3, min: -4, max: 4 });
});

test("comments become the doc of the file and its params, except for a license notice", () => {
  const lines =
    "//! param a: f32 = 1 // Metres.\n// How fast.\n//! param b: f32 = 1\n// Apart.\n\n//! param c: f32 = 1";
  const family = compileValidShader(createSurfaceShader("", `// Embers.\n${lines}`));
  expect([family.doc, ...family.params.map(({ doc }) => doc)]).toEqual([
    "Embers.",
    "Metres.",
    "How fast.",
    undefined,
  ]);
  expect(
    compileValidShader(createSurfaceShader("", `// Copyright 2027\n${lines}`)).doc,
  ).toBeUndefined();
});

describe("formatting differences do not change the family hash", () => {
  const canonical = createShaderWithHeader(
    "model: unlit",
    "blend: add",
    "param gain: f32 = 0.5 [0, 2]",
    'texture map: array(data) = "white"',
  );
  test.each(
    Object.entries({
      "a byte order mark": `\uFEFF${canonical}`,
      CRLF: canonical.replaceAll("\n", "\r\n"),
      "CR alone": canonical.replaceAll("\n", "\r"),
      tabs: canonical.replaceAll(" ", "\t"),
      "no spaces": canonical.replace(/(?<=^\/\/!.*[!:=,]) /gm, ""),
      "many spaces": canonical.replace(/(?<=^\/\/!.*)[:=,[\]()]/gm, "  $&  "),
      indentation: canonical.replace(/^/gm, "    "),
      "a space in the marker": canonical.replaceAll("//!", "// !"),
      "letter case": canonical.replace(
        /model|unlit|blend|add|param|f32|texture|array|data|white/g,
        (word) => word.toUpperCase(),
      ),
      "a license block": `/*\n * License /* nested */\n//! model: lit\n */\n\n// More.\n${canonical}`,
      "trailing comments": canonical.replace(/^\/\/!.*/gm, "$& // blend: mask"),
      "other number formats": canonical.replace("0.5 [0, 2]", ".5f [0., +2e0,]"),
      "an empty header line": `//!\n${canonical}`,
      "a commented-out line below": `${canonical}/*\n//! model: lit\n*/\n// //! blend: mask`,
    }),
  )("%s", (_, source) =>
    expect(compileValidShader(source).hash).toBe(compileValidShader(canonical).hash),
  );
});

test.each([
  ["«modle»: lit", "did you mean `model`?"],
  ["«uniform» a: f32 = 1", "did you mean `param`?"],
  ["model: «unlitt»", "did you mean `unlit`?"],
  ["blend: «additive»", "did you mean `add`?"],
  ["model «lit»", "expected `:`"],
  ["model: lit «unlit»", "the end of the line"],
  ["model: lit\n//! model: «lit»", "given twice"],
  ["bounds: «0»", "above 0"],
  ["bounds: «1m»", "a number"],
  ["«paramBytes»: 512", "stock modules only"],
  ["«costCap»: 4000 32", "stock modules only"],
  ["«slot»: afterTonemap", "`kind: post`"],
  ["kind: «posts»\n//! slot: afterTonemap", "did you mean `post`?"],
  ["kind: post\n//! «instance» a: f32 = 0\n//! «blend»: add", "cannot have `instance`"],
])("shader-header-invalid: %s", (line, expectedText) => {
  expectErrors(createShaderWithHeader(line), "shader-header-invalid", expectedText);
});

test("an invalid header neither suppresses nor causes errors in the code", () => {
  const header = '//! parm speed: f32 = 1\n//! texture map: colour = "white"';
  const source = createSurfaceShader(
    "s.ao = params.speed * tex_map(in.uv).r;\ns.metallic = nope;",
    header,
  );
  expect(compileShader(source).diagnostics.map(({ line, code }) => [line, code])).toEqual([
    [1, "shader-header-invalid"],
    [2, "shader-texture-invalid"],
    [6, "shader-compile-error"],
  ]);
});

test("a header line below the code is an error", () => {
  expectErrors(
    `${createSurfaceShader()}  «//! blend: add»\n`,
    "shader-header-invalid",
    "move it to the top",
  );
});

test.each([
  ["param «my_speed»: f32 = 1", "did you mean `mySpeed`?"],
  ["param «Speed»: f32 = 1", "did you mean `speed`?"],
  ["param «größe»: f32 = 1", "ASCII"],
  ["param «__proto__»: f32 = 1", "camelCase"],
  ["param «filter»: f32 = 1", "reserved word"],
  ["instance «loop»: f32 = 1", "reserved word"],
  ["param «:» f32 = 1", "a name"],
  ["param a: «float» = 1", "did you mean `f32`?"],
  ["param a: «vec3<f32>» = (1, 1, 1)", "did you mean `vec3f`?"],
  ["param a: f32«»", "expected `=`"],
  ["param a: f32 = 1«,»5", "the end of the line"],
  ["param a: i32 = «1.5»", "integer"],
  ["param a: i32 = «2147483648»", "32-bit integer"],
  ["param a: f32 = «1e39»", "too large"],
  ["param a: f32 = «NaN»", "a number"],
  ["param a: bool = «1»", "`true` or `false`"],
  ["param a: color = «(1, 1, 1, 1)»", "three linear numbers"],
  ["param a: vec2f = «(1, 3)» [0, 2]", "outside its range"],
  ["param a: bool = true «[0, 1]»", "no range"],
  ["param a: f32 = 1 «[2, 0]»", "the smaller first"],
  ["param a: i32 = 1 «[0.5, 2]»", "32-bit integers"],
  ["param a: f32 = 1\n//! instance «a»: f32 = 1", "declared twice"],
  ["instance a: «bool» = true", "`f32`"],
  [
    `${generateLines(16, (i) => `instance a${i}: f32 = 0\n//! `).join("")}instance «b»: f32 = 0`,
    "the limit is 16",
  ],
  [
    `${generateLines(16, (i) => `param a${i}: vec4f = (0,0,0,0)\n//! `).join("")}param «b»: f32 = 0\n//! param c: f32 = 0`,
    "256 bytes",
  ],
])("shader-param-invalid: %s", (line, expectedText) => {
  expectErrors(createShaderWithHeader(line), "shader-param-invalid", expectedText);
});

test.each([
  ['texture a: «colour» = "white"', "did you mean `color`?"],
  ["texture a: color = «white»", "in quotes"],
  ['texture a: color = «"whte"»', "did you mean `white`?"],
  ['texture a: data = «"noise"»', "`builtin:noise`"],
  ['texture a: color = «"a.tga"»', "PNG, JPEG or WebP"],
  ['texture a: color = «"/a.png"»', "not a relative path"],
  ['texture a: color = «"C:\\art\\a.png"»', "not a relative path"],
  ['texture a: color = «"https://example.com/a.png"»', "not a relative path"],
  ['drawTexture a: «array»(data) = "white"', "cannot be an array"],
  [
    `${generateLines(6, (i) => `texture a${i}: data = "white"\n//! `).join("")}texture «b»: data = "white"`,
    "at most 6",
  ],
  [
    `${generateLines(2, (i) => `drawTexture a${i}: data = "white"\n//! `).join("")}drawTexture «b»: data = "white"`,
    "at most 2",
  ],
])("shader-texture-invalid: %s", (line, expectedText) => {
  expectErrors(createShaderWithHeader(line), "shader-texture-invalid", expectedText);
});

test("a texture path keeps its spaces, accents and slashes", () => {
  const family = compileValidShader(
    createShaderWithHeader('texture a: color = "../my art//pavé (2).PNG" // Stone.'),
  );
  expect(family.textures).toMatchObject([{ default: "../my art//pavé (2).PNG", doc: "Stone." }]);
});

test("names of JS object properties are valid param names", async () => {
  const header =
    "//! param constructor: f32 = 1\n//! param length: f32 = 2\n//! instance toString: f32 = 0";
  await compileAndValidate(
    createSurfaceShader(
      "s.ao = params.constructor + length(in.uv) * params.length + instance.toString;",
      header,
    ),
  );
});

test("kind: raw is rejected unless the raw option is set", () => {
  const source = "//! «kind: raw»\n//! renderers: standard\n//! targets: web\n";
  expectErrors(source, "shader-raw-disabled", '"raw": true');
});

test("the source size limit is 16,384 bytes, with LF or CRLF line endings", () => {
  const createSourceOfSize = (bytes) => `${createSurfaceShader()}//é`.padEnd(bytes - 1, "\n");
  compileValidShader(createSourceOfSize(16_384).replaceAll("\n", "\r\n"));
  expectErrors(`«»${createSourceOfSize(16_385)}`, "shader-header-invalid", "16385 bytes");
});

test("any header produces either a family or an error with a hint", async () => {
  const tokenPool = [
    "\n//!",
    "param",
    "texture",
    "model",
    "kind",
    "a",
    ":",
    "=",
    "f32",
    "array",
    "color",
    "(",
    ")",
    "[",
    "]",
    ",",
    "1",
    '"',
    '"white"',
    "/*",
    "//",
    "😀",
  ];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...tokenPool), { maxLength: 16 }), (tokens) => {
      const { diagnostics, family } = compileShader(
        createSurfaceShader("", `//! ${tokens.join(" ")}`),
      );
      expect(diagnostics.length > 0).toBe(family === undefined);
      for (const { hint, col } of diagnostics) expect(hint.length > 0 && col > 0).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a header item after code on the same line is an error, and a Doxygen comment is not", () => {
  const code = "shader-header-invalid";
  expectErrors(
    createSurfaceShader("s.ao = 1; «//! param gain: f32 = 1»"),
    code,
    "below the first WGSL",
  );
  expectErrors(createSurfaceShader("s.ao = 1; «//! blend: add»"), code, "below the first WGSL");
  compileValidShader(createSurfaceShader("s.ao = 1; //! blend the two, note: no occlusion"));
});

test.each([
  ["«renderOrder»: 1", "shader-header-invalid", "a material file sets that"],
  ["«doubleSided»: true", "shader-header-invalid", "did you mean `cull`?"],
  ["«A» glowing ember", "shader-header-invalid", "plain `//`"],
  ["param gain: f32 = 1«;»", "shader-param-invalid", "the end of the line"],
])("foreign header syntax gets a specific hint: %s", (line, code, expectedText) => {
  expectErrors(createShaderWithHeader(line), code, expectedText);
});
