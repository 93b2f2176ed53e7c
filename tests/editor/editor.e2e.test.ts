import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { assemble, compileShader } from "../../compiler/index.ts";
import { waitForState } from "../playground/page-driver.ts";
import { servePlayground } from "../playground/site.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createColorShader, createPostShader } from "../support/shaders.ts";

const site = await servePlayground();

const GLOW = createColorShader(
  "params.tint * params.gain",
  "//! param tint: color = #ff0000",
  "//! param gain: f32 = 0.5 [0, 0.5] // How bright.",
);

const createFragment = (shaderDocument: object) =>
  `#${deflateSync(JSON.stringify(shaderDocument)).toString("base64url")}`;
const pollValue = <Value>(readValue: () => Value) => expect.poll(readValue, { timeout: 60_000 });

/** Reduced motion pauses the clock at the start. Fails the test on any warning or GPU error. */
async function openEditor(fragment: string, { width = 780, initScript = () => {} } = {}) {
  const viewport = { width, height: 560 };
  const { page, errors } = await site.openPage(`editor/${fragment}`, {
    viewport,
    reducedMotion: "reduce",
    prepare: (page) => page.addInitScript(initScript),
  });
  onTestFinished(async () => {
    expect([...errors, ...(await page.evaluate<string[]>("recording.errors"))]).toEqual([]);
  });
  return page;
}

/** Returns the names of the channels above 120 in the preview's center pixel, or "dark". */
async function readCenterColor(page: Page) {
  const { x, y, width, height } = await page.locator("#viewport").boundingBox();
  const clip = { x: x + width / 2, y: y + height / 2, width: 1, height: 1 };
  const pixel = await sharp(await page.screenshot({ clip }))
    .raw()
    .toBuffer();
  return ["red", "green", "blue"].filter((_, channel) => pixel[channel] > 120).join() || "dark";
}

const expectCenterColor = (page: Page) => pollValue(() => readCenterColor(page));
const expectText = (page: Page, selector: string) => pollValue(() => page.textContent(selector));
const readCode = async (page: Page, pane = "#code") =>
  (await page.locator(`${pane} .cm-line`).allTextContents()).join("\n");

async function replaceCode(page: Page, code: string) {
  await page.getByLabel("Shader code").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(code);
}

