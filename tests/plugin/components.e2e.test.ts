/** `wgsl` templates in components. A mock framework shifts the script's lines, as real ones do. */

import { describe, expect, test } from "vitest";
import { runCli } from "../tools/cli/run.ts";
import { BUNDLERS, runProcess, runSuccessfully, VITE_VERSIONS } from "./support/bundlers.ts";
import { startDevServer, waitUntil } from "./support/dev-server.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();

const createScript = (color: string) => `
import { wgsl } from "shaderkiln/scene";
globalThis.source = wgsl\`
  @fragment fn f() -> @location(0) vec4f { return vec4f(${color}); }\`;
`;

const createComponent = (color: string) =>
  `<p>é😀 wgsl\`prose\`</p>\n<!-- <script>) -->\n<script setup generic="A extends B<C>">${createScript(color)}</script>`.replaceAll(
    "\n",
    "\r\n",
  );

function createApp(color: string) {
  const project = createProject("live");
  project.write({
    "framework.js": `
      export default function compile(code) {
        return "// Compiled." + code.split('B<C>">')[1].replace("</script>", "").replaceAll("\\r", "");
      }
      const map = { version: 3, sources: ["App.vue"], names: [], mappings: "AAAA;".repeat(9) };
      export const plugin = { name: "framework", transform: (code, id) => id.endsWith(".vue") ? { code: compile(code), map } : null };`,
    "src/main.js": 'import "./App.vue";',
    "src/App.vue": createComponent(color),
  });
  for (const file of ["vite.config.js", "rollup.config.js", "rolldown.config.js"]) {
    project.edit(file, "shaderkiln()", 'shaderkiln(), (await import("./framework.js")).plugin');
  }
  project.edit(
    "webpack.js",
    "rules: [",
    'rules: [{ test: /vue$/, loader: resolve("framework.js") }, ',
  );
  return project;
}

test.each(BUNDLERS.filter(({ name }) => name !== "esbuild"))(
  "$name compiles a component's template, and reports its error at the component's line",
  async ({ command }) => {
    const project = createApp("0.40625");
    await runSuccessfully(project, command);
    expect(project.readScripts().join()).toMatch(/kind"?: ?["`]program/);
    project.write({ "src/App.vue": createComponent("nope") });
    const { output } = await runProcess(project, command);
    expect(output).toContain("App.vue:6:57");
    expect(output).toContain("6 |   @fragment");
  },
);

test("`check` reads a component's templates", () => {
  const { stdout } = runCli(createApp("nope").root, "check", "--json");
  expect(JSON.parse(stdout).diagnostics).toMatchObject([{ file: "src/App.vue", line: 6, col: 57 }]);
});

test.each(["const a = <number>b;", "const a = <b />;"])(
  "`check` reads a component whose script has `%s`",
  (statement) => {
    const project = createProject("live");
    project.write({ "src/App.vue": `<script>${createScript("nope")}\n${statement}</script>` });
    const { stdout } = runCli(project.root, "check", "--json");
    expect(JSON.parse(stdout).diagnostics).toMatchObject([{ file: "src/App.vue" }]);
  },
);

test("`check` reads a page's scripts, and skips its import map and shader elements", () => {
  const project = createProject("live");
  project.write({
    "index.html": `<script type="importmap">{ "imports": { "a": "./a.js" } }</script>
      <script id=sky type=x-shader/x-fragment>void main() {}</script>
      <script type="module">${createScript("nope")}</script>
      <script type='text/javascript'>wgsl\`fn\`;</script>`,
  });
  const { stdout } = runCli(project.root, "check", "--json");
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { file: "index.html", line: 6, col: 57 },
    { file: "index.html", line: 8 },
  ]);
});

describe.each(VITE_VERSIONS)("$name", ({ command }) => {
  test("builds a template in a page's inline script", async () => {
    const project = createProject("live");
    project.write({ "index.html": `<script type="module">${createScript("nope")}</script>` });
    expect((await runProcess(project, command)).output).toContain("index.html:4:57");
  });

  test("serves a component, and reloads when a template's missing import is created", async () => {
    const project = createApp("LEVEL");
    project.edit("src/App.vue", "  @fragment", 'import { LEVEL } from "./later.wgsl"; @fragment');
    const { url, output } = await startDevServer(project, command);
    const fetchComponent = () => fetch(`${url}src/App.vue?import`);
    expect((await fetchComponent()).status).toBe(500);
    await waitUntil(() => expect(output()).toMatch(/File: .*App\.vue:6:22/));
    await waitUntil(() => {
      // Write repeatedly, because Vite misses changes while its watcher is starting.
      project.write({ "src/later.wgsl": "const LEVEL = 0.40625;" });
      expect(output()).toContain("page reload");
    });
    const code = await (await fetchComponent()).text();
    expect(code).toMatch(/from "\/.*internal\.js.*defineProgram.*\.40625/s);
  });
});
