import { describe, expect, test } from "vitest";
import { assemble, compileShader, formatDiagnostic } from "../../compiler/index.ts";
import { PUBLIC_NAMES } from "../../compiler/prelude/prelude.ts";
import { compileAndValidate, compileValidShader, expectErrors } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const SPEED = "//! param speed: f32 = 1";
const MAP = '//! texture map: color = "white"';
const VERTEX = "fn vertex(in: VertexInput) -> vec3f { return in.normal; }";
const LIGHT = "fn light(p: ShadePoint, l: Light) -> vec3f { return p.baseColor * l.color; }";
const AMBIENT = "fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f { return irradiance; }";

test("a diagnostic has the source location, the user's identifiers and a fix", () => {
  const source = createSurfaceShader("let t = sin(in.time * params.sped);", SPEED);
  const [diagnostic] = compileShader(source, { file: "shaders/ember.shader.wgsl" }).diagnostics;
  expect(formatDiagnostic(diagnostic, source).split("\n")).toEqual([
    "error[shader-compile-error]: `params` has no `sped`",
    "  shaders/ember.shader.wgsl:4:32",
    "  4 |   let t = sin(in.time * params.sped);",
    "    |                                ^^^^",
    "  hint: did you mean `speed`?",
  ]);
});

test("a code frame stays aligned with tabs and wide characters, and has no control characters", () => {
  const source = createSurfaceShader("/* 😀\u001b */\tlet t = nope;");
  const [diagnostic] = compileShader(source).diagnostics;
  expect(diagnostic.col).toBe(20);
  expect(formatDiagnostic(diagnostic, source).split("\n").slice(2, 4)).toEqual([
    "  4 |   /* 😀\uFFFD */\tlet t = nope;",
    "    |            \t        ^^^^",
  ]);
});

test.each([
  ["s.ao = «nois2»(in.uv);", "", "did you mean `noise2`?"],
  ["s.ao = in.«worldpos».x;", "", "did you mean `worldPos`?"],
  ["s.ao = «speed»;", SPEED, "did you mean `params.speed`?"],
  ["s.ao = «params».speed;", "", "//! param"],
  ["s.ao = «instance».heat;", "", "//! instance"],
  ["s.ao = «tex_mpa»(in.uv).r;", MAP, "`tex_map`"],
  ["s.ao = «tex_map»(in.uv).r;", "", "//! texture map"],
  ["s.ao = «tex_map_load»(vec2i()).r;", MAP, "only `data` or `hdr` slots"],
  ["s.ao = f32(«tex_map_layers»());", MAP, "only `array(...)` slots"],
  ["s.ao = «texture»(in.uv).r;", MAP, "`tex_map(uv)`"],
  ["s.ao = «textureLod»(in.uv, 0).r;", "", "`tex_name_lod(uv, lod)`"],
  ["s.ao = «iTime»;", "", "`in.time`"],
  ["s.ao = «gl_FragCoord».x;", "", "`in.screenUv`"],
  ["s.ao = «nope»; s.metallic = «nada»;", "", "`nope`"],
  ["", "fn «light»(x: f32) -> f32 { return x; }", "`light` is an entry name"],
])("shader-compile-error: %s %s", (body, preamble, expectedText) => {
  expectErrors(createSurfaceShader(body, preamble), "shader-compile-error", expectedText);
});

test("an interface struct can be redefined, unless an entry function needs it", async () => {
  await compileAndValidate(
    createSurfaceShader("s.ao = Light(1).power;", "struct Light { power: f32 }"),
  );
  const source = createSurfaceShader("", "struct SurfaceInput { uv: vec2f }").replace(
    "fn surface",
    "fn «surface»",
  );
  expectErrors(source, "shader-compile-error", "remove or rename your `struct SurfaceInput`");
});

test.each([
  [`//! «model: stylized»\n${LIGHT}`, "fn ambient("],
  [LIGHT.replace("light", "«light»"), "model: stylized"],
  ["//! «bounds: 1»", "fn vertex("],
  [VERTEX.replace("vertex", "«vertex»"), "bounds"],
  ["//! «tonemap: off»", "model: unlit"],
  ["//! «reads: depth»", "blended"],
  [
    "//! blend: blend\nfn f(in: SurfaceInput) -> f32 { return «scene_depth_behind»(in); }",
    "reads: depth",
  ],
])("shader-model-mismatch: %s", (preamble, expectedText) => {
  expectErrors(
    createSurfaceShader(preamble.includes("fn f") ? "s.ao = f(in);" : "", preamble),
    "shader-model-mismatch",
    expectedText,
  );
});

