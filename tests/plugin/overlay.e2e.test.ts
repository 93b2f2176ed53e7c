import { expect, test } from "vitest";
import { RED } from "../support/color.ts";
import { createPageOpener } from "../support/pages.ts";
import { VITE_VERSIONS } from "./support/bundlers.ts";
import { startDevServer, waitUntil } from "./support/dev-server.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();
const openPage = createPageOpener();

test.each(VITE_VERSIONS)(
  "$name shows the error of a file imported by a computed URL",
  async ({ command }) => {
    const project = createProject("live");
    project.edit(
      "src/main.js",
      'import material from "./flat.material.json";',
      `const url = "./flat.material.json";
    const { default: material } = await import(/* @vite-ignore */ url);`,
    );
    const { url } = await startDevServer(project, command);
    const { page } = await openPage(url);
    const overlays = page.locator("vite-error-overlay");
    await waitUntil(async () => expect(await page.evaluate("game.pixel()")).toEqual(RED));

    project.edit("src/flat.shader.wgsl", "tint.rgb", "tnt.rgb");
    await waitUntil(async () => expect(await overlays.count()).toBe(1));
    project.edit("src/flat.shader.wgsl", "tnt.rgb", "tint.rgb");
    await waitUntil(async () => expect(await overlays.count()).toBe(0));
  },
);
