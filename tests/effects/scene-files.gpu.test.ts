import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { generateDeclarations } from "../../project/type-files/declarations.ts";
import { emitter, particles, screenEffects } from "../../renderer/index.ts";
import { loadPack } from "../../runtime/index.ts";
import { measureShader } from "../../tools/authoring/measure.ts";
import { renderPreview } from "../../tools/authoring/preview.ts";
import { createTestView } from "../renderer/test-view.ts";
import { parseMarkedSource } from "../support/compile.ts";
import { createTestDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { serveDirectory } from "../support/serve.ts";
import { createPostShader, TINTED_SHADER } from "../support/shaders.ts";
import { AFTER_TONEMAP } from "./effects.ts";

const FILES = {
  "wash.shader.wgsl": createPostShader("in.color + tex_ink(in.uv).rgb * params.gain", [
    AFTER_TONEMAP,
    "param gain: f32 = 0.2 [0, 1]",
    'texture ink: data = "white"',
  ]),
  "tinted.shader.wgsl": TINTED_SHADER,
};

const WASH = '"wash.shader.wgsl"';
const createSceneJson = (entries) => `{ "materials": [], "screenEffects": [${entries}] }`;

test.each([
  [createSceneJson(`{ "shader": ${WASH}, "params": { "gain": «2» } }`), "outside its range"],
  [createSceneJson(`{ "shader": ${WASH}, "params": { «"gian"»: 1 } }`), "did you mean `gain`"],
  [createSceneJson(`{ "shader": ${WASH}, "params": { "ink": «"none.png"» } }`), "none.png"],
  [createSceneJson(`{ «"shadr"»: ${WASH} }`), "did you mean `shader`"],
  [createSceneJson('«{»"params": {} }'), "names no shader"],
  [createSceneJson('«"tinted.shader.wgsl"»'), "is not a screen effect"],
  [createSceneJson('«"gone.shader.wgsl"»'), "gone.shader.wgsl"],
  [createSceneJson("«7»"), "a path or an object"],
  [createSceneJson(`${Array(4).fill(WASH)}, «${WASH}»`), "at most 4"],
  [`{ "materials": [«${WASH}»] }`, "move it to `screenEffects`"],
])("%s is rejected at the marked span", async (marked, expectedText) => {
  const { text, ranges } = parseMarkedSource(marked);
  const diagnostics = await createTestDirectory({ ...FILES, "a.scene.json": text }).diagnose(
    "a.scene.json",
  );
  expect(diagnostics).toMatchObject(ranges);
  expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).toContain(expectedText);
});

test("types for an effect and for each effect of a scene come from the header", async () => {
  const directory = createTestDirectory({ ...FILES, "a.scene.json": createSceneJson(WASH) });
  const project = await openProject(directory.root, { cache: false });
  const generateTypes = (name) => generateDeclarations(project.check(directory.path(name)));
  expect(generateTypes("wash.shader.wgsl")).toContain("shaderkiln.EffectFamily<Params>");
  expect(generateTypes("a.scene.json")).toMatch(/Effect0 = \{[^}]*gain: number;[^}]*ink: /);
  expect(generateTypes("a.scene.json")).toContain("readonly [shaderkiln.ScreenEffect<Effect0>]");
});

test("measure accepts an effect, and preview rejects it", async () => {
  const project = await openProject(createTestDirectory(FILES).root, { cache: false });
  expect(await measureShader(project, { path: "wash.shader.wgsl" })).toMatchObject({
    static: { fetches: 1 },
    prewarm: { pipelines: 1 },
    measuredMsFullScreen: null,
  });
  await expect(renderPreview(project, { material: "wash.shader.wgsl" })).rejects.toThrow(
    /kind: post/,
  );
});

test("a pack loads a scene's effects and particles, and compiles no pipeline after load", async () => {
  const scene = {
    materials: ["../dot.material.json"],
    screenEffects: [
      "../wash.shader.wgsl",
      { shader: "../wash.shader.wgsl", params: { gain: 0.4 } },
    ],
  };
  const schema = JSON.parse(readFileSync(`${PACKAGE_ROOT}/schemas/scene.schema.json`, "utf8"));
  expect(new Ajv({ strict: false }).validate(schema, scene)).toBe(true);
  const directory = createTestDirectory({
    ...FILES,
    "dot.shader.wgsl": `//! blend: blend\n//! tonemap: off\n${TINTED_SHADER}`,
    "dot.material.json": { shader: "dot.shader.wgsl", meshes: ["particles"] },
    "levels/cave.scene.json": scene,
    "levels/ink.png": await createSolidImage("#0000ff"),
    "levels/sea.scene.json": createSceneJson(
      '{ "shader": "../wash.shader.wgsl", "params": { "ink": "ink.png" } }',
    ),
  });
  await exportPack(await openProject(directory.root, { cache: false }), directory.path("site"));
  const files = directory.snapshot("site/shader-pack");
  expect(Object.keys(files).filter((name) => /^screen\/\w{16}\.json$/.test(name))).toHaveLength(2);
  const { pipelines } = JSON.parse(files["prewarm/cave.json"]);
  expect(pipelines.map(({ variant }) => variant)).toEqual(["main-particles", "main"]);

  const { url } = await serveDirectory(directory.path("site"));
  const cave = await loadPack(`${url}/shader-pack/prewarm/cave.json`);
  const { view, display, runtime } = await createTestView([], {
    use: [particles(), screenEffects(cave.scene)],
  });
  view.root.add(emitter({ material: cave.material("dot.material.json"), size: 1 }));
  const getPixel = await display(0);
  expect([getPixel(), getPixel(0, 0)]).toEqual([
    [255, 153, 153],
    [153, 153, 153],
  ]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });

  const sea = await loadPack(`${url}/shader-pack/prewarm/sea.json`);
  expect((await fetch(sea.scene.screenEffects[0].get("ink"))).status).toBe(200);
  for (const name of Object.keys(files).filter((name) => name.startsWith("screen"))) {
    directory.write({ [`site/shader-pack/${name}`]: files[name].replace("0.4", "0.5") });
  }
  await expect(loadPack(`${url}/shader-pack/prewarm/cave.json`)).rejects.toThrow(
    /screen\/.*corrupted/,
  );
});
