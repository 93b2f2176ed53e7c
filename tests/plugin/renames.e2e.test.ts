import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BLUE, GREEN, RED } from "../support/color.ts";
import { createPageOpener } from "../support/pages.ts";
import { VITE_VERSIONS } from "./support/bundlers.ts";
import { startDevServer, waitUntil } from "./support/dev-server.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";

const createProject = useProjects();
const openPage = createPageOpener();

describe.each(VITE_VERSIONS)(
  "$name shows no error for a file that is no longer imported",
  ({ command }) => {
    async function startGame(project: FixtureProject) {
      const { url } = await startDevServer(project, command);
      const { page, getLoadCount } = await openPage(url);
      const waitForValue = async (expression: string, expected: unknown) => {
        await waitUntil(async () => expect(await page.evaluate(expression)).toEqual(expected));
      };
      const expectPixel = (color: number[]) => waitForValue("game.pixel()", color);
      await expectPixel(RED);
      return {
        getLoadCount,
        expectPixel,
        expectOverlay: (expected: boolean) =>
          waitForValue('!!document.querySelector("vite-error-overlay")', expected),
        renameFile: (from: string, to: string) => renameSync(project.path(from), project.path(to)),
      };
    }

    test("a renamed shader, after its material is updated", async () => {
      const project = createProject("live");
      const game = await startGame(project);
      game.renameFile("src/flat.shader.wgsl", "src/even.shader.wgsl");
      await game.expectOverlay(true);
      project.edit("src/flat.material.json", "flat.shader", "even.shader");
      project.edit("src/even.shader.wgsl", "tint.rgb", "tint.grb");
      await game.expectPixel(GREEN);
      await game.expectOverlay(false);
      expect(game.getLoadCount()).toBe(1);
    });

    test("a renamed material, when its shader is edited after a page reload", async () => {
      const project = createProject("live");
      const game = await startGame(project);
      game.renameFile("src/flat.material.json", "src/even.material.json");
      await game.expectOverlay(true);
      project.edit("src/even.material.json", "#ff0000", "#00ff00");
      project.edit("src/main.js", "flat.material", "even.material");
      await game.expectPixel(GREEN);
      project.edit("src/flat.shader.wgsl", "tint.rgb", "tint.rbg");
      await game.expectPixel(BLUE);
      await game.expectOverlay(false);
    });

    test("a material whose import is removed in a script's HMR update", async () => {
      const project = createProject("live");
      const importStatement = 'import "./spare.material.json";';
      project.write({
        "src/spare.material.json": project.read("src/flat.material.json"),
        "src/part.js": `${importStatement} import.meta.hot.accept();`,
        "src/main.js": `import "./part.js"; ${project.read("src/main.js")}`,
      });
      const game = await startGame(project);
      project.remove("src/spare.material.json");
      await game.expectOverlay(true);
      project.edit("src/part.js", importStatement, "");
      project.edit("src/flat.material.json", "#ff0000", "#00ff00");
      await game.expectPixel(GREEN);
      await game.expectOverlay(false);
      expect(game.getLoadCount()).toBe(1);
    });
  },
);
