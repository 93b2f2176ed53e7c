import { describe, expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { bloom, msaa, perspectiveCamera, screenEffects } from "../../renderer/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { defineFamily, registerFamily } from "../../runtime/internal.ts";
import { createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, getWorldPosition, SIZE } from "../renderer/test-view.ts";
import { toSrgb } from "../support/color.ts";
import { compileAndValidate, compileValidShader } from "../support/compile.ts";
import { recordCalls } from "../support/gpu.ts";
import { compileFamily } from "../support/records.ts";
import { createPostShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { AFTER_TONEMAP, createEffect, readFixture } from "./effects.ts";

const expectBytes = (actual, expectedFractions) => {
  const errors = actual.map((byte, channel) =>
    Math.abs(byte - (expectedFractions[channel] ?? expectedFractions) * 255),
  );
  expect(Math.max(...errors), `${actual}`).toBeLessThan(1.6);
};
const createGrayBackground = (level) => ({ background: [level, level, level] });
const createEffectView = (effects, options = {}, nodes = []) =>
  createTestView(nodes, { ...options, use: [screenEffects(effects), ...(options.use ?? [])] });
const countRenderPasses = (view) =>
  recordCalls(() => view.render(), "GPUCommandEncoder.beginRenderPass").beginRenderPass.length;

test("effects run in slot order, then list order, with one render pass each", async () => {
  const effects = [
    createEffect("in.color * 0.5", AFTER_TONEMAP),
    createEffect("in.color + 0.1"),
    createEffect("in.color + 0.2", AFTER_TONEMAP),
    createEffect("in.color * 2"),
  ];
  const { display, view, runtime } = await createEffectView(effects, createGrayBackground(0.2));
  expectBytes((await display())(), toSrgb(0.6) * 0.5 + 0.2);
  expect(countRenderPasses(view)).toBe(2 + 4);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("an empty effect list adds no pass, render target or pipeline", async () => {
  const countResources = async (use) => {
    const { view, runtime } = await createTestView([], { use });
    const { createTexture } = recordCalls(() => view.render(), "GPUDevice.createTexture");
    return [createTexture.length, countRenderPasses(view), runtime.stats.pipelines];
  };
  expect(await countResources([screenEffects()])).toEqual(await countResources([]));
});

test("an effect preserves each pixel's tonemap weight, whatever alpha it returns", async () => {
  const exact = createQuad(createUnlitMaterial("vec3f(0.45)", ["tonemap: off"]), {
    position: [1, 0, 0],
  });
  const options = { ...createGrayBackground(0.45), exposure: 0.5 };
  const getPixel = await (
    await createEffectView([createEffect("in.color * 2")], options, [exact])
  ).display();
  expectBytes(getPixel(24), toSrgb(0.9));
  expectBytes(getPixel(8), toSrgb(0.45));
});

test("each slot gets its own resolution under a render scale, and the frame time", async () => {
  const before = createEffect("vec3f(in.resolution.x / 64, 0, 0)");
  const after = createEffect(
    "vec3f(in.color.r, (in.pixel.x + in.resolution.y) / 64, in.uv.y * in.time)",
    AFTER_TONEMAP,
  );
  const { display } = await createEffectView([before, after], { renderScale: 0.5 });
  expectBytes((await display(4096.5))(3, 20), [toSrgb(16 / 64), 35.5 / 64, (20.5 / SIZE) * 0.5]);
});

test("scene_color is filtered, and clamped to the screen", async () => {
  const ramp = createQuad(createUnlitMaterial("vec3f(in.uv.x * 0.5)"));
  const shift = createEffect("scene_color(in.uv + vec2f(8.5, 0) / in.resolution)");
  const getPixel = await (await createEffectView([shift], {}, [ramp])).display();
  expectBytes(getPixel(2), toSrgb((11 / SIZE) * 0.5));
  expectBytes(getPixel(30), toSrgb((31.5 / SIZE) * 0.5));
});

test.each([
  ["one sample", {}],
  ["MSAA and a render scale", { use: [msaa()], renderScale: 0.5 }],
])("depth is in meters, with %s", async (_, options) => {
  const wall = createQuad(createUnlitMaterial("vec3f(0)"), { position: [-10, 0, -2], scale: 10 });
  const camera = perspectiveCamera({ position: [0, 0, 1], far: 8 });
  const depths = createEffect(
    "vec3f(in.depth, scene_depth(vec2f(-3, 0.5)), scene_depth(vec2f(3, 9))) / 10",
    AFTER_TONEMAP,
  );
  const { display, view } = await createEffectView([depths], { ...options, camera }, [wall]);
  for (const scale of [view.renderScale, 0.25]) {
    view.renderScale = scale;
    const getPixel = await display();
    expectBytes(getPixel(4), [0.3, 0.3, 0.8]);
    expectBytes(getPixel(28), [0.8, 0.3, 0.8]);
  }
});

test("an effect gets the same display color on an sRGB target", async () => {
  const options = { ...createGrayBackground(0.3), format: "rgba8unorm-srgb" };
  const { display } = await createEffectView(
    [createEffect("in.color * 0.5", AFTER_TONEMAP)],
    options,
  );
  expectBytes((await display())(), toSrgb(0.3) * 0.5);
});

test("NaN and infinite channels are written as 0", async () => {
  const nonFiniteEffect = createEffect("vec3f(0.5 / in.time, in.time / in.time, 0.5)");
  expectBytes((await (await createEffectView([nonFiniteEffect])).display(0))(), [
    0,
    0,
    toSrgb(0.5),
  ]);
});

test("params and textures are set as a material's are, and two effects share a pipeline", async () => {
  const header = [AFTER_TONEMAP, "param gain: f32 = 0.1 [0, 1]", 'texture tint: data = "flat"'];
  const family = compileFamily(
    createPostShader("in.color + tex_tint(in.uv).rgb * params.gain", header),
  );
  const [first, second] = [family.material(), family.material({ gain: 0.2, tint: "white" })];
  const effects = screenEffects([second]);
  const { display, runtime } = await createTestView([], { use: [effects] });
  const pipelineCount = runtime.stats.pipelines;
  effects.show([first, second]);
  await runtime.prewarm();
  expectBytes((await display())(), [0.25, 0.25, 0.3]);
  first.set({ gain: 0.6 });
  expectBytes((await display())(), [0.5, 0.5, 0.8]);
  expect(runtime.stats.pipelines).toBe(pipelineCount);
});

test("show() switches to an imported effect without compiling a pipeline", async () => {
  const importedEffect = registerFamily(
    compileFamily(createPostShader("vec3f(0.75)", [AFTER_TONEMAP])),
  );
  const effects = screenEffects();
  const { display, runtime } = await createTestView([], { use: [effects] });
  expectBytes((await display())(), 0);
  effects.show([importedEffect]);
  expectBytes((await display())(), 0.75);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test("a rejected value is reported with the screen effect code, and a mesh rejects an effect", async () => {
  const plain = createEffect("in.color");
  const { reports } = await createEffectView([plain]);
  plain.set({ nope: 1 });
  expect(reports).toMatchObject([{ code: "screen-effects.param-refused" }]);
  for (const candidate of [plain.family, plain])
    expect(() => createQuad(candidate)).toThrow("surface's material");
});

test("an invalid effect list is rejected", () => {
  const plain = createEffect("in.color");
  expect(() => screenEffects(Array(5).fill(plain))).toThrow(/4 screen effects/);
  for (const other of [
    createUnlitMaterial("vec3f(0)"),
    { record: { name: "veil" } },
    "a.wgsl",
    undefined,
  ]) {
    expect(() => screenEffects([other])).toThrow(/is not a screen effect/);
  }
});

test("a non-finite param value throws with its error code", () => {
  const setNaN = () =>
    createEffect("in.color * params.gain", "param gain: f32 = 1").set({ gain: NaN });
  expect(setNaN).toThrow(expect.objectContaining({ code: "screen-effects.param-invalid" }));
});

test("an effect that fails to compile is skipped and reported once, and the others run", async () => {
  const { record } = compileValidShader(createPostShader("in.color"));
  const broken = defineFamily({ ...record, code: [[{ name: "screen", code: "fn (", uses: [] }]] });
  const effects = screenEffects();
  const { display, runtime, reports } = await createTestView([], {
    use: [effects],
    ...createGrayBackground(0.2),
  });
  effects.show([broken, createEffect("in.color * 2")]);
  await runtime.prewarm();
  await display();
  expectBytes((await display())(), toSrgb(0.4));
  expect(reports).toMatchObject([{ code: "render.screen-effect" }]);
});

test("a hot reload swaps the code and the slot, and keeps the values", async () => {
  const compileVersion = (...header) =>
    compileValidShader(createPostShader("vec3f(params.level)", [...header, "param level: f32 = 0"]))
      .record;
  const live = hot.defineFamily("effect", compileVersion()).material({ level: 0.5 });
  const { display, runtime } = await createEffectView([live]);
  expectBytes((await display())(), toSrgb(0.5));
  hot.defineFamily("effect", compileVersion(AFTER_TONEMAP, "param first: f32 = 1"));
  await hot.reloaded();
  expectBytes((await display())(), 0.5);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

describe("bloom", () => {
  test("adds its strength times the light above the threshold, at any radius", async () => {
    const glow = bloom({ strength: 0.25 });
    const { hdr, view } = await createTestView([], { use: [glow], background: [3, 1.5, 0] });
    for (const radius of [0, 0.85, 1]) {
      glow.radius = radius;
      expectNear((await hdr())(), [3.5, 1.75, 0], 0.005);
    }
    view.background = [0.9, 0.9, 0.9];
    expectNear((await hdr())(), 0.9);
    glow.strength = 0;
    expect(countRenderPasses(view)).toBe(2);
  });

  test("blurs a small light symmetrically, conserves its energy, and runs before effects", async () => {
    const brightQuad = createQuad(createUnlitMaterial("vec3f(9, 0, 0)"), { scale: 2 / SIZE });
    const effects = screenEffects();
    const use = [effects, bloom({ strength: 1, radius: 0.9, threshold: 0 })];
    const { hdr, display, runtime } = await createTestView([brightQuad], { use });
    const getPixel = await hdr();
    const total = getPixel.all().reduce((sum, [red]) => sum + red, 0);
    expect(total / 4).toBeCloseTo(9 + 9, 0);
    const falloff = [17, 19, 22, 26].map((column) => getPixel(column, 16)[0]);
    expect(falloff).toEqual(falloff.toSorted((a, b) => b - a));
    expect(falloff[3]).toBeGreaterThan(0);
    expectNear(getPixel(12, 15), getPixel(16, 19));

    effects.show([createEffect("in.color.grb")]);
    await runtime.prewarm();
    expectBytes((await display())(19, 16), [0, toSrgb(falloff[1]), 0]);
  });
});

describe("the fixtures", () => {
  const loadEffect = (name, values) =>
    compileFamily(readFixture(`effects/${name}`)).material(values);

  test.each(["vignette", "posterize", "outline"])(
    "%s is within the web cost limits",
    async (name) => {
      expect(compileShader(readFixture(`effects/${name}`)).diagnostics).toEqual([]);
      await compileAndValidate(readFixture(`effects/${name}`));
    },
  );

  test("vignette darkens the corners", async () => {
    const getPixel = await (
      await createEffectView([loadEffect("vignette", { strength: 0.8 })], createGrayBackground(0.5))
    ).display();
    const ramp = (Math.hypot(...getWorldPosition(2, 4)) / Math.SQRT2 - 0.45) / 0.55;
    expectBytes(getPixel(), toSrgb(0.5));
    expectBytes(getPixel(2, 4), toSrgb(0.5) * (1 - 0.8 * ramp * ramp * (3 - 2 * ramp)));
  });

  test("posterize outputs only its quantization levels", async () => {
    const ramp = createQuad(createUnlitMaterial("vec3f(in.uv.x * in.uv.x * 0.8)"));
    const getPixel = await (
      await createEffectView([loadEffect("posterize", { levels: 4 })], {}, [ramp])
    ).display();
    expect(new Set(getPixel.all().flat())).toEqual(new Set([0, 85, 170, 255]));
  });

  test("outline draws a silhouette edge and ignores a sloped surface", async () => {
    const white = createUnlitMaterial("vec3f(0.5)");
    const slope = createQuad(white, { position: [0, 0, -6], rotation: [-0.9, 0, 0], scale: 40 });
    const nodes = [slope, createQuad(white, { scale: 0.5 })];
    const camera = perspectiveCamera({ position: [0, 0, 2], fov: 53.13 });
    const outline = loadEffect("outline", { ink: [0, 0, 0] });
    const getPixel = await (await createEffectView([outline], { camera }, nodes)).display();
    const outlinePixels = getPixel.all().flatMap(([red], index) => (red < 100 ? [index] : []));
    const getChebyshevRadius = (index) =>
      Math.max(...getWorldPosition(index % SIZE, index >> 5).map(Math.abs));
    expect(new Set(outlinePixels.map(getChebyshevRadius))).toEqual(new Set([15 / SIZE]));
    expect(outlinePixels).toHaveLength(15 * 4);
  });
});

test("the depth of the background equals camera.far exactly", async () => {
  const effect = createEffect("vec3f(f32(in.depth == camera.far))", AFTER_TONEMAP);
  const { display, view } = await createEffectView([effect]);
  for (const far of [30, 100, 1000, 12345, Infinity]) {
    view.camera = perspectiveCamera({ near: 0.1, far });
    expectBytes((await display())(), 1);
  }
});
