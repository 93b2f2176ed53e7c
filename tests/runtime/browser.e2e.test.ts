// Files, images, canvases and workers, in Chromium. Each scenario runs in the page.

import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { BLUE, GREEN, RED } from "../support/color.ts";
import { createSuiteDirectory } from "../support/directory.ts";
import { createPageOpener, writePage } from "../support/pages.ts";
import { serveDirectory } from "../support/serve.ts";
import type { RuntimeHarness } from "./support/harness.ts";

const CLEAN_STATE = { errors: [], leaked: 0, createdAfterLoad: 0 };

const createRawImage = (width, bytes) =>
  sharp(Buffer.from(bytes), { raw: { width, height: bytes.length / 4 / width, channels: 4 } });
const createSolidImage = (background, width, height = width) =>
  sharp({ create: { width, height, channels: 3, background } });

const IMAGES = {
  "red.png": createSolidImage("#f00", 8).png(),
  "green.webp": createSolidImage("#0f0", 8).webp({ lossless: true }),
  "blue.jpg": createSolidImage("#00f", 8).jpeg({ quality: 100 }),
  "small.png": createSolidImage("#0f0", 2, 3).png(),
  "clear.png": createRawImage(2, [200, 100, 7, 0, 31, 63, 250, 3]).png(),
  "profiled.png": createSolidImage("#f00", 1).withIccProfile("p3").png(),
  "halves.png": createRawImage(1, [0, 0, 0, 255, 255, 255, 255, 255]).png(),
  "wide.png": createSolidImage("#00f", 9000, 1).png(),
  "large.png": createSolidImage("#f00", 2048, 2100)
    .extend({ bottom: 100, background: "#0f0" })
    .png(),
};

const site = createSuiteDirectory();
site.write({ "page.png": "<!doctype html>" });
for (const [name, image] of Object.entries(IMAGES)) await image.toFile(site.path(name));
await writePage(site, join(import.meta.dirname, "support/page.ts"));
const { url, requests } = await serveDirectory(site.root, { registerCleanup: afterAll });
const { page } = await createPageOpener()(url, { isShared: true });

async function runInPage(scenario: (harness: RuntimeHarness) => Promise<unknown>) {
  requests.length = 0;
  const { result, finalState } = await page.evaluate(`testApi.runScenario(${scenario})`);
  expect(finalState).toEqual(CLEAN_STATE);
  return result;
}

test("PNG, WebP and JPEG load in the prewarm, into one array, and share one bind group", async () => {
  const result = await runInPage(async (harness) => {
    const family = testApi.createFamily('texture image: color = "white"', "tex_image(in.uv).rgb");
    const images = ["red.png", "green.webp", "blue.jpg", "red.png", "white"];
    const materials = images.map((image) => family.material({ image }));
    const totals = new Set();
    await harness.runtime.prewarm({ materials, onProgress: ({ total }) => totals.add(total) });
    return {
      colors: await harness.renderColors(...materials),
      groups: new Set(materials.map((material) => harness.pass.draw(material).bindGroup)).size,
      textures: harness.getTextureSizes(),
      totals: [...totals],
      fallbackDraws: harness.runtime.stats.fallbackDraws,
    };
  });
  const blue = [expect.closeTo(0, -0.7), expect.closeTo(0, -0.7), expect.closeTo(255, -0.9)];
  expect(result).toEqual({
    colors: [RED, GREEN, blue, RED, [255, 255, 255]],
    groups: 1,
    textures: ["8x8x4"],
    // Three draw pipelines, two mipmap pipelines, four images, their upload, and the final step.
    totals: [11],
    fallbackDraws: 0,
  });
  expect(requests.filter((name) => name.slice(1) in IMAGES).sort()).toEqual([
    "/blue.jpg",
    "/green.webp",
    "/red.png",
  ]);
});

