import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { complete } from "../../compiler/index.ts";
import { createMaterialSchema } from "../../compiler/material/schema.ts";
import { getStockKeyNames } from "../../compiler/stock/keys.ts";
import { compileValidShader, expectErrors, parseMarkedSource } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";
import { compileStockText, compileValidStock, compileValidTerrain } from "./compile.ts";

const LAYERS = {
  "grass.material.json": { baseColorTexture: "a.png" },
  "shaded.material.json": { shader: "./x.shader.wgsl" },
  "glowing.material.json": { emissive: "#ff0000", occlusionTexture: "a.png" },
  "it.material.json": { layers: [] },
};

const validateSchema = new Ajv({ strict: false }).compile(createMaterialSchema());

test.each([
  [{}, "pbr:plain"],
  [{ clearcoat: 1, anisotropyPattern: "uv", anisotropy: 0 }, "pbr:plain"],
  [{ baseColorTexture: "a.png", alphaMode: "MASK" }, "pbr:color+mask"],
  [{ normalMap: "a.png", alphaMode: "blend" }, "pbr:maps+blend"],
  [{ shading: "unlit" }, "pbr:unlit"],
  [{ preset: "carPaint" }, "car:flakes+peel"],
  [{ preset: "carPaint", flakeDensity: 0, clearcoatOrangePeel: 0 }, "car:plain"],
  [{ preset: "carPaint", alphaMode: "BLEND" }, "pbr:blend"],
  [{ preset: "wheelAluminium" }, "car:circular"],
  [{ preset: "wheelGlossBlack" }, "car:plain"],
  [{ preset: "tyreRubber", normalTexture: "a.png" }, "car:maps"],
  [{ flakeColor: "#ffffff" }, "car:flakes"],
  [{ flakeDensity: 1 }, "car:flakes"],
  [{ flakeSize: 0.01 }, "car:flakes"],
  [{ flakeSparkle: 0 }, "car:flakes"],
  [{ clearcoatOrangePeel: 1 }, "car:peel"],
  [{ clearcoatOrangePeelScale: 50 }, "car:peel"],
  [{ flipColor: [0, 1, 0] }, "car:flip"],
  [{ flipStrength: 0.5 }, "car:flip"],
  [{ anisotropy: 0.5 }, "car:brushed"],
  [{ anisotropyPattern: "radial" }, "car:radial"],
  [{ anisotropyAxis: "x" }, "car:circular"],
  [{ layers: ["grass.material.json"], layerMapMode: "index" }, "terrain:index"],
])("%j selects stock:%s, and is valid against the schema", (json, module) => {
  expect(compileValidStock(json, LAYERS).shader).toBe(`stock:${module}`);
  expect(validateSchema(json)).toBe(true);
});

test("car paint uses the lite module when the full one exceeds the cap, and keeps its keys", () => {
  const paint = { preset: "carPaint", flakeSize: 0.01 };
  const [web, desktop] = [{ targets: ["web"] }, {}].map((options) =>
    compileValidStock(paint, {}, options),
  );
  expect([web.shader, desktop.shader]).toEqual(["stock:car:speckle+lite", "stock:car:flakes+peel"]);
  expect(web.record).toEqual(desktop.record);
  expect(compileValidStock(paint, {}, { targets: ["web"], costCapUnits: 1000 })).toEqual(desktop);
  expect(compileValidStock({ preset: "tyreRubber" }, {}, { targets: ["web"] }).shader).not.toMatch(
    "lite",
  );
});

test("a key that the lite module drops is a warning, whose hint enables the full module", () => {
  const pearl = { preset: "carPaint", flipColor: [0, 0, 1] };
  const { diagnostics, material } = compileStockText(
    JSON.stringify(pearl),
    {},
    { targets: ["web"] },
  );
  expect(diagnostics).toMatchObject([{ code: "shader-cost-high", col: 22 }]);
  expect(material.record.values.flipColor).toEqual([0, 0, 1]);
  const costCapUnits = Number(/\d+/.exec(diagnostics[0].hint));
  expect(compileValidStock(pearl, {}, { targets: ["web"], costCapUnits }).shader).toMatch("flip");
});

test("glTF key names map to the stock keys", () => {
  const { record } = compileValidStock({
    baseColorFactor: [1, 0.5, 0, 0.25],
    roughnessFactor: 0.5,
    ormMap: "a.png",
    emissiveTexture: "b.png",
    alphaMode: "BLEND",
  });
  expect(record.values).toEqual({
    baseColor: [1, 0.5, 0],
    opacity: 0.25,
    roughness: 0.5,
    metallic: 1,
    emissive: [1, 1, 1],
    occlusionTexture: "a.png",
    metallicRoughnessTexture: "a.png",
    emissiveTexture: "b.png",
  });
});

test("a material's keys override its preset, including with 0", () => {
  expect(
    compileValidStock({ preset: "wheelGlossBlack", roughness: 0.1, clearcoat: 0 }).record,
  ).toEqual({
    name: "it",
    values: {
      baseColor: [0.006, 0.006, 0.007],
      roughness: 0.1,
      clearcoat: 0,
      clearcoatRoughness: 0.03,
    },
    clearcoatRoughness: 0.03,
  });
});

test("orange peel enables the clearcoat", () => {
  expect(compileValidStock({ clearcoatOrangePeel: 0.5 }).record.clearcoat).toBe(1);
});

