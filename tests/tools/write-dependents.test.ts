import { expect, test } from "vitest";
import { writeShader } from "../../tools/authoring/write.ts";
import { createColorShader, createPostShader, TINTED_SHADER } from "../support/shaders.ts";
import { createProjectDirectory, openUncachedProject } from "./support.ts";

const path = "a.shader.wgsl";
const UNTINTED_SHADER = createColorShader("vec3f(1)");
const FILES = {
  [path]: TINTED_SHADER,
  "m/tinted.material.json": { shader: `../${path}`, params: { tint: [0, 1, 0] } },
  "plain.material.json": { shader: path },
  "invalid.material.json": { shader: path, alphaCutoff: 2 },
};

test.each([false, true])("reports only new errors of dependents, dryRun: %s", async (dryRun) => {
  const directory = createProjectDirectory(FILES);
  const input = { path, source: UNTINTED_SHADER, dryRun };
  expect(writeShader(await openUncachedProject(directory), input)).toMatchObject({
    ok: true,
    dependentErrors: [{ file: "m/tinted.material.json", code: "material-shader-param-unknown" }],
  });
  expect(directory.read(path)).toBe(dryRun ? TINTED_SHADER : UNTINTED_SHADER);
});

test("a compatible change has no dependent errors", async () => {
  const project = await openUncachedProject(createProjectDirectory(FILES));
  expect(writeShader(project, { path, source: `${TINTED_SHADER}\n` }).dependentErrors).toEqual([]);
});

test("reports a scene whose screen effect sets a removed param", async () => {
  const directory = createProjectDirectory({
    [path]: createPostShader("vec3f(params.gain)", "param gain: f32 = 1"),
    "b.shader.wgsl": TINTED_SHADER,
    "a.scene.json": {
      materials: ["b.shader.wgsl"],
      screenEffects: [{ shader: path, params: { gain: 2 } }],
    },
  });
  const input = { path, source: createPostShader("vec3f(1)") };
  expect(writeShader(await openUncachedProject(directory), input).dependentErrors).toMatchObject([
    { file: "a.scene.json" },
  ]);
});
