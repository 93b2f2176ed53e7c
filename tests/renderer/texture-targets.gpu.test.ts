/** A view that renders to a texture, read by the materials and programs of another view. */

import { expect, onTestFinished, test } from "vitest";
import { environment, program, renderTree } from "../../renderer/index.ts";
import { createColorSource } from "../programs/sources.ts";
import { expectNear } from "../support/vectors.ts";
import { createFamily, createQuad } from "./test-materials.ts";
import { createTestView, device } from "./test-view.ts";

const FORMATS = [
  "rgba8unorm",
  "bgra8unorm",
  "rgb10a2unorm",
  "rgba16float",
  "rgba8unorm-srgb",
  "bgra8unorm-srgb",
];
const BYTES = [128, 64, 32];

const createSlotFamily = (declaration: string, color: string) =>
  createFamily(["model: unlit", declaration], `s.baseColor = ${color}.rgb;`);

const plain = createSlotFamily('texture image: color = "white"', "tex_image(in.uv)");
const layered = createSlotFamily('texture image: array(color) = "white"', "tex_image(in.uv, 1)");
const perDraw = createSlotFamily('drawTexture image: color = "white"', "tex_image(in.uv)");
const data = createSlotFamily('texture image: data = "white"', "tex_image(in.uv)");

function createTarget(format: GPUTextureFormat) {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  return device.createTexture({ size: [8, 8], format, usage });
}

function createSourceView(runtime, target: GPUTexture) {
  const view = renderTree(runtime, target, { background: "#804020" });
  onTestFinished(() => view.dispose());
  return view;
}

test.each(FORMATS)("every color slot reads the colors of a view's %s target", async (format) => {
  const node = createQuad(plain.defaults);
  const { display, runtime } = await createTestView([node]);
  const target = createTarget(format);
  const source = createSourceView(runtime, target);
  const materials = [
    plain.material({ image: target }),
    layered.material({ image: target }),
    layered.material({ image: ["black", target] }),
    perDraw.material().withDrawTextures({ image: target }),
  ];
  await runtime.prewarm({ materials });
  for (const [background, expected] of [
    ["#804020", BYTES],
    ["#204080", BYTES.toReversed()],
  ]) {
    source.background = background;
    source.render();
    for (const material of materials) {
      node.material = material;
      expect((await display())()).toEqual(expected);
    }
  }
  expect(runtime.stats.createdAfterLoad).toBe(0);

  source.dispose();
  node.material = plain.material({ image: target });
  expect((await display())()).toEqual(BYTES.toReversed());
});

test.each(["rgba8unorm", "rgba16float", "rgba8unorm-srgb"])(
  "a panorama has the colors of a view's %s target",
  async (format) => {
    const target = createTarget(format);
    const { runtime } = await createTestView([]);
    const source = createSourceView(runtime, target);
    await runtime.prewarm();
    source.render();
    const { hdr } = await createTestView([], { use: [environment(target, { size: 16 })] });
    expectNear((await hdr())(), [0.2159, 0.0513, 0.0144], 0.003);
  },
);

test.each([
  ["rgba8unorm", BYTES.map((byte) => byte / 255)],
  ["rgba8unorm-srgb", [0.2159, 0.0513, 0.0144]],
])("a data slot and a program sample a %s target by its format", async (format, expected) => {
  const target = createTarget(format);
  const shader = createColorSource(
    "textureLoad(image, vec2u(), 0).rgb",
    "@group(1) @binding(0) var image: texture_2d<f32>;",
  );
  const { hdr, runtime } = await createTestView([
    createQuad(data.material({ image: target }), { position: [-1, 0, 0] }),
    createQuad(program(shader).set({ image: target }), { position: [1, 0, 0] }),
  ]);
  const source = createSourceView(runtime, target);
  await runtime.prewarm();
  source.render();
  const getPixel = await hdr();
  for (const column of [8, 24]) expectNear(getPixel(column), expected);
});

test("a color slot samples a texture that no view renders to by its format", async () => {
  const image = createTarget("rgba8unorm");
  const encoder = device.createCommandEncoder();
  const attachment = {
    view: image.createView(),
    loadOp: "clear",
    storeOp: "store",
    clearValue: [0.2, 0.4, 0.6, 1],
  };
  encoder.beginRenderPass({ colorAttachments: [attachment] }).end();
  device.queue.submit([encoder.finish()]);
  const { hdr } = await createTestView([createQuad(plain.material({ image }))]);
  expectNear((await hdr())(), [0.2, 0.4, 0.6]);
});
