import { expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { compileValidShader } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const HEADER = '//! param n: i32 = 2\n//! texture map: data = "white"';
const measureCost = (body, helpers = "") =>
  compileValidShader(createSurfaceShader(body, `${HEADER}\n${helpers}`)).cost;
const createSineLoop = (count) =>
  `for (var i = 0; i < ${count}; i++) { s.ao = sin(sin(sin(sin(sin(sin(sin(s.ao))))))); }`;
const createTextureSamples = (count) => "s.ao = tex_map(in.uv).r;\n".repeat(count);

test.each([
  ["", 0],
  ["s.ao = sin(1.0) * PI;", 0],
  ["s.ao = in.time + 1;", 1],
  ["s.emission = in.normal * 2 + in.viewDir;", 2],
  ["s.ao = exp(in.time);", 4],
  ["s.emission = mat3x3f(in.normal, in.normal, in.normal) * in.normal;", 3],
  ["if in.frontFacing { s.ao = sin(in.time); } else { s.ao = -in.time; }", 4],
  ["switch params.n { case 0 { s.ao += 1; } default { s.ao = cos(s.ao); } }", 4],
  ["for (var i = 0; i < 3; i++) { s.ao = sin(s.ao); }", 3 * (4 + 2)],
])("%s costs %d units", (body, units) =>
  expect(measureCost(body)).toMatchObject({ units, fetches: 0 }),
);

test("a texture sample or load counts as a fetch, and a size query does not", () => {
  const reads =
    "tex_map(in.uv) + tex_map_lod(in.uv, 0) + tex_map_grad(in.uv, in.uv, in.uv) + tex_map_load(vec2i())";
  expect(measureCost(`s.ao = (${reads}).r;`).fetches).toBe(4);
  expect(measureCost(createTextureSamples(1))).toMatchObject({ units: 8 + 1, fetches: 1 });
  expect(measureCost("s.ao = f32(tex_map_size().x);")).toMatchObject({ units: 1, fetches: 0 });
});

test("a function's cost is counted per call, and is zero if it is never called", () => {
  const helper = "fn f(x: f32) -> f32 { return sin(x); }";
  expect(measureCost("s.ao = f(f(in.time));", helper).units).toBe(8);
  expect(measureCost("", helper).units).toBe(0);
});

test("fbm cost scales with a constant octave count, up to 8", () => {
  const [two, three, four, eight, clamped, unknown] = [2, 3, 4, 8, 99, "params.n"].map(
    (octaves) => measureCost(`s.ao = fbm2(in.uv, ${octaves});`).units,
  );
  expect(three - two).toBeGreaterThan(measureCost("s.ao = noise2(in.uv);").units);
  expect(four - three).toBe(three - two);
  expect([clamped, unknown]).toEqual([eight, eight]);
});

test("light() is counted once and reported as lightUnits, and vertex() is counted separately", () => {
  const functions = `//! model: stylized\n//! bounds: 1
    fn light(p: ShadePoint, l: Light) -> vec3f { return sin(l.color); }
    fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f { return irradiance * 2; }
    fn vertex(in: VertexInput) -> vec3f { return -sin(sin(in.normal)); }`;
  expect(measureCost("s.ao += 1;", functions)).toEqual({
    units: 6,
    fetches: 0,
    lightUnits: 4,
    vertexUnits: 9,
  });
});

test.each([
  [createSineLoop(5), {}, []],
  [createSineLoop(6), {}, ["shader-cost-high"]],
  [createSineLoop(20), {}, ["shader-cost-high"]],
  [createSineLoop(21), {}, ["shader-cost-over-cap"]],
  [createSineLoop(21), { targets: ["desktop", "mobile"] }, ["shader-cost-over-cap"]],
  [createSineLoop(21), { targets: ["desktop"] }, ["shader-cost-high"]],
  [createSineLoop(13), { targets: ["desktop"] }, []],
  [createSineLoop(21), { costCapUnits: 630 }, ["shader-cost-high"]],
  [createSineLoop(20), { costCapUnits: 10 }, ["shader-cost-high"]],
  [createTextureSamples(4), {}, []],
  [createTextureSamples(5), {}, ["shader-cost-high"]],
  [createTextureSamples(9), {}, ["shader-cost-over-cap"]],
  [createTextureSamples(9), { costCapFetches: 9 }, ["shader-cost-high"]],
])("caps follow the strictest target, and can only be raised (%#)", (body, options, codes) => {
  const { diagnostics, family } = compileShader(createSurfaceShader(body, HEADER), options);
  expect(diagnostics.map(({ code }) => code)).toEqual(codes);
  expect(family === undefined).toBe(codes[0] === "shader-cost-over-cap");
});

test("an over-cap error names the most expensive lines, including in helpers, and the option", () => {
  const helper = "fn f(x: f32) -> f32 {\n  return pow(sin(x), cos(x)) + exp(log(x));\n}";
  const [diagnostic] = compileShader(
    createSurfaceShader("for (var i = 0; i < 30; i++) { s.ao = f(s.ao); }", helper),
  ).diagnostics;
  expect(diagnostic).toMatchObject({
    line: 4,
    message: "a pixel takes 690 cost units, above the hard cap of 600",
    hint: expect.stringMatching(
      /^simplify line 2 \(630 units\), line 6 \(60 units\); or add this to the config: "overrides": \[\{ "include": \["shader.wgsl"\], "costCapUnits": 69\d \}\]$/,
    ),
  });
});

test.each([
  ["surface", createSurfaceShader("s.ao = g200(in.time);")],
  [
    "vertex",
    createSurfaceShader(
      "",
      "//! bounds: 1\nfn vertex(in: VertexInput) -> vec3f { return vec3f(g200(in.time)); }",
    ),
  ],
])("an exponential call graph is rejected in %s()", (_, source) => {
  const levels = Array.from(
    { length: 200 },
    (_, i) => `fn g${i + 1}(x: f32) -> f32 { return g${i}(g${i}(x)); }`,
  );
  const { diagnostics } = compileShader(
    `${source}fn g0(x: f32) -> f32 { return x; }\n${levels.join("\n")}`,
  );
  expect(diagnostics).toMatchObject([{ code: "shader-cost-over-cap" }]);
});
