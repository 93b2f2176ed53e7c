import { expect, test } from "vitest";
import { getVariants } from "../../compiler/variants.ts";
import { assembleExtendedVariant } from "../../format/assemble-extended.ts";
import * as chunks from "../../prelude/generated/chunks.ts";
import { appendFullscreenVertexStage } from "../../renderer/view/screen.ts";
import { compileValidShader, expectValidWgsl } from "../support/compile.ts";
import { createSurfaceShader, formatHeader } from "../support/shaders.ts";

const SCENE_FEATURES = [
  chunks.sunShadow,
  chunks.localLights,
  chunks.environmentMap,
  chunks.distanceFog,
];

const BODY_USING_INPUTS = `s.normal = in.worldDdx + in.color.rgb; s.transmission = env_specular(in.normal, 1).r;`;
const VERTEX_FUNCTION =
  "fn vertex(in: VertexInput) -> vec3f { return ambient_irradiance(in.normal); }";
const LIGHT_FUNCTIONS = `fn light(p: ShadePoint, l: Light) -> vec3f { return l.color * aa_step(0.5, l.shadow); }
  fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f { return irradiance; }`;

const compileRecord = (items: string[], body = "", extraCode = "") =>
  compileValidShader(createSurfaceShader(body, formatHeader(items) + extraCode)).record;

const kinds = ["lit", "unlit", "stylized"].flatMap((model) =>
  ["opaque", "mask", "blend", "add"].map((blend) => [model, blend]),
);

test.each(kinds)(
  "%s, %s: Tint and naga accept each variant, with all scene features",
  async (model, blend) => {
    const readsDepth = blend === "blend";
    const record = compileRecord(
      [`model: ${model}`, `blend: ${blend}`, "bounds: 1", ...(readsDepth ? ["reads: depth"] : [])],
      BODY_USING_INPUTS + (readsDepth ? "s.opacity = scene_depth_behind(in);" : ""),
      VERTEX_FUNCTION + (model === "stylized" ? LIGHT_FUNCTIONS : ""),
    );
    for (const variant of getVariants(record).values()) {
      await expectValidWgsl(
        assembleExtendedVariant(record, {
          ...variant,
          features: [...SCENE_FEATURES, ...variant.features],
        }),
      );
    }
  },
);

test.each(Object.entries(chunks).filter(([name]) => name.endsWith("Pass")))(
  "Tint and naga accept %s",
  (_, code) => expectValidWgsl(appendFullscreenVertexStage(code)),
);

test("shadow variants without author code are identical, and have no group 1", () => {
  const records = [
    compileRecord([]),
    compileRecord([], BODY_USING_INPUTS),
    compileRecord(["model: stylized", "param a: f32 = 1"], "s.ao = params.a;", LIGHT_FUNCTIONS),
  ];
  const texts = records.map((record) =>
    assembleExtendedVariant(record, getVariants(record).get("shadow")),
  );
  expect(new Set(texts).size).toBe(1);
  expect(texts[0]).not.toContain("@group(1)");
});

test("a shader includes no code for inputs that it does not reference", () => {
  const code = assembleExtendedVariant(compileRecord([]), { features: [] });
  for (const snippet of ["dpdx", "discard", "texture", ".tint", "pl_tangent_frame"]) {
    expect(code).not.toContain(snippet);
  }
});
