/** Bundler and package.json settings that the other tests leave at their defaults. */

import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import {
  BUNDLERS,
  ROLLUP_VERSIONS,
  runSuccessfully,
  WEBPACK_BUNDLERS,
} from "./support/bundlers.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";

const createProject = useProjects();

function createGame(main: string): FixtureProject {
  const project = createProject("game");
  project.remove("src/worker.js");
  project.write({ "src/main.js": main });
  return project;
}

const selectBundlers = (...names: string[]) => BUNDLERS.filter(({ name }) => names.includes(name));

const SYMLINK_AND_SOURCE_MAP_EDITS = {
  "vite.config.js": [
    "resolve: {",
    "resolve: { preserveSymlinks: true,",
    "build: {",
    "build: { sourcemap: true,",
  ],
  "rollup.config.js": ["output: {", "preserveSymlinks: true, output: { sourcemap: true,"],
  "rolldown.config.js": [
    "resolve: {",
    "resolve: { symlinks: false,",
    "output: {",
    "output: { sourcemap: true,",
  ],
  "webpack.js": [
    "resolve: {",
    "resolve: { symlinks: false,",
    "devtool: false",
    'devtool: "source-map"',
  ],
  "esbuild.js": ["bundle: true,", "bundle: true, preserveSymlinks: true, sourcemap: true,"],
};

describe.each(BUNDLERS)("$name", ({ command }) => {
  test("keeps a scene of a package that has no side effects", async () => {
    const project = createGame(
      'import "./cave/cave.scene.json"; import "./looks/spare.shader.wgsl";',
    );
    project.write({ "package.json": { type: "module", sideEffects: false } });
    await runSuccessfully(project, command);
    const script = project.readScripts().join();
    expect([script.includes("caveSparkle"), script.includes("neverDrawn")]).toEqual([true, false]);
  });

  test("supports a linked package with preserved symlinks, and emits a source map for a template", async () => {
    const project = createGame(`import { wgsl } from "shaderkiln/scene";
      import linked from "looks/linked.material.json";
      const source = wgsl\`@fragment fn f() -> @location(0) vec4f {
        return vec4f(1);
      }\`;
      globalThis.landmark = [linked, source];`);
    project.write({
      "packages/looks/linked.material.json": { shader: "../../src/deep/crystal.shader.wgsl" },
      "packages/looks/package.json": { name: "looks" },
      "src/deep/crystal.shader.wgsl": project.read("src/cave/crystal.shader.wgsl"),
    });
    project.remove("node_modules/looks");
    project.link("src/node_modules/looks", project.path("packages/looks"));
    for (const [file, edits] of Object.entries(SYMLINK_AND_SOURCE_MAP_EDITS)) {
      for (let index = 0; index < edits.length; index += 2)
        project.edit(file, edits[index], edits[index + 1]);
    }
    await runSuccessfully(project, command);

    const files = project.snapshot("dist");
    const name = Object.keys(files).find(
      (file) => file.endsWith(".js") && files[file].includes("landmark"),
    );
    expect(files[name]).toContain("caveSparkle");
    const lines = project.read(`dist/${name}`).split("landmark")[0].split("\n");
    const map = new SourceMap(JSON.parse(project.read(`dist/${name}.map`)));
    expect(map.findEntry(lines.length - 1, lines.at(-1).length)).toMatchObject({
      originalSource: expect.stringMatching(/src\/main\.js$/),
      originalLine: 5,
    });
  });
});

const LIBRARY =
  'build: { lib: { entry: "src/main.js", name: "game", fileName: () => "main.js", formats: ["FORMAT"] },';
const FORMAT_EDITS = {
  "vite.config.js": ["build: {", LIBRARY],
  "rollup.config.js": ["output: {", 'output: { format: "FORMAT",'],
  "rolldown.config.js": ["output: {", 'output: { format: "FORMAT",'],
  "esbuild.js": ['splitting: true,\n  format: "esm"', 'format: "FORMAT"'],
};

