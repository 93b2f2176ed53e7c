import { renameSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { BLACK, BLUE, CYAN, GREEN, MAGENTA, RED, WHITE, YELLOW } from "../support/color.ts";
import { createSolidImage } from "../support/images.ts";
import { createPageOpener } from "../support/pages.ts";
import { VITE_VERSIONS, WEBPACK_BUNDLERS } from "./support/bundlers.ts";
import { startDevServer, waitUntil } from "./support/dev-server.ts";
import { watchPage } from "./support/game-page.ts";
import { BASE, serveBuild } from "./support/pages.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";
import { startWatchMode } from "./support/watch-mode.ts";

const createProject = useProjects();
const openPage = createPageOpener();

const SHADER = "src/flat.shader.wgsl";
const MATERIAL = "src/flat.material.json";

/** Test input: the time between the two steps of an editor's save, within the watcher's throttle. */
const SAVE_STEP_INTERVAL_MS = 25;

describe.each(VITE_VERSIONS)("$name", ({ command }) => {
  async function startGame(project: FixtureProject) {
    return watchPage(openPage, await startDevServer(project, command));
  }

  test("applies each kind of edit without a page reload", async () => {
    const project = createProject("live");
    const game = await startGame(project);
    await game.expectPixel(RED);

    project.edit(SHADER, "fn surface", "// Only a comment.\n\n  fn   surface");
    const getPipelineCount = () =>
      game.page.evaluate(() => globalThis.game.runtime.stats.pipelines);
    const previousCount = await getPipelineCount();
    project.edit(MATERIAL, "#ff0000", "#ffff00");
    await game.expectPixel(YELLOW);
    expect(game.output().match(/hmr update.*/g)).toEqual([`hmr update /${MATERIAL}.js`]);
    expect(await getPipelineCount()).toBe(previousCount);

    project.write({ "src/mask.png": await createSolidImage("#00ff00") });
    await game.expectPixel(GREEN);
    project.edit("src/gain.wgsl", "1.0, 1.0, 1.0", "1.0, 0.0, 1.0");
    await game.expectPixel(BLACK);

    await game.page.evaluate(() => globalThis.game.material.set({ lift: 1 }));
    await game.expectPixel(BLUE);
    project.write({
      [SHADER]: project
        .read(SHADER)
        .replace("//! param tint", "//! param red: f32 = 1.0\n//! param tint")
        .replace("vec3f(0.0, 0.0,", "vec3f(params.red, 0.0,"),
    });
    await game.expectPixel(MAGENTA);

    const stats = await game.page.evaluate(() => ({ ...globalThis.game.runtime.stats }));
    expect(stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
    expect([game.errors, game.getLoadCount()]).toEqual([[], 1]);
  });

  test("keeps the last valid version through each kind of error", async () => {
    const project = createProject("live");
    const game = await startGame(project);
    await game.expectPixel(RED);

    project.edit(SHADER, "params.lift", "params.lifd");
    await game.expectOverlayText("flat.shader.wgsl:10:87");
    await game.expectPixel(RED);
    project.edit(SHADER, "params.lifd", "params.lift");
    await game.expectNoOverlay();
    expect(game.output().match(/params\.lifd|hmr update|^\s+at /gm)).toEqual(["params.lifd"]);

    project.edit(SHADER, "./gain.wgsl", "./lib/later.wgsl");
    await game.expectOverlayText("later.wgsl");
    project.write({ "src/lib/later.wgsl": "const GAIN = vec3f(0.0, 1.0, 1.0);" });
    await game.expectPixel(BLACK);
    await game.expectNoOverlay();

    project.write({ "shaderkiln.config.json": '{ "targets": ["wep"] }' });
    await game.expectOverlayText("shaderkiln.config.json:1:15");
    project.edit(MATERIAL, "#ff0000", "#ffffff");
    await game.expectPixel(BLACK);
    project.remove("shaderkiln.config.json");
    await game.expectPixel(CYAN);
    await game.expectNoOverlay();

    project.remove("src/mask.png");
    await game.expectOverlayText("mask.png");
    await game.expectPixel(CYAN);
    project.write({ "src/mask.png": await createSolidImage("#0000ff") });
    await game.expectPixel(BLUE);
    await game.expectNoOverlay();
    expect([game.errors, game.getLoadCount()]).toEqual([[], 1]);
  });

  test("blocks a header change until all its materials are valid against it", async () => {
    const project = createProject("live");
    const secondMaterial = "src/spare.material.json";
    project.write({ [secondMaterial]: project.read(MATERIAL) });
    project.edit(
      "src/main.js",
      "import material",
      'import "./spare.material.json"; import material',
    );
    const game = await startGame(project);
    await game.expectPixel(RED);

    project.write({
      [SHADER]: project.read(SHADER).replaceAll("tint", "hue").replace(".rgb", ".grb"),
    });
    await game.expectOverlayText("flat.material.json:3:15");
    project.edit(MATERIAL, "tint", "hue");
    await game.expectOverlayText("spare.material.json:3:15");
    await game.page.reload();
    await game.expectPixel(RED);
    expect(game.output()).not.toContain("hmr update");

    project.edit(secondMaterial, "tint", "hue");
    await game.expectPixel(GREEN);
    await game.expectNoOverlay();
    expect([game.errors, game.getLoadCount()]).toEqual([[], 2]);
  });

  test("sends one module for a shader edit, followed by its materials' fallback surfaces", async () => {
    const project = createProject("live");
    const game = await startGame(project);
    await game.expectPixel(RED);
    const getFallbackColor = () =>
      game.page.evaluate("[...new Float32Array(game.material.words.buffer, 16, 3)]");
    expect(await getFallbackColor()).toEqual([1, 0, 0]);
    project.edit(SHADER, "tint.rgb", "tint.grb");
    await waitUntil(async () => expect(await getFallbackColor()).toEqual([0, 1, 0]));
    expect(game.output().match(/hmr update.*/g)).toEqual([`hmr update /${SHADER}.js?family`]);
  });

  test("shows an error on each page that imports the file, and starts once it is fixed", async () => {
    const project = createProject("live");
    project.edit(MATERIAL, '"tint"', '"tnit"');
    const game = await startGame(project);
    await game.expectOverlayText("flat.material.json:3:15");
    await game.page.reload();
    await game.expectOverlayText("flat.material.json:3:15");
    project.edit(MATERIAL, '"tnit"', '"tint"');
    await game.expectPixel(RED);
    expect(game.output().match(/"tnit"/g)).toHaveLength(1);

    project.write({
      "src/white.material.json": project.read(MATERIAL).replace("#ff0000", "#ffffff"),
    });
    project.edit(MATERIAL, '"tint"', '"tnit"');
    await game.expectOverlayText("flat.material.json:3:15");
    project.edit("src/main.js", "./flat.material.json", "./white.material.json");
    await game.expectPixel(WHITE);
    await game.expectNoOverlay();
  });

  test("handles a save that first truncates or renames the file", async () => {
    const project = createProject("live");
    const game = await startGame(project);
    await game.expectPixel(RED);
    const edited = project.read(SHADER).replace("tint.rgb", "tint.grb");
    project.write({ [SHADER]: "" });
    await setTimeout(SAVE_STEP_INTERVAL_MS);
    project.write({ [SHADER]: edited });
    await game.expectPixel(GREEN);

    renameSync(project.path(SHADER), project.path(`${SHADER}~`));
    await setTimeout(SAVE_STEP_INTERVAL_MS);
    project.write({ [SHADER]: edited.replace("tint.grb", "tint.bgr") });
    await game.expectPixel(BLUE);
    await game.expectNoOverlay();
    expect(game.getLoadCount()).toBe(1);
  });

  test("watches a shader outside the root", async () => {
    const project = createProject("live");
    project.write({ "../package.json": '{ "workspaces": ["*"] }' });
    project.write({ "../looks/flat.shader.wgsl": project.read(SHADER) });
    project.edit(MATERIAL, "./flat", "../../looks/flat");
    const game = await startGame(project);
    await game.expectOverlayText("gain.wgsl");
    project.write({ "../looks/gain.wgsl": project.read("src/gain.wgsl") });
    await game.expectPixel(RED);
    project.edit("../looks/flat.shader.wgsl", "tint.rgb", "tint.grb");
    await game.expectPixel(GREEN);
    expect(game.getLoadCount()).toBe(2);
  });
});

test.each(WEBPACK_BUNDLERS)(
  "$name updates a running game, and keeps rendering after an error",
  async ({ command }) => {
    const project = createProject("live");
    const updateHook = "globalThis.checkForUpdate = () => import.meta.webpackHot.check(true);";
    project.write({ "src/main.js": project.read("src/main.js") + updateHook });
    const watcher = startWatchMode(project, command, { BASE });
    const getBuildCount = () => watcher.output().split(" compiled ").length - 1;
    await waitUntil(() => expect(getBuildCount(), watcher.output()).toBeGreaterThan(0));
    const game = await watchPage(openPage, {
      url: await serveBuild(project),
      output: watcher.output,
    });
    await game.expectPixel(RED);

    const editShader = async (from: string | RegExp, to: string) => {
      const previousCount = getBuildCount();
      project.write({ [SHADER]: project.read(SHADER).replace(from, to) });
      await waitUntil(() => expect(getBuildCount()).toBeGreaterThan(previousCount));
    };
    await editShader("tint.rgb", "tnit.rgb");
    await waitUntil(() => expect(watcher.output()).toContain("params.tnit"));
    await game.page.evaluate(() => globalThis.checkForUpdate());
    await game.expectPixel(RED);
    await editShader("tnit.rgb", "tint.rgb");
    await editShader(/tint/g, "hue");
    await waitUntil(() => expect(watcher.output()).toContain("flat.material.json:3:15"));
    await game.page.evaluate(() => globalThis.checkForUpdate());
    await game.expectPixel(RED);
    project.edit(MATERIAL, "tint", "hue");
    await editShader("hue.rgb", "hue.grb");
    await waitUntil(async () => {
      await game.page.evaluate(() => globalThis.checkForUpdate());
      expect(await game.page.evaluate(() => globalThis.game.pixel())).toEqual(GREEN);
    });
    expect(game.getLoadCount()).toBe(1);
  },
);
