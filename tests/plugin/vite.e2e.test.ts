import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createPageOpener } from "../support/pages.ts";
import {
  getInstalledPath,
  runProcess,
  runSuccessfully,
  VITE_VERSIONS,
} from "./support/bundlers.ts";
import { startDevServer, waitUntil } from "./support/dev-server.ts";
import { serveBuild } from "./support/pages.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();
const openPage = createPageOpener();

const EXPECTED_RESULT = {
  globbed: [4, 2],
  oneFamily: true,
  withAttribute: 4,
  fromDependency: 0.125,
  oneRuntime: true,
  raw: ["//! param coats: i32 = 1 [1, 4]", { coats: 4 }],
  url: true,
};

const createEvalArguments = (code: string) => ["--input-type=module", "--eval", code];

describe.each(VITE_VERSIONS)("$name", ({ command, packageName }) => {
  test("builds globs, raw imports and a dependency's materials", async () => {
    const project = createProject("vite-only");
    await runSuccessfully(project, command);
    const { page, errors } = await openPage(await serveBuild(project));
    expect(await page.evaluate(() => globalThis.game)).toEqual(EXPECTED_RESULT);
    expect(errors).toEqual([]);
  });

  test("serves the same values, with the dependency pre-bundled and no reload", async () => {
    const project = createProject("vite-only");
    const server = await startDevServer(project, command);
    const { page, errors, getLoadCount } = await openPage(server.url);
    const result = await page.evaluate(() => globalThis.game);
    expect(result, errors + server.output()).toEqual(EXPECTED_RESULT);
    expect(project.has("node_modules/.vite/deps/props.js")).toBe(true);
    expect(server.output()).not.toMatch(/error|warn|fail|optimized/i);
    expect([errors, getLoadCount()]).toEqual([[], 1]);
  });

  test("keeps type files in sync with sources that nothing imports yet", async () => {
    const project = createProject("vite-only");
    await startDevServer(project, command);
    const typeFile = "src/looks/satin.material.d.json.ts";
    await waitUntil(() => expect(project.read(typeFile)).toContain("coats"));

    const shader = project.read("src/looks/paint.shader.wgsl");
    await waitUntil(() => {
      // Write repeatedly, because Vite misses changes while its watcher is starting.
      project.write({ "src/looks/paint.shader.wgsl": `//! param sheen: f32 = 0\n${shader}` });
      expect(project.read(typeFile)).toContain("sheen");
    });

    project.write({
      "src/looks/matt.material.json": project.read("src/looks/satin.material.json"),
    });
    project.remove("src/looks/satin.material.json");
    await waitUntil(() => {
      expect(project.has("src/looks/matt.material.d.json.ts")).toBe(true);
      expect(project.has(typeFile)).toBe(false);
    });
  });

  test("serves no source from outside the allowed directories", async () => {
    const project = createProject("vite-only");
    const outside = project.path("../private.material.json");
    writeFileSync(outside, '{ "hidden": 1 }');
    const server = await startDevServer(project, command);
    for (const path of [`@fs${outside}?import`, `@fs${outside}.js`, `${outside.slice(1)}.js`]) {
      const response = await fetch(server.url + path);
      expect(await response.text()).not.toMatch(/hidden|failed to build/);
    }
    expect(server.output()).not.toContain("hidden");
  });

  test("runs in SSR code, built or served, where an error fails the import", async () => {
    const project = createProject("vite-only");
    await runSuccessfully(project, [...command, "--ssr", "src/server.js"]);
    const built = createEvalArguments('console.log((await import("./dist/server.js")).values)');
    expect(await runSuccessfully(project, built)).toBe("[ 2, 0.125 ]\n");

    const served = createEvalArguments(`
      const { createServer } = await import("${packageName}");
      const server = await createServer({ logLevel: "silent", server: { middlewareMode: true, ws: false } });
      const loaded = await server.ssrLoadModule("/src/server.js").catch((error) => error);
      console.log(loaded.values ?? [loaded.loc.line, loaded.loc.column]);
      await server.close();`);
    expect(await runSuccessfully(project, served)).toBe("[ 2, 0.125 ]\n");
    project.edit("src/looks/paint.shader.wgsl", "params.coats", "params.coast");
    expect(await runSuccessfully(project, served)).toBe("[ 5, 33 ]\n");
  });
});

test.each(["node", "client"])("Vitest imports materials, as %s code", async (kind) => {
  const project = createProject("vite-only");
  project.write({
    "client.js":
      'export default { name: "client", viteEnvironment: "client", setup: () => ({ teardown() {} }) };',
  });
  const environment = kind === "node" ? kind : "./client.js";
  const vitest = [getInstalledPath("vitest/vitest.mjs"), "run", "--environment", environment];
  expect(await runSuccessfully(project, vitest)).toContain("1 passed");

  project.edit("src/looks/paint.shader.wgsl", "params.coats", "params.coast");
  const { status, output } = await runProcess(project, vitest);
  expect(status).toBe(1);
  expect(output).toContain("paint.shader.wgsl:5:34");
});
