/** One plugin object shared by several builds or servers, and builds from a bundler's cache. */

import { describe, expect, test } from "vitest";
import {
  ROLLUP_VERSIONS,
  runProcess,
  runSuccessfully,
  VITE_VERSIONS,
  WEBPACK_BUNDLERS,
} from "./support/bundlers.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";

const createProject = useProjects();

/** Runs `program` in `project`, and returns the value that it passes to `printResult()`. */
async function runProgram(project: FixtureProject, program: string) {
  const preamble = 'const printResult = (value) => console.log("\\n" + JSON.stringify(value));';
  project.write({ "program.js": `${preamble}\n${program}` });
  return JSON.parse((await runSuccessfully(project, ["program.js"])).trim().split("\n").at(-1));
}

const ROLLUP_COMPATIBLE = [
  ...ROLLUP_VERSIONS.map((version) => ({ ...version, entry: "rollup" })),
  { name: "Rolldown", packageName: "rolldown", entry: "rolldown" },
];

const createSetupCode = (entry: string, packageName = entry) => `
  import { ${entry} } from "${packageName}";
  import { nodeResolve } from "@rollup/plugin-node-resolve";
  import shaderkiln from "shaderkiln/${entry}";
  const shared = shaderkiln();
  const build = async (input, { plugins = [], ...options } = {}) => {
    const bundle = await ${entry}({ input, plugins: [nodeResolve(), shared, ...plugins], ...options });
    return { cache: bundle.cache, ...(await bundle.generate({})) };
  };`;

test.each(ROLLUP_COMPATIBLE)(
  "concurrent $name builds have separate textures and errors",
  async ({ entry, packageName }) => {
    const project = createProject("game");
    project.write({
      "src/invalid.js": 'import material from "./invalid.material.json"; console.log(material);',
      "src/invalid.material.json": { shader: "./absent.shader.wgsl" },
    });
    const outcomes = await runProgram(
      project,
      `${createSetupCode(entry, packageName)}
    const getOutcome = (building) => building.then(
      ({ output }) => output.filter(({ type }) => type === "asset").length,
      ({ message }) => message.match(/material-shader-missing/)?.[0] ?? message,
    );
    let others;
    // The other builds run after this one has recorded its error and before it reports it.
    const pause = { name: "pause", async transform(_, id) {
      if (!id.includes("invalid.material")) return;
      others = await Promise.all([1, 2].map(() => getOutcome(build("src/worker.js"))));
    } };
    printResult([await getOutcome(build("src/invalid.js", { plugins: [pause] })), ...others]);`,
    );
    expect(outcomes).toEqual(["material-shader-missing", 2, 2]);
  },
);

test.each(ROLLUP_VERSIONS)(
  "$name's cache is invalidated for a template whose import has changed",
  async ({ packageName }) => {
    const project = createProject("programs");
    const hasEdit = await runProgram(
      project,
      `${createSetupCode("rollup", packageName)}
    import { writeFileSync } from "node:fs";
    const { cache } = await build("src/main.js");
    writeFileSync("src/palette.wgsl", ${JSON.stringify(project.read("src/palette.wgsl").replace("0, 0.2158605, 0", "0, 0.40625, 0"))});
    const { output } = await build("src/main.js", { cache });
    printResult(output[0].code.includes(".40625"));`,
    );
    expect(hasEdit).toBe(true);
  },
);

test("Rolldown's `cwd` is the project's root", async () => {
  const project = createProject("programs");
  const count = await runProgram(
    project,
    `const cwd = process.cwd();
    process.chdir("..");
    ${createSetupCode("rolldown")}
    printResult((await build("src/main.js", { cwd })).output.length);`,
  );
  expect(count).toBe(1);
});

test.each(WEBPACK_BUNDLERS)(
  "$name's persistent cache is invalidated when the plugin options change",
  async ({ name, command }) => {
    const project = createProject("programs");
    project.remove("shaderkiln.config.json");
    const cache = name === "webpack" ? '{ type: "filesystem" }' : '{ type: "persistent" }';
    project.edit(
      "webpack.js",
      "devtool: false,",
      `cache: ${cache}, optimization: { minimize: false },`,
    );
    project.edit("webpack.js", "shaderkiln()", "shaderkiln({ raw: Boolean(process.env.RAW) })");
    await runSuccessfully(project, command, { RAW: "1" });
    expect((await runProcess(project, command)).output).toContain("shader-raw-disabled");
  },
);

describe.each(VITE_VERSIONS)("$name", ({ packageName }) => {
  const SERVER_SETUP_CODE = `
    import { createServer } from "${packageName}";
    import shaderkiln from "shaderkiln/vite";
    const plugins = [shaderkiln()];
    const serve = (options) => createServer({
      configFile: false, logLevel: "silent", plugins, server: { middlewareMode: true, ws: false }, ...options,
    });`;

  test("runs a dependency's materials in any server environment", async () => {
    const values = await runProgram(
      createProject("vite-only"),
      `${SERVER_SETUP_CODE}
      const server = await serve({ environments: { edge: {} } });
      printResult((await server.environments.edge.runner.import("/src/server.js")).values);
      await server.close();`,
    );
    expect(values).toEqual([2, 0.125]);
  });

  test("pre-bundles a dependency's materials for a server", async () => {
    const values = await runProgram(
      createProject("vite-only"),
      `${SERVER_SETUP_CODE}
      const server = await serve({ ssr: { optimizeDeps: { include: ["props"] } } });
      printResult((await server.ssrLoadModule("/src/server.js")).values);
      await server.close();`,
    );
    expect(values).toEqual([2, 0.125]);
  });

  test("sends updates after a restart, and with a second server running", async () => {
    const project = createProject("live");
    const updated = await runProgram(
      project,
      `${SERVER_SETUP_CODE}
      import { existsSync, writeFileSync } from "node:fs";
      import { resolve } from "node:path";
      import { setInterval } from "node:timers/promises";
      const waitUntil = async (condition) => {
        for await (const _ of setInterval(10)) if (condition()) return;
      };
      const first = await serve();
      await first.restart();
      const second = await serve();
      const updated = [];
      for (const [index, { environments: { client } }] of [first, second].entries()) {
        client.hot.send = ({ updates }) => { updated[index] ??= updates?.[0]?.path; };
        await client.transformRequest("/src/flat.shader.wgsl.js?family");
      }
      // Vite misses changes while its watcher is starting.
      const isWatching = ({ watcher }) => watcher.getWatched()[resolve("src")]?.includes("gain.wgsl");
      await waitUntil(() => [first, second].every(isWatching));
      writeFileSync("src/gain.wgsl", "const GAIN = vec3f(0.5);");
      await waitUntil(() => updated[0] && updated[1] && existsSync("src/flat.material.d.json.ts"));
      printResult(updated);
      await Promise.all([first.close(), second.close()]);`,
    );
    expect(updated).toEqual(Array(2).fill(expect.stringContaining("flat.shader.wgsl.js?family")));
    expect(project.has("src/flat.material.d.json.ts")).toBe(true);
  });
});
