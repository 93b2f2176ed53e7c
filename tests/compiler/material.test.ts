import Ajv from "ajv";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compileMaterial } from "../../compiler/index.ts";
import { createMaterialSchema } from "../../compiler/material/schema.ts";
import { compileValidShader, createMemoryFiles, expectErrors } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const { record } = compileValidShader(
  createSurfaceShader(
    "",
    `//! param speed: f32 = 1 [0, 10]
//! param tint: color = (1, 1, 1)
//! param steps: i32 = 1
//! param on: bool = false
//! param constructor: vec2f = (0, 0)
//! instance heat: f32 = 0
//! texture map: color = "white"
//! texture stack: array(data) = "black"`,
  ),
  { file: "lava.shader.wgsl" },
);
const files = createMemoryFiles({ "lava.shader.wgsl": "", "materials/rock.png": "" });
const compileMaterialText = (text) =>
  compileMaterial(text, { file: "materials/hot.material.json", files, family: () => record });
const createMaterialText = (properties) => `{ "shader": "../lava.shader.wgsl", ${properties} }`;

const FULL_MATERIAL = createMaterialText(`
  "$schema": "../node_modules/shaderkiln/schemas/material.schema.json",
  "params": { "speed": 10, "tint": "#FF8000", "steps": -2, "on": true, "constructor": [1, 2], "map": "rock.png", "stack": ["./rock.png", "builtin:noise"] },
  "meshes": ["skinned", "static"], "doubleSided": true, "castShadows": false, "alphaCutoff": 0.5, "clearcoat": 1`);

test("a material compiles to a record with linear colors, resolved paths and defaults omitted", () => {
  expect(compileMaterialText(FULL_MATERIAL)).toEqual({
    diagnostics: [],
    material: {
      shader: "lava.shader.wgsl",
      record: {
        name: "hot",
        values: {
          speed: 10,
          tint: [1, expect.closeTo(0.21586, 5), 0],
          steps: -2,
          on: true,
          constructor: [1, 2],
          map: "materials/rock.png",
          stack: ["materials/rock.png", "builtin:noise"],
        },
        meshes: ["static", "skinned"],
        doubleSided: true,
        castShadows: false,
        clearcoat: 1,
      },
    },
  });
});

test("comments, trailing commas, CRLF and a byte order mark do not change the result", () => {
  const reformatted =
    `\uFEFF// Hot.\n${FULL_MATERIAL.replace(/ ?([}\]])/g, ", /* end */ $1")}\n`.replaceAll(
      "\n",
      "\r\n",
    );
  expect(compileMaterialText(reformatted)).toEqual(compileMaterialText(FULL_MATERIAL));
});

test.each([
  ["«»", "ends where a value should be"],
  ["«[]»", "must be an object"],
  ["{ «shader»: 1 }", "double quotes"],
  ['{ "shader": «"..\\lava.shader.wgsl"» }', "write `/`"],
  [createMaterialText('"sheen": «.5»'), "both sides of the point"],
  [createMaterialText('"sheen": 1 «"clearcoat"»: 1'), "expected `,`"],
  [createMaterialText('"sheen": 1, «"sheen"»: 1'), "`sheen` is given twice"],
  [createMaterialText('"params": { "on": true, «"on"»: false }'), "`on` is given twice"],
  [createMaterialText('«"doublesided"»: true'), "did you mean `doubleSided`?"],
  [createMaterialText('«"__proto__"»: {}'), "not a key"],
  [createMaterialText('«"blend"»: "add"'), "header a line such as `//! blend:"],
  [createMaterialText('«"speed"»: 1'), "move it into `params`"],
  [createMaterialText('"doubleSided": «"true"»'), "without quotes"],
  [createMaterialText('"alphaCutoff": «1.5»'), "0 to 1"],
  [createMaterialText('"params": «[]»'), "must be an object"],
  [createMaterialText('"meshes": [«"skined"»]'), "did you mean `skinned`?"],
  [createMaterialText('"meshes": «[]»'), "empty"],
  [`${"[".repeat(32)}«[»${"[".repeat(100_000)}`, "32 deep"],
])("material-invalid (%#)", (marked, expectedText) =>
  expectErrors(marked, "material-invalid", expectedText, compileMaterialText),
);

