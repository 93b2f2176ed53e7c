import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BLACK, BLUE, GREEN, RED, YELLOW } from "../support/color.ts";
import { createSolidImage } from "../support/images.ts";
import { createPageOpener } from "../support/pages.ts";
import { VITE_VERSIONS } from "./support/bundlers.ts";
import { enableBundledDev, startDevServer, waitUntil } from "./support/dev-server.ts";
import { watchPage } from "./support/game-page.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";

const createProject = useProjects();
const openPage = createPageOpener();

const SHADER = "src/flat.shader.wgsl";
const MATERIAL = "src/flat.material.json";

async function startGame(project: FixtureProject) {
  enableBundledDev(project);
  return watchPage(openPage, await startDevServer(project, VITE_VERSIONS[0].command));
}

test("`bundledDev` applies edits and shows errors without a page reload", async () => {
  const project = createProject("live");
  const game = await startGame(project);
  await game.expectPixel(RED);
  // Vite serves a placeholder page until the first bundle is ready.
  const loadCount = game.getLoadCount();

  project.edit(MATERIAL, "#ff0000", "#ffff00");
  await game.expectPixel(YELLOW);
  project.write({ "src/mask.png": await createSolidImage("#00ff00") });
  await game.expectPixel(GREEN);

  project.edit(SHADER, "params.lift", "params.lifd");
  await game.expectOverlayText("flat.shader.wgsl:10:87");
  await game.expectPixel(GREEN);
  expect(game.output().match(/params\.lifd/g)).toHaveLength(1);
  project.edit(SHADER, "params.lifd", "params.lift");
  await game.expectNoOverlay();

  project.edit(SHADER, "./gain.wgsl", "./lib/later.wgsl");
  await game.expectOverlayText("later.wgsl");
  project.write({ "src/lib/later.wgsl": "const GAIN = vec3f(0.0);" });
  await game.expectPixel(BLACK);
  await game.expectNoOverlay();

  project.write({ "shaderkiln.config.json": '{ "targets": ["wep"] }' });
  await game.expectOverlayText("shaderkiln.config.json:1:15");
  project.remove("shaderkiln.config.json");
  await game.expectNoOverlay();

  project.edit(SHADER, "lift: f32 = 0.0", "lift: f32 = 1.0");
  await game.expectPixel(BLUE);
  expect(game.getLoadCount()).toBe(loadCount);
});

test("`bundledDev` shows an error of the first build, and starts once it is fixed", async () => {
  const project = createProject("live");
  project.edit("src/gain.wgsl", "vec3f", "vec3g");
  const game = await startGame(project);
  await game.expectOverlayText("gain.wgsl:1:14");
  project.edit("src/gain.wgsl", "vec3g", "vec3f");
  await game.expectPixel(RED);
  await game.expectNoOverlay();
});

test("`bundledDev` serves aliases, packages, lazy chunks and a worker's materials", async () => {
  const project = createProject("game");
  const { page } = await startGame(project);
  const messages: string[] = [];
  page.on("console", (message) => messages.push(message.text()));
  const red = [...readFileSync(project.path("src/looks/red.png"))];
  await waitUntil(async () =>
    expect(await page.evaluate(() => globalThis.game)).toMatchObject({
      values: { coal: 3, ember: 1, moss: 0.75, crystal: "crystal", lives: 3 },
      images: { material: red, worker: red },
    }),
  );
  // `crystal.material.json` is imported dynamically, and also by a lazy chunk.
  expect(messages.filter((message) => message.includes("ran a second time"))).toEqual([]);
});
