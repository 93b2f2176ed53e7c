import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createSolidImage } from "../support/images.ts";
import { createPageOpener } from "../support/pages.ts";
import { BUNDLERS, runSuccessfully } from "./support/bundlers.ts";
import { BASE, serveBuild } from "./support/pages.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";

const createProject = useProjects();
const openPage = createPageOpener();

/** Windows does not allow `"` in file names. */
const SPECIAL_NAME = `l'été \`\${x}\` ${process.platform === "win32" ? "" : '"x"'}$&`;

async function runGame(project: FixtureProject) {
  const { page, errors } = await openPage(await serveBuild(project));
  const result = await page.evaluate(() => globalThis.game);
  expect(errors).toEqual([]);
  return result;
}

const readBytes = (project: FixtureProject, name: string) => [...readFileSync(project.path(name))];

describe.each(BUNDLERS)("$name", ({ command }) => {
  test("builds a game with a base path", async () => {
    const project = createProject("game");
    const output = await runSuccessfully(project, command, { BASE });
    expect(output).not.toMatch(/warning|\(!\)/i);

    const red = readBytes(project, "src/looks/red.png");
    expect(await runGame(project)).toEqual({
      values: { coal: 3, ember: 1, moss: 0.75, crystal: "crystal", lives: 3 },
      oneOfEach: true,
      images: { material: red, worker: red, header: readBytes(project, "src/looks/grey.png") },
      // Only the double-sided brick uses the tiled shader, so it has no single-sided pipeline.
      pipelines: ["ember, cull back", "moss, cull back", "tiled, cull none"],
      pipelinesOfCave: ["crystal, cull back"],
    });

    const scripts = project.readScripts();
    for (const absent of [
      "remark",
      "shaderkiln-",
      "case-",
      "did you mean",
      ".accept(",
      "neverDrawn",
      "voronoi2",
    ]) {
      expect(scripts.filter((script) => script.includes(absent)).length, absent).toBe(0);
    }
    const entryScript = scripts.find((script) => script.includes("pipelinesOfCave"));
    expect(entryScript.includes("caveSparkle")).toBe(false);
    expect(project.read("src/looks/coal.material.d.json.ts")).toContain("heat");
  });

  test("supports spaces, accents, quotes, backslashes and URL syntax in paths", async () => {
    const project = createProject("game", "my game (é)");
    const shader = project.read("src/looks/tiled.shader.wgsl");
    // The images differ, so that a bundler cannot deduplicate them under one name.
    const [green, blue] = [await createSolidImage("lime"), await createSolidImage("blue")];
    project.remove("src/worker.js");
    project.write({
      [`src/${SPECIAL_NAME}/${SPECIAL_NAME}.shader.wgsl`]: shader.replace("./", "../looks/"),
      [`src/${SPECIAL_NAME}/l'été 1.png`]: green,
      "src/looks/é d'or.material.json": {
        shader: `..\\${SPECIAL_NAME}\\${SPECIAL_NAME}.shader.wgsl`,
        params: { face: `..\\${SPECIAL_NAME}\\l'été 1.png` },
      },
      "src/looks/Map #2 50%.png": blue,
      "src/looks/map.material.json": {
        shader: "tiled.shader.wgsl",
        params: { face: "Map #2 50%.png" },
      },
      "src/main.js": `import odd from "./looks/é d'or.material.json";
        import map from "./looks/map.material.json";
        const readFace = async (material) => [...(await (await fetch(material.get("face"))).bytes())];
        globalThis.game = Promise.all([odd.record.name, odd.family.record.name, readFace(odd), readFace(map)]);`,
    });
    await runSuccessfully(project, command);
    expect(await runGame(project)).toEqual(["é d'or", SPECIAL_NAME, [...green], [...blue]]);
  });
});
