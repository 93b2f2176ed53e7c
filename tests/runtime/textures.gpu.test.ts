// Built-ins and GPU textures. Files, images and canvases need a browser: see browser.e2e.test.ts.

import { expect, test } from "vitest";
import { getBuiltinTexels } from "../../format/builtin-textures.ts";
import { packLayerRanges } from "../../runtime/textures/packing.ts";
import { BLACK, BLUE, GREEN, RED, WHITE } from "../support/color.ts";
import { compileFamily } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { uploadTexture } from "../support/uploads.ts";
import { collectGarbage, openHarness } from "./support/node.ts";

const singleTextureFamily = compileFamily(
  createUnlitShader('texture image: data = "white"', "tex_image(in.uv).rgb"),
  "plain",
);
const arrayTextureFamily = compileFamily(
  createUnlitShader(
    'texture stack: array(data) = "white"; param layer: i32 = 0',
    "tex_stack(in.uv, u32(params.layer)).rgb",
  ),
);
const drawTextureFamily = compileFamily(
  createUnlitShader(
    'drawTexture mask: data = "white"; texture base: data = "white"; param gain: f32 = 1',
    "tex_mask(in.uv).rgb * tex_base(in.uv).rgb * params.gain",
  ),
  "drawn",
);
const createSolidTexture = (harness, color) => uploadTexture(harness.device, 1, [...color, 255]);

