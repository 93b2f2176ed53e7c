import { expect, test } from "vitest";
import { loadMaterial } from "../../tools/authoring/open.ts";
import { withDevice } from "../../tools/preview/device.ts";
import { measureSurfaceTime } from "../../tools/preview/timer.ts";
import { compileValidShader } from "../support/compile.ts";
import { createColorShader } from "../support/shaders.ts";
import { runCli } from "./cli/run.ts";
import { createProjectDirectory, openUncachedProject } from "./support.ts";

const EXPENSIVE_SHADER = createColorShader("vec3f(fbm3(in.worldPos, 8), fbm3(in.objectPos, 8), 0)");

test("reports the cost against both targets' caps, even above the project's cap", () => {
  const directory = createProjectDirectory({
    "a.shader.wgsl": EXPENSIVE_SHADER,
    "a.material.json": { shader: "a.shader.wgsl", meshes: ["static", "skinned"] },
  });
  expect(
    JSON.parse(runCli(directory.root, "measure", "a.material.json", "--json").stdout),
  ).toMatchObject({
    static: { units: compileValidShader(EXPENSIVE_SHADER).cost.units, fetches: 0 },
    caps: { web: { meets: "neither" }, desktop: { meets: "hard" } },
    prewarm: { pipelines: 4, milliseconds: 14 },
    measuredMsFullScreen: null,
  });
});

test("the timer reads the device's timestamp queries", async () => {
  const project = await openUncachedProject(
    createProjectDirectory({ "a.shader.wgsl": createColorShader("vec3f(fbm3(in.worldPos, 6))") }),
  );
  const loadedMaterial = loadMaterial(project, "a.shader.wgsl");
  expect(
    await withDevice((device) => measureSurfaceTime(device, loadedMaterial, [128, 128])),
  ).toBeGreaterThan(0);
});

test("a tool exits with 2 for a path that is not a file, and prints errors as JSON with `--json`", () => {
  const { root } = createProjectDirectory({ "looks/level.scene.json": '{ "materials": [] }' });
  expect(runCli(root, "measure", "gone.shader.wgsl").status).toBe(2);
  expect(runCli(root, "preview", "looks").status).toBe(2);
  const { status, stdout } = runCli(root, "measure", "looks/level.scene.json", "--json");
  const error = expect.stringContaining("neither a shader nor a material");
  expect([status, JSON.parse(stdout)]).toEqual([1, { ok: false, diagnostics: [], error }]);
});