test("an inlined image loads under a Content Security Policy that blocks its fetch", async () => {
  const policy = "default-src 'self'; img-src 'self' data:";
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  site.write({ "csp.html": `${meta}<script type="module" src="page.js"></script>` });
  const cspPage = await page.context().browser().newPage();
  onTestFinished(() => cspPage.close());
  await cspPage.goto(new URL("csp.html", url).href);
  const image = `data:image/png;base64,${(await IMAGES["red.png"].toBuffer()).toString("base64")}`;
  const { result } = await cspPage.evaluate(
    (t) =>
      testApi.runScenario(async (harness) => {
        const family = testApi.createFamily('texture t: color = "white"', "tex_t(in.uv).rgb");
        const material = family.material({ t });
        await harness.prewarm(material);
        const isFetchBlocked = await fetch(t).then(
          () => false,
          () => true,
        );
        return [await harness.renderColors(material), isFetchBlocked];
      }),
    image,
  );
  expect(result).toEqual([[RED], true]);
});

test("a data texture has the file's exact bytes, for any alpha and color profile", async () => {
  const result = await runInPage(async (harness) => {
    const family = testApi.createFamily(
      'texture t: data = "white"',
      "tex_t_load(vec2i(in.uv * 2)).rgb",
    );
    const materials = ["clear.png", "profiled.png"].map((t) => family.material({ t }));
    await harness.prewarm(...materials);
    const readPixel = await harness.renderFrame(materials);
    return [readPixel(0, 0), readPixel(0, 7), readPixel(1)];
  });
  const stored = await sharp(site.path("profiled.png"), { ignoreIcc: true }).raw().toBuffer();
  expect([...stored]).not.toEqual(RED);
  expect(result).toEqual([[200, 100, 7], [31, 63, 250], [...stored]]);
});

test("color is preserved for any alpha", async () => {
  const colors = await runInPage(async (harness) => {
    const color = "linear_to_srgb(tex_t_lod(vec2f(0.25, 0.5), 0).rgb)";
    const material = testApi.createFamily('texture t: color = "clear.png"', color).defaults;
    await harness.prewarm(material);
    return harness.renderColors(material);
  });
  expect(colors).toEqual([[200, 100, 7].map((byte) => expect.closeTo(byte, -0.5))]);
});

// The files are opaque, because Chromium's video frames are premultiplied, unlike Firefox's.
test("in Firefox, images are uploaded as bytes, including strips and scaled images", async () => {
  await page.evaluate(
    'Object.defineProperty(navigator, "userAgent", { value: "Firefox", configurable: true }), 0',
  );
  onTestFinished(() => page.evaluate("delete navigator.userAgent"));
  const result = await runInPage(async (harness) => {
    const color = "tex_t_load(vec2i(in.uv * vec2f(tex_t_size()) * vec2f(1, 1.05))).rgb";
    const family = testApi.createFamily('texture t: data = "white"', color);
    const materials = ["large.png", "wide.png"].map((t) => family.material({ t }));
    await harness.prewarm(...materials);
    const readPixel = await harness.renderFrame(materials);
    const bitmapCopies = harness.getCallArguments("copyExternalImageToTexture").length;
    return [readPixel(0, 0, 0), readPixel(0, 0, 7), readPixel(1, 0, 0), bitmapCopies];
  });
  expect(result).toEqual([RED, GREEN, BLUE, 0]);
});

test("an ImageData is written as bytes, which Firefox needs, unless it must be converted", async () => {
  const [colors, conversions] = await runInPage(async (harness) => {
    const family = testApi.createFamily('texture t: data = "white"', "tex_t_load(vec2i(0)).rgb");
    const images = [
      new ImageData(new Uint8ClampedArray([200, 100, 7, 0]), 1),
      new ImageData(new Uint8ClampedArray([234, 51, 35, 255]), 1, 1, { colorSpace: "display-p3" }),
    ];
    const materials = images.map((t) => family.material({ t }));
    await harness.prewarm(...materials);
    return [
      await harness.renderColors(...materials),
      harness.getCallArguments("copyExternalImageToTexture").length,
    ];
  });
  expect(colors).toEqual([[200, 100, 7], RED.map((byte) => expect.closeTo(byte, -0.7))]);
  expect(conversions).toBe(1);
});

