import { describe, expect, test } from "vitest";
import { assemble, compileMaterial, compileShader } from "../../compiler/index.ts";
import { getVariants } from "../../compiler/variants.ts";
import { getDrawRecords } from "../../project/build.ts";
import { openProject } from "../../project/project.ts";
import { generateDeclarations } from "../../project/type-files/declarations.ts";
import { queryAtCursor } from "../services/cursor.ts";
import {
  compileAndValidate,
  compileValidShader,
  expectErrors,
  expectValidWgsl,
} from "../support/compile.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { compileFamily, compileRecord } from "../support/records.ts";
import {
  createLightingFunctions,
  createPostLighting,
  createPostShader,
  createSurfaceShader,
  createVertexOutputFunction,
} from "../support/shaders.ts";
import { ALL_MAPS, createBaseShader, defineBaseMaterial } from "./materials.ts";

const createCompiler = (source: string) => (text: string) =>
  compileMaterial(text, { family: () => compileRecord(source, "snow") });
const formatMaterial = (keys: string) => `{ "shader": "snow.shader.wgsl", ${keys} }`;
const compileKeys = (keys: string, source = createBaseShader()) =>
  createCompiler(source)(formatMaterial(keys));
const formatSlots = (keyword: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${keyword} ${keyword}${n}: data = "white";`).join("");

describe("a shader", () => {
  test("pays nothing for its base, and every variant is valid without one", async () => {
    const family = await compileAndValidate(createBaseShader(), { profile: "hd" });
    expect(family.cost).toMatchObject({ units: 0, fetches: 0 });
    expect(family.record.textures).toBeUndefined();
  });

  test("lists what the base reads among the dependencies of its opacity", () => {
    const { meta } = compileValidShader(createBaseShader("", "blend: mask"));
    expect(meta.opacityDependsOn).toEqual(["color", "textures", "uv"]);
  });

  test("cannot call it in a branch that differs between pixels", () => {
    const source = createSurfaceShader("if in.uv.x > 0.5 { s = «surface_base(in)»; }");
    expectErrors(source, "shader-compile-error", "choose between the results");
  });

  test("cannot call it in vertex(), or in a screen effect", () => {
    const vertex = createVertexOutputFunction(
      "v.offset = «surface_base»(SurfaceInput()).baseColor;",
    );
    const source = createSurfaceShader("", "//! bounds: 1") + vertex;
    expectErrors(source, "shader-forbidden", "surface_base");
    const { diagnostics } = compileShader(createPostShader("surface_base(in).baseColor"));
    expect(diagnostics.map(({ severity }) => severity)).toContain("error");
  });
});

describe("a material", () => {
  test.each([
    ["does not call it", createSurfaceShader()],
    [
      "has its own function of that name",
      createBaseShader(
        "",
        "",
        "fn surface_base(in: SurfaceInput) -> SurfaceOutput { return surface_default(); }",
      ),
    ],
  ])("ignores stock keys with a warning if the shader %s", (_, source) => {
    const { diagnostics, material } = compileKeys('"roughness": 0.2', source);
    expect(diagnostics).toMatchObject([{ code: "material-field-ignored", severity: "warning" }]);
    expect(material).toEqual({ shader: "snow.shader.wgsl", record: { name: "material" } });
  });

  test.each([
    ['"doubleSided": true', "", undefined],
    ['"roughness": 0.2, "anisotropy": 0', "", "stock:pbr:plain"],
    ['"alphaMode": "MASK"', "", "stock:pbr:mask"],
    ['"baseColorMap": "white", "shading": "unlit"', "", "stock:pbr:color+unlit"],
    ['"ormTexture": "white", "opacity": 0.5', "blend: add", "stock:pbr:maps+blend"],
    ['"metallic": 1, "alphaMode": "opaque"', "blend: blend", "stock:pbr:plain"],
  ])("with %s and the header `%s` has the base %s", (keys, header, expected) => {
    const { diagnostics, material } = compileKeys(keys, createBaseShader("", header));
    expect([diagnostics, material.surfaceBase]).toEqual([[], expected]);
  });

  test.each([
    ['«"preset"»: "carPaint"', "material-invalid", "car paint shader, which cannot be the base"],
    ['"alphaMode": "BLEND", «"flakeSize"»: 0.1', "material-invalid", "car paint shader"],
    ['«"layers"»: ["a.material.json"]', "material-invalid", "terrain shader"],
    ['«"roughnes"»: 1', "material-invalid", "did you mean `roughness`"],
    ['"alphaMode": «"cutout"»', "material-invalid", "`alphaMode`"],
    ['"roughness": «2»', "material-shader-param-range", "from 0 to 1"],
    ['"params": { «"metallic"»: 1 }', "material-shader-param-unknown", "move it out of `params`"],
  ])("rejects %s", (keys, code, text) => {
    expectErrors(formatMaterial(keys), code, text, createCompiler(createBaseShader()));
  });

  test("warns about a key that its base does not use", () => {
    expect(compileKeys('"opacity": 0.5').diagnostics).toMatchObject([
      { code: "material-field-ignored", hint: expect.stringContaining("`alphaMode`") },
    ]);
  });

  test("names a combination that has too many textures", () => {
    const source = createBaseShader("", formatSlots("texture", 6) + formatSlots("drawTexture", 2));
    expect(compileKeys('"baseColorTexture": "white"', source).diagnostics).toEqual([]);
    expectErrors(
      formatMaterial('«"normalMap"»: "flat"'),
      "material-invalid",
      "`snow` has 8 texture slots and this base has 5, but a material can have at most 12",
      createCompiler(source),
    );
  });

  test.each([
    ["a lit shader", "", "", { ...ALL_MAPS, alphaMode: "MASK" }],
    ["an unlit base", "model: stylized", createLightingFunctions("l.color"), { shading: "unlit" }],
    [
      "every extension",
      `postLighting: on; bounds: 1; varying level: f32; global wet: f32 = 0; ${formatSlots("texture", 6)}`,
      createPostLighting("color * in.level * globals.wet * tex_texture5(in.uv).r") +
        createVertexOutputFunction("v.level = in.tangent.x * f32(QUALITY);"),
      { ...ALL_MAPS, shading: "unlit" },
    ],
  ])("with %s links to valid WGSL in every variant", async (_, header, extraCode, keys) => {
    const source = createBaseShader("", header, extraCode);
    const { record } = defineBaseMaterial(
      compileFamily(source, "snow", { profile: "hd" }),
      keys,
    ).family;
    const variants = [...getVariants(record).keys()];
    for (const variant of variants)
      await expectValidWgsl(assemble({ record, variants }, variant), variant);
  });

  test("completes the keys of a plain material only if its shader calls it", () => {
    const getLabels = (source: string) =>
      queryAtCursor(formatMaterial("‸"), "a.material.json", {
        "snow.shader.wgsl": source,
      }).getLabels();
    const labels = getLabels(createBaseShader());
    expect(labels).toEqual(expect.arrayContaining(['"baseColor"', '"ormTexture"', '"shading"']));
    expect(labels.filter((label) => /preset|flake|layers/.test(label))).toEqual([]);
    expect(getLabels(createSurfaceShader())).not.toContain('"baseColor"');
  });
});

describe("a project", () => {
  async function openSnowProject() {
    const directory = createTestDirectory({
      "snow.shader.wgsl": createBaseShader(
        "s.baseColor.b = params.roughness;",
        "param roughness: f32 = 0.25",
      ),
      "yellow.png": await createSolidImage("#ffff00"),
      "a.material.json": {
        shader: "snow.shader.wgsl",
        baseColor: [0.5, 1, 1],
        baseColorTexture: "yellow.png",
        roughness: 0.75,
      },
      "bare.material.json": { shader: "snow.shader.wgsl" },
    });
    const project = await openProject(directory.root, { cache: false });
    return { project, buildFile: (name: string) => project.build(directory.path(name)) };
  }

  test("computes the fallback through the base", async () => {
    const { buildFile } = await openSnowProject();
    const getFallback = async (name: string) =>
      getDrawRecords(await buildFile(name)).material.standIn;
    expect(await getFallback("a.material.json")).toEqual([0.5, 1, 0.25, 1, 0, 0, 0, 0.75, 0]);
    expect(await getFallback("bare.material.json")).toEqual([0.5, 0.5, 0.25, 1, 0, 0, 0, 0.5, 0]);
  });

  test("types the shader's params and the base's keys", async () => {
    const { buildFile } = await openSnowProject();
    const declarations = generateDeclarations(await buildFile("a.material.json"));
    expect(declarations.match(/(?<=^ {2})\S+(?=:)/gm)).toEqual([
      ...["roughness", "baseColor", "metallic", "emissive", '"base.roughness"'],
      ...["emissiveStrength", "uvScale", "uvOffset", "baseColorTexture"],
    ]);
  });
});
