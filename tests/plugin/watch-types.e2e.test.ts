import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { BUNDLERS } from "./support/bundlers.ts";
import { waitUntil } from "./support/dev-server.ts";
import { useProjects } from "./support/project.ts";
import { startWatchMode } from "./support/watch-mode.ts";

const createProject = useProjects();

test.each(BUNDLERS)(
  "$name's watch mode renames a type file with its source",
  async ({ command }) => {
    const project = createProject("live");
    project.write({ "src/main.js": 'import flat from "./flat.material.json"; console.log(flat);' });
    const watcher = startWatchMode(project, command);
    const listShaderTypeFiles = () =>
      project.list("src").filter((name) => name.endsWith(".d.wgsl.ts"));
    await waitUntil(() => expect(project.readScripts()).not.toEqual([]));
    expect(listShaderTypeFiles()).toEqual(["flat.shader.d.wgsl.ts"]);

    renameSync(project.path("src/flat.shader.wgsl"), project.path("src/even.shader.wgsl"));
    await waitUntil(() => expect(watcher.output()).toContain("does not exist"));
    project.edit("src/flat.material.json", "flat.shader", "even.shader");
    await waitUntil(() => expect(listShaderTypeFiles()).toEqual(["even.shader.d.wgsl.ts"]));
  },
);