test("an image is not flipped, and color mipmaps are averaged in linear space", async () => {
  const result = await runInPage(async (harness) => {
    const header = 'texture t: color = "white"; param lod: f32 = 0';
    const family = testApi.createFamily(header, "tex_t_lod(vec2f(0.5, 0.25), params.lod).rgb");
    const materials = [0, 1].map((lod) => family.material({ t: "halves.png", lod }));
    await harness.prewarm(...materials);
    return (await harness.renderColors(...materials)).map(([red]) => red);
  });
  expect(result).toEqual([0, expect.closeTo(127.5, -0.5)]);
});

test("a texture that fails to load uses the header's default, and is reported once", async () => {
  const result = await runInPage(async (harness) => {
    const header = 'texture t: array(color) = "red.png"; param layer: i32 = 0';
    const family = testApi.createFamily(header, "tex_t(in.uv, u32(params.layer)).rgb");
    const t = ["missing.png", "small.png", "page.png", "missing.png"];
    const materials = [0, 1, 2].map((layer) => family.material({ t, layer }));
    const missingDefault = testApi.createFamily(
      'texture t: normal = "gone.png"',
      "tex_t(in.uv).rgb",
    ).defaults;
    await harness.prewarm(...materials, missingDefault);
    return [
      await harness.renderColors(...materials, missingDefault),
      harness.getReportSummaries().sort(),
      harness.getTextureSizes().sort(),
    ];
  });
  expect(result).toEqual([
    [RED, GREEN, RED, [128, 128, 255]],
    ["gone", "missing", "page"].map((name) => `render.texture.load-failed ${name}.png`),
    ["1x1x1", "8x8x4"],
  ]);
});

test("an image that exceeds the device limit is scaled down", async () => {
  const result = await runInPage(async (harness) => {
    const material = testApi.createFamily(
      'texture t: color = "wide.png"',
      "tex_t(in.uv).rgb",
    ).defaults;
    await harness.prewarm(material);
    return [await harness.renderColors(material), harness.getTextureSizes()];
  });
  expect(result).toEqual([[BLUE], ["8192x1x1"]]);
});

test("at most 16 MB is staged before waiting for the queue", async () => {
  const { chunks, colors } = await runInPage(async (harness) => {
    const color = "tex_t_load(vec2i(0, i32(in.uv.y * 2400))).rgb";
    const material = testApi.createFamily('texture t: data = "large.png"', color).defaults;
    await harness.prewarm(material);
    const chunks = [0];
    for (const { name, args } of harness.calls) {
      if (name === "onSubmittedWorkDone") chunks.unshift(0);
      if (name === "copyExternalImageToTexture") chunks[0] += args[2][0] * args[2][1] * 4;
    }
    const readPixel = await harness.renderFrame([material]);
    return { chunks: chunks.filter(Boolean), colors: [readPixel(0, 0, 0), readPixel(0, 0, 7)] };
  });
  expect(chunks).toEqual([2048 * 2200 * 4 - 2 ** 24, 2 ** 24]);
  expect(colors).toEqual([RED, GREEN]);
});

test("a canvas is visible in the next frame, each time it is set", async () => {
  const result = await runInPage(async (harness) => {
    const material = testApi
      .createFamily('texture t: color = "red.png"', "tex_t(in.uv).rgb")
      .material();
    await harness.prewarm(material);
    const canvas = document.createElement("canvas");
    const frames = [];
    const setCanvasColor = async (color) => {
      material.set({ t: testApi.createCanvas(color, 0, canvas) });
      frames.push([
        ...(await harness.renderColors(material)),
        harness.getTextureSizes(),
        harness.runtime.revision,
      ]);
    };
    await setCanvasColor("#0f0");
    await setCanvasColor("#00f");
    canvas.width = 5;
    await setCanvasColor("#f00");
    return frames;
  });
  const revision = result[0][2];
  expect(result).toEqual([
    [GREEN, ["300x150x1"], revision],
    [BLUE, ["300x150x1"], revision],
    [RED, ["5x150x1"], revision + 1],
  ]);
});

