import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { getInstalledPath, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { startDevServer, waitUntil } from "../plugin/support/dev-server.ts";
import { type FixtureProject, useProjects } from "../plugin/support/project.ts";
import { GREEN, RED } from "../support/color.ts";
import { PACKAGE_ROOT } from "../support/directory.ts";
import { createPageOpener } from "../support/pages.ts";

const createProject = useProjects();
const createWithoutThree = useProjects(["three"]);
const openPage = createPageOpener();

/** Does not import `three/tsl`, so only the adapter does. */
const GAME = `
  import { prewarm, toNodeMaterial } from "shaderkiln/three";
  import * as three from "three/webgpu";
  import material from "./flat.material.json";

  const renderer = new three.WebGPURenderer();
  const quad = new three.Mesh(new three.PlaneGeometry(9, 9), toNodeMaterial(material));
  const scene = new three.Scene().add(quad);
  const camera = new three.PerspectiveCamera().translateZ(1);
  const target = new three.RenderTarget(1, 1);
  renderer.setRenderTarget(target);
  await prewarm(renderer, scene, camera);
  globalThis.readPixel = async () => {
    renderer.render(scene, camera);
    return [...(await renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1)).slice(0, 3)];
  };`;

describe.each(VITE_VERSIONS)(
  "$name's dev server resolves the adapter's imports to the game's three.js",
  ({ command }) => {
    async function expectRenderAndHotUpdate(project: FixtureProject) {
      const { url } = await startDevServer(project, command);
      const { page, errors, getLoadCount } = await openPage(url);
      const expectPixel = (color: number[]) =>
        waitUntil(async () => expect(await page.evaluate("readPixel()")).toEqual(color));
      await expectPixel(RED);
      project.edit("src/flat.shader.wgsl", "tint.rgb", "tint.grb");
      await expectPixel(GREEN);
      expect([errors, getLoadCount()]).toEqual([[], 1]);
    }

    test.each([
      { mode: "pre-bundled", exclude: [] },
      { mode: "excluded from pre-bundling", exclude: ["three"] },
    ])("$mode", async ({ exclude }) => {
      const project = createProject("live");
      project.write({ "src/main.js": GAME });
      project.edit(
        "vite.config.js",
        "build:",
        `optimizeDeps: ${JSON.stringify({ exclude })}, build:`,
      );
      await expectRenderAndHotUpdate(project);
    });

    test("when only one package of a monorepo depends on it, as with pnpm", async () => {
      const project = createWithoutThree("live");
      project.write({
        "src/main.js": 'import "../view/game.js";',
        "view/game.js": GAME.replace("./flat", "../src/flat"),
      });
      project.link("view/node_modules/three", getInstalledPath("three"));
      for (const entry of ["package.json", "dist"])
        project.copy(`node_modules/shaderkiln/${entry}`, join(PACKAGE_ROOT, entry));
      project.link("node_modules/shaderkiln/node_modules/three", getInstalledPath("three"));
      await expectRenderAndHotUpdate(project);
    });
  },
);