/** Moves the cursor to just before the `;` of the color assignment. */
async function moveCursorToColor(page: Page) {
  await page.getByLabel("Shader code").focus();
  for (const key of ["Control+End", "ArrowUp", "ArrowUp", "ArrowUp", "End", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
}

test("an error is underlined and keeps the last preview; a fix and controls update it", async () => {
  const page = await openEditor(createFragment({ code: GLOW }));
  await expectCenterColor(page).toBe("red");

  await moveCursorToColor(page);
  await page.keyboard.type(" + vec3f(0, params.gainn, 0)");
  await expectText(page, ".cm-lintRange-error").toBe("gainn");
  await page.hover(".cm-lintRange-error");
  await expectText(page, ".cm-tooltip-lint").toContain("did you mean gain?");
  expect(await page.isVisible("#stale")).toBe(true);
  expect(await readCenterColor(page)).toBe("red");

  await page.click("#diagnostics button");
  await page.keyboard.type("gain");
  await expectText(page, "#diagnostic-summary").toBe("No problems");
  expect(await page.locator(".cm-lintRange").count()).toBe(0);
  await expectCenterColor(page).toBe("red,green");

  await page.getByRole("slider", { name: "gain" }).press("Home");
  await expectCenterColor(page).toBe("dark");
  await page.getByRole("slider", { name: "gain" }).press("End");
  await page.getByLabel("tint").fill("#0000ff");
  await expectCenterColor(page).toBe("green,blue");

  // An edited default replaces the color picker's override.
  await replaceCode(page, GLOW.replace("#ff0000", "#00ff00"));
  await expectCenterColor(page).toBe("green");
  expect(await page.getByLabel("tint").inputValue()).toBe("#00ff00");
});

test("a share link and the downloaded files contain the code and the values", async () => {
  const code = GLOW.replace("How bright.", "Éclat 🔥 <img src=x>");
  const page = await openEditor(createFragment({ code, name: "glow" }));
  await page.getByLabel("tint").fill("#0000ff");
  await page.getByRole("radio", { name: "cube" }).check();
  await page.getByLabel("Double-sided").check();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Share" }).click();
  await expectText(page, "#toast").toContain("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const sharedPage = await openEditor(new URL(link).hash);
  await expectCenterColor(sharedPage).toBe("blue");
  expect(await readCode(sharedPage)).toBe(code);
  expect(await sharedPage.textContent("#controls small")).toBe("Éclat 🔥 <img src=x>");
  expect(await sharedPage.getByRole("radio", { name: "cube" }).isChecked()).toBe(true);

  const directory = createTestDirectory();
  for (const name of ["Download the shader", "Download the material"]) {
    const downloadEvent = sharedPage.waitForEvent("download");
    await sharedPage.getByRole("button", { name }).click();
    const download = await downloadEvent;
    directory.write({ [download.suggestedFilename()]: readFileSync(await download.path()) });
  }
  expect(directory.read("glow.shader.wgsl")).toBe(code);
  expect(JSON.parse(directory.read("glow.material.json"))).toEqual({
    shader: "./glow.shader.wgsl",
    params: { tint: "#0000ff" },
    doubleSided: true,
  });
  expect(await directory.diagnose("glow.material.json")).toEqual([]);
});

test("time, textures and instance params reach the shader; a paused preview is idle", async () => {
  const header = ['//! texture map: color = "black"', "//! instance lit: f32 = 0 [0, 0.5]"];
  const code = createColorShader(
    "vec3f(in.time / 120, tex_map(in.uv).g / 2, instance.lit)",
    ...header,
  );
  const page = await openEditor(createFragment({ code }));
  await waitForState(page, "playing");
  expect(await readCenterColor(page)).toBe("dark");
  await page.getByLabel("Time in seconds").press("End");
  await expectCenterColor(page).toBe("red");
  await page.getByLabel("map").selectOption("white");
  await expectCenterColor(page).toBe("red,green");
  await page.getByRole("slider", { name: "lit" }).press("End");
  await expectCenterColor(page).toBe("red,green,blue");

  const getFrameCount = () => page.evaluate<number>("recording.frames");
  const pausedFrameCount = await getFrameCount();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
  });
  expect(await getFrameCount()).toBe(pausedFrameCount);
  await page.getByRole("button", { name: "Play" }).click();
  await pollValue(getFrameCount).toBeGreaterThan(pausedFrameCount + 3);
});

test("a post shader is not previewed, and the preview resumes with a surface shader", async () => {
  const page = await openEditor(createFragment({ code: createPostShader("in.color") }));
  await expectText(page, "#preview-status").toContain("Only surface shaders");
  await replaceCode(page, GLOW);
  await expectCenterColor(page).toBe("red");
});

test("the arrow keys orbit the camera", async () => {
  const code = createColorShader("select(vec3f(0.5, 0, 0), vec3f(0, 0, 0.5), in.normal.x < 0)");
  const page = await openEditor(createFragment({ code }));
  await expectCenterColor(page).toBe("red");
  for (let step = 0; step < 5; step++) await page.press("#viewport canvas", "ArrowRight");
  await expectCenterColor(page).toBe("blue");
});

test("edits leak no pipelines or shader modules", async () => {
  const initScript = () => {
    const objectRefs = [];
    Object.assign(window, { objectRefs });
    for (const name of ["createShaderModule", "createRenderPipelineAsync"]) {
      const original = GPUDevice.prototype[name];
      GPUDevice.prototype[name] = function (descriptor) {
        const result = original.call(this, descriptor);
        Promise.resolve(result).then((object) => objectRefs.push(new WeakRef(object)));
        return result;
      };
    }
  };
  const page = await openEditor(createFragment({ code: createColorShader("vec3f(0.5, 0, 0)") }), {
    initScript,
  });
  const session = await page.context().newCDPSession(page);
  const countLiveObjects = async () => {
    await session.send("HeapProfiler.collectGarbage");
    return page.evaluate<number>("objectRefs.filter((reference) => reference.deref()).length");
  };
  await expectCenterColor(page).toBe("red");
  const initialCount = await countLiveObjects();
  for (let edit = 1; edit <= 6; edit++) {
    await replaceCode(
      page,
      createColorShader(`vec3f(0, 0.5${edit}, 0).${edit % 2 ? "xyz" : "xzy"}`),
    );
    await expectCenterColor(page).toBe(edit % 2 ? "green" : "blue");
  }
  expect(await page.evaluate("objectRefs.length")).toBeGreaterThanOrEqual(initialCount + 12);
  await pollValue(countLiveObjects).toBeLessThanOrEqual(initialCount);
});

test("the examples dialog renders thumbnails, and Back restores the previous document", async () => {
  const page = await openEditor(createFragment({ code: GLOW }));
  await waitForState(page, "playing");
  await page.getByRole("button", { name: "Examples" }).press("Enter");
  const readFirstThumbnail = () =>
    page.$eval("#example-list canvas", (canvas) => canvas.toDataURL().split(",")[1]);
  const readMaxRed = async () =>
    (await sharp(Buffer.from(await readFirstThumbnail(), "base64")).stats()).channels[0].max;
  await pollValue(readMaxRed).toBeGreaterThan(150);

  await page.getByRole("button", { name: /^toon/ }).click();
  await pollValue(() => readCode(page)).toContain("model: stylized");
  expect(await page.getByLabel("File name").inputValue()).toBe("toon");
  await page.goBack();
  await pollValue(() => readCode(page)).toBe(GLOW);
  await expectCenterColor(page).toBe("red");
});

test("the examples dialog still opens an example after device loss", async () => {
  const page = await openEditor(createFragment({ code: GLOW }));
  await waitForState(page, "playing");
  await page.evaluate("recording.device.destroy()");
  await waitForState(page, "lost");
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: /^toon/ }).click();
  await pollValue(() => readCode(page)).toContain("model: stylized");
});

