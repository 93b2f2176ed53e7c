import { expect, test } from "vitest";
import { printModule } from "../../../compiler/wgsl/print/print.ts";
import * as chunks from "../../../prelude/generated/chunks.ts";
import * as programs from "../../../prelude/generated/programs.ts";
import { expectValidWgsl } from "../../support/compile.ts";
import { parseAndCheck } from "../../support/wgsl.ts";

const VEC3_UNIFORM = /var<uniform>\w+:vec3/;

test.each([
  ["vec3f", "tint * 2"],
  ["vec3<f32>", "tint.zyx + tint[i] - tint.g"],
  ["Color", "-tint"],
  ["vec3i", "vec3f(vec3i(i) / tint)"],
  ["vec3u", "vec3f(vec3u(1) << tint)"],
  ["vec3f", "*&tint + (*(&tint)).x"],
  ["vec3f", "readThroughPointers(i)"],
])("a %s uniform is wrapped, and `%s` stays valid", async (type, expression) => {
  const code = printModule(
    parseAndCheck(`
      alias Color = vec3f;
      struct Settings { offset: vec3f }
      @group(0) @binding(0) var<uniform> tint: ${type};
      @group(0) @binding(1) var<uniform> settings: Settings;
      fn readThroughPointers(i: i32) -> vec3f {
        let whole = &tint;
        let copy = whole;
        let member: ptr<uniform, vec3f> = &settings.offset;
        _ = &tint;
        return vec3f(*copy) * f32((*whole)[i]) - *member;
      }
      @fragment fn main(@location(0) @interpolate(flat) i: i32) -> @location(0) vec4f {
        return vec4f(${expression}, 1);
      }`),
  );
  expect(code).toContain("var<uniform>");
  expect(code).not.toMatch(VEC3_UNIFORM);
  await expectValidWgsl(code);
});

test("the prelude has no uniform whose whole type is a vec3", () => {
  const text = JSON.stringify([{ ...chunks }, { ...programs }]);
  expect(text).toContain("var<uniform>");
  expect(text).not.toMatch(VEC3_UNIFORM);
});
