/** Cube and volume slots through Vite, Chromium, the type files and the preview tool. */

import { expect, test } from "vitest";
import { runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { serveBuild } from "../plugin/support/pages.ts";
import { useProjects } from "../plugin/support/project.ts";
import { createSolidImage } from "../support/images.ts";
import { createPageOpener } from "../support/pages.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { runCli } from "../tools/cli/run.ts";
import { getCellColor } from "../tools/support.ts";

const createProject = useProjects();
const openPage = createPageOpener();
const [{ command }] = VITE_VERSIONS;

/** Text that only the runtime code for these slots has. */
const VOLUME_CODE = "rowsPerImage";

async function createCubeProject() {
  const project = createProject("effects");
  project.write({
    "src/up.png": await createSolidImage("#ff0000"),
    "src/square.shader.wgsl": createUnlitShader(
      'blend: blend; tonemap: off; texture sky: cube(color) = "black"; texture fog: volume(hdr) = "white"',
      "tex_sky(vec3f(0, 1, 0)).rgb * tex_fog(vec3f()).rgb",
    ),
    "src/square.material.json": {
      shader: "./square.shader.wgsl",
      meshes: ["particles"],
      params: { sky: ["black", "black", "./up.png", "black", "black", "black"] },
    },
  });
  return project;
}

test("a production build draws a cube from files, and types its slots", async () => {
  const project = await createCubeProject();
  await runSuccessfully(project, command);
  expect(project.readScripts().join()).toContain(VOLUME_CODE);
  const { page, errors } = await openPage(await serveBuild(project));
  await page.waitForFunction("globalThis.game");
  // The scene's screen effect adds 0.2 to blue.
  expect(await page.evaluate("game.pixel(0)")).toEqual([255, 0, 51]);
  expect(await page.evaluate("game.runtime.stats.createdAfterLoad")).toBe(0);
  expect(errors).toEqual([]);
  expect(project.read("src/square.material.d.json.ts")).toMatch(
    /sky: shaderkiln.CubeSource;.*fog: shaderkiln.VolumeSource;/s,
  );
});

test("a game with only 2D slots does not ship their code", async () => {
  const project = createProject("effects");
  await runSuccessfully(project, command);
  expect(project.readScripts().join()).not.toContain(VOLUME_CODE);
});

test("the preview tool loads the faces of a cube", async () => {
  const project = await createCubeProject();
  expect(
    runCli(project.root, "preview", "src/square.material.json", "--out", "a.png"),
  ).toMatchObject({ status: 0 });
  expect(await getCellColor(project.path("a.png"), 0, 0)).toEqual([255, 0, 0]);
});
