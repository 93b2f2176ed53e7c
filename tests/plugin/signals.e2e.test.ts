import { expect, test, vi } from "vitest";
import { COMPILERS } from "../../project/compilers.ts";
import { openProject } from "../../project/project.ts";
import { VITE_VERSIONS } from "./support/bundlers.ts";
import { fetchModules, startDevServer } from "./support/dev-server.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";

const createProject = useProjects();

const CASES = VITE_VERSIONS.flatMap((vite) =>
  (["SIGINT", "SIGTERM", "SIGHUP"] as const).map((signal) => ({ ...vite, signal })),
);

test.for(CASES)(
  "$signal keeps the cache of $name's dev server, which exits as without the plugin",
  async ({ command, signal }) => {
    async function loadAndStop(project: FixtureProject) {
      const server = await startDevServer(project, command);
      await fetchModules(server.url);
      return server.sendSignal(signal);
    }
    const project = createProject("live");
    const control = createProject("live");
    control.write({ "vite.config.js": "export default {};", "src/main.js": "" });
    expect(await loadAndStop(project)).toEqual(await loadAndStop(control));

    using compileShader = vi.spyOn(COMPILERS.shader, "compile");
    using compileMaterial = vi.spyOn(COMPILERS.material, "compile");
    const reopened = await openProject(project.root);
    const { output } = await reopened.build(project.path("src/flat.material.json"));
    expect(output).toBeDefined();
    expect([compileShader.mock.calls, compileMaterial.mock.calls]).toEqual([[], []]);
  },
);
