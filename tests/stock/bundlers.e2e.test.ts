import { expect, test } from "vitest";
import { BUNDLERS, runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { startDevServer, waitUntil } from "../plugin/support/dev-server.ts";
import { serveBuild } from "../plugin/support/pages.ts";
import { useProjects } from "../plugin/support/project.ts";
import { createPageOpener } from "../support/pages.ts";

const createProject = useProjects();
const openPage = createPageOpener();

const MATERIALS = {
  red: { preset: "wheelAluminium", baseColor: [1, 0, 0] },
  blue: { preset: "wheelAluminium", baseColor: [0, 0, 1] },
  flat: { baseColorTexture: "./mask.png" },
  land: { layers: ["./flat.material.json"] },
};

test.each(BUNDLERS)("$name bundles each used stock module once", async ({ command }) => {
  const project = createProject("live");
  for (const [name, json] of Object.entries(MATERIALS)) {
    project.write({ [`src/${name}.material.json`]: JSON.stringify(json) });
  }
  project.write({
    "src/main.js": `import red from "./red.material.json";
     import blue from "./blue.material.json";
     import land from "./land.material.json";
     globalThis.game = fetch(land.get("albedo")[0]).then(({ ok }) =>
       [ok, red.family === blue.family, blue.get("baseColor"), red.family.record.name]);`,
  });
  expect(await runSuccessfully(project, command)).not.toMatch(/warning|\(!\)/i);

  const { page, errors } = await openPage(await serveBuild(project));
  const results = await page.evaluate(() => globalThis.game);
  expect([results, errors]).toEqual([[true, true, [0, 0, 1], "stock:car:circular"], []]);
  expect(
    project
      .readScripts()
      .join()
      .match(/stock:\w+:[a-z+]+/g)
      .sort(),
  ).toEqual(["stock:car:circular", "stock:terrain:plain"]);
  expect(project.read("src/red.material.d.json.ts")).toContain("anisotropy: number;");
});

test.each(VITE_VERSIONS)(
  "$name hot-reloads edits that switch the stock module",
  async ({ command }) => {
    const project = createProject("live");
    const saveMaterial = (name: string, json: object) =>
      project.write({ [`src/${name}.material.json`]: JSON.stringify(json) });
    saveMaterial("flat", { shading: "unlit", baseColor: [0.5, 0, 0] });
    saveMaterial("soil", { baseColor: [0, 1, 0] });
    const { page, errors, getLoadCount } = await openPage(
      (await startDevServer(project, command)).url,
    );
    const waitForDominantChannel = (channel: number) =>
      waitUntil(async () => {
        const pixel = await page.evaluate(() => globalThis.game.pixel());
        expect(pixel.map((byte) => byte > Math.max(...pixel) / 2)).toEqual(
          [0, 1, 2].map((index) => index === channel),
        );
      });
    await waitForDominantChannel(0);
    saveMaterial("flat", { layers: ["./soil.material.json"] });
    await waitForDominantChannel(1);
    saveMaterial("soil", { baseColor: [0, 0, 1] });
    await waitForDominantChannel(2);
    const { stats } = await page.evaluate(() => ({ stats: globalThis.game.runtime.stats }));
    expect([errors, getLoadCount(), stats.createdAfterLoad, stats.fallbackDraws]).toEqual([
      [],
      1,
      0,
      0,
    ]);
  },
);
