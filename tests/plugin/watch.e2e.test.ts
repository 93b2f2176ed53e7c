import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { BUNDLERS } from "./support/bundlers.ts";
import { waitUntil } from "./support/dev-server.ts";
import { useProjects } from "./support/project.ts";
import { startWatchMode } from "./support/watch-mode.ts";

const createProject = useProjects();

test("Rolldown rebuilds when a template's missing import is created", async () => {
  const project = createProject("programs");
  const palette = project.read("src/palette.wgsl");
  project.write({ "src/later/.keep": "" });
  project.edit("src/main.js", "./palette.wgsl", "./later/palette.wgsl");
  const { command } = BUNDLERS.find(({ name }) => name === "Rolldown");
  const watcher = startWatchMode(project, command);
  await waitUntil(() => expect(watcher.output()).toContain("does not exist"));
  project.write({ "src/later/palette.wgsl": palette });
  await waitUntil(() => expect(project.readScripts()).not.toEqual([]));
});

test.each(BUNDLERS)(
  "$name rebuilds when any dependency of a material changes",
  async ({ command }) => {
    const project = createProject("live");
    project.write({ "src/main.js": 'import flat from "./flat.material.json"; console.log(flat);' });
    const watcher = startWatchMode(project, command);
    const expectText = (actual: string, text: string) =>
      expect(actual.includes(text), `${text}\n${watcher.output()}`).toBe(true);
    const expectBundleText = (text: string) => expectText(project.readScripts().join(), text);
    const waitForBundleText = (text: string) => waitUntil(() => expectBundleText(text));
    const waitForOutputText = (text: string) => waitUntil(() => expectText(watcher.output(), text));
    await waitForBundleText("tint");

    project.edit("src/gain.wgsl", "1.0,", "0.40625,");
    await waitForBundleText(".40625");

    // Many editors write a new file, and rename it over the old one.
    for (const gain of [".53125", ".59375"]) {
      project.write({ "temp/gain.wgsl": `const GAIN = vec3f(${gain});` });
      renameSync(project.path("temp/gain.wgsl"), project.path("src/gain.wgsl"));
      await waitForBundleText(gain);
    }

    project.edit("src/flat.shader.wgsl", "./gain.wgsl", "./later.wgsl");
    await waitForOutputText("flat.shader.wgsl:6:");
    project.write({ "src/later.wgsl": "const GAIN = vec3f(0.71875);" });
    await waitForBundleText(".71875");

    project.write({ "shaderkiln.config.json": '{ "raw": 1 }' });
    await waitForOutputText("shaderkiln.config.json:1:");
    project.write({ "shaderkiln.config.json": "{}" });
    project.edit("src/flat.material.json", '"tint"', '"lift": 0.15625, "tint"');
    await waitForBundleText(".15625");
  },
);