test("a missing surface() is reported at the most likely candidate function", () => {
  expectErrors(
    createSurfaceShader().replace("fn surface", "fn «main»"),
    "shader-model-mismatch",
    "no `fn surface`",
  );
  expectErrors("«»", "shader-model-mismatch", "no `fn surface`");
});

describe("sampling under a branch", () => {
  const header = `${MAP}\n${SPEED}\n//! instance heat: f32 = 0\n//! param on: bool = true`;
  const conditionalSampler =
    "fn late(in: SurfaceInput) -> f32 { if in.time > 1 { return tex_map(in.uv).r; } return 0; }";

  test.each([
    "if params.on { s.ao = tex_map(in.uv).r; }",
    "if instance.heat > params.speed { s.ao = fwidth(in.uv.x); }",
    "if sin(in.time) > 0 { return s; } s.ao = aa_step(0.5, in.uv.x);",
    "s.ao = late(in);",
    "if in.uv.x > 0.5 { s.ao = tex_map_lod(in.uv, 0).r + tex_map_grad(in.uv, in.uv, in.uv).r; }",
  ])("is allowed if the branch is uniform or the mip level is explicit: %s", async (body) => {
    await compileAndValidate(createSurfaceShader(body, `${header}\n${conditionalSampler}`));
  });

  test.each([
    "if in.uv.x > 0.5 { s.ao = «tex_map(in.uv)».r; }",
    "if in.frontFacing { return s; } s.ao = «tex_map(in.uv)».r;",
    "let dark = in.uv.x > 0.5 && «tex_map(in.uv)».r < 0.5;",
    "if in.uv.x > 0.5 { s.ao = «aa_step(0.5, in.uv.y)»; }",
    "if in.uv.x > 0.5 { s.ao = «dpdx(in.uv.y)»; }",
  ])("is rejected if the branch is non-uniform: %s", (body) => {
    expectErrors(createSurfaceShader(body, header), "shader-compile-error", "_lod` or `");
  });
});

describe("hygiene", () => {
  test("user definitions shadow prelude names in user code, but not inside the prelude", async () => {
    const userDefinitions = `const PI = 3.0;
      fn saturate(x: vec4f) -> vec4f { return x * 0.125; }
      fn noise2(x: f32) -> f32 { return x; }
      fn pl_frame() -> f32 { return PI; }`;
    const family = await compileAndValidate(
      createSurfaceShader(
        "s.ao = saturate(in.color).x + noise2(pl_frame()) + fbm2(in.uv, 2);",
        userDefinitions,
      ),
    );
    expect(assemble(family, "main")).toMatch(/fn noise2\(\w+:vec2f\)/);
  });

  test("comments, whitespace, identifiers and declaration order do not affect the hash", () => {
    const a = createSurfaceShader(
      "let k = twice(Pair(in.uv.x)); s.ao = k;",
      "struct Pair { one: f32 }\nfn twice(p: Pair) -> f32 { return p.one * 2; }",
    );
    const b = `${createSurfaceShader("let   other = dbl( Q(in.uv.x) ) ; /* ! */ s.ao = (other);")}fn dbl(q: Q) -> f32 { return q.n * 2.0; } struct Q { n: f32, } fn unused() {}`;
    expect(compileValidShader(b, { file: "b.shader.wgsl" }).hash).toBe(compileValidShader(a).hash);
    expect(compileValidShader(a.replace("* 2", "* 3")).hash).not.toBe(compileValidShader(a).hash);
    expect(compileValidShader(`//! blend: add\n${a}`).hash).not.toBe(compileValidShader(a).hash);
  });
});

test("an assembled module contains only referenced declarations", () => {
  const plain = assemble(compileValidShader(createSurfaceShader("", `${MAP}\n${SPEED}`)), "main");
  expect(plain).not.toMatch(/noise|pl_pcg|pl_texture|dpdx/);
  const noisy = assemble(
    compileValidShader(createSurfaceShader("s.ao = noise2(in.uv) + in.worldDdx.x;")),
    "main",
  );
  expect(noisy).toMatch(/fn noise2/);
  expect(noisy).toMatch(/dpdx/);
  expect(noisy).not.toMatch(/noise3|fbm/);
});

