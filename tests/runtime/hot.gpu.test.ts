import { setImmediate } from "node:timers/promises";
import { getHeapCodeStatistics } from "node:v8";
import { expect, test } from "vitest";
import {
  defineFamily,
  defineMaterial,
  defineScene,
  reloaded,
  textureSupport,
} from "../../runtime/hot/index.ts";
import { skinnedMesh } from "../../runtime/meshes/skinned.ts";
import { staticMesh } from "../../runtime/meshes/static.ts";
import { BLACK, BLUE, GREEN, RED, WHITE } from "../support/color.ts";
import { compileRecord, createInvalidRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { uploadTexture } from "../support/uploads.ts";
import { collectGarbage, openHarness } from "./support/node.ts";

const TINT = "param tint: color = (1, 0, 0)";
const CLEAN_STATS = { createdAfterLoad: 0, fallbackDraws: 0 };
let fileCount = 0;

/** Simulates a shader file. Returns its family, and functions that save a new version. */
function createShaderFile(header, color) {
  const key = `shader${fileCount++}`;
  const saveRecord = (record) => defineFamily(key, record, record.textures && textureSupport);
  const saveFile = (...source) => saveRecord(compileRecord(createUnlitShader(...source), "edited"));
  return { family: saveFile(header, color), saveFile, saveRecord };
}

function createMaterialFile(family, record = {}) {
  const key = `material${fileCount++}`;
  const saveFile = (shader, fields) => defineMaterial(key, shader, { name: "lava", ...fields });
  return { material: saveFile(family, record), saveFile };
}

test("the old version draws until the new one has compiled, for every material", async () => {
  const harness = await openHarness();
  const { family, saveFile } = createShaderFile(TINT, "params.tint");
  const materials = [createMaterialFile(family).material, family.material({ tint: [0, 1, 0] })];
  await harness.prewarm(...materials);
  expect(saveFile(TINT, "params.tint.bgr")).toBe(family);
  expect(await harness.renderColors(...materials)).toEqual([RED, GREEN]);
  await reloaded();
  expect(await harness.renderColors(...materials, family.material())).toEqual([BLUE, GREEN, BLUE]);
  expect(harness.runtime.stats).toMatchObject(CLEAN_STATS);
});

test("values from code survive params that are added, reordered, retyped and removed", async () => {
  const harness = await openHarness();
  const { family, saveFile } = createShaderFile(
    `${TINT}; param gain: f32 = 1`,
    "params.tint * params.gain",
  );
  const material = family.material({ tint: [0, 1, 0], gain: 0.2 });
  await harness.prewarm(material);
  const saveAndReadColor = async (header, color) => {
    saveFile(header, color);
    await reloaded();
    return (await harness.renderColors(material))[0];
  };
  const extra = "param extra: vec4f = (0, 0, 1, 0)";
  const sum = "params.tint * f32(params.gain) + params.extra.rgb";
  expect(await saveAndReadColor(`param gain: f32 = 1; ${extra}; ${TINT}`, sum)).toEqual([
    0, 51, 255,
  ]);
  const retyped = `param gain: i32 = 1; ${extra}; param tint: vec3f = (1, 0, 0)`;
  expect(await saveAndReadColor(retyped, sum)).toEqual([0, 255, 255]);
  expect(await saveAndReadColor("", "vec3f(1)")).toEqual(WHITE);
  expect(await saveAndReadColor(`${extra}; ${TINT}; param gain: f32 = 1`, sum)).toEqual([
    0, 51, 255,
  ]);
  expect(harness.reports).toEqual([]);
});

test("an update applies in a renderer without skinning, even if the material lists skinned meshes", async () => {
  const harness = await openHarness();
  const { family, saveFile } = createShaderFile(TINT, "params.tint");
  const material = defineMaterial("hero", family, { name: "hero" }, [staticMesh, skinnedMesh]);
  await harness.prewarm(material);
  saveFile(TINT, "params.tint.bgr");
  await reloaded();
  expect(await harness.renderColors(material)).toEqual([BLUE]);
  expect(harness.reports).toEqual([]);
});

test("a comment edit does nothing", async () => {
  const harness = await openHarness();
  const { family, saveFile } = createShaderFile(TINT, "params.tint");
  await harness.prewarm(family);
  harness.runtime.update();
  const { revision } = harness.runtime;
  harness.calls.length = 0;
  saveFile(TINT, "params.tint /* the colour */");
  await reloaded();
  harness.runtime.update();
  expect([harness.calls, harness.runtime.revision]).toEqual([[], revision]);
});

test("a material edit is only a buffer write, and applies to its clones", async () => {
  const harness = await openHarness();
  const { family } = createShaderFile(`${TINT}; param gain: f32 = 1`, "params.tint * params.gain");
  const { material, saveFile } = createMaterialFile(family);
  const clone = material.clone();
  clone.set({ gain: 0.2 });
  await harness.prewarm(material, clone);
  harness.calls.length = 0;
  saveFile(family, { values: { tint: [0, 1, 0], gone: 1, gain: true } });
  await reloaded();
  harness.runtime.update();
  expect(new Set(harness.calls.map(({ name }) => name))).toEqual(new Set(["writeBuffer"]));
  expect(await harness.renderColors(material, clone)).toEqual([GREEN, [0, 51, 0]]);
});

test("a material can be saved before its shader declares the param that it sets", async () => {
  const harness = await openHarness();
  const shader = createShaderFile("", "vec3f()");
  const { material, saveFile } = createMaterialFile(shader.family);
  await harness.prewarm(material);
  saveFile(shader.family, { values: { tint: [0, 0, 1] } });
  shader.saveFile(TINT, "params.tint");
  await reloaded();
  expect(await harness.renderColors(material)).toEqual([BLUE]);
});

test("a material edit can change its shader, its state and its textures", async () => {
  const harness = await openHarness();
  const { material, saveFile } = createMaterialFile(createShaderFile(TINT, "params.tint").family);
  const { family } = createShaderFile('texture image: data = "white"', "tex_image(in.uv).rgb");
  await harness.prewarm(material);
  saveFile(family, { doubleSided: true });
  await reloaded();
  expect(await harness.renderColors(material)).toEqual([WHITE]);
  saveFile(family, { values: { image: "black" } });
  await reloaded();
  expect(await harness.renderColors(material)).toEqual([BLACK]);
  expect(harness.getTextureSizes()).toEqual(["1x1x1"]);
  expect(harness.runtime.stats).toMatchObject(CLEAN_STATS);
});

test("draw textures survive a change to the texture slots", async () => {
  const harness = await openHarness();
  const slot = 'drawTexture mask: data = "white"';
  const { family, saveFile } = createShaderFile(slot, "tex_mask(in.uv).rgb");
  const mask = uploadTexture(harness.device, 1, [...RED, 255]);
  const derivedMaterial = family.material().withDrawTextures({ mask });
  await harness.prewarm(derivedMaterial);
  saveFile(
    `drawTexture more: data = "black"; ${slot}`,
    "tex_mask(in.uv).bgr + tex_more(in.uv).rgb",
  );
  await reloaded();
  expect(await harness.renderColors(derivedMaterial)).toEqual([BLUE]);
  expect(harness.runtime.stats).toMatchObject(CLEAN_STATS);
});

test("each failed compilation keeps the last good version, and is reported", async () => {
  const harness = await openHarness();
  const { family, saveFile, saveRecord } = createShaderFile(TINT, "params.tint");
  await harness.prewarm(family);
  for (const color of ["vec3f(0)", "vec3f(1)"]) {
    saveRecord(createInvalidRecord(compileRecord(createUnlitShader("", color), "edited")));
    await reloaded();
    expect(await harness.renderColors(family.defaults)).toEqual([RED]);
  }
  expect(harness.getReportSummaries()).toEqual(Array(2).fill("render.shader.reload-failed edited"));
  saveFile(TINT, "params.tint.grb");
  await reloaded();
  expect(await harness.renderColors(family.defaults)).toEqual([GREEN]);
  expect(harness.runtime.stats).toMatchObject(CLEAN_STATS);
});

test("an edit that changes the kind keeps the last version, and is reported", async () => {
  const harness = await openHarness();
  const { family, saveFile, saveRecord } = createShaderFile(TINT, "params.tint");
  await harness.prewarm(family);
  saveRecord(
    compileRecord("//! kind: post\nfn screen(in: ScreenInput) -> vec4f { return vec4f(1); }"),
  );
  await reloaded();
  expect(await harness.renderColors(family.defaults)).toEqual([RED]);
  expect(harness.reports).toMatchObject([{ message: expect.stringContaining("surface to post") }]);
  saveFile(TINT, "params.tint.grb");
  await reloaded();
  expect(await harness.renderColors(family.defaults)).toEqual([GREEN]);
});

test("rapid edits end on the last version, even if it equals the first", async () => {
  const harness = await openHarness();
  const { family, saveFile } = createShaderFile("", "vec3f(1)");
  await harness.prewarm(family);
  const countBuilds = () => harness.getCallArguments("createRenderPipelineAsync").length;
  const prewarmedCount = countBuilds();
  saveFile("", "vec3f(0.1)");
  // The later edits arrive while the pipeline of this one is compiling.
  while (countBuilds() === prewarmedCount) await setImmediate();
  for (const level of [0.2, 0.3, 0.4, 1]) saveFile("", `vec3f(${level})`);
  await reloaded();
  expect(await harness.renderColors(family.defaults)).toEqual([WHITE]);
});

test("an edit applies when no runtime exists yet", async () => {
  const { family, saveFile } = createShaderFile("", "vec3f()");
  saveFile("", "vec3f(0, 1, 0)");
  await reloaded();
  const harness = await openHarness();
  await harness.prewarm(family);
  expect(await harness.renderColors(family.defaults)).toEqual([GREEN]);
});

test("an edit during a prewarm waits for it, and no pipeline is created after load", async () => {
  const harness = await openHarness();
  const { family, saveFile } = createShaderFile('texture a: data = "white"', "tex_a(in.uv).rgb");
  harness.runtime.onPrewarm(() => [harness.waitForIdle()]);
  const prewarm = harness.prewarm(family);
  saveFile(
    'texture b: data = "black"; texture a: data = "white"',
    "tex_a(in.uv).rgb * vec3f(0, 0, 1)",
  );
  await Promise.all([prewarm, reloaded()]);
  expect(await harness.renderColors(family.defaults)).toEqual([BLUE]);
  expect(harness.runtime.stats).toMatchObject(CLEAN_STATS);
});

test("an edited scene is the same object, with the new list", async () => {
  const { material } = createMaterialFile(createShaderFile("", "vec3f()").family);
  const scene = defineScene("level", { name: "level", uses: [] });
  expect(defineScene("level", { name: "level", uses: [[material]] })).toBe(scene);
  await reloaded();
  expect(scene.uses).toEqual([[material]]);
});

test("a thousand reloads leak no pipeline, texture or memory", async () => {
  const harness = await openHarness();
  const header = 'texture image: data = "white"';
  const { family, saveFile } = createShaderFile(header, "tex_image(in.uv).rgb");
  const material = family.material();
  await harness.prewarm(material);
  const pipelines = [];
  const measureHeapAfterEdits = async (from, to) => {
    for (let edit = from; edit <= to; edit++) {
      saveFile(header, `tex_image(in.uv).rgb * ${edit / 5000}`);
      await reloaded();
      harness.runtime.update();
      pipelines.push(new WeakRef(harness.pass.draw(material).pipeline));
      harness.calls.length = 0;
    }
    await collectGarbage();
    // V8 keeps optimizing the compiler for thousands of edits, so code size is excluded.
    return process.memoryUsage().heapUsed - getHeapCodeStatistics().code_and_metadata_size;
  };
  const before = await measureHeapAfterEdits(1, 200);
  const after = await measureHeapAfterEdits(201, 1000);
  // One module's text alone is over 3 KB.
  expect((after - before) / 800).toBeLessThan(1500);
  expect(pipelines.filter((pipeline) => pipeline.deref())).toHaveLength(1);
  expect(harness.liveResources.size).toBe(2);
  expect(await harness.renderColors(material)).toEqual([[51, 51, 51]]);
  expect(harness.runtime.stats).toMatchObject(CLEAN_STATS);
}, 600_000);
