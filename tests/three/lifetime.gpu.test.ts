import { DirectionalLight, Group, LOD, PointLight } from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { DIRECTIVES } from "../../format/assemble.ts";
import * as hot from "../../runtime/hot/index.ts";
import {
  createMaterial,
  createMatteMaterial,
  createUnlitMaterial,
} from "../renderer/test-materials.ts";
import { device } from "../renderer/test-view.ts";
import { requestCompatibilityDevice } from "../support/gpu.ts";
import { getNagaError, getTintError } from "../support/oracles.ts";
import { compileRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { uploadTexture } from "../support/uploads.ts";
import { expectNear } from "../support/vectors.ts";
import {
  createQuad,
  createTestScene,
  loggedMessages,
  renderObjects,
  setPosition,
} from "./harness.ts";

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];

test("two slots with the same texture remain separate bindings", async () => {
  const header = ['texture first: data = "white"', 'texture second: data = "white"'];
  const testMaterial = createUnlitMaterial(
    "vec3f(tex_first(in.uv).g, tex_second(in.uv).g, 0)",
    header,
  );
  const { renderHdr, countLatePipelines } = await createTestScene([createQuad(testMaterial)]);
  expectNear((await renderHdr())(), [1, 1, 0]);
  testMaterial.set({ second: uploadTexture(device, 1, RED) });
  expectNear((await renderHdr())(), [1, 0, 0]);
  testMaterial.set({ first: "black", second: uploadTexture(device, 1, GREEN) });
  expectNear((await renderHdr())(), [0, 1, 0]);
  expect(countLatePipelines()).toBe(0);
});

test("array slots, draw textures and textures in vertex() are readable", async () => {
  const header = [
    "bounds: 1",
    'texture layers: array(data) = "white"',
    'drawTexture wear: data = "black"',
  ];
  const color = "vec3f(tex_layers(in.uv, 1).g, f32(tex_layers_layers()), tex_wear_load(vec2i()).g)";
  const vertex =
    "fn vertex(in: VertexInput) -> vec3f { return vec3f(0, tex_wear_lod(in.uv, 0).g, 0); }";
  const testMaterial = createUnlitMaterial(
    color,
    header,
    { values: { layers: ["black", "white", "black"] } },
    vertex,
  );
  const derivedMaterial = testMaterial.withDrawTextures({ wear: uploadTexture(device, 1, GREEN) });
  const pixels = await renderObjects([
    setPosition(createQuad(testMaterial), -1, 0, 0),
    setPosition(createQuad(derivedMaterial), 1, 0, 0),
  ]);
  expectNear([...pixels(4, 24), ...pixels(28, 8), ...pixels(28, 24)], [1, 3, 0, 1, 3, 1, 0, 0, 0]);
});

test("textures and their mips are readable on a device in compatibility mode", async () => {
  const device = await requestCompatibilityDevice();
  onTestFinished(() => device.destroy());
  const header = ['texture layers: array(data) = "white"', 'texture one: data = "flat"'];
  const color =
    "vec3f(tex_layers_lod(in.uv, 9, 0).r, tex_layers_lod(in.uv, 9, 1).r, tex_one(in.uv).b)";
  const testMaterial = createUnlitMaterial(color, header, {
    values: { layers: ["builtin:noise", "white"] },
  });
  const [mean, ...rest] = (await renderObjects([createQuad(testMaterial)], { device }))();
  expect([mean, rest]).toEqual([expect.closeTo(0.5, 1), [1, 1]]);
});

test("a texture that fails to load is reported, and reads the header's default", async () => {
  const values = { face: "data:broken" };
  const testMaterial = createUnlitMaterial(
    "tex_face(in.uv).rgb",
    ['texture face: color = "white"'],
    { values },
  );
  expectNear((await renderObjects([createQuad(testMaterial)]))(), 1);
  expect(loggedMessages.splice(0)).toEqual([expect.stringContaining("render.texture.load-failed")]);
});

