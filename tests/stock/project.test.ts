import { expect, test } from "vitest";
import { stockFamily } from "../../compiler/index.ts";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { generateDeclarations } from "../../project/type-files/declarations.ts";
import { loadPack } from "../../runtime/index.ts";
import { measureShader } from "../../tools/authoring/measure.ts";
import { loadMaterial } from "../../tools/authoring/open.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { serveDirectory } from "../support/serve.ts";

const FILES = {
  "package.json": {},
  "paint.material.json": { preset: "carPaint", baseColor: [0, 0.25, 0.5], flakeDensity: 0 },
  "soil/moss.png": await createSolidImage("#00ff00"),
  "soil/moss.material.json": { baseColorTexture: "moss.png", baseColor: [1, 0.5, 1] },
  "land.material.json": { layers: ["soil/moss.material.json"], macroStrength: 0 },
  "level.scene.json": { materials: ["paint.material.json", "land.material.json"] },
};

test("a pack contains the stock families of a scene, with their fallbacks", async () => {
  const directory = createTestDirectory(FILES);
  const { diagnostics } = await exportPack(
    await openProject(directory.root),
    directory.path("site"),
  );
  expect(diagnostics).toEqual([]);
  const { url } = await serveDirectory(directory.path("site"));
  const pack = await loadPack(`${url}/shader-pack/prewarm/level.json`);
  const [paint, terrain] = ["paint", "land"].map((name) => pack.material(`${name}.material.json`));

  expect(directory.read("site/shader-pack/prewarm/level.json")).toContain('"stock:car:peel"');
  expect(terrain.family.record).toMatchObject({ name: "stock:terrain:plain", anisotropy: 8 });
  expect((await fetch(terrain.get("albedo")[0])).ok).toBe(true);
  expect(paint.record.standIn).toEqual([0, 0.25, 0.5, 1, 0, 0, 0, 0.4, 0.6]);
  expect(terrain.record.standIn).toEqual([0, 0.5, 0, 1, 0, 0, 0, 1, 0]);
});

test("a cached terrain is reused until one of its layers changes", async () => {
  const directory = createTestDirectory(FILES);
  const buildTerrain = async () => {
    const project = await openProject(directory.root);
    const built = await project.build(directory.path("land.material.json"));
    project.saveCache();
    return built;
  };
  const first = await buildTerrain();
  expect(first.dependencies).toContain(directory.path("soil/moss.material.json"));
  expect(await buildTerrain()).toEqual(first);
  directory.write({ "soil/moss.material.json": { baseColor: [1, 0, 0] } });
  expect((await buildTerrain()).output.record.standIn.slice(0, 3)).toEqual([1, 0, 0]);
});

test("measure reports the module that the project selects, and a terrain's separate cap", async () => {
  const directory = createTestDirectory({
    ...FILES,
    "paint.material.json": { preset: "carPaint" },
  });
  const project = await openProject(directory.root, { cache: false });
  const paint = await measureShader(project, { path: "paint.material.json" });
  expect(paint.static).toEqual(stockFamily("stock:car:speckle+lite").cost);
  const terrain = await measureShader(project, { path: "land.material.json" });
  expect(terrain.caps.web).toMatchObject({ hard: { units: 40_000, fetches: 192 }, meets: "hard" });
});

test("a material's types list the keys that its module supports, and the tools can open it", async () => {
  const directory = createTestDirectory(FILES);
  const project = await openProject(directory.root, { cache: false });
  const types = generateDeclarations(project.check(directory.path("paint.material.json")));
  expect(types).toContain("clearcoatOrangePeel: number;");
  expect(types).not.toContain("flakeSize");
  expect(loadMaterial(project, "paint.material.json").family.record.name).toBe("stock:car:peel");
});
