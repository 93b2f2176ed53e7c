import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { openProject } from "../../project/project.ts";
import { loadMaterial } from "../../tools/authoring/open.ts";
import { TURNTABLE } from "../../tools/preview/captures.ts";
import { renderCaptures } from "../../tools/preview/render-captures.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { createColorShader } from "../support/shaders.ts";

// The sRGB color #20e040 has the bytes 106, 221 and 89 in Display P3.
describe.each([
  { texels: "color", linear: [0.01, 0.75, 0.05], shown: [32, 224, 64] },
  { texels: "data", linear: [0.42, 0.87, 0.35], shown: [173, 239, 159] },
])("a Display P3 image in a $texels slot is read as a browser reads it", (expected) => {
  async function openTestProject() {
    const header = ["//! tonemap: off", `//! texture map: ${expected.texels} = "a.png"`];
    const { root } = createTestDirectory({
      "a.shader.wgsl": createColorShader("tex_map(in.uv).rgb", ...header),
      "a.png": await sharp(await createSolidImage("#20e040"))
        .withIccProfile("p3")
        .toBuffer(),
    });
    return openProject(root, { cache: false });
  }

  test("for the fallback", async () => {
    const project = await openTestProject();
    const { output } = await project.build(project.toAbsolutePath("a.shader.wgsl"));
    expect(output.record.standIn.slice(0, 3)).toEqual(
      expected.linear.map((value) => expect.closeTo(value, 1)),
    );
  });

  test("in a preview", async () => {
    const loadedMaterial = loadMaterial(await openTestProject(), "a.shader.wgsl");
    const [png] = await renderCaptures(loadedMaterial, "plane", TURNTABLE.captures.slice(0, 1));
    const centerPixel = { left: 128, top: 128, width: 1, height: 1 };
    const pixel = await sharp(png).extract(centerPixel).removeAlpha().raw().toBuffer();
    expect([...pixel]).toEqual(expected.shown.map((value) => expect.closeTo(value, -1)));
  });
});