test("a hot-reloaded shader or material applies in the next frame, and keeps values set from code", async () => {
  const reloadShader = (header, color, statements) =>
    hot.defineFamily("shader", compileRecord(createUnlitShader(header, color, statements)));
  const family = reloadShader("param red: f32 = 0", "vec3f(params.red, 0, 0)");
  const testMaterial = hot.defineMaterial("paint", family, { name: "paint" });
  const { renderHdr } = await createTestScene([createQuad(testMaterial)]);
  testMaterial.set({ red: 0.5 });
  expectNear((await renderHdr())(), [0.5, 0, 0]);

  reloadShader(
    "blend: blend; param green: f32 = 1; param red: f32 = 0",
    "vec3f(params.red, params.green, 0)",
    "s.opacity = 0.5;",
  );
  await hot.reloaded();
  expectNear((await renderHdr())(), [0.25, 0.5, 0]);

  hot.defineMaterial("paint", family, { name: "paint", values: { green: 4 } });
  await hot.reloaded();
  expectNear((await renderHdr())(), [0.25, 2, 0]);
});

test("a withDrawTextures() material also receives a hot-reloaded shader", async () => {
  const reloadShader = (gain) =>
    hot.defineFamily(
      "derived",
      compileRecord(
        createUnlitShader('drawTexture wear: data = "black"', `tex_wear(in.uv).rgb * ${gain}`),
      ),
      hot.textureSupport,
    );
  const derivedMaterial = reloadShader(1).material().withDrawTextures({ wear: "white" });
  const { renderHdr } = await createTestScene([createQuad(derivedMaterial)]);
  reloadShader(3);
  await hot.reloaded();
  expectNear((await renderHdr())(), 3);
});

test("prewarm() covers shadows and hidden or culled objects, and restores the scene", async () => {
  const createDisplacedMaterial = (amount) =>
    createMaterial(
      ["bounds: 1"],
      `s.roughness = ${amount};`,
      {},
      `fn vertex(in: VertexInput) -> vec3f { return vec3f(${amount}); }`,
    );
  const createShadowCaster = (amount) =>
    createQuad(createDisplacedMaterial(amount), { castShadow: true });
  const far = setPosition(createShadowCaster(0.1), 500, 0, 0);
  const hidden = Object.assign(new Group().add(createShadowCaster(0.2), new PointLight()), {
    visible: false,
  });
  const levels = new LOD()
    .addLevel(createShadowCaster(0.3), 0)
    .addLevel(createShadowCaster(0.4), 50);
  const light = Object.assign(setPosition(new DirectionalLight(), 0, 0, 4), { castShadow: true });
  const floor = setPosition(createQuad(createMatteMaterial(), { receiveShadow: true }), 0, 0, -1);
  const fractions = [];
  const { renderHdr, camera, countLatePipelines } = await createTestScene(
    [far, hidden, levels, light, floor],
    {
      onProgress: ({ fraction }) => fractions.push(fraction),
    },
  );
  expect([far.frustumCulled, hidden.visible, levels.autoUpdate]).toEqual([true, false, true]);
  expect(fractions).toEqual([1, 2, 3, 4, 5, 6].map((done) => done / 6));

  far.position.x = 0;
  hidden.children[1].visible = false;
  hidden.visible = true;
  await renderHdr();
  camera.position.z = 60;
  await renderHdr();
  expect(countLatePipelines()).toBe(0);
  // Verify that the counter works: three.js rebuilds every lit material for a new light.
  hidden.children[1].visible = true;
  await renderHdr();
  expect(countLatePipelines()).toBeGreaterThan(0);
});

test("the uniformity directive does not rely on the one from three.js, which is omitted on Firefox", async () => {
  const header = ['texture face: color = "white"'];
  const testMaterial = createMaterial(
    header,
    "if in.time > 1 { s.emission = tex_face(in.uv).rgb; }",
  );
  const { shaderCodes } = await createTestScene([createQuad(testMaterial)]);
  const code = shaderCodes.find((text) => text.includes("pl_three_surface"));
  const firefoxCode = code.replace("diagnostic( off, derivative_uniformity );", "");
  expect(firefoxCode).not.toBe(code);
  expect([await getTintError(firefoxCode), getNagaError(firefoxCode)]).toEqual([
    undefined,
    undefined,
  ]);
  expect(await getTintError(firefoxCode.replace(DIRECTIVES, ""))).toContain("uniform");
});
