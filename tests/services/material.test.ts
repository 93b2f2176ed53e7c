import { expect, test } from "vitest";
import { queryAtCursor } from "./cursor.ts";

/** The shader's code is incomplete, and its header must still be read. */
const SHADER = `// Hot rock.
//! param heat: f32 = 0.5 [0, 1] // How molten.
//! param wet: bool = false
//! param tiles: vec2f = (2, 3)
//! instance glow: f32 = 0
//! texture layers: array(color) = "./rock.png"
fn surface(`;

const queryMaterial = (text: string) =>
  queryAtCursor(text, "materials/a.material.json", { "rock.shader.wgsl": SHADER });
const queryMaterialWithShader = (rest: string) =>
  queryMaterial(`{ "shader": "../rock.shader.wgsl", ${rest}`);

test("suggests the keys that are not set yet, and inserts a value", () => {
  const labels = queryMaterialWithShader('‸, "sheen": 1 }').getLabels();
  expect(labels).toEqual(expect.arrayContaining(['"params"', '"doubleSided"']));
  expect(labels.filter((label) => /shader|sheen/.test(label))).toEqual([]);
  expect(queryMaterial('{ "dou‸" }').acceptCompletion('"doubleSided"')).toBe(
    '{ "doubleSided": false }',
  );
  expect(queryMaterial('{ "dou‸ }').acceptCompletion('"doubleSided"')).toBe(
    '{ "doubleSided": false }',
  );
  expect(queryMaterial('{ "dou‸": true }').acceptCompletion('"doubleSided"')).toBe(
    '{ "doubleSided": true }',
  );
  expect(queryMaterial("{‸").acceptCompletion('"params"')).toBe('{"params": {}');
});

test.each([
  ['"params": { ‸ } }', ['"heat"', '"wet"', '"tiles"', '"layers"']],
  ['"params": { "wet": true, /* a */ "‸', ['"heat"', '"tiles"', '"layers"']],
  ['"params": { "wet": ‸ } }', ["true", "false"]],
  ['"params": { "heat":‸} }', ["0", "1", "0.5"]],
  ['"params": { "tiles": ‸', ["[2, 3]"]],
  ['"params": { "tiles": [1, ‸] } }', []],
  ['"params": { "layers": ["white", "‸"] } }', ['"white"', '"black"', '"flat"', '"builtin:noise"']],
  ['"meshes": [‸] }', ['"static"', '"skinned"', '"particles"']],
  ['"castShadows": t‸ }', ["true", "false"]],
  ['"other": { "params": { ‸ } } }', []],
  ["// ‸\n}", []],
  ["} ‸", []],
])("completes %s", (rest, labels) =>
  expect(queryMaterialWithShader(rest).getLabels()).toEqual(labels),
);

test("resolves the shader when `shader` is the last key", () => {
  const text = '{ "params": { "ti‸" }, "shader": "../rock.shader.wgsl" }';
  expect(queryMaterial(text).acceptCompletion('"tiles"')).toContain('{ "tiles": [2, 3] }');
});

test("describes keys, params and the shader", () => {
  expect(queryMaterialWithShader('"alpha‸Cutoff": 1 }').getHover().doc).toContain(
    "Default: `0.5`.",
  );
  expect(queryMaterialWithShader('"params": { "he‸at": 1 } }').getHover()).toMatchObject({
    signature: "param heat: f32 = 0.5 [0, 1]",
    doc: "How molten.\n\nFrom 0 to 1.",
  });
  expect(queryMaterial('{ "shader": "../ro‸ck.shader.wgsl" }').getHover().doc).toBe("Hot rock.");
});

test("finds the definition of the shader path and of a param", () => {
  expect(queryMaterial('{ "shader": "../ro‸ck.shader.wgsl" }').getDefinition()).toBe(
    "rock.shader.wgsl: ⟦⟧// Hot rock.",
  );
  expect(queryMaterialWithShader('"params": { "w‸et": true } }').getDefinition()).toBe(
    "rock.shader.wgsl: //! param ⟦wet⟧: bool = false",
  );
  expect(queryMaterial('{ "shader": "no‸ne.shader.wgsl" }').getDefinition()).toBeUndefined();
});

test("completes and describes the keys of a terrain's layer", () => {
  const labels = queryMaterial(
    '{ "layers": [{ "material": "a.material.json", "‸" }] }',
  ).getLabels();
  expect([labels.includes('"tileSize"'), labels.includes('"material"')]).toEqual([true, false]);
  expect(queryMaterial('{ "layers": [{ "tile‸Size": 4 }] }').getHover().doc).toMatch(/meters/i);
});
