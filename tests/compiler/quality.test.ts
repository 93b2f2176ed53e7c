import { describe, expect, test } from "vitest";
import { assemble, compileLighting, compileShader, complete, hover } from "../../compiler/index.ts";
import { QUALITY_TIERS } from "../../format/quality.ts";
import {
  compileValidShader,
  createMemoryFiles,
  expectErrors,
  expectValidWgsl,
} from "../support/compile.ts";
import { createPostShader } from "../support/shaders.ts";

const HEADER = `//! kind: surface
//! param steps: i32 = 2 [0, 8]
//! param radius: f32 = 1 [0, 3.5]
//! global rings: u32 = 1 [0, 6]
//! instance spikes: f32 = 1 [0, 12]
//! param grid: vec2f = (1, 1) [0, 4]
//! param unranged: i32 = 2
`;

const createShader = (body: string, declarations = "") => `${HEADER}${declarations}
fn detail(uv: vec2f) -> f32 { return noise2(uv) * 0.8125; }
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
  ${body}
  return s;
}`;

const ADD_DETAIL = "s.roughness += detail(in.uv);";

const listErrors = (source: string, options = {}) =>
  compileShader(source, options).diagnostics.filter(({ severity }) => severity === "error");

describe("QUALITY", () => {
  test.each([
    `if QUALITY == 2 { ${ADD_DETAIL} }`,
    `if QUALITY == 0 { s.ao = 0.5; } else if QUALITY == 1 { s.ao = 0.7; } else { ${ADD_DETAIL} }`,
    `let isHigh = QUALITY > 1; if isHigh { ${ADD_DETAIL} }`,
    `if in.uv.x > 0.5 && QUALITY > 1 { ${ADD_DETAIL} }`,
    "if QUALITY > 1 && detail(in.uv) > 0.5 { s.ao = 0.5; }",
    `if QUALITY < 2 { return s; } ${ADD_DETAIL}`,
    `if QUALITY < 2 { return s; } else { ${ADD_DETAIL} return s; }`,
    `switch QUALITY { case 0, 1 { s.ao = 0.5; } default { ${ADD_DETAIL} } }`,
    `switch QUALITY { case 2 { if in.uv.x > 0.5 { break; } ${ADD_DETAIL} } default { break; } }`,
    "s.roughness = select(0.5, detail(in.uv), QUALITY == 2);",
    `for (var i = 1; i < QUALITY; i++) { ${ADD_DETAIL} }`,
    `for (var i = 0; i < 2; i++) { if QUALITY < 2 { continue; } ${ADD_DETAIL} }`,
  ])("only the high tier has and pays for the helper in `%s`", async (body) => {
    const family = compileValidShader(createShader(body));
    const modules = QUALITY_TIERS.map((quality) => assemble(family, "main", quality));
    expect(modules.map((code) => code.includes("8125"))).toEqual([false, false, true]);
    expect(modules.map((code) => code.includes("fn noise2"))).toEqual([false, false, true]);
    expect(family.tierCosts.medium.units).toBeLessThan(10);
    expect(family.tierCosts.high.units).toBeGreaterThan(20);
    for (const code of new Set(modules)) await expectValidWgsl(code);
  });

  test("an operand that writes through a pointer is kept", () => {
    const declarations = "fn bump(p: ptr<function, f32>) -> bool { *p += 0.4375; return true; }";
    const body = "var x = 0.0; if bump(&x) && QUALITY == 2 { x = 1.0; } s.ao = x;";
    const family = compileValidShader(createShader(body, declarations));
    expect(assemble(family, "main", "low")).toContain("4375");
  });

  test("equal tiers ship once", () => {
    const { record } = compileValidShader(createShader(`if QUALITY == 1 { ${ADD_DETAIL} }`));
    expect(record.tiers).toEqual({ low: [0], medium: [1], high: [0] });
    expect(record.code).toHaveLength(2);
    const constant = compileValidShader(createShader(`if QUALITY >= 0 { ${ADD_DETAIL} }`));
    expect(constant.record).not.toHaveProperty("tiers");
  });

  test("a wrapper feature that only a dropped branch needs is not linked", () => {
    const family = compileValidShader(
      createShader("if QUALITY == 2 { s.baseColor = in.color.rgb; }"),
    );
    expect(assemble(family, "main", "low")).toBe(
      assemble(compileValidShader(createShader("")), "main"),
    );
  });

  test("variants are valid at every tier, when only one tier uses optional inputs", async () => {
    const source = `//! kind: surface
      //! bounds: 1
      //! varying crest: f32
      fn vertex(in: VertexInput) -> VertexOutput {
        var v = vertex_default(in);
        if QUALITY == 2 { v.crest = in.uv1.x; v.clipOffset = vec2f(0.1); v.normal = in.tangent.xyz; }
        return v;
      }
      fn surface(in: SurfaceInput) -> SurfaceOutput {
        var s = surface_default();
        if QUALITY == 2 {
          s.clearcoat = in.crest * camera.view[0].x * model.matrix[0].x;
          s.depthOffset = in.uv1.x;
        } else if QUALITY == 0 { s.sheen = sun.color.r; }
        return s;
      }`;
    const family = compileValidShader(source, { profile: "hd" });
    const modules = QUALITY_TIERS.flatMap((quality) =>
      ["main", "shadow", "bake"].map((variant) => assemble(family, variant, quality)),
    );
    for (const code of new Set(modules)) await expectValidWgsl(code);
  });

  test("an imported file can name it, also transitively", () => {
    const files = createMemoryFiles({
      "a.wgsl": 'import { OCTAVES } from "./b.wgsl"; fn octaves() -> f32 { return f32(OCTAVES); }',
      "b.wgsl": "const OCTAVES = 701 + QUALITY;",
    });
    const source = createShader("s.ao = octaves();", 'import { octaves } from "./a.wgsl";');
    for (const _ of ["uncached", "cached"]) {
      const family = compileValidShader(source, { files });
      const values = QUALITY_TIERS.map((tier) => /70[123]/.exec(assemble(family, "main", tier))[0]);
      expect(values).toEqual(["701", "702", "703"]);
    }
  });

  test("the author's own declaration wins", () => {
    const source = createShader("s.ao = f32(QUALITY);", "const QUALITY = 707;");
    const family = compileValidShader(source);
    expect(family.record).not.toHaveProperty("tiers");
    expect(assemble(family, "main", "low")).toContain("707");
  });

  test("a screen effect has tiers", () => {
    const { record } = compileValidShader(createPostShader("vec3f(f32(QUALITY))"));
    expect(record.tiers).toBeDefined();
  });

  test("a lighting file is told that it has no tiers", () => {
    const source = "fn light(p: ShadePoint, l: Light) -> vec3f { return vec3f(f32(«QUALITY»)); }";
    expectErrors(source, "shader-compile-error", "no quality tiers", compileLighting);
  });

  test("high has the desktop's caps, and the other tiers have the project's", () => {
    const createHeavyShader = (condition: string) =>
      createShader(`if ${condition} { for (var i = 0; i < 24; i++) { ${ADD_DETAIL} } }`);
    expect(listErrors(createHeavyShader("QUALITY == 2"))).toEqual([]);
    expect(listErrors(createHeavyShader("QUALITY >= 1"))).toMatchObject([
      {
        code: "shader-cost-over-cap",
        message: expect.stringMatching(/^at medium quality, .* 600$/),
      },
    ]);
  });

  test("an error of every tier is reported once, without a tier", () => {
    expectErrors(createShader("s.ao = f32(QUALITY) * «nope»;"), "shader-compile-error", "nope");
    expect(listErrors(createShader("s.ao = f32(QUALITY) * nope;"))[0].message).not.toContain(
      "quality",
    );
  });

  test("the language services know it, and give a function's cost by tier", () => {
    const source = createShader(`if QUALITY == 2 { ${ADD_DETAIL} }`);
    const options = { file: "a.shader.wgsl" };
    const describeAt = (text: string) =>
      JSON.stringify(hover(source, source.indexOf(text) + 1, options));
    expect(describeAt("QUALITY")).toContain("0 low, 1 medium, 2 high");
    expect(describeAt("surface(in")).toMatch(/at low quality; .* at medium quality; .* at high/);
    expect(describeAt("detail(in")).toMatch(/Cost: up to \d+ units\./);
    expect(JSON.stringify(complete(source, source.indexOf("QUALITY") + 2, options))).toContain(
      '"QUALITY"',
    );
  });
});

