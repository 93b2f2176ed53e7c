import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { compileMaterial } from "../../compiler/index.ts";
import { createMaterialSchema } from "../../compiler/material/schema.ts";
import { listPipelines } from "../../compiler/scene/pipelines.ts";
import { getDrawRecords } from "../../project/build.ts";
import { openProject } from "../../project/project.ts";
import { generateDeclarations } from "../../project/type-files/declarations.ts";
import { queryAtCursor } from "../services/cursor.ts";
import { compileAndValidate, compileValidShader, expectErrors } from "../support/compile.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSurfaceShader, formatHeader } from "../support/shaders.ts";

const createShader = (...header: string[]) => createSurfaceShader("", formatHeader(header));
const validateSchema = new Ajv({ strict: false }).compile(createMaterialSchema());

function createCompiler(...header: string[]) {
  const { record } = compileValidShader(createShader(...header));
  return (text: string) => compileMaterial(text, { family: () => record });
}

describe("the header", () => {
  test.each(["multiply", "premultiplied"])(
    "every variant of `blend: %s` is valid",
    async (mode) => {
      const family = await compileAndValidate(createShader(`blend: ${mode}`), { profile: "hd" });
      expect(family.record.requires).toEqual([`${mode}Blend`]);
      expect(family.variants).toContain("forward");
      expect(family.variants).not.toContain("oit");
    },
  );

  test.each([
    [["«depthWrite: prepass»"], "shader-model-mismatch", "only for a blended surface"],
    [["model: unlit", "blend: multiply", "«tonemap: off»"], "shader-model-mismatch", "multiply"],
    [["cull: «off»"], "shader-header-invalid", "did you mean `none`?"],
    [["depthCompare: «lequal»"], "shader-header-invalid", "did you mean `less-equal`?"],
    [["depthWrite: «false»"], "shader-header-invalid", "did you mean `off`?"],
    [["«ZTest»: always"], "shader-header-invalid", "did you mean `depthCompare`?"],
    [["«stencil»: 1"], "shader-header-invalid", "a material file sets that"],
  ])("%j is an error", (header, code, text) => expectErrors(createShader(...header), code, text));
});

describe("a material file", () => {
  const KEYS = {
    cull: "front",
    depthWrite: false,
    depthCompare: "always",
    colorWrite: false,
    depthBias: -4,
    renderOrder: 2,
    stencil: { reference: 3, compare: "equal", readMask: 1, back: { passOp: "invert" } },
  };

  test.each([{}, { shader: "a.shader.wgsl" }])("%j takes every render state key", (base) => {
    const keys = { ...base, ...KEYS, nextPass: "b.material.json" };
    const { diagnostics, material } = createCompiler()(JSON.stringify(keys));
    expect([diagnostics, validateSchema(keys), material.nextPass]).toEqual([
      [],
      true,
      "b.material.json",
    ]);
    expect(material.record).toMatchObject({
      ...KEYS,
      depthWrite: "off",
      depthBias: { depthBias: -4, depthBiasSlopeScale: -1 },
      stencil: {
        stencilFront: { compare: "equal" },
        stencilBack: { compare: "equal", passOp: "invert" },
        stencilReadMask: 1,
      },
      stencilReference: 3,
      requires: ["renderOrder", "nextPass", "stencil"],
    });
  });

  test.each([
    [[], '"cull": «"both"»', "`back`"],
    [[], '"doubleSided": true, "cull": «"front"»', "contradicts"],
    [[], '"alphaPrepass": «true»', "only for a blended surface"],
    [["blend: blend"], '"alphaPrepass": true, "depthWrite": «"on"»', "contradicts"],
    [[], '"depthWrite": «"prepass"»', "only for a blended surface"],
    [["blend: blend"], '"alphaMode": "mask", "depthWrite": «"prepass"»', "only for a blended"],
    [[], '"depthCompare": «"lessEqual"»', "less-equal"],
    [[], '"depthBias": «-0.001»', "must be an integer from"],
    [[], '"depthBias": «true»', "an integer or an object"],
    [[], '"depthBias": { «"factor"»: 1 }', "slopeScale"],
    [[], '"renderOrder": «1.5»', "got 1.5"],
    [[], '"stencil": { "reference": «256», "passOp": "replace" }', "from 0 to 255: got 256"],
    [[], '"stencil": «{» "reference": 1 }', "neither tests nor changes"],
    [[], '"stencil": «{» "passOp": "replace" }', "no `reference`"],
    [[], '"stencil": { "front": { "passOp": «"increment"» } }', "increment-"],
    [[], '"nextPass": «"b.shader.wgsl"»', "not a material file"],
    [[], '"alphaMode": «"add"»', "`mask`"],
    [["blend: add"], '"alphaMode": «"opaque"»', "cannot override `blend: add`"],
    [["blend: blend", "reads: depth"], '"alphaMode": «"mask"»', "has `reads`"],
    [[], '«"depthTest"»: false', "`depthCompare`"],
    [[], '«"polygonOffset"»: true', '"depthBias"'],
    [[], '«"stencilRef"»: 1', '"stencil"'],
  ])("with the header %j, %s is an error", (header, keys, text) => {
    const marked = `{ "shader": "a.shader.wgsl", ${keys} }`;
    expectErrors(marked, "material-invalid", text, createCompiler(...header));
  });

  test.each([
    ['{ "cull": ‸ }', '"front"'],
    ['{ "depthBias": { ‸ } }', '"slopeScale"'],
    ['{ "stencil": { ‸ } }', '"depthFailOp"'],
    ['{ "stencil": { "back": { "passOp": ‸ } } }', '"increment-wrap"'],
    ['{ "shader": "a.shader.wgsl", ‸ }', '"alphaMode"'],
  ])("%s completes to %s", (text, label) => {
    expect(queryAtCursor(text, "a.material.json").getLabels()).toContain(label);
  });
});