test("opaque families share a shadow variant, and a displaced one links only its vertex code", async () => {
  const assembleShadow = (source) => assemble(compileValidShader(source), "shadow");
  expect(assembleShadow(createSurfaceShader("s.ao = noise2(in.uv);"))).toBe(
    assembleShadow(createSurfaceShader("", "//! model: unlit")),
  );
  const shared = "fn wave(x: f32) -> f32 { return sin(x * 77); }";
  const vertex = "fn vertex(in: VertexInput) -> vec3f { return vec3f(wave(in.time)); }";
  const family = await compileAndValidate(
    createSurfaceShader("s.ao = wave(noise2(in.uv));", `//! bounds: 1\n${shared}\n${vertex}`),
  );
  expect(assemble(family, "shadow")).toContain("77");
  expect(assemble(family, "shadow")).not.toContain("noise2");
});

test("every model, blend and vertex stage gives valid variants, within the cap", async () => {
  for (const model of ["lit", "unlit", "stylized"]) {
    for (const blend of ["opaque", "mask", "blend", "add"]) {
      for (const vertex of ["", `//! bounds: 1e-7\n${VERTEX}`]) {
        const functions = model === "stylized" ? LIGHT + AMBIENT : "";
        const header = `//! model: ${model}\n//! blend: ${blend}\n${vertex}\n${functions}`;
        const family = await compileAndValidate(
          createSurfaceShader("s.normal = in.normal; s.transmission = 0.5;", header),
        );
        expect(family.variants.length).toBeLessThanOrEqual(10);
      }
    }
  }
});

test("every param type, accessor and helper gives valid variants", async () => {
  const header = `//! blend: blend
//! reads: depth
//! param a: f32 = 1
//! param b: vec2f = (1, 2)
//! param c: color = #ff8000
//! param d: i32 = 2
//! param e: bool = true
//! param f: vec4f = (1, 2, 3, 4)
//! instance g: f32 = 0
//! texture plain: data = "builtin:noise"
//! drawTexture drawn: normal = "flat"
//! texture stack: array(data) = "black"`;
  const source = createSurfaceShader(
    `let all = params; let own = instance; let uv = in.uv * all.b * own.g;
     var sum = tex_plain(uv) + tex_plain_lod(uv, params.a) + tex_plain_grad(uv, uv, uv) + tex_plain_load(vec2i(params.d));
     sum += tex_stack(uv, 1) + tex_stack_lod(uv, 0, 2) + tex_stack_grad(uv, uv, uv, 3) + tex_stack_load(vec2i(), tex_stack_layers());
     sum += triplanar(sum, params.f, vec4f(vec2f(tex_plain_size()), vec2f(tex_stack_size())), triplanar_weights(in.normal, 4));
     if !params.e { s.normal = world_to_tangent(in, unpack_normal(tex_drawn(parallax_uv(uv, tangent_view(in), 1, PI / TAU)))); }
     s.emission = hash33(params.c) + voronoi2(rotate2(uv, 1)) + linear_to_srgb(srgb_to_linear(sum.rgb));
     s.baseColor = ambient_irradiance(in.normal) + env_specular(in.viewDir, instance.g);
     s.ao = hash11(time_phase(1)) * light_attenuation() + hash21(uv) + noise1(1) + noise2(uv) + noise3(in.worldPos) + fbm2(uv, 2) + fbm3(in.worldPos, 2);
     s.roughness = surface_base(in).roughness * sun_shadow(in.worldPos, tangent_to_world(in, s.normal));
     s.opacity = remap(luminance(sum.rgb), 0, 1, fresnel(in.normal, in.viewDir, 2), aa_step(1, scene_depth_behind(in)));`,
    `${header}
//! bounds: 0
fn vertex(in: VertexInput) -> VertexOutput { return vertex_default(in); }`,
  );
  await compileAndValidate(source);
  const helpers = [...PUBLIC_NAMES].filter(
    (name) => !/^[A-Z][a-z]|^(?:terrain|scene|previous)_/.test(name),
  );
  expect(helpers.filter((name) => !source.includes(name))).toEqual([]);
});

test("assemble lists the available variants when given an unknown one", () => {
  expect(() => assemble(compileValidShader(createSurfaceShader()), "toString")).toThrow(
    /no variant "toString".*main/,
  );
});

