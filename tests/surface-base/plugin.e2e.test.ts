import { expect, test } from "vitest";
import { runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { startDevServer } from "../plugin/support/dev-server.ts";
import { watchPage } from "../plugin/support/game-page.ts";
import { useProjects } from "../plugin/support/project.ts";
import { createPageOpener } from "../support/pages.ts";
import { createBaseShader } from "./materials.ts";

const createProject = useProjects();
const openPage = createPageOpener();

test("a material with a base is imported, and follows edits of its keys and its shader", async () => {
  const project = createProject("live");
  const saveMaterial = (keys: object) => {
    const json = { shader: "./snow.shader.wgsl", shading: "unlit", ...keys };
    project.write({ "src/flat.material.json": JSON.stringify(json) });
  };
  const saveShader = (...source: string[]) =>
    project.write({ "src/snow.shader.wgsl": createBaseShader(...source) });
  saveShader("s.baseColor = s.baseColor.bgr;");
  saveMaterial({ baseColor: [0.5, 0, 0] });
  const server = await startDevServer(project, VITE_VERSIONS[0].command);
  const { errors, getLoadCount, expectDominantChannel } = await watchPage(openPage, server);
  await expectDominantChannel(2);
  saveMaterial({ baseColor: [0, 0.5, 0], baseColorTexture: "white", alphaMode: "MASK" });
  await expectDominantChannel(1);
  saveShader(
    "s.baseColor = s.baseColor.grb * params.baseColor;",
    "param baseColor: color = (1, 1, 0)",
  );
  await expectDominantChannel(0);
  expect([errors, getLoadCount()]).toEqual([[], 1]);
});

test("a production bundle has the shader's code once, for several bases", async () => {
  const project = createProject("live");
  const formatMaterial = (keys: object) =>
    JSON.stringify({ shader: "./snow.shader.wgsl", ...keys });
  project.write({
    "src/snow.shader.wgsl": createBaseShader("s.roughness *= 0.15625;"),
    "src/flat.material.json": formatMaterial({ metallic: 1, nextPass: "./leaf.material.json" }),
    "src/leaf.material.json": formatMaterial({ normalTexture: "flat", alphaMode: "MASK" }),
  });
  await runSuccessfully(project, VITE_VERSIONS[0].command);
  const code = project.readScripts().join("");
  expect(code.match(/roughness\*=0?\.15625/g)).toHaveLength(1);
  for (const name of ["stock:pbr:plain", "stock:pbr:maps+mask"]) expect(code).toContain(name);
});
