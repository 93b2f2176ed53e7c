import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { SCENE_KEYS } from "../../compiler/scene/compile-scene.ts";
import { listPipelines } from "../../compiler/scene/pipelines.ts";
import { CONFIG_KEYS } from "../../project/config.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { createLevelFiles } from "../support/shaders.ts";

const readSchema = (name: string) =>
  JSON.parse(readFileSync(`${PACKAGE_ROOT}/schemas/${name}.schema.json`, "utf8"));
const validateScene = new Ajv({ strict: false }).compile(readSchema("scene"));

test("draws are unique and sorted by camera distance, with those without a position last", async () => {
  const scene = {
    camera: [10, 0, 0],
    materials: [
      "3.shader.wgsl",
      { material: "0.material.json", position: [0, 0, 0] },
      { material: "1.material.json", position: [10, 5, 0] },
      { material: "2.material.json", position: [99, 0, 0] },
      { material: "./2.material.json", position: [10, 0, -1] },
      { material: "3.material.json" },
    ],
  };
  const directory = createTestDirectory({ ...createLevelFiles(4), "cave.scene.json": scene });
  const project = await openProject(directory.root, { cache: false });
  expect((await project.build(directory.path("cave.scene.json"))).output).toEqual({
    name: "cave",
    screenEffects: [],
    draws: [
      "2.material.json",
      "1.material.json",
      "0.material.json",
      "3.shader.wgsl",
      "3.material.json",
    ],
  });
  expect(validateScene(scene)).toBe(true);
});

test.each([
  ["{}", 1, "has no `materials`"],
  ['{"materails":[]}', 2, "is not a key"],
  ['{"materials":{}}', 14, "must be an array"],
  ['{"materials":[7]}', 15, "a path or an object"],
  ['{"materials":["0.png"]}', 15, "neither a material nor a shader"],
  ['{"materials":[{}]}', 15, "names no material"],
  ['{"materials":[{"materal":"0.material.json"}]}', 16, "is not a key"],
  ['{"materials":[{"material":"0.material.json","position":[1,2]}]}', 56, "3 numbers"],
  ['{"materials":[],"camera":[0,0,"1"]}', 31, "3 numbers"],
])("%s gives one error, and fails schema validation", async (text, col, message) => {
  const directory = createTestDirectory({ ...createLevelFiles(1), "a.scene.json": text });
  expect(await directory.diagnose("a.scene.json")).toMatchObject([
    { code: "build.scene-invalid", line: 1, col, message: expect.stringContaining(message) },
  ]);
  expect(validateScene(JSON.parse(text))).toBe(false);
});

test("the schemas list the keys that the readers accept", () => {
  expect(Object.keys(readSchema("scene").properties).sort()).toEqual(SCENE_KEYS.toSorted());
  expect(Object.keys(readSchema("config").properties).sort()).toEqual(CONFIG_KEYS.toSorted());
});

describe("limits", () => {
  const manyFamiliesCode = "render.shader.families-many";
  const heavyPrewarmCode = "build.shader-scene-prewarm-heavy";
  test.each([
    [64, "web", []],
    [65, "web", [manyFamiliesCode]],
    [114, "desktop", []],
    [115, "desktop", [heavyPrewarmCode]],
    [128, "web", [heavyPrewarmCode, manyFamiliesCode]],
    [129, "web", [heavyPrewarmCode, "build.scene-invalid"]],
    [129, "mobile", [heavyPrewarmCode, manyFamiliesCode]],
    [129, "desktop", [heavyPrewarmCode]],
  ] as const)("%i families on %s give %j", async (count, target, codes) => {
    const directory = createTestDirectory(createLevelFiles(count, { castShadows: false }));
    const diagnostics = await directory.diagnose("level.scene.json", ".", { targets: [target] });
    expect(diagnostics.map(({ code }) => code)).toEqual(codes);
  });

  test("count copies of a shader as one family", async () => {
    const files = createLevelFiles(130);
    for (let n = 0; n < 130; n++)
      files[`${n}.shader.wgsl`] = `// ${n}\n${createLevelFiles(1)["0.shader.wgsl"]}`;
    expect(await createTestDirectory(files).diagnose("level.scene.json")).toEqual([]);
  });
});

test("pipelines are derived from blend, vertex code, meshes, doubleSided and castShadows", () => {
  const pipelines = listPipelines([
    { family: { hash: "rock" } },
    { family: { hash: "rock" }, material: { castShadows: false, doubleSided: true } },
    { family: { hash: "hero" }, material: { meshes: ["static", "skinned"] } },
    { family: { hash: "leaf", blend: "mask" } },
    { family: { hash: "flag", bounds: 1 } },
    { family: { hash: "glow", blend: "add" } },
  ]);
  expect(pipelines.map((pipeline) => Object.values(pipeline).map(String).join(" "))).toEqual([
    "rock main false",
    "null shadow false",
    "rock main true",
    "hero main false",
    "hero main-skinned false",
    "null shadow-skinned false",
    "leaf main false",
    "leaf coverage false",
    "leaf shadow false",
    "flag main false",
    "flag shadow false",
    "glow main false",
  ]);
});