const disableWebGpu = () => Object.defineProperty(navigator, "gpu", { value: undefined });

test("without WebGPU, shows a message; completion, hover, cost and generated WGSL work", async () => {
  const page = await openEditor(createFragment({ code: GLOW }), { initScript: disableWebGpu });
  await expectText(page, "#preview-status").toContain("WebGPU is unsupported");

  await moveCursorToColor(page);
  await page.keyboard.type(" * in.instanceR");
  await expectText(page, "[aria-selected] .cm-completionLabel").toBe("instanceRandom");
  await expectText(page, ".cm-completionInfo").toContain("constant per entity");
  await page.click(".cm-completionLabel");
  await page.keyboard.type(" * params.gain");
  await page.keyboard.press("Escape");
  await page.keyboard.press("F1");
  await expectText(page, ".cm-tooltip-hover .card").toContain("From 0 to 0.5.");
  await page.keyboard.press("F12");
  await expectText(page, "#code .cm-activeLine").toContain("//! param gain");

  const { family } = compileShader(await readCode(page));
  await expectText(page, ".gauge b").toBe(`${family.cost.units}`);
  await page.getByRole("radio", { name: "Generated WGSL" }).check();
  const start = (await readCode(page, "#generated")).replace(/\s/g, "").slice(0, 300);
  expect(start).toBe(assemble(family, "main").replace(/\s/g, "").slice(0, 300));

  await page.getByRole("radio", { name: "Shader" }).check();
  await replaceCode(page, createColorShader("vec3f(fbm3(in.worldPos, 8) * fbm3(in.normal, 8))"));
  await expectText(page, ".gauge.error").toContain("hard 600");
  await page.getByLabel("Target").selectOption("desktop");
  await expectText(page, ".gauge.warning").toContain("hard 2000");
});

test.each([
  ["is truncated", createFragment({ code: GLOW }).slice(0, -9)],
  ["contains no shader", createFragment([])],
  ["exceeds the size limit", createFragment({ code: " ".repeat(2 ** 21) })],
])("a link that %s shows an error and opens the default example", async (_, fragment) => {
  const page = await openEditor(fragment, { initScript: disableWebGpu });
  await expectText(page, "#toast").toContain("link is invalid");
  await expectText(page, "#diagnostic-summary").toBe("No problems");
});

test("a 320 px viewport has no horizontal overflow, and Tab moves focus out of the code", async () => {
  const page = await openEditor("", { width: 320, initScript: disableWebGpu });
  await waitForState(page, "unsupported");
  expect(await page.$eval("main", (main) => main.scrollWidth)).toBe(320);
  await page.getByLabel("Shader code").press("Tab");
  expect(await page.evaluate(() => document.activeElement.id)).toBe("target");
});

test("controls set globals, array elements and matrix components", async () => {
  const code = createColorShader(
    "params.swap * vec3f(params.levels[1], 0, 0) + globals.glow.rgb * globals.glow.a",
    "//! param levels: array<f32, 2> = (0, 0.5)",
    "//! param swap: mat3x3f",
    "//! global glow: colorAlpha = #0000ff00",
  );
  const page = await openEditor(createFragment({ code }));
  await expectCenterColor(page).toBe("red");
  await page.getByLabel("swap[0].y, as a number").fill("1");
  await expectCenterColor(page).toBe("red,green");
  await page.getByLabel("levels[1], as a number").fill("0");
  await expectCenterColor(page).toBe("dark");
  await page.getByLabel("glow.a, as a number").fill("0.5");
  await expectCenterColor(page).toBe("blue");
});