test.each([
  ['{ «"params"»: {} }', "names no shader"],
  ['{ "shader": «"lava.shader.wgsl"» }', "there is no"],
  ['{ "shader": «"/lava.shader.wgsl"» }', "not a relative path"],
  ['{ "shader": «"lava"» }', ".shader.wgsl"],
  ['{ "shader": «null» }', "must be a string"],
])("material-shader-missing: %s", (marked, expectedText) =>
  expectErrors(marked, "material-shader-missing", expectedText, compileMaterialText),
);

test.each([
  ['«"sped"»: 1', "did you mean `speed`?"],
  ['«"heat"»: 1', "`instance` param"],
  ['«"toString"»: 1, «"__proto__"»: 1', "no param `toString`"],
])("material-shader-param-unknown: %s", (params, expectedText) => {
  expectErrors(
    createMaterialText(`"params": { ${params} }`),
    "material-shader-param-unknown",
    expectedText,
    compileMaterialText,
  );
});

test.each([
  ['"speed": «10.5»', "0 to 10"],
  ['"speed": «"1"»', "without quotes"],
  ['"steps": «1.5»', "32-bit integer"],
  ['"on": «1»', "`true` or `false`"],
  ['"tint": «"#f80f"»', "#RRGGBB"],
  ['"tint": «[1, 1, 1, 1]»', "3 linear numbers"],
  ['"tint": «[1, 1, 1e999]»', "too large"],
  ['"constructor": «[1, null]»', "2 numbers"],
  ['"map": «"gone.png"»', "there is no"],
  ['"map": «["rock.png"]»', "one string"],
  ['"stack": ["white", «3»]', "strings"],
  ['"stack": «[]»', "1 to 64"],
  [`"stack": «${JSON.stringify(Array(65).fill("white"))}»`, "65 layers"],
])("material-shader-param-range: %s", (params, expectedText) => {
  expectErrors(
    createMaterialText(`"params": { ${params} }`),
    "material-shader-param-range",
    expectedText,
    compileMaterialText,
  );
});

test("an opaque shader cannot draw particles", () => {
  expectErrors(
    createMaterialText('"meshes": [«"particles"»]'),
    "shader-model-mismatch",
    "cannot draw particles",
    compileMaterialText,
  );
});

test("a stock key in a material that has a shader is a warning", () => {
  const result = compileMaterialText(createMaterialText('"baseColor": [1, 0, 0]'));
  expect(result.diagnostics).toMatchObject([
    { code: "material-field-ignored", severity: "warning" },
  ]);
  expect(result.material).toBeDefined();
});

test("an invalid shader causes no errors in its materials", () => {
  expect(compileMaterial(FULL_MATERIAL, { family: () => undefined })).toEqual({ diagnostics: [] });
});

test("the JSON Schema matches the checked-in file and the material reader", async () => {
  await expect(`${JSON.stringify(createMaterialSchema(), undefined, 2)}\n`).toMatchFileSnapshot(
    "../../schemas/material.schema.json",
  );
  const validate = new Ajv({ strict: false }).compile(createMaterialSchema());
  expect(validate(JSON.parse(FULL_MATERIAL))).toBe(true);
  for (const invalidProperty of [
    '"doublesided": true',
    '"sheen": 2',
    '"meshes": []',
    '"params": { "a": null }',
  ]) {
    expect(validate(JSON.parse(createMaterialText(invalidProperty))), invalidProperty).toBe(false);
  }
});

test("any mutation of the text produces either a material or an error", async () => {
  await fc.assert(
    fc.property(
      fc.nat(FULL_MATERIAL.length),
      fc.nat(8),
      fc.constantFrom("", '"', "{", "]", ",", "\\", "/*", "null", "\0"),
      (offset, deleteCount, insert) => {
        const result = compileMaterialText(
          FULL_MATERIAL.slice(0, offset) + insert + FULL_MATERIAL.slice(offset + deleteCount),
        );
        expect(result.diagnostics.some(({ severity }) => severity === "error")).toBe(
          result.material === undefined,
        );
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test("the nesting limit treats comments as the parser does", () => {
  const { diagnostics } = compileMaterial("[ // \u2028]\n".repeat(50_000), {
    family: () => record,
  });
  expect(diagnostics).toMatchObject([{ line: 33, message: expect.stringContaining("32 deep") }]);
});

test("a Markdown code fence gets a specific error", () => {
  const { diagnostics } = compileMaterial("```json\n{}\n```\n", { family: () => undefined });
  expect(diagnostics).toMatchObject([
    { line: 1, message: "this is a Markdown code fence, not JSON" },
  ]);
});
