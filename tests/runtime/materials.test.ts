// These tests run without WebGPU or its globals, because materials do not need them.

import { afterEach, describe, expect, test, vi } from "vitest";
import { watchMaterials } from "../../runtime/index.ts";
import { defineFamily, defineMaterial } from "../../runtime/internal.ts";
import { compileFamily, compileRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";

const source = createUnlitShader(
  `param speed: f32 = 2 [0, 20]; param tint: color = (1, 0.5, 0); param on: bool = true;
   param steps: i32 = -3; param shift: vec2f = (1, 2); param constructor: f32 = 7;
   texture detail: data = "white"; texture layers: array(color) = "black"`,
  "params.tint",
);
const family = compileFamily(source, "every");

const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
afterEach(() => warn.mockClear());

test("a value from code overrides the file's, which overrides the header's", () => {
  const material = defineMaterial(family, { name: "lava", values: { speed: 3, steps: 9 } });
  material.set({ steps: 4 });
  const names = ["speed", "steps", "on", "constructor", "detail"];
  expect(names.map((name) => material.get(name))).toEqual([3, 4, true, 7, "white"]);
});

test("the param block holds the header, the fallback surface and the packed params", () => {
  const standIn = [0.25, 0.5, 0.75, 1, 2, 3, 4, 0.125, 1];
  const { words } = defineMaterial(family, { name: "m", alphaCutoff: 0.25, sheen: 1, standIn });
  const floats = [...new Float32Array(words.buffer)];
  expect(floats.slice(0, 13)).toEqual([0.25, 0, 0, 1, ...standIn]);
  expect([floats[16], ...floats.slice(20, 23), ...floats.slice(26, 29)]).toEqual([
    2, 1, 0.5, 0, 1, 2, 7,
  ]);
  expect([words[23], words[24] | 0]).toEqual([1, -3]);
});

test("a hex color is decoded as sRGB", () => {
  const [red, green, blue] = family.material({ tint: "#FF8000" }).get("tint");
  expect([red, blue]).toEqual([1, 0]);
  expect(green).toBeCloseTo(0.21586, 5);
});

test("a material shares no array with its caller, and no value with its clone", () => {
  const shift = new Float32Array([5, 6]);
  const material = family.material({ shift });
  const clone = material.clone();
  shift[0] = 0;
  material.set({ speed: 9 });
  expect([clone.get("shift"), clone.get("speed")]).toEqual([[5, 6], 2]);
});

describe("an invalid set() changes nothing, and is reported once", () => {
  test.each([
    ["unknown name", { sped: 1 }, "no such param"],
    ["inherited name", { toString: 1 }, "no such param"],
    ["string for a number", { speed: "3" }, "expected f32 in [0, 20]"],
    ["out of range", { speed: 21 }, "expected f32 in [0, 20]"],
    ["too large for an f32", { constructor: 1e39 }, "expected f32"],
    ["fraction for an i32", { steps: 1.5 }, "expected i32"],
    ["number for a bool", { on: 1 }, "expected bool"],
    ["short vector", { tint: [1, 0] }, "expected color"],
    ["four-digit hex", { tint: "#f00f" }, "expected color"],
    ["null", { shift: null }, "expected vec2f"],
    ["number for a texture", { detail: 3 }, "expected texture"],
    ["layers for a plain slot", { detail: ["white"] }, "expected texture"],
    ["no layers", { layers: [] }, "expected texture"],
    ["65 layers", { layers: Array(65).fill("white") }, "expected texture"],
  ])("%s", (name, values, reason) => {
    const material = defineMaterial(family, { name });
    const before = [...material.words];
    material.set({ shift: [8, 8], ...values });
    material.set(values);
    expect([...material.words]).toEqual(before);
    expect(warn).toHaveBeenCalledOnce();
    expect(warn.mock.calls[0][0]).toContain(`${name}.${Object.keys(values)}`);
    expect(warn.mock.calls[0][0]).toContain(reason);
  });
});

test("zero and false are set, and undefined is ignored", () => {
  const material = family.material({ speed: 0, on: false, steps: undefined });
  expect(["speed", "on", "steps"].map((name) => material.get(name))).toEqual([0, false, -3]);
  expect(warn).not.toHaveBeenCalled();
});

test.each([{ speed: Number.NaN }, { shift: [0, Infinity] }])("%o throws", (values) => {
  const material = family.material();
  expect(() => material.set({ steps: 1, ...values })).toThrow(/every\.\w+ must be finite/);
  expect(material.get("steps")).toBe(-3);
});

test("a renderer without a runtime can watch a material", () => {
  const material = family.material();
  const changes = [];
  const unwatch = watchMaterials(
    (changed, ...change) => changed === material && changes.push(change),
  );
  material.set({ speed: 1, detail: "black" });
  material.dispose();
  unwatch();
  material.set({ speed: 5 });
  expect(changes.map((change) => change.join(" ").trim())).toEqual([
    "texture detail",
    "params",
    "reset",
  ]);
});

test("a record of another version is rejected, with the fix", () => {
  const record = { ...compileRecord(source, "old"), versions: [1, 0, 1] };
  expect(() => defineFamily(record)).toThrow(/"old" has ABI version 0, .*too old. Rebuild it/);
});

test("mutating the array that `get` returns changes no material", () => {
  family.material().get("shift")[0] = 9;
  expect(family.material().get("shift")).toEqual([1, 2]);
});
