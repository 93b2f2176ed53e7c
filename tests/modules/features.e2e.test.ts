import { expect, test } from "vitest";
import { BUNDLERS, runSuccessfully } from "../plugin/support/bundlers.ts";
import { useProjects } from "../plugin/support/project.ts";

const createProject = useProjects();

test("an imported module lists the features that it opts in to", async () => {
  const project = createProject("game");
  project.remove("src");
  project.write({
    "src/main.js": `import { features, languageFeatures } from "./sum.module.wgsl";
      console.log([...features, ...languageFeatures].join());`,
    "src/sum.module.wgsl": `enable subgroups; requires subgroup_id;
      @compute @workgroup_size(64) fn sum(@builtin(subgroup_id) id: u32) { _ = subgroupAdd(id); }`,
  });
  project.edit("vite.config.js", "build: {", "build: { modulePreload: false,");
  await runSuccessfully(project, BUNDLERS[0].command);
  project.write({ "run.js": project.readScripts().join("\n") });
  expect((await runSuccessfully(project, ["run.js"])).trim()).toBe("subgroups,subgroup_id");
});
