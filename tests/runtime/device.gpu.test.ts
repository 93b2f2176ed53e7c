// Device-dependent behavior: features, limits, out-of-memory errors and device loss.

import { expect, onTestFinished, test } from "vitest";
import { createRuntime } from "../../runtime/index.ts";
import { defineFamily } from "../../runtime/internal.ts";
import { BLACK, BLUE, RED, WHITE } from "../support/color.ts";
import { requestCompatibilityDevice } from "../support/gpu.ts";
import { compileFamily, compileRecord, createInvalidRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { uploadTexture } from "../support/uploads.ts";
import { openHarness } from "./support/node.ts";

const singleTextureFamily = compileFamily(
  createUnlitShader('texture image: data = "white"', "tex_image(in.uv).rgb"),
  "plain",
);
const arrayTextureFamily = compileFamily(
  createUnlitShader('texture stack: array(data) = "white"', "tex_stack(in.uv, 1).rgb"),
  "layered",
);

/** Creates a zero-initialized texture, which samples as black. */
const createBlankTexture = ({ device }, format, size = [1, 1]) =>
  device.createTexture({ size, format, usage: GPUTextureUsage.TEXTURE_BINDING });

test("a device in compatibility mode is rejected, with the reason", async () => {
  const device = await requestCompatibilityDevice();
  onTestFinished(() => device.destroy());
  expect(() => createRuntime(device)).toThrow("compatibility mode");
});

test.each(["r16unorm", "rgba16snorm", "rg8uint", "depth16unorm"])(
  "%s, which no device can filter, is rejected",
  (format) => {
    const texture = { createView() {}, dimension: "2d", sampleCount: 1, usage: 4, format };
    expect(
      singleTextureFamily.textures.toValue(singleTextureFamily.record.textures[0], texture),
    ).toBeUndefined();
  },
);

test.each([
  [["float32-filterable"], BLACK, []],
  [[], WHITE, ["render.texture.load-failed GPUTexture"]],
])(
  "a 32-bit float texture on a device with %j reads %j",
  async (requiredFeatures, color, expectedReports) => {
    const harness = await openHarness({ requiredFeatures });
    const material = singleTextureFamily.material({
      image: createBlankTexture(harness, "rgba32float"),
    });
    await harness.prewarm(material);
    expect([await harness.renderColors(material), harness.getReportSummaries()]).toEqual([
      [color],
      expectedReports,
    ]);
  },
);

test("a texture is usable only on its own device, whichever runtime requests it first", async () => {
  const [harness, otherHarness] = [await openHarness(), await openHarness()];
  const material = singleTextureFamily.material({
    image: uploadTexture(harness.device, 1, [...RED, 255]),
  });
  await otherHarness.prewarm(material);
  await harness.prewarm(material);
  expect([await harness.renderColors(material), await otherHarness.renderColors(material)]).toEqual(
    [[RED], [WHITE]],
  );
  expect([harness.getReportSummaries(), otherHarness.getReportSummaries()]).toEqual([
    [],
    ["render.texture.load-failed GPUTexture"],
  ]);
});

test.each(["in the first prewarm", "after it"])(
  "an array that fails to allocate %s uses the default",
  async (when) => {
    const harness = await openHarness();
    if (when === "after it") await harness.prewarm(arrayTextureFamily);
    // 2 GB, where SwiftShader allocates at most 1 GB at once.
    const stack = Array(32).fill(createBlankTexture(harness, "r8unorm", [4096, 4096]));
    const material = arrayTextureFamily.material({ stack });
    await harness.prewarm(material);
    expect(await harness.renderColors(material)).toEqual([WHITE]);
    expect(harness.getReportSummaries()).toEqual(["render.texture.load-failed GPUTexture"]);
    expect(harness.getTextureSizes()).not.toContain("4096x4096x32");
  },
);

test("an array slot reads every layer of a GPUTexture that has several", async () => {
  const harness = await openHarness();
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = harness.device.createTexture({ size: [1, 1, 2], format: "rgba8unorm", usage });
  const layout = { bytesPerRow: 4, rowsPerImage: 1 };
  harness.device.queue.writeTexture(
    { texture },
    Uint8Array.of(...RED, 0, ...BLUE, 0),
    layout,
    [1, 1, 2],
  );
  const material = arrayTextureFamily.material({ stack: texture });
  await harness.prewarm(material);
  expect(await harness.renderColors(material)).toEqual([BLUE]);
});

test("a prewarm draws into a stencil without depth", async () => {
  const harness = await openHarness();
  harness.pass.dispose();
  harness.runtime.addPass({ ...harness.group0, depthStencil: { format: "stencil8" } });
  await harness.prewarm(compileFamily(createUnlitShader("", "vec3f()")));
  expect([harness.getCallArguments("createCommandEncoder").length, harness.errors]).toEqual([
    1,
    [],
  ]);
});

test("an application's error scope keeps its error across a prewarm, and captures none of the runtime's", async () => {
  const harness = await openHarness();
  harness.device.pushErrorScope("validation");
  const prewarm = harness.prewarm(
    singleTextureFamily,
    defineFamily(createInvalidRecord(compileRecord(createUnlitShader("", "vec3f()")))),
  );
  harness.device.pushErrorScope("validation");
  harness.device.createBuffer({ label: "the game's", size: 4, usage: 0 });
  await prewarm;
  expect((await harness.device.popErrorScope()).message).toContain("the game's");
  expect(await harness.device.popErrorScope()).toBeNull();
  expect(harness.runtime.stats.failedPipelines).toBe(1);
});

test("a prewarm on an already lost device rejects, and reports nothing", async () => {
  const harness = await openHarness();
  harness.device.destroy();
  await expect(harness.prewarm(singleTextureFamily)).rejects.toThrow("device was lost");
  expect(harness.getReportSummaries()).toEqual([]);
});