describe("a `nextPass` chain", () => {
  const createChain = (...targets: (number | undefined)[]) =>
    Object.fromEntries(
      targets.map((target, index) => [
        `${index}.material.json`,
        { nextPass: target === undefined ? undefined : `./${target}.material.json` },
      ]),
    );
  const SHADERS = {
    "a.shader.wgsl": createShader("instance heat: f32 = 0"),
    "b.shader.wgsl": createShader("blend: blend", "depthWrite: prepass", "instance rim: f32 = 0"),
  };

  test.each([
    [[0], "cycle: 0.material.json -> 0.material.json"],
    [[1, 2, 1], "cycle: 0.material.json -> 1.material.json -> 2.material.json -> 1.material.json"],
    [[1, 2, 3, 4, 5, 6, 7, 8, undefined], "more than 8 passes"],
    [[5], "5.material.json"],
  ])("with the targets %j is an error", async (targets, text) => {
    const directory = createTestDirectory(createChain(...targets));
    expect(await directory.diagnose("0.material.json")).toMatchObject([
      { code: "material-invalid", line: 2, col: 15, message: expect.stringContaining(text) },
    ]);
  });

  test("must be able to draw particles if its first material does", async () => {
    const first = { alphaMode: "blend", meshes: ["particles"], nextPass: "1.material.json" };
    const directory = createTestDirectory({ "0.material.json": first, "1.material.json": {} });
    expect(await directory.diagnose("0.material.json")).toMatchObject([
      { message: expect.stringContaining("cannot draw particles") },
    ]);
  });

  test("adds its pipelines and instance params, and is rebuilt when a cycle is removed", async () => {
    const directory = createTestDirectory({
      ...SHADERS,
      "0.material.json": {
        shader: "a.shader.wgsl",
        alphaMode: "blend",
        meshes: ["skinned"],
        nextPass: "1.material.json",
      },
      "1.material.json": { shader: "b.shader.wgsl", nextPass: "0.material.json" },
    });
    const project = await openProject(directory.root, { cache: false });
    expect((await project.build(directory.path("0.material.json"))).output).toBeUndefined();
    directory.write({ "1.material.json": { shader: "b.shader.wgsl" } });
    project.invalidate(directory.path("1.material.json"));
    const build = await project.build(directory.path("0.material.json"));
    expect(listPipelines([getDrawRecords(build)])).toMatchObject([
      { variant: "main-skinned" },
      { variant: "main-skinned" },
      { variant: "main-skinned", isPrepass: true },
    ]);
    expect(generateDeclarations(build)).toMatch(/heat: number;.*rim: number;/s);
  });
});

test("a stock material with alphaPrepass adds a prepass and a shadow pipeline", async () => {
  const directory = createTestDirectory({
    "hair.material.json": { alphaMode: "blend", alphaPrepass: true, alphaCutoff: 0.9 },
  });
  expect(await directory.diagnose("hair.material.json")).toEqual([]);
  const project = await openProject(directory.root, { cache: false });
  const build = await project.build(directory.path("hair.material.json"));
  expect(listPipelines([getDrawRecords(build)])).toMatchObject([
    { variant: "main" },
    { variant: "main", isPrepass: true },
    { variant: "shadow", family: expect.any(String) },
  ]);
});
