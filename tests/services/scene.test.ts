import { expect, test } from "vitest";
import { queryAtCursor } from "./cursor.ts";

const OTHER_FILES = {
  "haze.shader.wgsl": "// Mist.\n//! kind: post\n//! param reach: f32 = 30",
  "a.material.json": "{}",
};
const queryScene = (text: string) => queryAtCursor(text, "a.scene.json", OTHER_FILES);

test.each([
  ['{ "materials": [], ‸ }', ['"$schema"', '"camera"', '"screenEffects"']],
  ['{ "materials": [{ ‸ }] }', ['"material"', '"position"']],
  ['{ "screenEffects": [{ "params": {}, "‸', ['"shader"']],
  ['{ "screenEffects": [{ "params": { ‸ }, "shader": "haze.shader.wgsl" }] }', ['"reach"']],
  ['{ "screenEffects": [{ "shader": "haze.shader.wgsl", "params": { "reach": ‸', ["30"]],
  ['{ "camera": [‸] }', []],
])("completes %s", (text, labels) => expect(queryScene(text).getLabels()).toEqual(labels));

test("a key is inserted with a value of its type", () => {
  expect(queryScene("{ ‸ }").acceptCompletion('"materials"')).toBe('{ "materials": [] }');
  expect(queryScene('{ "materials": [{‸').acceptCompletion('"position"')).toContain(
    '"position": []',
  );
});

test("each path resolves to its file", () => {
  expect(queryScene('{ "materials": ["a.mat‸erial.json"] }').getDefinition()).toBe(
    "a.material.json: ⟦⟧{}",
  );
  expect(
    queryScene('{ "materials": [{ "material": "a‸.material.json" }] }').getDefinition(),
  ).toBeDefined();
  expect(queryScene('{ "screenEffects": ["ha‸ze.shader.wgsl"] }').getHover().doc).toBe("Mist.");
});