describe("metadata", () => {
  test("describes the inputs that a surface reads", () => {
    expect(compileValidShader(createSurfaceShader()).meta).toEqual({
      readsWorldSpace: false,
      hasOpacity: false,
      opacityDependsOn: [],
      usesVertex: false,
      bounds: 0,
      usesDerivatives: false,
      usesRawDerivatives: false,
      usesScreenInputs: false,
    });
    const displacedShader = createSurfaceShader(
      "s.ao = aa_step(in.screenUv.x, tangent_view(in).x);",
      `//! bounds: 0.25\n${VERTEX}`,
    );
    expect(compileValidShader(displacedShader).meta).toMatchObject({
      readsWorldSpace: true,
      usesVertex: true,
      bounds: 0.25,
      usesDerivatives: true,
      usesRawDerivatives: false,
      usesScreenInputs: true,
    });
    expect(
      compileValidShader(createSurfaceShader("s.ao = fwidth(in.uv.x);")).meta.usesRawDerivatives,
    ).toBe(true);
  });

  test.each([
    ["s.ao = in.time; s.opacity = 0.5;", []],
    ["s.ao = in.time; s.opacity = tex_map(in.uv).a * params.speed;", ["params", "textures", "uv"]],
    ["if in.frontFacing { s.opacity = 0; }", ["frontFacing"]],
    ["if in.time > 1 { return s; } s.opacity = 0;", ["time"]],
    ["s.opacity = height(in);", ["worldPos"]],
    ["fade(&s, in.color.a);", ["color"]],
    [
      "s.opacity = 0; for (var i = 0; i < 4; i++) { if in.uv1.x > 0.5 { break; } s.opacity += 0.25; }",
      ["uv1"],
    ],
  ])("traces opacity: %s", (body, inputs) => {
    const helpers = `fn height(in: SurfaceInput) -> f32 { return in.worldPos.y; }
      fn fade(out: ptr<function, SurfaceOutput>, by: f32) { (*out).opacity *= by; }`;
    const { meta } = compileValidShader(
      createSurfaceShader(body, `//! blend: mask\n${MAP}\n${SPEED}\n${helpers}`),
    );
    expect(meta.opacityDependsOn).toEqual(inputs);
  });
});

test("a branch on a slot's size or number of layers is uniform", async () => {
  const body = `for (var i = 0u; i < 4u; i++) {
    if i < tex_stack_layers() && tex_stack_size().x > 1 { s.ao += tex_stack(in.uv, i).r; }
  }`;
  await compileAndValidate(createSurfaceShader(body, '//! texture stack: array(data) = "white"'));
  const varying = "if f32(tex_stack_layers()) > in.uv.x { s.ao = «tex_stack(in.uv, 0)».r; }";
  expectErrors(
    createSurfaceShader(varying, '//! texture stack: array(data) = "white"'),
    "shader-compile-error",
    "_lod",
  );
});

test.each([
  ["s.ao = params.«map».r;", `${SPEED}\n${MAP}`, "`tex_map(uv)`"],
  ["s.ao = params.«heat»;", `${SPEED}\n//! instance heat: f32 = 0`, "`instance.heat`"],
  ["s.ao = instance.«speed»;", `${SPEED}\n//! instance heat: f32 = 0`, "`params.speed`"],
  ["s.ao = params.«time»;", SPEED, "`in.time`"],
  ["s.ao = «noise»(in.uv);", "", "`noise2`"],
  ["s.ao = «M_PI»;", "", "write `PI`"],
  ["s.ao = in.time *«* 2»;", "", "`pow(x, y)`"],
  ["", `«\`\`\`wgsl»\n`, "Markdown"],
  ["", "fn f32(x: «f32») -> f32 { return x; } fn g(x: f32) {}", "shadows a builtin"],
])("the hint gives the fix: %s%s", (body, preamble, expectedText) => {
  expectErrors(createSurfaceShader(body, preamble), "shader-compile-error", expectedText);
});

test("a stage attribute on `surface` is one error, with none in the prelude's structs", () => {
  expectErrors(`«@fragment» ${createSurfaceShader().trim()}`, "shader-forbidden", "entry point");
});

test("a file gets at most 100 errors, from any pass", () => {
  expect(compileShader(createSurfaceShader("a;".repeat(500))).diagnostics).toHaveLength(100);
  expect(compileShader("//! x\n".repeat(500)).diagnostics).toHaveLength(100);
});
