/** Diagnostics for code that is correct in another engine, and wrong or has no effect here. */

import { expect, test } from "vitest";
import { compileLighting, compileShader } from "../../compiler/index.ts";
import {
  createLightingFunctions,
  createPostShader,
  createSurfaceShader,
  createUnlitShader,
} from "../support/shaders.ts";

const getDiagnostics = (source: string) => compileShader(source).diagnostics;

test.for([
  ["`colorAlpha`", createSurfaceShader("", "//! param tint: color = (1, 1, 1, 1)\n")],
  ["`flat`", createSurfaceShader("", '//! texture bumps: normal = "bump"\n')],
  [
    "`custom`",
    createSurfaceShader("", `//! model: stylized\n${createLightingFunctions("p.uv.xxx")}`),
  ],
  ...["l.distanceAttenuation", "ATTENUATION"].map((name) => [
    "light_attenuation(",
    createSurfaceShader("", `//! model: stylized\n${createLightingFunctions(`l.color * ${name}`)}`),
  ]),
  ['"alphaPrepass": true', createSurfaceShader("", "render_mode depth_prepass_alpha;\n")],
  ["farPlane: on", createSurfaceShader("s.ao = gl_Position.z;")],
  ["* model.matrix", createSurfaceShader("s.emission = in.objectNormal;")],
  ["sun_shadow(", createSurfaceShader("s.ao = SHADOW_ATTENUATION(in);")],
  ["tangent_to_world(", createSurfaceShader("s.emission = WorldNormalVector(in, s.normal);")],
  ["scene_normal(", createPostShader("SampleSceneNormals(in.uv)")],
  [
    "scene_normal(",
    createSurfaceShader("", "uniform sampler2D normals : hint_normal_roughness_texture;\n"),
  ],
  ["previous_color(", createPostShader("tOld")],
])("a hint suggests %s", ([expected, source]) => {
  expect(getDiagnostics(source)).toMatchObject([{ hint: expect.stringContaining(expected) }]);
});

test("an unlit additive surface that sets only baseColor gets a warning", () => {
  expect(getDiagnostics(createUnlitShader("blend: add", "vec3f(1)"))).toMatchObject([
    { code: "shader-code-ignored", severity: "warning", hint: "assign the color to `emission`" },
  ]);
  expect(
    getDiagnostics(createUnlitShader("blend: add", "vec3f(1)", "s.emission = s.baseColor;")),
  ).toEqual([]);
  expect(getDiagnostics(createSurfaceShader("s.baseColor.r = 1;", "//! blend: add\n"))).toEqual([]);
});

test("previous_color() is an error in a surface", () => {
  expect(getDiagnostics(createUnlitShader("blend: blend", "previous_color(in.uv)"))).toMatchObject([
    { message: expect.stringContaining("is for `kind: post` files") },
  ]);
});

test.for([
  ["scene_color", "binding 20"],
  ["scene_depth", "binding 22"],
])("a lighting file that calls %s() compiles, with a warning about %s", ([name, binding]) => {
  const { lighting, diagnostics } = compileLighting(
    createLightingFunctions(`vec3f(${name}(vec2f()))`),
  );
  expect(lighting).toBeDefined();
  expect(diagnostics).toMatchObject([
    { severity: "warning", message: expect.stringContaining(binding) },
  ]);
});

test.for(["scene_normal", "previous_color"])("a lighting file cannot call %s()", (name) => {
  const { diagnostics } = compileLighting(createLightingFunctions(`vec3f(${name}(vec2f()))`));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toMatchObject([
    { message: `a lighting file cannot read \`${name}\`` },
  ]);
});