describe("a loop to a ranged param", () => {
  const createLoop = (header: string, prefix = "") =>
    createShader(`${prefix} for (${header}) { s.ao += in.uv.x; }`);

  test.each([
    ["var i = 0; i < params.steps; i++", 8],
    ["var i = 0; params.steps >= i; i++", 9],
    ["var i = 0; i < count; i++", 17],
    ["var i = 0u; i < globals.rings; i++", 6],
    ["var i = 0; i < i32(instance.spikes); i++", 12],
    ["var i = 0; i < i32(params.grid.y); i++", 4],
    ["var i = params.steps; i > 0; i--", 8],
    ["var i = -params.steps; i <= params.steps; i++", 17],
    ["var i = 0; i < 10 - params.steps; i++", 10],
    ["var i = 0; i < i32(params.radius); i++", 3],
    ["var i = 0; f32(i) < params.radius; i++", 4],
    ["var x = 0.0; x < params.radius; x += 0.5", 7],
    ["var i = 0; i < min(params.steps, 5) && in.uv.x > 0.5; i++", 5],
    ["var i = 0; i < params.steps * (QUALITY + 1); i++", 16],
  ])("`%s` stops after %i iterations", async (header, count) => {
    const family = compileValidShader(createLoop(header, "let count = params.steps * 2 + 1;"));
    const code = assemble(family, "main");
    expect(code).toContain(`==${count}{break;}`);
    await expectValidWgsl(code);
  });

  test("is costed at the range's maximum", () => {
    const getUnits = (bound: string) =>
      compileValidShader(createLoop(`var i = 0; i < ${bound}; i++`)).cost.units;
    expect(getUnits("params.steps")).toBeGreaterThanOrEqual(getUnits("8"));
    expect(getUnits("params.steps * 2")).toBeGreaterThanOrEqual(getUnits("16"));
  });

  test.each([
    "var i = 0; i < params.unranged; i++",
    "var i = 0; i != params.steps; i++",
    "var i = 0; i < 8 / params.steps; i++",
    "var i = 0u; i < u32(params.steps) - 1u; i++",
    "var i = 0; i < params.steps * 5; i++",
  ])("`%s` is rejected", (header) => {
    expect(listErrors(createLoop(header))).toMatchObject([{ code: "shader-loop-unbounded" }]);
  });

  test("the error of a long loop has the config entry that allows it", () => {
    const source = createLoop("var i = 0; i < params.steps * 5; i++");
    expect(listErrors(source, { file: "src/a.shader.wgsl" })[0].hint).toContain(
      '"overrides": [{ "include": ["src/a.shader.wgsl"], "maxLoopIterations": 40 }]',
    );
    expect(listErrors(source, { maxLoopIterations: 40 })).toEqual([]);
  });
});
