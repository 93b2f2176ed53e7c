import { describe, expect, test } from "vitest";
import { createFallbackEvaluator } from "../../compiler/fallback/fallback.ts";
import { assemble, compileMaterial, compileShader } from "../../compiler/index.ts";
import { getPreludeDeclaration } from "../../compiler/prelude/prelude.ts";
import { moreFloats } from "../../prelude/generated/chunks.ts";
import {
  compileAndValidate,
  compileValidShader,
  createMemoryFiles,
  expectErrors,
} from "../support/compile.ts";
import { createColorShader, createPostShader, createUnlitShader } from "../support/shaders.ts";

const createShader = (header: string[], color = "vec3f()", statements = "") =>
  createUnlitShader(header, color, statements);

describe("defaults and layout", () => {
  test.each([
    ["u32 = 4294967295", 4294967295, 4],
    ["colorAlpha = #ff000080", [1, 0, 0, 128 / 255], 16],
    ["colorAlpha = #0f08", [0, 1, 0, 136 / 255], 16],
    ["COLORALPHA = #00f", [0, 0, 1, 1], 16],
    ["mat3x3f", [1, 0, 0, 0, 1, 0, 0, 0, 1], 48],
    ["mat3x3f = ((1, 2, 3), (4, 5, 6), (7, 8, 9))", [1, 2, 3, 4, 5, 6, 7, 8, 9], 48],
    ["mat4x4f [0, 1]", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], 64],
    ["array<f32, 3>", [0, 0, 0], 12],
    ["array < bool , 2 >=(true, false,)", [true, false], 8],
    [
      "array<color,2> = (#f00, (0, 1, 0))",
      [
        [1, 0, 0],
        [0, 1, 0],
      ],
      32,
    ],
  ])("%s", (declaration, value, size) => {
    const { params } = compileValidShader(createShader([`param a: ${declaration}`]));
    expect(params).toMatchObject([{ default: value, size }]);
  });

  test("instance params have no padding, so five colors and a float fit", () => {
    const header = [..."abcde"].map((name) => `instance ${name}: color = #fff`);
    const { instances, record } = compileValidShader(
      createShader([...header, "instance f: f32 = 0"]),
    );
    expect(instances.map(({ offset }) => offset)).toEqual([0, 12, 24, 36, 48, 60]);
    expect(record.requires).toEqual(["moreInstanceFloats"]);
    expect(compileValidShader(createShader(header.slice(0, 1))).record.requires).toBeUndefined();
  });

  test("the extended model record starts with the members of the base record", () => {
    const listMembers = (code: string) => code.replace(/@size\(\d+\)|\s/g, "").match(/\w+:\w+/g);
    const baseMembers = listMembers(getPreludeDeclaration("pl_Model").source.text);
    const { code } = moreFloats.find(({ name }) => name === "pl_Model");
    expect(listMembers(code)).toEqual([...baseMembers, "moreFloats:array"]);
  });

  test("a large array of globals adds little to the record and the WGSL", () => {
    const compile = (count: number) =>
      compileValidShader(
        createShader([`global a: array<vec4f, ${count}>`], "globals.a[i32(in.uv.x * 9)].xyz"),
      );
    const [small, large] = [compile(2), compile(1024)];
    expect(large.record.globals).toEqual([["a", "array<vec4f, 1024>", 0, []]]);
    expect(assemble(large, "main").length - assemble(small, "main").length).toBeLessThan(5);
  });
});

test.each(["param", "global"])("every type of %s passes Tint and naga", async (key) => {
  const owner = `${key}s`;
  const header = [
    "a: u32 = 1",
    "b: mat3x3f",
    "c: colorAlpha = #1234",
    "d: array<bool, 2>",
    "e: array<vec2f, 2>",
    "f: array<mat4x4f, 1>",
    "g: array<i32, 3>",
  ].map((line) => `${key} ${line}`);
  const color = `copy.b[i] * f32($.a) + $.c.rgb + f32($.d[i]) + $.e[u32(i)].x + $.f[i][i].xyz + f32($.g[2])`;
  const statements = `let i = i32(in.uv.x); let copy = $; s.baseColor = ${color};`;
  const source = createShader(header, "vec3f()", statements.replaceAll("$", owner));
  await compileAndValidate(source, { profile: "hd" });
  await compileAndValidate(createPostShader(`${owner}.b[1]`, header));
});

test("instance vectors pass Tint and naga", async () => {
  const header = ["instance a: color = #fff", "instance b: vec4f = (1, 2, 3, 4)"];
  await compileAndValidate(createShader(header, "instance.a * instance.b.yzw"), { profile: "hd" });
});

