import { expect, test } from "vitest";
import { queryAtCursor } from "./cursor.ts";

test.each([
  ["//! model: ‸", ["lit", "unlit", "stylized"]],
  ["//! BLEND:a‸", ["opaque", "mask", "blend", "add", "premultiplied", "multiply"]],
  ["//! kind: pass\n//! targets: web, ‸", ["mobile", "desktop"]],
  [
    "//! param a: ‸",
    "f32 i32 u32 bool vec2f vec3f color vec4f colorAlpha mat3x3f mat4x4f array".split(" "),
  ],
  ["//! param a: bool = ‸", ["true", "false"]],
  ["//! instance a: ‸", ["f32", "vec2f", "vec3f", "color", "vec4f", "colorAlpha"]],
  ["//! texture a: ‸", ["color", "data", "normal", "hdr", "array", "cube", "volume"]],
  ["//! texture a: array(‸)", ["color", "data", "normal", "hdr"]],
  ["//! texture a: cube(‸)", ["color", "data", "normal", "hdr"]],
  ["//! drawTexture a: ‸", ["color", "data", "normal", "hdr"]],
  [
    '//! texture a: data = "./clamp.png" ‸',
    ["repeat", "clamp", "mirror", "linear", "nearest", "anisotropy"],
  ],
  ['//! texture a: data = "white" clamp anisotropy(4) ‸', ["linear", "nearest"]],
  ['//! texture a: data = "white" anisotropy(‸', []],
  ['//! texture a: data = "‸"', ['"white"', '"black"', '"flat"', '"builtin:noise"']],
  ["//! param ‸", []],
  ["//! model: lit ‸", []],
  ["//! model: // a ‸", []],
  ["//! bounds: ‸", []],
])("completes %s", (text, labels) => expect(queryAtCursor(text).getLabels()).toEqual(labels));

test("suggests the keys that are valid for the file's kind and not yet set", () => {
  const surface = queryAtCursor("//! model: unlit\n//! ‸").getLabels();
  expect(surface).toEqual(expect.arrayContaining(["blend", "param", "texture"]));
  expect(surface.filter((key) => ["model", "slot"].includes(key))).toEqual([]);
  expect(queryAtCursor("//! kind: post\n//! ‸").getLabels()).toEqual([
    "slot",
    "param",
    "global",
    "texture",
  ]);
});

test("a key is inserted with its colon, unless text follows on the line", () => {
  expect(queryAtCursor("//! bl‸").acceptCompletion("blend")).toBe("//! blend: ");
  expect(queryAtCursor("//! bl‸: add").acceptCompletion("blend")).toBe("//! blend: add");
  expect(queryAtCursor('//! texture a: data = "b‸').acceptCompletion('"black"')).toBe(
    '//! texture a: data = "black"',
  );
});

test("hover documents keys, values and names", () => {
  expect(queryAtCursor("//! bou‸nds: 1").getHover().doc).toContain("`vertex()`");
  expect(queryAtCursor("//! blend: ma‸sk").getHover().doc).toContain("`alphaCutoff`");
  expect(queryAtCursor("//! param si‸ze: vec2f = (1, 1) [0, 4]").getHover().doc).toBe(
    "From 0 to 4, in each component.",
  );
});
