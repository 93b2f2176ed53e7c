import { afterEach, expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { emitter, mesh, particles, plane, screenEffects, shadows } from "../../renderer/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { loadPack, setGlobals } from "../../runtime/index.ts";
import { defineMaterial, particlesMesh } from "../../runtime/internal.ts";
import { registry } from "../../runtime/registry.ts";
import {
  createFamily,
  createMaterial,
  createMatteMaterial,
  createQuad,
  createUnlitMaterial,
} from "../renderer/test-materials.ts";
import { createTestView, NO_LIGHT } from "../renderer/test-view.ts";
import { createTestDirectory } from "../support/directory.ts";
import { recordCalls } from "../support/gpu.ts";
import { compileFamily, compileRecord } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createPostShader, createUnlitShader, createVertexFunction } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";

afterEach(() => {
  registry.globals = registry.globalValues = undefined;
});

const createHalves = (left, right) => [
  createQuad(left, { position: [-1, 0, 0] }),
  createQuad(right, { position: [1, 0, 0] }),
];

test("one value reaches every shader in every runtime", async () => {
  const first = createUnlitMaterial("globals.tint * globals.level", [
    "global level: f32 = 0.5",
    "global tint: color = (1, 2, 4)",
  ]);
  const second = createUnlitMaterial("globals.tint * params.gain * tex_map(in.uv).r", [
    "param gain: f32 = 2",
    'texture map: data = "white"',
    "global tint: color = (1, 2, 4)",
  ]);
  const views = [
    await createTestView(createHalves(first, second)),
    await createTestView(createHalves(first, second)),
  ];
  const readHalves = async ({ hdr }) => {
    const getPixel = await hdr();
    return [...getPixel(8), ...getPixel(24)];
  };
  expect(await readHalves(views[0])).toEqual([0.5, 1, 2, 2, 4, 8]);
  setGlobals({ level: 3, tint: "#f0f" });
  for (const view of views) expect(await readHalves(view)).toEqual([3, 0, 3, 2, 0, 2]);
});

test("setGlobals() is one buffer write for any number of materials", async () => {
  const header = ["global a: f32 = 0", "global big: array<vec4f, 500>", "global b: f32 = 0"];
  const material = createUnlitMaterial("vec3f(globals.a, globals.b, 0)", header);
  const quads = Array.from({ length: 500 }, () => createQuad(material.clone()));
  const { hdr, runtime } = await createTestView(quads);
  await hdr();
  await hdr();
  const { revision } = runtime;
  const { writeBuffer } = recordCalls(() => {
    setGlobals({ a: 1, b: 2 });
    runtime.update();
  }, "GPUQueue.writeBuffer");
  expect([writeBuffer.length, runtime.revision]).toEqual([1, revision]);
  expect((await hdr())()).toEqual([1, 2, 0]);
});

test("large arrays are indexed by pixel, beyond the first page too", async () => {
  const createLookup = (name: string) =>
    createUnlitMaterial(`vec3f(globals.${name}[i32(in.screenUv.x * 32) * 130], 0, 0)`, [
      `global ${name}: array<f32, 4000>`,
    ]);
  const { hdr } = await createTestView(createHalves(createLookup("a"), createLookup("b")));
  expect((await hdr())(8)).toEqual([0, 0, 0]);
  const ramp = Float32Array.from({ length: 4000 }, (_, index) => Math.floor(index / 10));
  setGlobals({ a: ramp, b: ramp.map((value) => value + 1) });
  const getPixel = await hdr();
  expect([3, 20, 31].map((column) => getPixel(column)[0])).toEqual([39, 261, 400]);
});

test("vertex() and screen effects read globals", async () => {
  const header = ["bounds: 4", "global shift: f32 = 0"];
  const vertex = createVertexFunction("vec3f(globals.shift, 0, 0)");
  const quad = createQuad(createUnlitMaterial("vec3f(1)", header, {}, vertex));
  const effect = compileFamily(
    createPostShader("vec3f(in.color.r, globals.shift, 0)", ["slot: afterTonemap", header[1]]),
  ).material();
  const { hdr, display } = await createTestView([quad], { use: [screenEffects([effect])] });
  setGlobals({ shift: 1 });
  const getPixel = await hdr();
  expect([getPixel(8)[0], getPixel(24)[0]]).toEqual([0, 1]);
  expect((await display())(8)).toEqual([0, 255, 0]);
});

test("a value that is set before its shader loads is kept, and validated then", async () => {
  const { hdr, view, runtime, reports } = await createTestView([]);
  const early = [1, 2];
  setGlobals({ early, invalid: 7 });
  early[0] = 9;
  expect(reports).toEqual([]);
  const header = ["global early: vec2f = (0, 0)", "global invalid: f32 = 0.5 [0, 1]"];
  view.root.add(createQuad(createUnlitMaterial("vec3f(globals.early, globals.invalid)", header)));
  await runtime.prewarm();
  expect((await hdr())()).toEqual([1, 2, 0.5]);
  expect(reports).toMatchObject([{ code: "render.param.refused", subject: "globals.invalid" }]);
});

test("an invalid value rejects the whole call", async () => {
  const header = ["global a: f32 = 0.5 [0, 1]", "global b: i32 = 1"];
  const quad = createQuad(createUnlitMaterial("vec3f(globals.a, f32(globals.b), 0)", header));
  const { hdr, reports } = await createTestView([quad]);
  setGlobals({ b: 2, a: 2 });
  setGlobals({ a: 1, b: 0.5 });
  expect(() => setGlobals({ b: 3, a: Number.NaN })).toThrow("globals.a must be finite");
  expect(reports.map(({ subject }) => subject)).toEqual(["globals.a", "globals.b"]);
  expect((await hdr())()).toEqual([0.5, 1, 0]);
});

