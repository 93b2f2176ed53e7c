import { describe, expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { BUILTIN_DOCS } from "../../compiler/services/code/builtin-docs.ts";
import { PREDECLARED } from "../../compiler/wgsl/check/predeclared.ts";
import { queryAtCursor } from "./cursor.ts";

const SHADER_PREFIX = `//! param speed: f32 = 1.5 [0, 10] // Pulses a second.
//! param tint: color = #ff8000
//! instance heat: f32 = 0
//! texture grain: data = "builtin:noise" // Four channels.

struct Ring { radius: f32, centre: vec2f }
const RINGS = 3 * 4;

// A soft band.
fn band(x: f32) -> f32 { return sin(x) * 0.5; }

fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
`;
const queryInBody = (code: string) => queryAtCursor(`${SHADER_PREFIX}  ${code}\n  return s;\n}\n`);

describe("completion", () => {
  test("suggests locals, module names, header names, the prelude and builtins", () => {
    const labels = queryInBody("let a = 1; let b = ‸").getLabels();
    const expected = "a s in band RINGS Ring params instance tex_grain_load noise3 mix vec3f true";
    expect(labels).toEqual(expect.arrayContaining(expected.split(" ")));
    expect(labels.indexOf("a")).toBeLessThan(labels.indexOf("noise3"));
  });

  test("omits names that are out of scope or forbidden by the sandbox", () => {
    const labels = queryInBody("{ let gone = 1; } let own = ‸; let later = 2;").getLabels();
    const hidden = "gone own later x textureSample atomicAdd f16 pl_words tex_grain_layers let";
    expect(labels.filter((label) => hidden.split(" ").includes(label))).toEqual([]);
    expect(queryInBody("‸").getLabels()).toContain("for");
    expect(queryInBody("‸").getLabels()).not.toContain("while");
  });

  test.each([
    ["params.‸", ["speed", "tint"]],
    ["let a = instance.h‸", ["heat"]],
    ["let r = Ring(1, in.uv); let a = max(r.‸", ["radius", "centre"]],
    ["let rings = array<Ring, 2>(); rings[i32(in.time)].‸", ["radius", "centre"]],
    ["var r: Ring; let p = &r; p.‸", ["radius", "centre"]],
    ["let r: Ring = Ring(1, ; r.‸", ["radius", "centre"]],
    ["s.opacity = modf(in.time).‸", ["fract", "whole"]],
    ["s.opacity = 2 * (in.uv + 1).‸", ["x", "y", "xy", "r", "g", "rg"]],
    ["s.opacity = vec2<f32>(1).yx.‸", ["x", "y", "xy", "r", "g", "rg"]],
    ["if (params.‸ > ) {}", ["speed", "tint"]],
    ["in.time.‸", []],
    ["unknown.‸", []],
  ])("after a dot: %s", (code, labels) => {
    expect(queryInBody(code).getLabels()).toEqual(labels);
  });

  test("works in unclosed blocks whose headers do not parse", () => {
    const unclosedSource = `${SHADER_PREFIX}  for (var i = 0; i < ; i++) {\n if (in.uv.x > ) {\n let q = in.uv * f32(i);\n`;
    expect(queryAtCursor(`${unclosedSource} let z = q.‸`).getLabels()).toContain("xy");
    expect(queryAtCursor(`${unclosedSource} let z = ‸`).getItem("i").detail).toBe("i32");
    expect(queryAtCursor(`${unclosedSource} }} let z = ‸`).getLabels()).not.toContain("i");
  });

  test("depends on the file's kind", () => {
    const post = queryAtCursor("//! kind: post\nfn f() { _ = ‸ }").getLabels();
    expect([post.includes("scene_color"), post.includes("SurfaceInput")]).toEqual([true, false]);
    expect(queryInBody("_ = ‸").getLabels()).not.toContain("scene_color");
  });

  test("suggests types in type positions, and keywords between declarations", () => {
    const types = queryInBody("var r: ‸").getLabels();
    expect(types).toEqual(expect.arrayContaining(["Ring", "SurfaceInput", "vec3f"]));
    expect(types).not.toContain("band");
    expect(queryAtCursor("fn f(x: f32) -> ‸").getLabels()).toContain("f32");
    expect(queryAtCursor("fn f() {}\n‸").getLabels()).toContain("struct");
    expect(queryAtCursor("fn f() {}\nconst A = ‸").getLabels()).toContain("PI");
  });

  test.each(["// params.‸", "/* a /* b */ ‸ */", "let ‸", "let na‸", "let a = 1.‸", "/* ‸"])(
    "suggests nothing at %s",
    (code) => expect(queryInBody(code).getLabels()).toEqual([]),
  );

  test("replaces the whole word, and includes the prelude's documentation", () => {
    expect(queryInBody("s.rou‸gh = 1;").acceptCompletion("roughness")).toContain(
      "s.roughness = 1;",
    );
    expect(queryInBody("let a = fre‸").getItem("fresnel")).toMatchObject({
      kind: "function",
      detail: expect.stringContaining("-> f32"),
      doc: expect.stringMatching(/\w.*\n\nCost: up to \d+ units/),
    });
    expect(queryInBody("in.‸").getItem("viewDir").doc).toContain("direction to the camera");
  });
});

describe("hover", () => {
  test.each([
    ["let ‸a = in.uv * 2;", "let a: vec2f"],
    ["let a = 1u; { let a = vec3f(f32(a)); _ = ‸a; }", "let a: vec3f"],
    ["let a = 1u; { let a = vec3f(f32(‸a)); }", "let a: u32"],
    ["_ = RIN‸GS;", "const RINGS: i32 = 12"],
    ["_ = ‸in.uv;", "in: SurfaceInput"],
    ["_ = in.color.z‸yx;", "zyx: vec3f"],
    ["_ = mi‸x(1, 2, 0.5);", "fn mix(a, b, t)"],
    ["_ = vec3‸f();", "alias vec3f = vec3<f32>"],
    ["_ = tex_gr‸ain(in.uv);", "fn tex_grain(uv: vec2f) -> vec4f"],
  ])("%s", (code, signature) => expect(queryInBody(code).getHover().signature).toBe(signature));

  test("shows a param's line, comment and range", () => {
    expect(queryInBody("_ = params.spe‸ed;").getHover()).toMatchObject({
      signature: "param speed: f32 = 1.5 [0, 10]",
      doc: "Pulses a second.\n\nFrom 0 to 10.",
    });
  });

  test("shows the cost that the build computes, and omits it when the file has an error", () => {
    const code = `${SHADER_PREFIX}  s.emission = vec3f(band(tex_grain(in.uv).x) + noise2(in.uv));\n return s; }`;
    const { units } = compileShader(code).family.cost;
    expect(queryAtCursor(code.replace("fn surface", "fn sur‸face")).getHover().doc).toBe(
      `Cost: up to ${units} units, with 1 fetch.`,
    );
    expect(queryInBody("_ = ba‸nd(1);").getHover().doc).toBe(
      "A soft band.\n\nCost: up to 5 units.",
    );
    expect(queryInBody("_ = ba‸nd(1) +;").getHover().doc).toBe("A soft band.");
  });

  test("prefers a user declaration to the prelude's", () => {
    expect(queryAtCursor("const PI = 3;\nconst A = P‸I;").getHover().signature).toBe(
      "const PI: i32 = 3",
    );
  });

  test("describes only builtins that exist", () => {
    expect([...BUILTIN_DOCS.keys()].filter((name) => !PREDECLARED.has(name))).toEqual([]);
  });
});

describe("definition", () => {
  test.each([
    ["‸s.opacity = 1;", "var ⟦s⟧ = surface_default();"],
    ["_ = band‸(1);", "fn ⟦band⟧(x: f32) -> f32 { return sin(x) * 0.5; }"],
    ["_ = ‸in;", "fn surface(⟦in⟧: SurfaceInput) -> SurfaceOutput {"],
    ["_ = Ring().cen‸tre;", "struct Ring { radius: f32, ⟦centre⟧: vec2f }"],
    ["_ = params.ti‸nt;", "//! param ⟦tint⟧: color = #ff8000"],
    ["_ = instance.‸heat;", "//! instance ⟦heat⟧: f32 = 0"],
    ["_ = tex_grain_si‸ze();", '//! texture ⟦grain⟧: data = "builtin:noise" // Four channels.'],
  ])("%s", (code, line) =>
    expect(queryInBody(code).getDefinition()).toBe(`a.shader.wgsl: ${line}`),
  );

  test("returns undefined for the prelude and builtins", () => {
    expect(queryInBody("_ = noi‸se2(in.uv);").getDefinition()).toBeUndefined();
    expect(queryInBody("_ = in.u‸v;").getDefinition()).toBeUndefined();
    const inProgram = queryAtCursor("fn f(a: Scene‸Camera) {}", "a.program.wgsl");
    expect(inProgram.getHover().signature).toContain("struct SceneCamera");
    expect(inProgram.getDefinition()).toBeUndefined();
  });

  test("a program knows the joint functions, and a raw file the light functions", () => {
    const inProgram = queryAtCursor("fn f() { _ = sceneJoint‸Matrix(0); }", "a.program.wgsl");
    expect(inProgram.getHover().signature).toContain("fn sceneJointMatrix(joint: u32)");
    expect(inProgram.getDefinition()).toBeUndefined();
    expect(queryAtCursor("//! kind: raw\nfn f() { _ = ‸; }").getLabels()).toEqual(
      expect.arrayContaining(["entity_light", "view_light_count"]),
    );
  });

  test("a byte order mark, CRLF and astral characters do not shift offsets", () => {
    const text = "\uFEFF//! param gain: f32 = 1 // 🔥\r\nfn f() { /* 🔥 */ _ = params.ga‸in; }";
    expect(queryAtCursor(text).getDefinition()).toContain("param ⟦gain⟧:");
  });
});

describe("imports", () => {
  const otherFiles = {
    "lib/waves.wgsl": "\uFEFF/// A swell.\nfn wave(x: f32) -> f32 { return x; }\nconst TALL = 2;",
  };
  const queryShader = (text: string) => queryAtCursor(text, "a.shader.wgsl", otherFiles);
  const statement = 'import { wave as swell } from "./lib/waves.wgsl";\n';

  test("suggests the declarations of the imported file", () => {
    expect(queryShader('import { ‸ } from "./lib/waves.wgsl";').getLabels()).toEqual([
      "wave",
      "TALL",
    ]);
    expect(queryShader('import { ‸ } from "shaderkiln/shading";').getLabels()).toContain(
      "SceneLights",
    );
    expect(queryShader('import { ‸ } from "./none.wgsl";').getLabels()).toEqual([]);
    expect(queryShader(`${statement}fn f() { _ = ‸ }`).getItem("swell").doc).toContain("A swell.");
  });

  test("finds the definition from a use, from the import clause and from the path", () => {
    const line = "lib/waves.wgsl: fn ⟦wave⟧(x: f32) -> f32 { return x; }";
    expect(queryShader(`${statement}fn f() { _ = sw‸ell(1); }`).getDefinition()).toBe(line);
    expect(queryShader(statement.replace("wave ", "wa‸ve ")).getDefinition()).toBe(line);
    expect(queryShader(statement.replace("swell", "swe‸ll")).getDefinition()).toBe(line);
    expect(queryShader(statement.replace("lib", "l‸ib")).getDefinition()).toMatch(
      /^lib\/waves.wgsl: ⟦⟧/,
    );
  });

  test("a library file can use the prelude, and a standalone module can use all of WGSL", () => {
    const library = queryAtCursor("fn f() { _ = ‸ }", "lib.wgsl").getLabels();
    expect([library.includes("noise3"), library.includes("params")]).toEqual([true, false]);
    const plain = queryAtCursor(
      "@compute @workgroup_size(1) fn f() { _ = ‸ }",
      "sum.wgsl",
    ).getLabels();
    expect([plain.includes("noise3"), plain.includes("atomicAdd")]).toEqual([false, true]);
  });
});