describe.each(selectBundlers("Vite 8", "Rollup 5", "Rollup 4", "Rolldown", "esbuild"))(
  "$name",
  ({ name, command }) => {
    const formats = name === "esbuild" ? ["iife", "cjs"] : ["iife", "umd", "cjs"];

    test.each(formats)(
      "resolves a texture URL from %s output in each environment",
      async (format) => {
        const project = createGame(
          'import brick from "./looks/brick.material.json"; onUrl(brick.get("face"));',
        );
        for (const [file, [from, to]] of Object.entries(FORMAT_EDITS)) {
          project.edit(file, from, to.replace("FORMAT", format));
        }
        if (format === "cjs") project.edit("esbuild.js", "bundle:", 'platform: "node", bundle:');
        await runSuccessfully(project, command);

        const __filename = project.path("dist/main.js");
        const href = pathToFileURL(__filename).href;
        const page = {
          document: { currentScript: { src: href, tagName: "SCRIPT" }, baseURI: "file:///" },
        };
        const worker = { location: { href } };
        const node = {
          require: process.getBuiltinModule,
          __filename,
          __dirname: project.path("dist"),
          exports: {},
        };
        for (const globals of format === "cjs" ? [node] : [page, worker]) {
          const url = await new Promise((onUrl) =>
            runInNewContext(project.read("dist/main.js"), { ...globals, URL, onUrl }),
          );
          const bytes = url.startsWith("data:")
            ? Buffer.from(url.split(",")[1], "base64")
            : readFileSync(new URL(url));
          expect(bytes).toEqual(readFileSync(project.path("src/looks/red.png")));
        }
      },
    );
  },
);

test("esbuild's neutral platform emits a module that resolves its texture URL", async () => {
  const project = createGame(
    'import brick from "./looks/brick.material.json"; console.log(brick.get("face"));',
  );
  project.edit("esbuild.js", 'format: "esm"', 'platform: "neutral"');
  await runSuccessfully(project, selectBundlers("esbuild")[0].command);
  const url = await runSuccessfully(project, ["dist/main.js"]);
  expect(url).toContain(pathToFileURL(project.path("dist/red")).href);
});

describe.each(ROLLUP_VERSIONS)("$name", ({ command }) => {
  test("keeps a scene with `--treeshake smallest`", async () => {
    const project = createGame('import "./cave/cave.scene.json";');
    await runSuccessfully(project, [...command, "--treeshake", "smallest"]);
    expect(project.readScripts().join()).toContain("caveSparkle");
  });

  test("loads one module for a package export that is imported with and without attributes", async () => {
    const project = createGame(`import plain from "looks/moss";
      import withAttributes from "looks/moss" with { type: "json" };
      console.log(plain === withAttributes, withAttributes.get("damp"));`);
    await runSuccessfully(project, command);
    expect(await runSuccessfully(project, ["dist/main.js"])).toBe("true 0.75\n");
  });

  test("emits no texture for an unused material", async () => {
    const project = createGame('import "./looks/brick.material.json"; console.log(1);');
    await runSuccessfully(project, command);
    expect(Object.keys(project.snapshot("dist"))).toEqual(["main.js"]);
  });
});

test.each(WEBPACK_BUNDLERS)(
  "$name leaves `?raw` and `new URL()` imports of a source to the project's rules",
  async ({ command }) => {
    const project = createGame(`import text from "./looks/tiled.shader.wgsl?raw";
    import brick from "./looks/brick.material.json#fragment";
    globalThis.assetUrl = () => new URL("./looks/brick.material.json", import.meta.url);
    console.log(JSON.stringify([text, brick.record.name]));`);
    project.edit("webpack.js", "devtool: false,", 'target: "node",');
    project.edit(
      "webpack.js",
      "output: {",
      'output: { filename: "main.cjs", assetModuleFilename: "[name][ext]",',
    );
    await runSuccessfully(project, command, { BASE: "/" });
    const values = JSON.parse(await runSuccessfully(project, ["dist/main.cjs"]));
    expect(values).toEqual([project.read("src/looks/tiled.shader.wgsl"), "brick"]);
    expect(project.read("dist/brick.material.json")).toBe(
      project.read("src/looks/brick.material.json"),
    );
  },
);

test.each(selectBundlers("Vite 8", "Rolldown", "esbuild"))(
  "$name resolves tsconfig `paths`",
  async ({ command }) => {
    const project = createGame('import "~/cave.scene.json";');
    project.write({
      "tsconfig.json": { compilerOptions: { allowJs: true, paths: { "~/*": ["./src/cave/*"] } } },
    });
    project.edit("vite.config.js", "resolve: {", "resolve: { tsconfigPaths: true,");
    await runSuccessfully(project, command);
    expect(project.readScripts().join()).toContain("caveSparkle");
  },
);
