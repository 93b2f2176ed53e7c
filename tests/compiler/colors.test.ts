import Ajv from "ajv";
import { expect, test } from "vitest";
import { compileMaterial, compileShader } from "../../compiler/index.ts";
import { createMaterialSchema } from "../../compiler/material/schema.ts";
import { toParamValue } from "../../format/param-types.ts";
import { createColorShader } from "../support/shaders.ts";

const compileTintedShader = (value: string) =>
  compileShader(createColorShader("params.tint", `//! param tint: color = ${value}`));
const { record } = compileTintedShader("(1, 1, 1)").family;
const compileJson = (json: object) =>
  compileMaterial(JSON.stringify(json), { family: () => record });
const compileTintedMaterial = (tint: unknown) =>
  compileJson({ shader: "a.shader.wgsl", params: { tint } });

test("`#RGB` equals `#RRGGBB` with each digit doubled", () => {
  const expected = [1, expect.closeTo(0.2462, 4), 0];
  expect(toParamValue("color", "#F80")).toEqual(expected);
  expect(compileTintedShader("#f80").family.params[0].default).toEqual(expected);
  expect(compileTintedMaterial("#f80").material.record.values.tint).toEqual(expected);
  expect(compileJson({ baseColor: "#f80" })).toEqual(compileJson({ baseColor: "#ff8800" }));
});

test.each([
  ["#f80", true],
  ["#ff8800", true],
  ["#f8", false],
  ["#f80f", false],
  ["#ff880", false],
  ["#ff8800fff", false],
])("the compiler and the schema agree that %s is valid: %s", (baseColor, isValid) => {
  expect(compileJson({ baseColor }).material !== undefined).toBe(isValid);
  const ajv = new Ajv({ strict: false });
  expect(ajv.validate(createMaterialSchema(), { baseColor })).toBe(isValid);
});

test("a color on a scale of 0 to 255 compiles, with a warning that gives its hex form", () => {
  const expected = [
    { code: "shader-color-scale", severity: "warning", hint: expect.stringContaining("#ff8000") },
  ];
  const shader = compileTintedShader("(255, 128, 0)");
  expect(shader).toMatchObject({ diagnostics: expected, family: {} });
  expect(compileJson({ emissive: [255, 128, 0] }).diagnostics).toMatchObject(expected);
  expect(compileTintedMaterial([255, 128, 0])).toMatchObject({
    diagnostics: expected,
    material: { record: { values: { tint: [255, 128, 0] } } },
  });
});

test.each(["(4, 2, 1)", "(50, 20, 5)", "(100, 40, 2.5)", "(1000, 0, 0)", "(255, 128, 0) [0, 500]"])(
  "the HDR color %s gets no warning",
  (value) => expect(compileTintedShader(value).diagnostics).toEqual([]),
);
