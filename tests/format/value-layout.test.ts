import { describe, expect, test } from "vitest";
import { findMismatch, writeValue } from "../../format/composite-values.ts";
import { decodeDeclarations } from "../../format/decode.ts";
import { decodeValueLayout } from "../../format/decode-fields.ts";
import { getParamLayout, toParamValue } from "../../format/param-types.ts";
import { getByteAlignment, getByteSize } from "../../format/value-layout.ts";
import { createBufferViews } from "../../format/write-value.ts";
import { isInRange } from "../../runtime/index.ts";
import { compileRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";

const STORED_LIGHT = [
  "struct",
  [
    ["color", 0, ["f32", 3, 1]],
    ["count", 12, ["i32", 1, 1]],
  ],
];
const STORED_SCENE = [
  "struct",
  [
    ["rotation", 0, ["f32", 3, 3]],
    ["lights", 48, ["array", STORED_LIGHT, 16, 2]],
    ["constructor", 80, ["u32", 1, 1]],
  ],
];
const SCENE_LAYOUT = decodeValueLayout(STORED_SCENE);
const SCENE_BYTES = 96;

describe("findMismatch", () => {
  test("accepts omitted members, short arrays and hex colors", () => {
    const value = { rotation: undefined, lights: [{ color: "#ff8000" }] };
    expect(findMismatch(SCENE_LAYOUT, value)).toBeUndefined();
  });

  test.each([
    [[], { path: "", reason: "type" }],
    [{ rotation: [1, 2, 3] }, { path: ".rotation", reason: "type" }],
    [{ lights: [{}, {}, {}] }, { path: ".lights", reason: "type" }],
    [{ lights: [{}, { count: 0.5 }] }, { path: ".lights[1].count", reason: "type" }],
    [{ lights: [{ color: "orange" }] }, { path: ".lights[0].color", reason: "type" }],
    [{ lights: [{ size: 1 }] }, { path: ".lights[0]", reason: "unknown-member", name: "size" }],
    [{ constructor: -1 }, { path: ".constructor", reason: "type" }],
  ])("locates the mismatch in %j", (value, expected) => {
    expect(findMismatch(SCENE_LAYOUT, value)).toMatchObject(expected);
  });

  test("applies the caller's range to every component", () => {
    const value = { lights: [{ color: [0, 2, 0] }] };
    expect(findMismatch(SCENE_LAYOUT, value, (component) => component <= 1)).toEqual({
      path: ".lights[0].color",
      reason: "range",
      component: 2,
    });
  });
});

test("writeValue pads matrix columns, and leaves omitted parts unchanged", () => {
  const views = createBufferViews(new ArrayBuffer(SCENE_BYTES));
  views.floats.fill(-1);
  writeValue(views, 0, SCENE_LAYOUT, {
    rotation: [1, 2, 3, 4, 5, 6, 7, 8, 9],
    lights: [{ color: "#ff0000", count: -2 }],
  });
  expect([...views.floats.slice(0, 12)]).toEqual([1, 2, 3, -1, 4, 5, 6, -1, 7, 8, 9, -1]);
  expect([...views.floats.slice(12, 15)]).toEqual([1, 0, 0]);
  expect(views.words[15]).toBe(-2 >>> 0);
  expect([...views.floats.slice(16)]).toEqual(Array(8).fill(-1));
});

test.each([
  ["bool", 4, 4],
  ["vec2f", 8, 8],
  ["color", 12, 16],
  ["vec4f", 16, 16],
])("a %s param has %i bytes, aligned to %i", (type, size, alignment) => {
  const layout = getParamLayout(type);
  expect([getByteSize(layout), getByteAlignment(layout)]).toEqual([size, alignment]);
});

test.each([
  ["f32", [1]],
  ["vec2f", { length: 2, 0: 1, 1: 2 }],
  ["vec3f", "#ffffff"],
])("a %s param rejects %j, which a binding of that type takes", (type, value) => {
  const { scalar, rows, columns } = getParamLayout(type);
  expect(findMismatch(decodeValueLayout([scalar, rows, columns]), value)).toBeUndefined();
  expect(toParamValue(type, value)).toBeUndefined();
});

describe("a record's declarations", () => {
  const header = 'param speed: f32 = 2 [0, 20]; texture detail: data = "white"';
  const record = compileRecord(createUnlitShader(header, "vec3f(params.speed)"), "declarations");

  test("are decoded to named fields, once", () => {
    const declarations = decodeDeclarations(record);
    expect(declarations).toMatchObject({
      params: [{ name: "speed", type: "f32", offset: 0, default: 2, min: 0, max: 20 }],
      instances: [],
      textures: [{ name: "detail", texels: "data", shape: "plain", default: "white" }],
    });
    expect(decodeDeclarations(record)).toBe(declarations);
  });

  test("are passed to the public isInRange in their stored form", () => {
    expect([20, 21].map((value) => isInRange(record.params[0], value))).toEqual([true, false]);
  });
});
