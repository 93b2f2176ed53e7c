import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { ThumbnailCache } from "../../project/fallbacks/thumbnails.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import {
  createColorShader,
  createLevelFiles,
  createPostShader,
  createTexturedShader,
  TINTED_SHADER,
} from "../support/shaders.ts";

async function buildFallbackColor(root: string, name: string) {
  const project = await openProject(root);
  const { output } = await project.build(project.toAbsolutePath(name));
  project.saveCache();
  return output.record.standIn.slice(0, 3);
}

/** Creates a fully transparent checkerboard of black and white pixels. */
function createCheckerboard() {
  const raw = { width: 128, height: 128, channels: 4 } as const;
  const bytes = Uint8Array.from({ length: 128 * 128 * 4 }, (_, index) => {
    const pixel = index >> 2;
    return index % 4 < 3 && (pixel + (pixel >> 7)) % 2 ? 255 : 0;
  });
  return sharp(bytes, { raw }).png().toBuffer();
}

test("a shader's fallback uses its defaults, and a material's fallback uses its values", async () => {
  const { root } = createTestDirectory({
    "a.shader.wgsl": TINTED_SHADER,
    "a.material.json": { shader: "a.shader.wgsl", params: { tint: [0, 0.25, 1] } },
  });
  expect(await buildFallbackColor(root, "a.shader.wgsl")).toEqual([1, 0, 0]);
  expect(await buildFallbackColor(root, "a.material.json")).toEqual([0, 0.25, 1]);
});

test.each(["color", "data"])(
  "a %s checkerboard averages to 0.5, regardless of alpha",
  async (kind) => {
    const { root } = createTestDirectory({
      "a.shader.wgsl": createColorShader(
        "tex_map(in.uv).rgb",
        `//! texture map: ${kind} = "a.png"`,
      ),
      "a.png": await createCheckerboard(),
    });
    expect(await buildFallbackColor(root, "a.shader.wgsl")).toEqual([0.5, 0.5, 0.5]);
  },
);

test("grayscale and 16-bit images are decoded as in a browser", async () => {
  const { root } = createTestDirectory({
    "a.shader.wgsl": createTexturedShader("a.png"),
    "a.png": await sharp(await createSolidImage("#bcbcbc"))
      .toColourspace("grey16")
      .png()
      .toBuffer(),
  });
  expect(await buildFallbackColor(root, "a.shader.wgsl")).toEqual([0.5, 0.5, 0.5]);
});

test("an image is decoded once for all builds, and again when it changes", async () => {
  const directory = createTestDirectory({
    "a.shader.wgsl": createTexturedShader("a.png"),
    "a.png": await createSolidImage("blue"),
  });
  const decode = vi.spyOn(ThumbnailCache.prototype, "decode");
  await buildFallbackColor(directory.root, "a.shader.wgsl");
  directory.write({ "a.shader.wgsl": createTexturedShader("a.png").replace(".rgb", ".bgr") });
  expect(await buildFallbackColor(directory.root, "a.shader.wgsl")).toEqual([1, 0, 0]);
  expect(decode).toHaveBeenCalledOnce();

  directory.write({ "a.png": await createSolidImage("lime") });
  expect(await buildFallbackColor(directory.root, "a.shader.wgsl")).toEqual([0, 1, 0]);
});

test("an image with corrupt pixel data is an error at its path", async () => {
  const corruptImage = (await createCheckerboard()).fill(7, 60, 120);
  const directory = createTestDirectory({
    "a.shader.wgsl": createTexturedShader("a.png"),
    "a.png": corruptImage,
  });
  expect(await directory.diagnose("a.shader.wgsl")).toMatchObject([
    { code: "shader-texture-invalid", line: 2, message: expect.stringContaining("be decoded") },
  ]);
});

const createLutEffect = (image: string) =>
  createPostShader("tex_lut(in.uv).rgb", `texture lut: data = "${image}"`);

test.each([
  ["a.shader.wgsl", { "a.shader.wgsl": createLutEffect("a.png") }],
  [
    "a.scene.json",
    {
      "a.shader.wgsl": createLutEffect("white"),
      "b.shader.wgsl": TINTED_SHADER,
      "a.scene.json": {
        materials: ["b.shader.wgsl"],
        screenEffects: [{ shader: "a.shader.wgsl", params: { lut: "a.png" } }],
      },
    },
  ],
])("a screen effect's corrupt image is an error in %s", async (file, files) => {
  const image = await createCheckerboard();
  const directory = createTestDirectory({ ...files, "a.png": image });
  expect(await directory.diagnose(file)).toEqual([]);
  directory.write({ "a.png": image.fill(7, 60, 120) });
  expect(await directory.diagnose(file)).toMatchObject([
    { file, severity: "error", message: expect.stringContaining("`a.png` cannot be decoded") },
  ]);
});

test("an image that changes in the middle of a build is read again", async () => {
  const directory = createTestDirectory({
    "a.shader.wgsl": createTexturedShader("a.png"),
    "a.png": await createSolidImage("blue"),
  });
  const project = await openProject(directory.root, { cache: false });
  project.check(directory.path("a.shader.wgsl"));
  directory.write({ "a.png": await createSolidImage("lime") });
  const { output } = await project.build(directory.path("a.shader.wgsl"));
  expect(output.record.standIn.slice(0, 3)).toEqual([0, 1, 0]);
});

test("every material of a scene gets its fallback, even if the family cache evicts shaders", async () => {
  const directory = createTestDirectory(createLevelFiles(12));
  const project = await openProject(directory.root, { cache: false });
  const { uses } = await project.build(directory.path("level.scene.json"));
  expect(uses.map(({ output }) => output.record.standIn[0])).toEqual(
    Array.from({ length: 12 }, (_, n) => n + 0.5),
  );
});