test("separately built shaders that disagree are reported, and keep their own types", async () => {
  const { hdr, view, runtime, reports } = await createTestView([]);
  const rain = compileFamily(createUnlitShader("global a: f32 = 2", "vec3f(globals.a)"), "rain");
  const snow = compileFamily(createUnlitShader("global a: vec3f = (3, 4, 5)", "globals.a"), "snow");
  view.root.add(...createHalves(rain.material(), snow.material()));
  await runtime.prewarm();
  expect(reports).toMatchObject([{ code: "render.global.conflict", subject: "globals.a" }]);
  expect(reports[0].message).toMatch(/"rain" .* f32 = 2, but "snow" .* vec3f = \(3, 4, 5\)/);
  setGlobals({ a: [6, 7, 8] });
  const getPixel = await hdr();
  expect([...getPixel(8), ...getPixel(24)]).toEqual([2, 2, 2, 6, 7, 8]);
});

test("a hot reload keeps the values that were set, and applies new defaults", async () => {
  const saveShader = (header: string) =>
    hot.defineFamily(
      "globals",
      hot.declareGlobals(
        compileRecord(createUnlitShader(header, "vec3f(globals.a, globals.b, 0)")),
      ),
    );
  const material = saveShader("global a: f32 = 0; global b: f32 = 1").material();
  const { hdr, reports } = await createTestView([createQuad(material)]);
  setGlobals({ a: 3 });
  await hdr();
  saveShader("param first: f32 = 0; global b: f32 = 2; global a: f32 = 1 [0, 4]");
  await hot.reloaded();
  expect((await hdr())()).toEqual([3, 2, 0]);
  expect(reports).toEqual([]);
});

test("a shadow follows globals and instance vectors", async () => {
  const material = createMaterial(
    [
      "bounds: 2",
      "global lift: f32 = 0",
      "instance a: color = #000",
      "instance axis: vec3f = (0, 0, 0)",
    ],
    "",
    {},
    createVertexFunction("instance.axis * globals.lift"),
  );
  // The sun is at 45 degrees, so the caster shadows the quad's center until it is lifted.
  const caster = mesh(plane(), material, { position: [2, 0, 2], instance: { axis: [0, 1, 0] } });
  const { hdr } = await createTestView([createQuad(createMatteMaterial()), caster], {
    ...NO_LIGHT,
    sun: { direction: [1, 0, 1], intensity: Math.SQRT2 },
    use: [shadows({ size: 256, distance: 10 })],
  });
  const readTopAndCenter = async () => {
    const getPixel = await hdr();
    return [getPixel(16, 2)[0], getPixel(16, 16)[0]];
  };
  expectNear(await readTopAndCenter(), [1, 0]);
  setGlobals({ lift: 1 });
  expectNear(await readTopAndCenter(), [0, 1]);
});

test("particles read globals and instance vectors", async () => {
  const family = createFamily(
    [
      "model: unlit",
      "blend: add",
      "global gain: f32 = 1",
      "instance a: color = #000",
      "instance b: color = #000",
    ],
    "s.emission = instance.b * globals.gain;",
  );
  const material = defineMaterial(family, { name: "sprite" }, [particlesMesh]);
  const node = emitter({
    material,
    start: 0,
    bursts: [{ count: 1 }],
    velocity: [0, 0, 0],
    size: 2,
  });
  const { hdr } = await createTestView([node], { use: [particles()] });
  node.set({ b: [1, 2, 3] });
  setGlobals({ gain: 2 });
  expectNear((await hdr(0.1))(), [2, 4, 6]);
});

test("a pack's shader gets the value that was set before it loaded", async () => {
  const directory = createTestDirectory({
    "a.shader.wgsl": createUnlitShader(
      "param stops: array<color, 2>; global table: array<vec3f, 2>",
      "params.stops[1] + globals.table[1]",
    ),
    "a.material.json": { shader: "a.shader.wgsl", params: { stops: ["#000", "#00f"] } },
  });
  await exportPack(await openProject(directory.root, { cache: false }), directory.root);
  const { url } = await serveDirectory(directory.root);
  setGlobals({ table: Float32Array.of(0, 0, 0, 2, 3, 0) });
  const material = (await loadPack(`${url}/shader-pack`)).material("a.material.json");
  expect((await (await createTestView([createQuad(material)])).hdr())()).toEqual([2, 3, 1]);
});

test("a pack conflicts only with packs that are still loaded", async () => {
  const loadShaderPack = async (declaration: string) => {
    const directory = createTestDirectory({
      "a.shader.wgsl": createUnlitShader(`global level: ${declaration}`, "vec3f(globals.level)"),
    });
    await exportPack(await openProject(directory.root, { cache: false }), directory.root);
    return loadPack(`${(await serveDirectory(directory.root)).url}/shader-pack`);
  };
  const { hdr, view, runtime, reports } = await createTestView([]);
  const firstPacks = [await loadShaderPack("f32 = 1"), await loadShaderPack("f32 = 1")];
  for (const pack of firstPacks) pack.dispose();
  // No declaration remains, so the value is kept for the next one.
  setGlobals({ level: [1, 2, 3] });
  const retainedPack = await loadShaderPack("vec3f = (0, 0, 0)");
  view.root.add(createQuad(retainedPack.family("a.shader.wgsl").material()));
  await runtime.prewarm();
  expect((await hdr())()).toEqual([1, 2, 3]);
  expect(reports).toEqual([]);

  (await loadShaderPack("vec3f = (0, 0, 0)")).dispose();
  (await loadShaderPack("vec3f = (1, 1, 1)")).dispose();
  retainedPack.dispose();
  expect(reports).toMatchObject([{ code: "render.global.conflict", subject: "globals.level" }]);
});
