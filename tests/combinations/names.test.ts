/** A user's names cannot be confused with the names that the language or the linker uses. */

import { expect, test } from "vitest";
import { assemble } from "../../compiler/index.ts";
import { compileAndValidate, compileValidShader } from "../support/compile.ts";
import { createSurfaceShader, createVertexOutputFunction } from "../support/shaders.ts";

const NAMES_SINCE_RELEASE = [
  "camera",
  "model",
  "sun",
  "globals",
  "QUALITY",
  "VertexOutput",
  "vertex_default",
  "scene_color",
  "time_phase",
  "surface_base",
  "post_lighting",
];

/** Shaders that declare and use `NAME`. */
const TEMPLATES = [
  createSurfaceShader("for (var i = 0; i < NAME; i++) { s.ao *= in.uv.x; }", "const NAME = 3;"),
  createSurfaceShader("s.ao = NAME(in.uv.x);", "fn NAME(x: f32) -> f32 { return x * 2; }"),
  createSurfaceShader("let NAME = in.normal; s.ao = NAME.x;"),
  createSurfaceShader(
    "let value = NAME(in.uv, in.time); s.ao = value.uv1.x + value.depthOffset;",
    "struct NAME { uv1: vec2f, depthOffset: f32 }",
  ),
  createSurfaceShader(
    "",
    "//! bounds: 1\nalias NAME = vec3f; fn vertex(in: VertexInput) -> NAME { return in.normal; }",
  ),
];

test.each(NAMES_SINCE_RELEASE)("a user's `%s` compiles like any other name", (name) => {
  for (const template of TEMPLATES) {
    const [actual, expected] = [name, "userName"].map((text) =>
      compileValidShader(template.replaceAll("NAME", text)),
    );
    expect(actual.record).toEqual(expected.record);
    expect(assemble(actual, "main")).toBe(assemble(expected, "main"));
  }
});

test("rewrites of the linked code are valid beside names, aliases and constants that resemble their patterns", async () => {
  const preamble = `//! blend: blend
    //! bounds: 0
    //! varying user0: f32
    //! varying position: vec2f
    //! texture a: color = "white" clamp
    //! texture b: color = "white"
    alias Output = SurfaceOutput;
    struct pl_Pixel { pl_texture0: f32, pl_fragment_depth: f32, pl_uv1_attribute: f32 }
    const PRESETS = array(Output(vec3f(), 1, vec3f(1), 1, 0, 1, 0, vec3f(), 0), Output());
    fn pl_sample(pl_texture1: pl_Pixel) -> f32 { return pl_texture1.pl_texture0; }
    ${createVertexOutputFunction("v.user0 = 1; v.position = in.uv;")}`;
  const body = `s = PRESETS[i32(in.user0)];
    s.sheen = pl_sample(pl_Pixel(in.position.x, 0, 0)) + tex_a(in.uv).x + tex_b(in.uv).x;`;
  await compileAndValidate(createSurfaceShader(body, preamble));
});
