import sharp from "sharp";
import { expect, test } from "vitest";
import { loadMaterial } from "../../tools/authoring/open.ts";
import { TURNTABLE } from "../../tools/preview/captures.ts";
import { withDevice } from "../../tools/preview/device.ts";
import { renderCaptures } from "../../tools/preview/render-captures.ts";
import { createTestDirectory, installPackages } from "../support/directory.ts";
import { createColorShader, TINTED_SHADER } from "../support/shaders.ts";
import { runCli, runNode } from "./cli/run.ts";
import { createProjectDirectory, getCellColor, openUncachedProject } from "./support.ts";

test("the turntable has a row per light rig and time, and a column per angle", async () => {
  const source = createColorShader(
    "vec3f(in.time / 3, f32(in.objectPos.z > 0), 0)",
    "//! tonemap: off",
  );
  const directory = createProjectDirectory({ "a.shader.wgsl": source });
  expect(runCli(directory.root, "preview", "a.shader.wgsl")).toMatchObject({ status: 0 });
  const png = directory.path("a.preview.png");
  expect(await sharp(png).metadata()).toMatchObject({ width: 4 * 256, height: 9 * 256 });
  expect(await getCellColor(png, 0, 0)).toEqual([0, 255, 0]);
  expect(await getCellColor(png, 2, 8)).toEqual([255, 0, 0]);
});

async function renderSolidTexture(width, height, rgba) {
  const bytes = Buffer.from(
    Array(width * height)
      .fill(rgba)
      .flat(),
  );
  const png = await sharp(bytes, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
  const header = ["//! tonemap: off", '//! texture map: data = "./a.png"'];
  const source = createColorShader("tex_map_lod(in.uv, 2).rgb", ...header);
  const loadedMaterial = loadMaterial(
    await openUncachedProject(createProjectDirectory({ "a.png": png, "a.shader.wgsl": source })),
    "a.shader.wgsl",
  );
  return (await renderCaptures(loadedMaterial, "plane", TURNTABLE.captures.slice(0, 1)))[0];
}

test("mipmaps preserve the color of transparent texels, as in the runtime", async () => {
  expect(await getCellColor(await renderSolidTexture(16, 8, [255, 0, 0, 0]), 0, 0)).toEqual([
    255, 0, 0,
  ]);
});

test("the error identifies a texture that exceeds the device's size limit", async () => {
  await expect(renderSolidTexture(9000, 1, [0, 0, 0, 0])).rejects.toThrow("a.png is 9000 by 1");
});

test("a WebGPU validation error throws instead of giving a black image", async () => {
  const createInvalidBuffer = async (device) => device.createBuffer({ size: 4, usage: 0 });
  await expect(withDevice(createInvalidBuffer)).rejects.toThrow("WebGPU reported an error");
});

test("without the `webgpu` package, preview prints the install command, and measure reports no time", () => {
  const directory = createProjectDirectory({ "a.shader.wgsl": TINTED_SHADER });
  const installed = createTestDirectory();
  installPackages(installed, ["webgpu"]);
  const cli = installed.path("node_modules/shaderkiln/dist/exporter/cli/main.js");
  const runCommand = (command) => runNode(directory.root, [cli, command, "a.shader.wgsl"]);
  expect(runCommand("preview")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*npm install --save-dev webgpu`\n$/),
  });
  expect(runCommand("measure")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("not timed"),
  });
});