test.each([
  ["param a: u32 = «-1»", "an integer from 0"],
  ["param a: u32 = 1 «[-1, 4]»", "unsigned"],
  ["param a: color = «#ff000080»", "#RRGGBB"],
  ["param a: colorAlpha = «(1, 1, 1)»", "four linear numbers"],
  ["param a: mat3x3f = «(1, 0, 0)»", "9 numbers"],
  ["param a: «mat4»", "did you mean `mat4x4f`?"],
  ["param a: «array<f32>»", "array<vec3f, 4>"],
  ["param a: «array<array<f32, 2>, 2>»", "cannot contain another array"],
  ["param a: «array<float, 2>»", "did you mean `f32`?"],
  ["param a: «array<f32, 0>»", "at least 1"],
  ["param a: array<f32, 3> = «(1, 2)»", "expected 3 elements, got 2"],
  ["param a: «array<f32, 2>» [1, 2]", "outside its range"],
  ["param a: array<bool, 2> «[0, 1]»", "no range"],
  ["param «a»: array<vec4f, 17>", "`global`"],
  ["global a: «array<vec4f, 1025>»", "16400 bytes"],
  ["global a: array<vec4f, 1024>; global «b»: f32 = 0", "16388 bytes"],
  ["global a: f32 = 0; param «a»: f32 = 0", "declared twice"],
  ["instance a: «i32» = 0", "consists of floats"],
  ["instance a: «array<f32, 2>»", "consists of floats"],
  [
    `${[..."abcd"].map((name) => `instance ${name}: vec4f = (0, 0, 0, 0);`).join("")}instance «e»: f32 = 0`,
    "17 floats",
  ],
])("%s is an error", (header, text) => {
  expectErrors(createUnlitShader(header, "vec3f()"), "shader-param-invalid", text);
});

test.each([
  ["let «copy» = globals.a;", "shader-forbidden", "globals.name[i]"],
  ["_ = «globals»;", "shader-forbidden", "this one has 256"],
  ["_ = globals.a[«256»];", "shader-compile-error", "256"],
  ["_ = «a»;", "shader-compile-error", "globals.a"],
])("%s is an error", (statement, code, text) => {
  expectErrors(createShader(["global a: array<vec4f, 256>"], "vec3f()", statement), code, text);
});

describe("material files", () => {
  const header = ["param a: array<color, 2>", "param m: mat3x3f", "global g: f32 = 0"];
  const { record } = compileValidShader(createShader(header));
  const compile = (text: string) =>
    compileMaterial(text, {
      file: "m.material.json",
      files: createMemoryFiles({ "a.shader.wgsl": "" }),
      family: () => record,
    });
  const createText = (params: string) => `{ "shader": "./a.shader.wgsl", "params": { ${params} } }`;

  test("take arrays, and matrices by column", () => {
    const text = createText('"a": ["#f00", [0, 1, 0]], "m": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]');
    expect(compile(text).material.record.values).toEqual({
      a: [
        [1, 0, 0],
        [0, 1, 0],
      ],
      m: [1, 2, 3, 4, 5, 6, 7, 8, 9],
    });
  });

  test.each([
    ['"a": «["#f00"]»', "material-shader-param-range", "expected 2 elements, got 1"],
    ['«"g"»: 1', "material-shader-param-unknown", "setGlobals()"],
  ])("%s is an error", (params, code, text) =>
    expectErrors(createText(params), code, text, compile),
  );
});

test("the fallback surface reads arrays, matrices, globals and instance vectors", () => {
  const family = compileValidShader(
    createShader(
      [
        "param a: array<vec2f, 2> = ((0, 0.25), (0, 0.75))",
        "param m: mat3x3f",
        "global big: array<vec4f, 1000>",
        "global g: array<f32, 2> = (0.5, 1)",
        "instance c: color = (0, 0, 0.25)",
      ],
      "vec3f(params.a[i32(in.uv.x * 2)].y, globals.g[i32(in.uv.x) - 9], 0) + params.m * instance.c",
      "for (var i = 0; i < 30; i++) { s.baseColor += globals.big[i + i32(in.uv.y * 900)].xyz; }",
    ),
  );
  const evaluate = createFallbackEvaluator(family);
  expect(evaluate().slice(0, 3)).toEqual([0.5, 0.5, 0.25]);
  const values = {
    a: [
      [0, 1],
      [0, 1],
    ],
    m: [1, 0, 0, 0, 1, 0, 0, 1, 2],
  };
  expect(evaluate(values).slice(0, 3)).toEqual([1, 0.75, 0.5]);
});

test("a shader may define its own `globals`", () => {
  const source = createColorShader("globals", "const globals = vec3f(1);");
  expect(compileShader(source).diagnostics).toEqual([]);
});