test("built-in textures draw immediately in materials created after load", async () => {
  const harness = await openHarness();
  await harness.prewarm(singleTextureFamily);
  const materials = ["white", "black", "flat"].map((image) =>
    singleTextureFamily.material({ image }),
  );
  expect(await harness.renderColors(...materials)).toEqual([WHITE, BLACK, [128, 128, 255]]);
  expect(harness.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("a color slot decodes sRGB", async () => {
  const harness = await openHarness();
  const color = compileFamily(
    createUnlitShader('texture image: color = "flat"', "tex_image(in.uv).rgb"),
  );
  await harness.prewarm(color);
  expect(await harness.renderColors(color.defaults)).toEqual([[55, 55, 255]]);
});

test("the noise texture is uploaded exactly, and its last mip level is its mean", async () => {
  const harness = await openHarness();
  const header = 'texture noise: data = "builtin:noise"';
  const exact = compileFamily(
    createUnlitShader(header, "tex_noise_load(vec2i(in.uv * 8) + vec2i(40, 3)).rgb"),
  );
  const blurred = compileFamily(createUnlitShader(header, "tex_noise_lod(in.uv, 20).rgb"));
  await harness.prewarm(exact, blurred);
  const readPixel = await harness.renderFrame([exact.defaults, blurred.defaults]);
  const { size, bytes } = getBuiltinTexels("builtin:noise");
  const start = (5 * size + 47) * 4;
  expect(readPixel(0, 7, 2)).toEqual([...bytes.subarray(start, start + 3)]);
  readPixel(1).forEach((level, channel) => {
    const values = bytes.filter((_, index) => index % 4 === channel);
    expect(Math.abs(level - values.reduce((sum, x) => sum + x) / values.length)).toBeLessThan(2);
  });
  expect(harness.getTextureSizes()).toEqual(["128x128x1"]);
});

test("the noise tiles, and its channels are independent", () => {
  const { size, bytes } = getBuiltinTexels("builtin:noise");
  const getTexel = (x, y, channel) => bytes[(y * size + x) * 4 + channel];
  const line = Array.from({ length: size }, (_, index) => index);
  const channels = [0, 1, 2, 3].map((c) =>
    line.flatMap((y) => line.map((x) => getTexel(x, y, c) - 128)),
  );
  const computeDotProduct = (first, second) =>
    first.reduce((sum, x, index) => sum + x * second[index], 0);
  channels.forEach((values, c) => {
    const seams = line.flatMap((i) => [
      getTexel(0, i, c) - getTexel(size - 1, i, c),
      getTexel(i, 0, c) - getTexel(i, size - 1, c),
    ]);
    expect(Math.max(...seams.map(Math.abs))).toBeLessThan(20);
    expect(Math.max(...values) - Math.min(...values)).toBeGreaterThan(200);
    for (const second of channels.slice(c + 1)) {
      const correlation =
        computeDotProduct(values, second) /
        Math.sqrt(computeDotProduct(values, values) * computeDotProduct(second, second));
      expect(Math.abs(correlation)).toBeLessThan(0.3);
    }
  });
});

test("layers are resampled to the first layer's size, and an out-of-range index reads the last", async () => {
  const harness = await openHarness();
  await harness.prewarm(arrayTextureFamily);
  const stack = [
    uploadTexture(
      harness.device,
      4,
      Array(8)
        .fill([...RED, 255])
        .flat(),
    ),
    "black",
    createSolidTexture(harness, BLUE),
  ];
  const materials = [0, 1, 2, 9].map((layer) => arrayTextureFamily.material({ stack, layer }));
  expect(await harness.renderColors(...materials)).toEqual([RED, BLACK, BLUE, BLUE]);
  expect(harness.getTextureSizes()).toEqual(["1x1x1", "4x2x3"]);
});

test("six array slots of 64 layers and two draw slots fit WebGPU's default limits", async () => {
  const harness = await openHarness();
  const names = [..."abcdef"];
  const slots = names.map((name) => `texture ${name}: array(data) = "black"`);
  const header = ['drawTexture g: data = "white"', ...slots, 'drawTexture h: data = "flat"'];
  const reads = names.map((name, index) => `tex_${name}(in.uv, ${58 + index}).rgb`);
  const family = compileFamily(
    createUnlitShader(
      header.join(";"),
      [...reads, "tex_g(in.uv).rgb", "tex_h(in.uv).rgb"].join("*"),
    ),
  );
  const createLayers = (index) =>
    Array(64)
      .fill("black")
      .with(58 + index, "white");
  const material = family.material(
    Object.fromEntries(names.map((name, i) => [name, createLayers(i)])),
  );
  await harness.prewarm(material);
  expect(await harness.renderColors(material)).toEqual([[128, 128, 255]]);
  expect(harness.getTextureSizes().sort()).toEqual(["1x1x1", "1x1x1", "1x1x128", "1x1x256"]);
});

test("the layer count is correct in a shader that samples nothing", async () => {
  const harness = await openHarness();
  const color = "vec3f(f32(tex_stack_layers()) / 255)";
  const counted = compileFamily(
    createUnlitShader('texture stack: array(data) = "white"', color),
  ).material();
  await harness.prewarm(counted);
  counted.set({ stack: ["white", "black", "flat"] });
  expect(await harness.renderColors(counted)).toEqual([[3, 3, 3]]);
});

test("a GPUTexture is bound directly, and is never copied or destroyed", async () => {
  const harness = await openHarness();
  const material = singleTextureFamily.material();
  await harness.prewarm(singleTextureFamily, material);
  const texture = createSolidTexture(harness, RED);
  material.set({ image: texture });
  expect(await harness.renderColors(material, singleTextureFamily.defaults)).toEqual([RED, WHITE]);
  harness.device.queue.writeTexture({ texture }, Uint8Array.of(...GREEN, 255), {}, [1, 1]);
  expect(await harness.renderColors(material)).toEqual([GREEN]);
  harness.runtime.dispose();
  expect([...harness.liveResources]).toEqual([texture]);
});

test("a GPUTexture that cannot be sampled is rejected", async () => {
  const harness = await openHarness();
  const usage = GPUTextureUsage.TEXTURE_BINDING;
  singleTextureFamily.material({
    image: harness.device.createTexture({ size: [1], format: "r32uint", usage }),
  });
  expect(harness.getReportSummaries()).toEqual(["render.param.refused plain.image"]);
});

test("materials with draw textures share a param block, and reflect changes to their base", async () => {
  const harness = await openHarness();
  const base = drawTextureFamily.material();
  await harness.prewarm(base);
  const yellow = createSolidTexture(harness, [255, 255, 0]);
  const [first, second] = [yellow, createSolidTexture(harness, BLUE)].map((mask) =>
    base.withDrawTextures({ mask }),
  );
  expect(base.withDrawTextures({ mask: yellow })).toBe(first);
  expect(await harness.renderColors(base, first, second)).toEqual([WHITE, [255, 255, 0], BLUE]);
  expect(harness.pass.draw(first).row).toBe(harness.pass.draw(base).row);

  base.set({ gain: 0.2, base: createSolidTexture(harness, [0, 255, 255]) });
  expect(await harness.renderColors(first, second)).toEqual([
    [0, 51, 0],
    [0, 0, 51],
  ]);
  expect(base.withDrawTextures({ base: yellow })).toBe(base);
  expect(harness.getReportSummaries()).toEqual(["render.param.refused drawn.base"]);
  expect(harness.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("a texture is freed when its last material is disposed or garbage collected", async () => {
  const harness = await openHarness();
  const [first, second] = [0, 1].map(() =>
    singleTextureFamily.material({ image: "builtin:noise" }),
  );
  await harness.prewarm(first, second);
  const updateAndGetTextures = () => {
    harness.runtime.update();
    return harness.getTextureSizes();
  };
  first.dispose();
  expect(updateAndGetTextures()).toEqual(["128x128x1"]);
  second.dispose();
  expect(updateAndGetTextures()).toEqual([]);

  harness.pass.draw(singleTextureFamily.material({ image: "builtin:noise" }));
  expect(updateAndGetTextures()).toEqual(["128x128x1"]);
  await collectGarbage();
  expect(updateAndGetTextures()).toEqual([]);
});

test("packing keeps ranges contiguous within the layer limit, and adds a solid color to its slot's array", () => {
  const createRange = (slot, ...layers) => ({
    layers,
    format: "rgba8unorm",
    slots: new Set([slot]),
  });
  const sizes = new Map([
    [createRange("a", "white"), [1, 1]],
    [createRange("b", "white"), [1, 1]],
    [createRange("c", "white"), [1, 1]],
    [createRange("a", "1", "2"), [8, 8]],
    [createRange("b", "3", "4", "5"), [8, 8]],
    [createRange("b", "6"), [8, 4]],
  ]);
  const summaries = packLayerRanges(sizes, 4).map(({ size, layerCount, firstLayers }) => [
    `${size.join("x")}x${layerCount}`,
    ...[...firstLayers].map(([{ layers }, first]) => `${layers}@${first}`),
  ]);
  expect(summaries).toEqual([
    ["8x8x3", "1,2@0", "white@2"],
    ["8x8x4", "3,4,5@0", "white@3"],
    ["8x4x1", "6@0"],
    ["1x1x1", "white@0"],
  ]);
});
