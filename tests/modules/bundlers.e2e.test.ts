import { expect, test } from "vitest";
import {
  BUNDLERS,
  runProcess,
  runSuccessfully,
  VITE_VERSIONS,
} from "../plugin/support/bundlers.ts";
import { fetchModules, startDevServer } from "../plugin/support/dev-server.ts";
import { useProjects } from "../plugin/support/project.ts";
import { FILL_MODULE } from "./sources.ts";

const createProject = useProjects();

const MAIN = `
  import fill from "./fill.module.wgsl";
  import wide from "./fill.module.wgsl" with { WIDTH: "64" };
  import { entryPoints } from "./gpu/tall.wgsl";
  import aliased from "@looks/aliased.module.wgsl";
  import exported from "kernels/fill" with { WIDTH: "16" };
  import script from "./gpu/script.wgsl.js";
  import("./fill.module.wgsl", { with: { WIDTH: "2" } }).then((narrow) => {
    const modules = [fill, wide, { entryPoints }, aliased, exported, narrow.default];
    const sizes = modules.map((module) => module.entryPoints.fill.workgroupSize);
    console.log(JSON.stringify({ sizes, script, keys: Object.keys(fill) }));
  });`;

function createApplication(main = MAIN) {
  const project = createProject("game");
  project.remove("src");
  project.write({
    "shaderkiln.config.json": { modules: ["src/gpu/**"], constants: { HEIGHT: 4 } },
    "src/fill.module.wgsl": FILL_MODULE,
    "src/looks/aliased.module.wgsl": FILL_MODULE,
    "src/gpu/tall.wgsl": FILL_MODULE.replace("(WIDTH)", "(WIDTH, HEIGHT)"),
    "src/gpu/script.wgsl.js": 'export default "a script";',
    "src/main.js": main,
    "node_modules/kernels/package.json": {
      name: "kernels",
      type: "module",
      exports: { ".": "./index.js", "./fill": "./fill.module.wgsl" },
      peerDependencies: { shaderkiln: "*" },
    },
    "node_modules/kernels/fill.module.wgsl": FILL_MODULE,
  });
  project.edit("vite.config.js", "build: {", "build: { modulePreload: false,");
  return project;
}

test.each(BUNDLERS)("$name imports modules by suffix and glob, with constants", async (bundler) => {
  const project = createApplication();
  // Without a document, webpack cannot load a lazy chunk.
  project.edit("webpack.js", "output: {", "output: { asyncChunks: false,");
  await runSuccessfully(project, bundler.command, { BASE: "./" });
  const [script] = Object.entries(project.snapshot("dist")).find(([, text]) =>
    text.includes("a script"),
  );
  project.write({
    "run.js": `globalThis.self = globalThis; await import("./dist/${script}");`,
  });
  const { sizes, keys, ...rest } = JSON.parse(await runSuccessfully(project, ["run.js"]));
  expect(sizes.map(String)).toEqual(["8,1,1", "64,1,1", "8,4,1", "8,1,1", "16,1,1", "2,1,1"]);
  expect(rest).toEqual({ script: "a script" });
  expect(keys).not.toContain("positions");
  expect(project.has("src/gpu/tall.d.wgsl.ts")).toBe(true);
});

test.each(BUNDLERS)("$name ships only the code of a module's `code` export", async (bundler) => {
  const project = createApplication('import { code } from "./gpu/tall.wgsl"; console.log(code);');
  await runSuccessfully(project, bundler.command);
  const bundle = project.readScripts().join();
  expect(bundle).toContain("@compute@workgroup_size(8,4)fn fill(");
  expect(bundle).not.toContain("minBindingSize");
  expect(bundle.length).toBeLessThan(500);
});

test("a build reports the combination of constants that is invalid", async () => {
  const project = createApplication(
    'export { code } from "./fill.module.wgsl" with { WIDTH: "0" };',
  );
  const { status, output } = await runProcess(project, BUNDLERS.at(-1).command);
  expect(status).toBe(1);
  expect(output).toContain("fill.module.wgsl:6:");
  expect(output).toContain("(with `WIDTH = 0`)");
});

test("other WGSL imports stay with the bundler", async () => {
  const project = createApplication(`
    import text from "./other.wgsl";
    console.log(text);`);
  project.write({ "src/other.wgsl": "not WGSL at all" });
  await runSuccessfully(project, ["webpack.js"]);
  expect(project.readScripts().join()).toContain("not WGSL at all");
});

test.each(VITE_VERSIONS)("the dev server of $name serves each combination", async ({ command }) => {
  const project = createApplication(`${MAIN} export { default } from "./gpu/tall.wgsl?raw";`);
  const { url } = await startDevServer(project, command);
  const served = await fetchModules(new URL("src/main.js", url).href);
  for (const size of ["8", "64", "8,4"]) expect(served).toContain(`@workgroup_size(${size})fn`);
  expect(served).toContain("@workgroup_size(WIDTH, HEIGHT)");
  expect(served).toMatch(/ \/\/ src\/fill\.module\.wgsl:\d+:\d+/);
});

test.each(VITE_VERSIONS)(
  "$name keeps the constants of a pre-bundled package",
  async ({ command }) => {
    const project = createApplication('export * from "kernels";');
    project.write({
      "node_modules/kernels/index.js": `
      export { default as plain } from "./fill.module.wgsl";
      export { default as wide } from "./fill.module.wgsl" with { WIDTH: "64" };
      export { default as narrow } from "./fill.module.wgsl?constants=WIDTH:2";`,
    });
    const { url } = await startDevServer(project, command);
    const served = await fetchModules(new URL("src/main.js", url).href, /kernels/);
    expect(project.has("node_modules/.vite/deps/kernels.js")).toBe(true);
    for (const size of [8, 64, 2]) expect(served).toContain(`@workgroup_size(${size})fn`);
  },
);
