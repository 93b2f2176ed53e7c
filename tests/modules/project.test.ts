import { expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { loadPack } from "../../runtime/index.ts";
import { createTestDirectory } from "../support/directory.ts";
import { serveDirectory } from "../support/serve.ts";
import { TINTED_SHADER } from "../support/shaders.ts";
import { FILL_MODULE } from "./sources.ts";

const getWidth = ({ output }) => output.entryPoints.fill.workgroupSize[0];

test("`modules` claims plain WGSL, but not shaders, excluded files or packages", async () => {
  const directory = createTestDirectory({
    "gpu/plain.wgsl": FILL_MODULE,
    "gpu/plain.shader.wgsl": FILL_MODULE,
    "gpu/surface.shader.wgsl": TINTED_SHADER,
    "gpu/script.ts": "",
    "gpu/old/plain.wgsl": FILL_MODULE,
    "node_modules/library/plain.wgsl": FILL_MODULE,
    "src/named.module.wgsl": FILL_MODULE,
  });
  const project = await openProject(directory.root, {
    modules: ["**"],
    include: ["src", "gpu/surface.*"],
    exclude: ["gpu/old"],
    cache: false,
  });
  const builds = project.findSources().map((path) => project.check(path));
  expect(builds.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    "gpu/plain.shader.wgsl module",
    "gpu/plain.wgsl module",
    "gpu/surface.shader.wgsl shader",
    "src/named.module.wgsl module",
  ]);
  expect(project.isSource(directory.path("node_modules/library/plain.wgsl"))).toBe(false);
});

test("each combination of constants is cached, and rebuilt when an import changes", async () => {
  const directory = createTestDirectory({
    "size.wgsl": "const SCALE = 1;",
    "a.module.wgsl": `import { SCALE } from "./size.wgsl";${FILL_MODULE.replace("(WIDTH)", "(WIDTH * SCALE)")}`,
  });
  const path = directory.path("a.module.wgsl");
  const buildWidths = async (project) => [
    getWidth(await project.build(path)),
    getWidth(await project.build(path, { importConstants: { WIDTH: 3 } })),
  ];
  const first = await openProject(directory.root, { cache: "cache" });
  expect(await buildWidths(first)).toEqual([8, 3]);
  first.saveCache();
  const second = await openProject(directory.root, { cache: "cache" });
  expect(await buildWidths(second)).toEqual([8, 3]);
  directory.edit("size.wgsl", "1", "2");
  expect(second.invalidate(directory.path("size.wgsl"))).toEqual([path]);
  expect(await buildWidths(second)).toEqual([16, 6]);
});

test("a pack has each module, with the config's constants", async () => {
  const sources = createTestDirectory({ "gpu/fill.module.wgsl": FILL_MODULE });
  const output = createTestDirectory();
  const project = await openProject(sources.root, { cache: false, constants: { WIDTH: 32 } });
  await exportPack(project, output.root);
  const { url } = await serveDirectory(output.root);
  const pack = await loadPack(`${url}/shader-pack`);
  const build = project.check(sources.path("gpu/fill.module.wgsl"));
  expect(pack.module("gpu/fill.module.wgsl")).toEqual(build.output);
  expect(getWidth(build)).toBe(32);
});
