import { expect, test } from "vitest";
import { createPageOpener } from "../support/pages.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { VITE_VERSIONS } from "./support/bundlers.ts";
import { startDevServer } from "./support/dev-server.ts";
import { watchPage } from "./support/game-page.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();
const openPage = createPageOpener();

test("a `nextPass` is imported, and follows edits of its material and its shader", async () => {
  const project = createProject("live");
  const saveMaterial = (name: string, json: object) =>
    project.write({ [`src/${name}.material.json`]: JSON.stringify(json) });
  const saveShader = (color: string) =>
    project.write({ "src/coat.shader.wgsl": createUnlitShader("", color) });
  const red = { shading: "unlit", baseColor: [0.5, 0, 0] };
  saveShader("vec3f(0, 0.5, 0)");
  saveMaterial("coat", { shader: "./coat.shader.wgsl", alphaMode: "blend" });
  saveMaterial("flat", { ...red, nextPass: "./coat.material.json" });
  const server = await startDevServer(project, VITE_VERSIONS[0].command);
  const { errors, getLoadCount, expectDominantChannel } = await watchPage(openPage, server);
  await expectDominantChannel(1);
  saveShader("vec3f(0, 0, 0.5)");
  await expectDominantChannel(2);
  saveMaterial("coat", { shader: "./coat.shader.wgsl", colorWrite: false });
  await expectDominantChannel(0);
  expect([errors, getLoadCount()]).toEqual([[], 1]);
});