test("a texture that is still loading leaves the old one in place, and the last one set wins", async () => {
  const result = await runInPage(async (harness) => {
    const material = testApi
      .createFamily('texture t: color = "red.png"', "tex_t(in.uv).rgb")
      .material();
    await harness.prewarm(material);
    material.set({ t: "wide.png" });
    const before = await harness.renderColors(material);
    material.set({ t: Object.assign(new Image(), { src: "small.png?fresh" }) });
    await harness.prewarm(material);
    return [
      before,
      await harness.renderColors(material),
      harness.getTextureSizes(),
      harness.runtime.stats.fallbackDraws,
    ];
  });
  expect(result).toEqual([[RED], [GREEN], ["2x3x1"], 0]);
});

test("draw textures accept bitmaps, canvases and URLs, and a closed bitmap uses the default", async () => {
  const result = await runInPage(async (harness) => {
    const base = testApi
      .createFamily('drawTexture t: color = "red.png"', "tex_t(in.uv).rgb")
      .material();
    const [bitmap, closed] = [0, 1].map(() => testApi.createCanvas("#0f0").transferToImageBitmap());
    closed.close();
    const sources = [bitmap, testApi.createCanvas("#00f"), "small.png", closed];
    const derivedMaterials = sources.map((t) => base.withDrawTextures({ t }));
    await harness.prewarm(...derivedMaterials);
    return [await harness.renderColors(base, ...derivedMaterials), harness.getReportSummaries()];
  });
  expect(result).toEqual([
    [RED, GREEN, BLUE, GREEN, RED],
    ["render.texture.load-failed ImageBitmap"],
  ]);
});

test("a bitmap or a video frame that is closed after its copy keeps drawing", async () => {
  const result = await runInPage(async (harness) => {
    const header = 'texture t: color = "white"; texture other: color = "black"';
    const family = testApi.createFamily(header, "tex_t(in.uv).rgb * tex_other(in.uv).rgb");
    const sources = [
      testApi.createCanvas("#0f0").transferToImageBitmap(),
      new VideoFrame(testApi.createCanvas("#00f"), { timestamp: 0 }),
    ];
    const materials = sources.map((t) => family.material({ t }));
    await harness.prewarm(...materials);
    for (const source of sources) source.close();
    for (const material of materials) material.set({ other: "white" });
    return [
      await harness.renderColors(...materials, materials[0].clone()),
      harness.getReportSummaries(),
    ];
  });
  expect(result).toEqual([[GREEN, BLUE, GREEN], []]);
});

test("an image that is set again with a different src shows the new file", async () => {
  const result = await runInPage(async (harness) => {
    const image = Object.assign(new Image(), { src: "red.png" });
    await image.decode();
    const material = testApi
      .createFamily('texture t: color = "white"', "tex_t(in.uv).rgb")
      .material();
    material.set({ t: image });
    await harness.prewarm(material);
    material.set({ t: Object.assign(image, { src: "green.webp?again" }) });
    await harness.prewarm(material);
    return [await harness.renderColors(material), harness.getTextureSizes()];
  });
  expect(result).toEqual([[GREEN], ["8x8x1"]]);
});

test("texture loading and drawing work in a worker", async () => {
  const scenario = async (harness: RuntimeHarness) => {
    const family = testApi.createFamily('texture t: color = "red.png"', "tex_t(in.uv).rgb");
    const materials = [family.material(), family.material({ t: testApi.createCanvas("#00f") })];
    await harness.prewarm(...materials);
    return harness.renderColors(...materials);
  };
  site.write({
    "worker.js": `import "./page.js"; testApi.runScenario(${scenario}).then(postMessage);`,
  });
  const response = await page.evaluate(
    () =>
      new Promise((resolve) => {
        new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => resolve(data);
      }),
  );
  expect(response).toEqual({ result: [RED, BLUE], finalState: CLEAN_STATE });
});
