/** Files that have a source's suffix, but belong to other tools. */

import { expect, test } from "vitest";
import { TINTED_SHADER } from "../support/shaders.ts";
import { BUNDLERS, runSuccessfully, VITE_VERSIONS } from "./support/bundlers.ts";
import { startDevServer } from "./support/dev-server.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();

function createGame() {
  const project = createProject("game");
  project.remove("src");
  project.write({
    "shaderkiln.config.json": { include: ["src/**"], exclude: ["src/vendor"] },
    "src/city.scene.json": { metadata: { type: "Object" }, object: { type: "Scene" } },
    "src/vendor/theme.material.json": { accent: "teal" },
    "src/vendor/rock.material.json": { shader: "lib/tinted.shader.wgsl" },
    "src/level.scene.json": { materials: ["./vendor/rock.material.json"] },
    "node_modules/lib/package.json": { name: "lib" },
    "node_modules/lib/tinted.shader.wgsl": TINTED_SHADER,
    "node_modules/ui/package.json": { name: "ui", type: "module", exports: "./index.js" },
    "node_modules/ui/index.js": 'export { default } from "./dark.material.json";',
    "node_modules/ui/dark.material.json": { roughness: "very" },
    "src/main.js": `
      import dark from "ui";
      import city from "./city.scene.json";
      import level from "./level.scene.json";
      import theme from "./vendor/theme.material.json";
      console.log(JSON.stringify([city.object, theme, dark, level.uses[0][0].record.name]));`,
  });
  return project;
}

test.each(BUNDLERS)(
  "$name imports them as JSON, and compiles what sources reference",
  async ({ command }) => {
    const project = createGame();
    if (command[0].includes("vite"))
      project.edit("vite.config.js", "build: {", "build: { modulePreload: false,");
    await runSuccessfully(project, command);
    const [script] = Object.keys(project.snapshot("dist")).filter((name) => name.endsWith(".js"));
    project.write({
      "run.js": `globalThis.self = globalThis; await import("./dist/${script}");`,
    });
    const output = await runSuccessfully(project, ["run.js"]);
    expect(JSON.parse(output)).toEqual([
      { type: "Scene" },
      { accent: "teal" },
      { roughness: "very" },
      "rock",
    ]);
    expect(project.list("src").filter((name) => name.endsWith(".ts"))).toEqual([
      "level.scene.d.json.ts",
    ]);
    expect(project.list("src/vendor")).toHaveLength(2);
  },
);

test.each(VITE_VERSIONS)("the dev server of $name serves them as JSON", async ({ command }) => {
  const { url } = await startDevServer(createGame(), command);
  const fetchText = async (path: string) => (await fetch(new URL(path, url))).text();
  const imports = Array.from(
    (await fetchText("src/main.js")).matchAll(/from "(.+?)"/g),
    ([, path]) => path,
  );
  const [dark, city, level, theme] = await Promise.all(imports.map(fetchText));
  expect(dark).toContain("very");
  expect(city).toContain("metadata");
  expect(theme).toContain("teal");
  expect(level).toContain("defineScene");
});