test("a terrain's arrays contain each image once, with 1x1 images last", () => {
  const { shader, record } = compileValidTerrain([
    { baseColorTexture: "black" },
    { baseColorTexture: "a.png", ormTexture: "c.png", at: { slope: [30, 90], triplanar: true } },
    { baseColorTexture: "a.png", normalTexture: "b.png", roughness: 0.5 },
  ]);
  expect(shader).toBe("stock:terrain:normal+orm");
  expect(record.values).toEqual({
    albedo: ["a.png", "black"],
    normal: ["b.png"],
    orm: ["c.png"],
    layerCount: 3,
    layer0Images: [1, -1, -1],
    layer1Images: [0, -1, 0],
    layer1Metallic: 1,
    layer1Roughness: 1,
    layer1OcclusionStrength: 1,
    layer1Slope: [30, 90],
    layer1Cover: 1,
    layer1Triplanar: 1,
    layer2Images: [0, 0, -1],
    layer2Roughness: 0.5,
  });
});

const compileWithLayers = (text: string) => compileStockText(text, LAYERS);
const createTerrainJson = (rest: string) =>
  `{ "layers": [{ "material": "grass.material.json", ${rest} }] }`;

test.each([
  ['{ «"shadr"»: "./x.shader.wgsl", "params": {} }', "did you mean `shader`?"],
  ['{ «"roughnes"»: 1 }', "did you mean `roughness`?"],
  ['{ «"constructor"»: 1 }', "not a key"],
  ['{ "preset": «"carpaint"» }', "did you mean `carPaint`?"],
  ['{ "metallic": 1, «"metallicFactor"»: 1 }', "another key has set"],
  ['{ "anisotropyAxis": «"w"» }', "`x`, `y` or `z`"],
  ['{ "layers": «[]» }', "1 to 8"],
  [`{ "layers": «${JSON.stringify(Array(9).fill("grass.material.json"))}» }`, "9 layers"],
  ['{ "layers": [«"a.png"»] }', "not a material file"],
  ['{ "layers": [«"gone.material.json"»] }', "there is no"],
  ['{ "layers": [«"shaded.material.json"»] }', "has `shader`"],
  ['{ "layers": [«"it.material.json"»] }', "has `layers`"],
  ['{ "layers": [«{» "tileSize": 1 }] }', "names no material"],
  [createTerrainJson('«"tilesize"»: 1'), "did you mean `tileSize`?"],
  [createTerrainJson('"slope": «[60, 30]»'), "smaller number first"],
])("material-invalid: %s", (marked, expectedText) =>
  expectErrors(marked, "material-invalid", expectedText, compileWithLayers),
);

test.each([
  ['{ "roughness": «2» }', "0 to 1"],
  ['{ "baseColor": «[255, 0, 0]» }', "0 to 1"],
  ['{ "baseColor": [1, 0, 0, «2»] }', "`opacity`"],
  ['{ "normalTexture": «"gone.png"» }', "there is no"],
  [createTerrainJson('"tileSize": «0»'), "outside its range"],
])("material-shader-param-range: %s", (marked, expectedText) =>
  expectErrors(marked, "material-shader-param-range", expectedText, compileWithLayers),
);

describe("a key that has no effect is a warning", () => {
  test.each([
    ['{ «"opacity"»: 0.5 }', "`alphaMode`"],
    ['{ «"uvScale"»: [2, 2] }', "a map"],
    ['{ «"flipStrength"»: 1, "alphaMode": "BLEND" }', "opaque"],
    ['{ «"heightBlend"»: 1 }', "`layers`"],
    ['{ "layers": ["grass.material.json"], «"roughness"»: 0.5 }', "of a layer"],
    ['{ "layers": [«"glowing.material.json"»] }', "`emissive` and `occlusionTexture`"],
  ])("%s", (marked, expectedText) => {
    const { text, ranges } = parseMarkedSource(marked);
    const { diagnostics, material } = compileWithLayers(text);
    expect(diagnostics).toMatchObject([{ code: "material-field-ignored", ...ranges[0] }]);
    expect(diagnostics[0].message + diagnostics[0].hint).toContain(expectedText);
    expect(material).toBeDefined();
  });

  test("every stock key but `alphaMode` is ignored in a material with a shader", () => {
    const keys = Object.fromEntries(getStockKeyNames().map((name) => [name, 1]));
    const text = JSON.stringify({ shader: "x.shader.wgsl", ...keys, alphaMode: "OPAQUE" });
    const family = () => compileValidShader(createSurfaceShader()).record;
    const { diagnostics } = compileStockText(text, { "x.shader.wgsl": "" }, { family });
    expect(diagnostics.map(({ code }) => code)).toEqual(
      getStockKeyNames()
        .filter((name) => name !== "alphaMode")
        .map(() => "material-field-ignored"),
    );
  });
});

test("an error in a layer's file is reported in that file", () => {
  const otherFiles = { "bad.material.json": { roughnes: 1 } };
  expect(
    compileStockText('{ "layers": ["bad.material.json"] }', otherFiles).diagnostics,
  ).toMatchObject([{ file: "bad.material.json", code: "material-invalid", col: 2 }]);
});

test("completion suggests stock keys and values, except in a material with a shader", () => {
  const getCompletionsJson = (prefix: string) =>
    JSON.stringify(complete(`${prefix} }`, prefix.length, { file: "it.material.json" }));
  expect(getCompletionsJson("{ ")).toContain("flakeDensity");
  expect(getCompletionsJson('{ "preset": ')).toContain("tyreRubber");
  expect(getCompletionsJson('{ "shader": "x.shader.wgsl", ')).not.toContain("flakeDensity");
});
