/** Tests a sprite under a screen effect, built with Vite and run in Chromium. */

import { expect, test } from "vitest";
import { runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { startDevServer, waitUntil } from "../plugin/support/dev-server.ts";
import { serveBuild } from "../plugin/support/pages.ts";
import { useProjects } from "../plugin/support/project.ts";
import { createSolidImage } from "../support/images.ts";
import { createPageOpener } from "../support/pages.ts";

const createProject = useProjects();
const openPage = createPageOpener();
const [{ command }] = VITE_VERSIONS;

const SCENE = "src/level.scene.json";
/** Linear 0.25 as an sRGB byte: the sprite's red at a quarter of its lifetime. */
const QUARTER_SRGB = 137;

async function openGame({ url }) {
  const opened = await openPage(url);
  const waitForPixel = async (time, color) => {
    await waitUntil(async () =>
      expect(await opened.page.evaluate(`game.pixel(${time})`), `${opened.errors}`).toEqual(color),
    );
  };
  const expectNoLatePipelines = async () => {
    const stats = await opened.page.evaluate("game.runtime.stats");
    expect(stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
    expect([opened.errors, opened.getLoadCount()]).toEqual([[], 1]);
  };
  return { ...opened, waitForPixel, expectNoLatePipelines };
}

test("a production build draws a scene's particles and effects, with a scene texture", async () => {
  const project = createProject("effects");
  project.write({ "src/red.png": await createSolidImage("#ff0000") });
  project.edit(SCENE, '"lift": 0.2', '"lift": 0.2, "wash": "./red.png"');
  await runSuccessfully(project, command);
  const game = await openGame({ url: await serveBuild(project) });
  await game.waitForPixel(0.25, [QUARTER_SRGB, 0, 51]);
  await game.page.evaluate("game.level.screenEffects[0].set({ lift: 0.4 })");
  await game.waitForPixel(1.5, [0, 0, 102]);
  await game.expectNoLatePipelines();
});

test("edits to an effect, its scene entry and a sprite shader apply without a page reload", async () => {
  const project = createProject("effects");
  const game = await openGame(await startDevServer(project, command));
  await game.waitForPixel(0.25, [QUARTER_SRGB, 255, 51]);
  project.edit(SCENE, "0.2", "0.6");
  await game.waitForPixel(0.25, [QUARTER_SRGB, 255, 153]);
  await game.page.evaluate("game.level.screenEffects[0].set({ lift: 0.4 })");
  project.edit("src/grade.shader.wgsl", "in.color *", "in.color.grb *");
  await game.waitForPixel(0.25, [255, QUARTER_SRGB, 102]);
  project.edit("src/square.shader.wgsl", "in.particleColor.g", "0");
  await game.waitForPixel(0.25, [0, QUARTER_SRGB, 102]);
  project.edit(SCENE, '"screenEffects": [', '"screenEffects": ["./grade.shader.wgsl", ');
  await game.waitForPixel(0.25, [QUARTER_SRGB, 0, 255]);
  project.write({ [SCENE]: '{ "materials": ["./square.material.json"] }' });
  await game.waitForPixel(0.25, [QUARTER_SRGB, 0, 0]);
  await game.expectNoLatePipelines();
});
